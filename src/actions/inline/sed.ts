import { ANY } from '../../model/text.ts';
import type { InlineEffect } from './effect.ts';

/** Without its escapes. In a replacement, `matched` stands for `&` and `\1`. */
const plain = (text: string, matched?: string): string =>
  text.replace(/\\\d|&|\\(.)/gs, (whole, char?: string) => (char === 'n' ? '\n' : (char ?? matched ?? whole)));

/** The files that a sed script reads and writes, the text that it adds, and the commands that it runs. */
export function sedEffects(script: string): InlineEffect[] {
  const effects: InlineEffect[] = [];
  let at = 0;
  const until = (ends: string): string => {
    const start = at;
    while (at < script.length && !ends.includes(script.charAt(at))) at += script[at] === '\\' ? 2 : 1;
    return script.slice(start, at++);
  };
  const restOfLine = (): string => until('\n').trim();
  const regex = (delimiter: string): void => {
    // A delimiter inside brackets does not end the expression.
    while (at < script.length && until(`${delimiter}[`) !== undefined && script[at - 1] !== delimiter) {
      at += script[at] === '^' ? 2 : 1;
      while (at < script.length && script[at++] !== ']');
    }
  };

  while (at < script.length) {
    const command = script.charAt(at++);
    if (command === '/') regex('/');
    else if (command === '\\') regex(script.charAt(at++));
    else if (command === '#') restOfLine();
    else if ('aic'.includes(command)) effects.push({ kind: 'add', text: plain(restOfLine()).trim() });
    else if (':btT'.includes(command)) until(';\n');
    else if ('rR'.includes(command)) effects.push({ kind: 'read', path: restOfLine() });
    else if ('wW'.includes(command)) effects.push({ kind: 'write', path: restOfLine() });
    else if (command === 'e') effects.push({ kind: 'shell', text: restOfLine() || ANY });
    else if (command === 's' || command === 'y') {
      const delimiter = script.charAt(at++);
      if (command === 's') regex(delimiter);
      else until(delimiter);
      const replacement = until(delimiter);
      const flags = until(';\n}w');
      // What a group or `&` brings back was in the file already.
      effects.push({ kind: 'add', text: plain(replacement, '') });
      if (flags.includes('e')) effects.push({ kind: 'shell', text: plain(replacement, ANY) || ANY });
      if (script[at - 1] === 'w') effects.push({ kind: 'write', path: restOfLine() });
    }
  }
  return effects.filter((effect) => !('path' in effect) || effect.path !== '');
}
