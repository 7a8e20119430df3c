import type { Stream, Word } from '../../model/step.ts';
import { valueOfOption } from '../command/usage.ts';
import type { Job } from '../context.ts';
import { blankSeparated, joined, linesOf } from '../words.ts';
import { delimiterOf, inBatches, inputItems, runForItems } from './items.ts';
import { allOutputs, runWords } from './wrappers.ts';

/** No command holds it, so it can mark the end of any template. */
const AT_THE_END: Word = { text: '\0' };

export function runXargs(job: Job): Stream {
  const { usage, step } = job;
  const { wrapped } = usage;
  const replacing = usage.options.findLast(({ name }) => ['-I', '--replace', '-J'].includes(name));
  const byLines = usage.options.findLast(({ name }) => name === '-L' || name === '--max-lines');
  const items = inputItems(job, replacing || byLines ? linesOf : blankSeparated);
  if (wrapped.length === 0) return { text: `${joined(items).text}\n`, from: [step] };
  if (items.length === 0) return runWords(job, wrapped, undefined);
  if (replacing) return runForItems(job, wrapped, replacing.value?.text || '{}', items, replacing.name === '-J');

  const size = Number(byLines ? (byLines.value?.text ?? 1) : valueOfOption(usage, '--max-args')?.text);
  if (size === 1 && !byLines) return runForItems(job, [...wrapped, AT_THE_END], AT_THE_END.text, items, false);
  const wordsIn = (item: Word): Word[] =>
    byLines && !delimiterOf(job) ? blankSeparated(item.text).map((text) => ({ ...item, text })) : [item];
  return allOutputs(
    inBatches(items, size).map((batch) => runWords(job, [...wrapped, ...batch.flatMap(wordsIn)], undefined)),
  );
}
