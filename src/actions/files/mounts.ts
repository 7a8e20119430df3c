/** What a container is given of this machine. `outside` may also be a volume's name. */
export interface Binding {
  readonly outside: string;
  readonly inside: string;
  readonly writable: boolean;
}

/** Reads `./data:/data:ro` and `type=bind,source=./data,target=/data,readonly`. */
export function bindingIn(text: string): Binding | undefined {
  if (!/^\w+=/.test(text)) {
    const [, outside, inside = '', flags = ''] = /^((?:[a-z]:[\\/])?[^:]+):([^:]*)(.*)/is.exec(text) ?? [];
    return outside === undefined ? undefined : { outside, inside, writable: !/\bro\b/.test(flags) };
  }
  const field = (names: string): string | undefined => new RegExp(`(?:^|,)(?:${names})=([^,]*)`).exec(text)?.[1];
  const outside = field('source|src');
  if (field('type') !== 'bind' || outside === undefined) return undefined;
  const writable = !/(?:^|,)(?:readonly|ro)(?:=(?:true|1))?(?:,|$)/.test(text);
  return { outside, inside: field('target|destination|dst') ?? '', writable };
}
