import { ANY, isKnown } from '../../model/text.ts';
import type { FilterReading, InlineEffect } from './effect.ts';

/** Without its escapes. In a replacement, `matched` stands for `&` and `\1`. */
const plain = (text: string, matched?: string): string =>
  text.replace(/\\\d|&|\\(.)/gs, (whole, char?: string) => (char === 'n' ? '\n' : (char ?? matched ?? whole)));

/** What stands between commands, line addresses, and the commands that take no text. */
const WORDLESS = /[\s;{}!,$~+\d\uFDD3IM=dDFgGhHlnNpPqQxz]*/y;
const BRACKET_START = /\^?\]?/y;
const CLASS = /\[([:.=])[^\n]{0,20}?\1\]/y;
const LABEL = /[ \t]*[^\s;}#]*/y;
const FLAGS = /[ \t\dgpiImMe]*/y;
const LINE = /[^\n]*/y;

/** Follows a script as GNU sed does: the files that it reads and writes, the text that it adds, what it runs. */
export function readSed(script: string): FilterReading {
  const effects: InlineEffect[] = [];
  let recognised = isKnown(script);
  let at = 0;
  let labelLineEnd = -1;

  function take(form: RegExp): string {
    form.lastIndex = at;
    const text = form.exec(script)?.[0] ?? '';
    at += text.length;
    return text;
  }

  /** In brackets a delimiter ends nothing, and a backslash escapes nothing. */
  function skipBracket(): void {
    take(BRACKET_START);
    while (at < script.length && script[at] !== ']') {
      if (take(CLASS)) continue;
      if (/^(?:\n|\[[:.=])/.test(script.slice(at, at + 2))) recognised = false;
      at++;
    }
    at++;
  }

  function until(end: string, isRegex = false): string {
    const start = at;
    while (at < script.length && script[at] !== end) {
      const char = script[at++];
      if (char === '\\') at++;
      else if (char === '[' && isRegex) skipBracket();
    }
    if (end !== '\n' && at >= script.length) recognised = false;
    return script.slice(start, at++);
  }

  function delimiter(): string {
    const char = script.charAt(at++);
    if (!/[!-Z^-~]/.test(char)) recognised = false;
    return char;
  }

  function substitute(): void {
    const end = delimiter();
    until(end, true);
    const replacement = until(end);
    // What a group or `&` brings back was in the file already.
    effects.push({ kind: 'add', text: plain(replacement, '') });
    if (take(FLAGS).includes('e')) effects.push({ kind: 'shell', text: plain(replacement, ANY) || ANY });
  }

  for (take(WORDLESS); at < script.length; take(WORDLESS)) {
    const start = at;
    const command = script.charAt(at++);
    if (command === '/') until('/', true);
    else if (command === '\\') until(delimiter(), true);
    else if (command === '#') take(LINE);
    else if ('aic'.includes(command)) effects.push({ kind: 'add', text: plain(until('\n').trim()).trim() });
    else if ('rR'.includes(command)) effects.push({ kind: 'read', path: take(LINE).trim() });
    else if ('wW'.includes(command)) effects.push({ kind: 'write', path: take(LINE).trim() });
    else if (command === 'e') effects.push({ kind: 'shell', text: until('\n').trim() || ANY });
    else if (command === 's') substitute();
    else if (command === 'y') {
      const end = delimiter();
      until(end);
      effects.push({ kind: 'add', text: plain(until(end), '') });
    } else if (':btT'.includes(command)) {
      if (!/^[ \t]*\w*$/.test(take(LABEL)) || script[at] === '#') recognised = false;
      if (labelLineEnd < at) labelLineEnd = script.includes('\n', at) ? script.indexOf('\n', at) : script.length;
    } else recognised = false;
    // BSD's label takes the rest of its line, so there the next line starts with a command.
    if (start < labelLineEnd && Math.min(at, script.length) > labelLineEnd + 1) recognised = false;
  }
  return { effects: effects.filter((effect) => !('path' in effect) || effect.path !== ''), recognised };
}
