import { baseName } from '../../model/path.ts';
import type { Stream, Word } from '../../model/step.ts';
import { ANY, BELOW } from '../../model/text.ts';
import { decodeEscapes } from '../../shell/bash/syntax/escapes.ts';
import { hasOption, valueOfOption } from '../command/usage.ts';
import type { Job } from '../context.ts';
import { baseOf } from '../files/accesses.ts';
import { argumentsOf } from '../files/effects.ts';
import { listing } from '../files/listing.ts';
import { locate } from '../files/paths.ts';
import { MAX_COMBINATIONS } from '../limits.ts';
import { feedersOf, joined, linesOf, quoted } from '../words.ts';
import { inBatches, inputItems, representativeItems, runForItems } from './items.ts';
import { allOutputs, runShellText } from './wrappers.ts';

/** GNU parallel, and fd, which borrows its placeholders. */

const PLACEHOLDER = /\{(\d*)(\.|\/|\/\/|\/\.)?\}/g;

/** The part of a path that `{.}`, `{/}`, `{//}` or `{/.}` stands for. */
function partOf(path: string, part = ''): string {
  if (part === '//') return path.slice(0, Math.max(0, path.lastIndexOf('/'))) || '.';
  const name = part.startsWith('/') ? baseName(path) : path;
  return part.endsWith('.') ? name.replace(/\.[^./]*$/, '') : name;
}

export function runParallel(job: Job): Stream {
  const { usage } = job;
  const [command = [], ...given] = groupsOf(job);
  const sources = (given.length > 0 ? given : [inputItems(job, linesOf)]).map((items) =>
    representativeItems(items, job),
  );
  const own = valueOfOption(usage, '-I')?.text || '{}';
  const spelled = command.map(({ text }) => text.replaceAll(own, '{}'));
  const template = spelled.some((text) => text.search(PLACEHOLDER) >= 0) ? spelled : [...spelled, '{}'];
  const quotes = hasOption(usage, '--quote');
  return allOutputs(
    runsOf(job, sources).map((items) => {
      const filled = (text: string, spell: (part: string) => string): string =>
        text.replace(PLACEHOLDER, (_, number: string, part?: string) =>
          (number ? items.slice(Number(number) - 1, Number(number)) : items)
            .map((item) => spell(partOf(item.text, part)))
            .join(' '),
        );
      const words = template.map((text) =>
        quotes && text !== '{}' ? quoted(filled(text, String)) : filled(text, quoted),
      );
      const text = command.length === 0 ? joined(items).text : words.join(' ');
      return runShellText(job, 'bash', { text, from: feedersOf([...command, ...items]) });
    }),
  );
}

/** The command, and then the items after each `:::`. */
function groupsOf(job: Job): Word[][] {
  const groups: Word[][] = [[]];
  let fromFiles = false;
  for (const word of job.usage.wrapped) {
    if (/^::::?\+?$/.test(word.text)) {
      groups.push([]);
      fromFiles = word.text.startsWith('::::');
    } else if (fromFiles) groups.at(-1)?.push({ text: ANY });
    else if (groups.length === 1 || word.glob === undefined) groups.at(-1)?.push(word);
    else groups.at(-1)?.push(...locate(word, baseOf(job)).map(({ spelled }) => ({ text: spelled })));
  }
  return groups;
}

/** The items of each run. */
function runsOf({ usage }: Job, sources: readonly (readonly Word[])[]): Word[][] {
  const isLinked = hasOption(usage, '--link') || usage.wrapped.some(({ text }) => /^:{3,4}\+$/.test(text));
  const rows = rowsOf(sources, isLinked);
  const separator = valueOfOption(usage, '--colsep')?.text;
  const columnsOf = (item: Word): Word[] =>
    separator ? item.text.split(decodeEscapes(separator, 'format').text).map((text) => ({ ...item, text })) : [item];
  const many = ['-X', '-m', '--xargs'].some((name) => hasOption(usage, name));
  const size = (valueOfOption(usage, '--max-args') ?? valueOfOption(usage, '-N'))?.text;
  const batches = many || Number(size) > 1 ? inBatches(rows, Number(size)) : rows.map((row) => [row]);
  return batches.map((batch) => batch.flat().flatMap(columnsOf));
}

/** Every combination of one item from each source. Where those are too many, each item is still tried once. */
function rowsOf(sources: readonly (readonly Word[])[], isLinked: boolean): Word[][] {
  const sizes = sources.map(({ length }) => Math.max(1, length));
  const product = (factors: readonly number[]): number => factors.reduce((a, b) => a * b, 1);
  const combines = !isLinked && product(sizes) <= MAX_COMBINATIONS;
  return Array.from({ length: combines ? product(sizes) : Math.max(...sizes) }, (_, run) =>
    sources.flatMap((source, at) => {
      const turn = combines ? Math.floor(run / product(sizes.slice(at + 1))) : run;
      return source[turn % source.length] ?? [];
    }),
  );
}

export function runFd(job: Job): Stream {
  const items = listing(job, argumentsOf(job), 'files').map((text) => ({ text, from: [job.step] }));
  const end = job.usage.wrapped.findIndex(({ text }) => text === ';');
  const template = job.usage.wrapped
    .slice(0, end < 0 ? undefined : end)
    .map((word) =>
      word.text.includes('{')
        ? { text: word.text.replace(PLACEHOLDER, (whole, _, part) => (part ? BELOW : whole)) }
        : word,
    );
  const placed = job.usage.wrapped.some(({ text }) => text.search(PLACEHOLDER) >= 0);
  const words = placed ? template : [...template, { text: '{}' }];
  return runForItems(job, words, '{}', items, hasOption(job.usage, '--exec-batch'));
}
