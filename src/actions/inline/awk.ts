import { ANY } from '../../model/text.ts';
import type { InlineEffect } from './effect.ts';
import { unescaped } from './syntax/escapes.ts';

/** A slash starts a regular expression where no operand comes before it. */
const AWK_TOKEN =
  /"(?:[^"\\\n]|\\.)*"?|#.*|(?<=(?:^|[(,~!&|{};\n])\s{0,9})\/(?:[^/\\\n]|\\.)+\/?|\|[|&]?|>[>=]?|<=?|&&|[\w$.]+|\S|\n/g;

const ENDS_STATEMENT = [';', '\n', '}', '{'];
const ENDS_EXPRESSION = [...ENDS_STATEMENT, ',', '>', '>>', '<', '|', '|&', '&&', '||', '='];

/** The files and commands of an awk program: `system()`, pipes, `print >` and `getline <`. */
export function awkEffects(program: string, assigned: readonly string[]): InlineEffect[] {
  if (!/system|getline|[|>]/.test(program)) return [];
  const tokens = (program.match(AWK_TOKEN) ?? []).filter((token) => token[0] !== '#');
  const strings = new Map(assigned.map((each) => [each.split('=', 1)[0], each.slice(each.indexOf('=') + 1)]));

  /** The text of the expression that starts at `start` and runs in `direction`: its strings, with holes for the rest. */
  function textAt(start: number, direction: 1 | -1): string {
    const parts: string[] = [];
    for (let at = start, depth = 0; Math.abs(at - start) < 100; at += direction) {
      const token = tokens[at];
      if (token === undefined || (depth === 0 && ENDS_EXPRESSION.includes(token))) break;
      if (token === '(' || token === ')') depth += token === '(' ? direction : -direction;
      else parts.push(token[0] === '"' ? unescaped(token.slice(1, -1), 'dropped') : (strings.get(token) ?? ANY));
      if (depth < 0) break;
    }
    return (direction > 0 ? parts : parts.reverse()).join('');
  }

  /** Only a `print` of one string or variable is followed. */
  function printedBefore(end: number): string {
    const isPlain = tokens[end - 2] === 'print';
    return isPlain ? `${textAt(end - 1, 1)}\n` : ANY;
  }

  const effects: InlineEffect[] = [];
  let statement: 'print' | 'getline' | undefined;
  let depth = 0;
  for (const [at, token] of tokens.entries()) {
    if (token === 'print' || token === 'printf' || token === 'getline')
      [statement, depth] = [token === 'getline' ? token : 'print', 0];
    else if (token === '(' || token === ')') depth += token === '(' ? 1 : -1;
    else if (token === '=' && tokens[at + 1] !== '=')
      strings.set(tokens[at - 1] ?? '', textAt(at + 1, 1).slice(0, 4_096));
    else if (token === 'system') effects.push({ kind: 'shell', text: textAt(at + 2, 1) });
    else if (token === '|' || token === '|&') {
      if (tokens[at + 1] === 'getline') effects.push({ kind: 'shell', text: textAt(at - 1, -1) });
      else effects.push({ kind: 'shell', text: textAt(at + 1, 1), input: printedBefore(at) });
    } else if (depth === 0 && statement === 'print' && (token === '>' || token === '>>'))
      effects.push({ kind: 'write', path: textAt(at + 1, 1), text: printedBefore(at) });
    else if (depth === 0 && statement === 'getline' && token === '<')
      effects.push({ kind: 'read', path: textAt(at + 1, 1) });
    if (ENDS_STATEMENT.includes(token) || depth < 0) [statement, depth] = [undefined, 0];
  }
  return effects;
}
