import type { Stream, Word } from '../../model/step.ts';
import { ANY, BELOW, FRESH } from '../../model/text.ts';
import { decodeEscapes } from '../../shell/bash/syntax/escapes.ts';
import { hasOption, valueOfOption, withRole } from '../command/usage.ts';
import type { Job } from '../context.ts';
import { baseOf } from '../files/accesses.ts';
import { isListed } from '../files/edits.ts';
import { watchedFirst } from '../files/long-lists.ts';
import { absolute } from '../files/paths.ts';
import { MAX_ITEM_RUNS, MAX_SUSPECT_RUNS } from '../limits.ts';
import { feedersOf, linesOf } from '../words.ts';
import { allOutputs, runWords } from './wrappers.ts';

/** Commands that are completed with items: by `find -exec`, `xargs`, `parallel` and `fd`. */

/** The first items, those that a rule may name, and one that stands for all the others. */
export function representativeItems(given: readonly Word[], job: Job): readonly Word[] {
  if (given.length <= MAX_ITEM_RUNS) return given;
  const { reading } = job.context;
  const isUnwatched = ({ text }: Word): boolean => reading.unwatched.has(text);
  const suspects = given.filter((item) => !isUnwatched(item));
  const items = [...watchedWordsFirst(suspects, job), ...given.filter(isUnwatched)];
  const kept = Math.min(Math.max(suspects.length, MAX_ITEM_RUNS), MAX_SUSPECT_RUNS);
  if (items.length <= kept + 1) return items;
  const others = items.slice(kept).map(({ text }) => text);
  const [sample = ''] = others;
  const ending = sample.slice(sample.lastIndexOf('.'));
  let folder = sample.slice(0, sample.lastIndexOf('/') + 1);
  while (!others.every((text) => text.startsWith(folder)))
    folder = folder.slice(0, folder.slice(0, -1).lastIndexOf('/') + 1);
  const below = others.every((text) => !/^\/|\.\.\/|\uFDD0/.test(text.slice(folder.length)));
  const made = others.some((text) => text.includes('/', folder.length)) ? `${FRESH}/${FRESH}` : FRESH;
  const text =
    folder +
    (below ? (suspects.length > kept ? BELOW : made) : ANY) +
    (!ending.includes('/') && others.every((each) => each.endsWith(ending)) ? ending : '');
  return [...items.slice(0, kept), { text, from: feedersOf(items) }];
}

/** For items that no listing has put in order: the shell's own text, or the matches of a glob. */
function watchedWordsFirst(items: readonly Word[], job: Job): readonly Word[] {
  const { reading } = job.context;
  if (items.length <= MAX_SUSPECT_RUNS || items.some((item) => isListed(item, reading))) return items;
  const files = items.map(({ text }) => ({ text, path: absolute(text, baseOf(job)), kind: 'file' as const }));
  const byText = new Map(items.map((item) => [item.text, item]));
  return watchedFirst(files, job.context, Infinity).texts.flatMap((text) => byText.get(text) ?? []);
}

/** Runs the template with each item in place of the placeholder, or with all of them at once if `together`. */
export function runForItems(
  job: Job,
  template: readonly Word[],
  placeholder: string,
  items: readonly Word[],
  together: boolean,
): Stream {
  const [program, ...rest] = template;
  const wholeWords =
    rest.every(({ text }) => text === placeholder || !text.includes(placeholder)) &&
    !program?.text.includes(placeholder);
  // One long command makes the same accesses as many short ones, and so no item has to be left out.
  const batches =
    wholeWords && (together || items.length > MAX_ITEM_RUNS)
      ? [items]
      : representativeItems(items, job).map((item) => [item]);
  const filled = (word: Word, batch: readonly Word[]): readonly Word[] => {
    if (word.text === placeholder) return batch;
    if (!word.text.includes(placeholder)) return [word];
    return [{ text: word.text.split(placeholder).join(batch[0]?.text), from: feedersOf([word, ...batch]) }];
  };
  const commands = batches.map((batch) => template.flatMap((word) => filled(word, batch)));
  return allOutputs(commands.map((words) => runWords(job, words, undefined)));
}

export const delimiterOf = ({ usage }: Job): string | undefined =>
  hasOption(usage, '--null') ? '\0' : valueOfOption(usage, '--delimiter')?.text;

/** The items in the command's input, or in the file that stands in for it. Without a delimiter, `split` parts them. */
export function inputItems(job: Job, split: (text: string) => string[]): Word[] {
  const { usage, context } = job;
  const file = withRole(usage, 'read').at(-1)?.word.text;
  const written = file === undefined ? undefined : context.disk.textOf(absolute(file, baseOf(job)));
  const input =
    file === undefined ? job.stdin : (job.invocation.pipes?.[file] ?? { text: written ?? ANY, from: [job.step] });
  if (!input) return [];
  const delimiter = delimiterOf(job);
  const items = delimiter === undefined ? split(input.text) : partedBy(decodeEscapes(delimiter, 'format').text, input);
  context.budget.spend(items.length / 10);
  return items.map((text) => ({ text, from: input.from, ...(text.includes(ANY) && { spreads: true }) }));
}

/** What a program lists is modelled as lines, whatever it really puts between them. Only the shell's own text is exact. */
function partedBy(delimiter: string, { text, from }: Stream): string[] {
  const isExact = from.every(({ inert }) => inert);
  return text.split(delimiter).flatMap((item) => (isExact ? item || [] : linesOf(item)));
}

/** Groups of `size`, or one of all where there would be too many. */
export function inBatches<Item>(items: readonly Item[], size: number): Item[][] {
  if (items.length === 0 || !(size >= 1 && items.length / size <= MAX_ITEM_RUNS)) return [[...items]];
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));
}
