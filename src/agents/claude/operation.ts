import { pathFrom } from '../../actions/files/paths.ts';
import { type Call, MalformedCall } from '../../model/call.ts';
import type { World } from '../../model/world.ts';
import { bashPath } from '../../shell/bash/paths.ts';

/** The values of a field such as `ws.url`, with lists taken apart. */
export const valuesOf = ({ input }: Call, field: string): unknown[] =>
  field
    .split('.')
    .reduce<unknown[]>((held, key) => held.flatMap((each) => (each as Call['input'] | null)?.[key] ?? []), [input]);

export const textsOf = (call: Call, fields: readonly string[] = []): string[] =>
  fields.flatMap((field) => valuesOf(call, field)).filter((value) => typeof value === 'string');

export function optionalText({ tool, input }: Call, field: string): string | undefined {
  const value = field.split('.').reduce<unknown>((held, key) => (held as Call['input'] | null)?.[key], input);
  if (value === undefined || value === null) return undefined;
  if (typeof value === 'string') return value;
  throw new MalformedCall(`the ${tool} call's "${field}" is not text`);
}

export function requiredText(call: Call, field: string): string {
  const value = optionalText(call, field);
  if (value === undefined) throw new MalformedCall(`the ${call.tool} call has no "${field}"`);
  return value;
}

/** Most paths reach a hook as the model wrote them. The client then trims them, and takes Git Bash's `/c/x` too. */
export function toolPath({ cwd }: Call, spelled: string, world: World): string {
  const path = spelled.trim() || '.';
  return world.style === 'windows' && /^\/[a-z]\//i.test(path)
    ? bashPath(world, cwd, path)
    : pathFrom(cwd, path, world);
}
