import { ANY, isKnown } from '../../model/text.ts';
import { awkTokens } from './awk-tokens.ts';
import type { FilterReading, InlineEffect } from './effect.ts';
import { unescaped } from './syntax/escapes.ts';

const ENDS_STATEMENT = [';', '\n', '}', '{'];
const ENDS_EXPRESSION = [...ENDS_STATEMENT, ',', '>', '>>', '<', '|', '|&', '&&', '||', '='];

/** These run a program, show the environment, choose the input files, or reach those that do by a computed name. */
const REACHES = ['system', '|', '|&', 'extension', 'ENVIRON', 'ARGV', 'SYMTAB', 'FUNCTAB', 'PROCINFO', 'awk'];
const OWN_STREAMS = ['"/dev/stdout"', '"/dev/stderr"'];

/** A program is recognised if it takes nothing but its input, and prints to nothing but its own streams. */
export function readAwk(program: string, assigned: readonly string[]): FilterReading {
  const { tokens, certain } = awkTokens(program);
  const reaches =
    tokens.some((token) => REACHES.includes(token)) || (tokens.includes('getline') && tokens.includes('<'));
  return {
    effects: effectsIn(tokens, assigned),
    recognised: certain && isKnown(program) && !reaches && !printsElsewhere(tokens),
  };
}

function printsElsewhere(tokens: readonly string[]): boolean {
  /** Of parentheses, inside a `print`. */
  let depth: number | undefined;
  for (const [at, token] of tokens.entries()) {
    if (token === 'print' || token === 'printf') depth = 0;
    else if (depth === undefined) continue;
    else if (token === '(' || token === ')') depth += token === '(' ? 1 : -1;
    else if (depth <= 0 && ENDS_STATEMENT.includes(token)) depth = undefined;
    else if (depth <= 0 && (token === '>' || token === '>>')) {
      if (!OWN_STREAMS.includes(tokens[at + 1] ?? '') || !ENDS_STATEMENT.includes(tokens[at + 2] ?? ';')) return true;
    }
  }
  return false;
}

/** The files and commands of an awk program: `system()`, pipes, `print >` and `getline <`. */
function effectsIn(tokens: readonly string[], assigned: readonly string[]): InlineEffect[] {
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
    else if (token === 'system' || (tokens[at - 1] === '@' && strings.get(token)?.endsWith('system')))
      effects.push({ kind: 'shell', text: textAt(at + 2, 1) });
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
