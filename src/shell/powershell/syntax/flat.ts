import type { Node } from './ast.ts';
import type { Fragment } from './scanner.ts';

/**
 * Most scripts are pipelines, joined by `;`, `&&` and `||` and perhaps assigned to a variable. They have no nesting
 * to find, so they are not worth loading a grammar for. False for any other outline.
 */
export function fillInFlat({ outline, masked, body }: Fragment): boolean {
  let at = 0;

  function accept(text: string): string | undefined {
    if (!outline.startsWith(text, at)) return undefined;
    at += text.length;
    return text;
  }

  function unmask(mask: string): Node | undefined {
    const node = masked.get(at)?.node;
    return accept(mask) === undefined ? undefined : node;
  }

  function pipeline(): Node | undefined {
    const first = unmask('c') ?? unmask('$v');
    if (!first || !outline.startsWith('|c', at)) return first;
    const stages = [first];
    while (outline.startsWith('|c', at) && accept('|')) stages.push(unmask('c') as Node);
    return { kind: 'pipeline', stages };
  }

  function chain(): Node | undefined {
    const first = pipeline();
    const rest: [string, Node][] = [];
    for (let operator = accept('&&') ?? accept('||'); operator; operator = accept('&&') ?? accept('||')) {
      const next = pipeline();
      if (!next) return undefined;
      rest.push([operator, next]);
    }
    return first && rest.length > 0 ? { kind: 'chain', first, rest } : first;
  }

  const statements: Node[] = [];
  while (at < outline.length) {
    const target = unmask('$v = ');
    const value = chain();
    if (!value || !(accept(';') || at === outline.length)) return false;
    statements.push(target ? { kind: 'assignment', target, operator: '=', value } : value);
  }
  for (const statement of statements) body.push(statement);
  return true;
}
