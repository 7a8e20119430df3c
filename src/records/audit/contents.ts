import type { Step } from '../../model/step.ts';
import { LOGGED } from '../limits.ts';

/**
 * Takes the contents of files out of a command. Most of this goes by the text, not by a parse, because it must also
 * work on commands that could not be read, and inside quotes. In doubt it takes out too much.
 */

export const OMITTED = '[omitted]';

/** Heredocs, and PowerShell's here-strings. One that is not closed runs to the end. It stops once it has `enough`. */
export function withoutDocuments(command: string, enough: number): string {
  if (!command.includes('\n')) return command;
  const closers: ((line: string) => boolean)[] = [];
  let kept = '';
  for (const line of command.split('\n')) {
    if (kept.length > enough + 1) break;
    if (closers[0]?.(line) === false) {
      if (!kept.endsWith(`\n${OMITTED}`)) kept += `\n${OMITTED}`;
      continue;
    }
    kept += `\n${line}`;
    closers.shift();
    closers.push(...closersOf(line.slice(0, enough)));
  }
  return kept.slice(1);
}

function closersOf(opening: string): ((line: string) => boolean)[] {
  const heredocs = opening.matchAll(/(?<!<)<<(?!<)(-?)[ \t]*((?:'[^']*'|"[^"]*"|[^\s;&|<>()'"])+)/g);
  const closers = [...heredocs].map(([, dash, word = '']) => {
    const delimiter = word.replace(/["'\\]/g, '');
    return (line: string) => (dash ? line.replace(/^\t+/, '') : line).replace(/\r$/, '') === delimiter;
  });
  const quote = /@(["'])\s*$/.exec(opening)?.[1];
  return quote ? [...closers, (line) => line.startsWith(`${quote}@`)] : closers;
}

/** Whether any output goes to a file or a program, and not to the screen. */
export const divertsOutput = (command: string): boolean => /(?<!\|)\|(?!\|)|>(?!>? ?(?:&|\/dev\/null))/.test(command);

const ECHOES = ['echo', 'printf', 'write-output'];

/** Here-strings, what inline code writes, and what is echoed if output is diverted. */
export function withoutWrittenText(command: string, diverted: boolean): string {
  const piece = String.raw`\\"(?:(?!\\")[^])*(?:\\")?|"(?:\\[^]|[^"\\])*"?|'[^']*'?|\\[^]|[^\s;&|<>"'\\]`;
  const omit = (whole: string, kept: string, text: string): string =>
    /^\s*"?\$\{?\w+\}?"?$/.test(text) ? whole : kept + OMITTED;
  const lower = command.toLowerCase();
  let rest = command;
  if (lower.includes('<<<')) rest = rest.replace(new RegExp(`(<<< *)((?:${piece})+)`, 'g'), omit);
  if (lower.includes('(')) {
    rest = rest.replace(/((?:\.write(?:_text|_bytes|lines)?|(?:write|append)(?:File|All)\w{0,9})\()(.+)/is, omit);
  }
  if (!diverted || !ECHOES.some((name) => lower.includes(name))) return rest;
  const echoed = String.raw`(\b(?:${ECHOES.join('|')}) +(?:>>? *[^\s;&|]+ +)?)((?:[ \t]*(?:${piece}))+)`;
  return rest.replace(new RegExp(echoed, 'gi'), omit);
}

/** Quoted text with a space in it, as it is spelled. */
const phrasesIn = (code: string): string[] =>
  (code.slice(0, LOGGED.searched).match(/"(?:[\\`].|[^"\\`])*"|'(?:''|[^'])*'/gs) ?? [])
    .map((quoted) => quoted.slice(1, -1))
    .filter((text) => /\s/.test(text));

/** What the command's steps are known to write, and the phrases given to a step that writes. With no steps, any might. */
export function writtenBy(command: string, steps: readonly Step[]): string[] {
  if (command === '') return [];
  if (steps.length === 0) return phrasesIn(command);
  const wrappers = new Set(steps.flatMap(({ via }) => via.map(({ name }) => name.split(' ')[0])));
  return steps
    .filter(({ files }) => files.some(({ kind, path }) => kind === 'write' && !path.startsWith('/dev/')))
    .flatMap((step) => {
      // What a wrapper is given is a command, which has a step of its own.
      const phrases = wrappers.has(step.command?.program) ? [] : phrasesIn(step.text);
      const isPath = (phrase: string): boolean => step.files.some(({ word }) => word?.text === phrase);
      return [...phrases.filter((phrase) => !isPath(phrase)), ...step.content];
    });
}

const MIN_QUOTE = 4;
const QUOTE_PROBE = 12;

/** Takes out each of `lines`, or as much of its start as `text` quotes, since messages shorten what they quote. */
export function withoutLines(text: string, lines: readonly string[]): string {
  let rest = text;
  for (const line of lines) {
    if (line.length < MIN_QUOTE) continue;
    const probe = line.slice(0, QUOTE_PROBE);
    for (let at = rest.indexOf(probe); at >= 0; at = rest.indexOf(probe, at + OMITTED.length)) {
      let length = probe.length;
      while (length < line.length && rest[at + length] === line[length]) length++;
      rest = rest.slice(0, at) + OMITTED + rest.slice(at + length);
    }
  }
  return rest;
}
