import type { Program } from '../../model/program.ts';
import type { Word } from '../../model/step.ts';
import { ANY } from '../../model/text.ts';
import type { Arguments, GivenOption } from './dialect.ts';
import { entryFor, hasRole } from './entries.ts';

export const RUNS_COMMAND = ['-exec', '-execdir', '-ok', '-okdir'];

const OPERATORS = ['(', ')', '!', ','];

/** Where the command of an `-exec` that starts at `start` ends. */
export function endOfCommand(words: readonly Word[], start: number): number {
  let at = start;
  while (at < words.length && words[at]?.text !== ';' && !(words[at]?.text === '+' && words[at - 1]?.text === '{}'))
    at++;
  return at;
}

/** find's starting points are its operands, and each part of its expression is an option, in order. */
export function findDialect(words: readonly Word[], program: Program): Arguments {
  const options: GivenOption[] = [];
  const operands: Word[] = [];
  const maybeOptions: Word[] = [];
  for (let at = 0; at < words.length; at++) {
    const word = words[at] as Word;
    const { text } = word;
    if (text === '--') continue;
    if (text[0] !== '-' && !OPERATORS.includes(text)) {
      operands.push(word);
      if (text[0] === ANY && (word.spreads || at > 0)) maybeOptions.push(word);
      continue;
    }
    const { name = text, data } = entryFor(program.options, text.startsWith('-newer') ? '-newer' : text) ?? {};
    options.push({ name, word, spelling: text, data, value: hasRole(data?.is) ? words[at + 1] : undefined });
    if (RUNS_COMMAND.includes(name)) at = endOfCommand(words, at + 1);
    else if (hasRole(data?.is)) at += data?.is?.includes('pair') ? 2 : 1;
  }
  return { subcommand: [], levels: [program], options, operands, maybeOptions };
}
