import { isWithin, joinPath } from '../../model/path.ts';
import type { Stream, Word } from '../../model/step.ts';
import { ANY, BELOW, FRESH, isKnown, NAME } from '../../model/text.ts';
import type { GivenOption } from '../arguments/dialect.ts';
import { endOfCommand, RUNS_COMMAND } from '../arguments/find.ts';
import { hasOption, valueOfOption } from '../command/usage.ts';
import type { Job } from '../context.ts';
import { access, baseOf, targetsOf } from '../files/accesses.ts';
import { EVERYTHING, holesFor } from '../files/expand.ts';
import { type Listed, standIn, watchedFirst } from '../files/long-lists.ts';
import { absolute, type Located, locate } from '../files/paths.ts';
import { ALL, SOME, walk } from '../files/walk.ts';
import { runForItems } from '../running/items.ts';
import { allOutputs } from '../running/wrappers.ts';
import { asLines, lazyStream } from '../words.ts';
import {
  ACTIONS,
  type Candidate,
  type Expression,
  evaluate,
  isSetting,
  NAME_TESTS,
  PATH_TESTS,
  parseExpression,
} from './find-expression.ts';

type Action = GivenOption | undefined;

/** Deletes, runs and prints as find would, for the files that its expression selects. */
export function runFind(job: Job): Stream {
  const { usage, step, context } = job;
  const expression = parseExpression(usage.options);
  const given = usage.options.filter(({ name }) => ACTIONS.includes(name));
  const actions: readonly Action[] = given.length > 0 ? given : [undefined];
  context.reading.listers.add(step);

  let found: Map<Action, string[]>[] | undefined;
  const itemsFor = (action: Action): string[] => {
    const starts = usage.command.operands.length > 0 ? usage.command.operands : [{ text: '.' }];
    found ??= starts
      .flatMap((word) => locate(word, baseOf(job)))
      .flatMap((root) => [root, ...linkedFolders(job, root)])
      .map((root) => select(job, expression, actions, root));
    return found.flatMap((each) => each.get(action) ?? []);
  };
  const wordsFor = (action: Action): Word[] => itemsFor(action).map((text) => ({ text, from: [step] }));

  const outputs = actions.map((action): Stream | undefined => {
    if (!action || action.name === '-print0' || action.name === '-print')
      return lazyStream([step], () => asLines(itemsFor(action)));
    if (RUNS_COMMAND.includes(action.name)) {
      const { words } = usage.command;
      const start = words.indexOf(action.word) + 1;
      const end = endOfCommand(words, start);
      const selected = wordsFor(action);
      const items = selected.length > 0 ? selected : [{ text: FRESH }];
      return runForItems(job, words.slice(start, end), '{}', items, words[end]?.text === '+');
    }
    if (action.name !== '-delete') return undefined;
    for (const word of wordsFor(action)) {
      const arg = { word, is: ['nofollow' as const] };
      // What could not be listed may be any number of files.
      for (const target of targetsOf(arg, job))
        access(job, 'delete', { ...target, recursive: target.recursive || word.text.endsWith(BELOW) }, arg);
    }
    return { text: '', from: [] };
  });
  return allOutputs(outputs);
}

/** Where `find -L` goes by links below a starting point. */
function linkedFolders({ usage, context }: Job, root: Located): Located[] {
  if (!hasOption(usage, '-L') && !hasOption(usage, '-follow')) return [];
  const folders: Located[] = [];
  walk(root.path, context, ({ relative, kind }) => {
    const path = kind === 'link' ? context.world.realPath(joinPath(root.path, relative)) : undefined;
    if (path !== undefined && !isWithin(root.path, path) && context.disk.kind(path) === 'folder')
      folders.push({ path, spelled: path });
    return true;
  });
  return folders;
}

/** The paths below one starting point that each action is given. */
function select(job: Job, expression: Expression, actions: readonly Action[], root: Located): Map<Action, string[]> {
  const { usage, context } = job;
  const tests = usage.options.filter((option) => !ACTIONS.includes(option.name) && !isSetting(option));
  const depth = (name: string, otherwise: number): number => {
    const number = Number(valueOfOption(usage, name)?.text);
    return Number.isNaN(number) ? otherwise : number;
  };
  const [least, most] = [depth('-mindepth', 0), depth('-maxdepth', Infinity)];
  const kind = context.disk.kind(root.path);
  const unfiltered = tests.every(({ name, value }) => name === '-type' && value?.text === 'f') && most === Infinity;
  if (unfiltered && kind !== 'file')
    return new Map(actions.map((action) => [action, [root.spelled.replace(/\/$/, '') + EVERYTHING]]));

  const found = new Map(actions.map((action): [Action, Listed[]] => [action, []]));
  const doubtful = new Set<Action>();
  function visit(candidate: Candidate, path: string, at: number): boolean {
    if (at < least) return true;
    context.reading.left.names -= usage.options.length / 2;
    context.budget.spend(usage.options.length / 100);
    const { reached, pruned } = evaluate(expression, candidate);
    for (const [action, how] of reached) {
      // A file that only `-mtime` or the like might select is no more likely than any other.
      if (how === 'perhaps') doubtful.add(action);
      else found.get(action)?.push({ text: candidate.spelled, path, kind: candidate.kind });
    }
    return !pruned && at < most;
  }
  const enters = visit({ spelled: root.spelled, kind }, root.path, 0) && kind !== 'file';
  const seen = enters
    ? walk(root.path, context, ({ relative, kind, depth }) =>
        visit({ spelled: joinPath(root.spelled, relative), kind }, joinPath(root.path, relative), depth),
      )
    : ALL;

  const pathOf = (text: string): string => absolute(text, baseOf(job));
  const selected = new Map<Action, string[]>();
  for (const [action, files] of found) {
    const { texts, cut, cutWatched } = watchedFirst(files, context);
    selected.set(action, texts);
    const settled = seen > SOME && !cutWatched && !doubtful.has(action);
    if (!enters || (settled && seen === ALL && !cut && texts.length > 0)) continue;
    for (const { sample, spelled } of shapes(tests, root.spelled, most)) {
      context.budget.spend(usage.options.length / 10);
      if (!evaluate(expression, { spelled: sample }).reached.has(action)) continue;
      const isEmpty = settled && seen === ALL && !cut;
      if (isEmpty) context.disk.absent.add(pathOf(spelled));
      texts.push(settled && !isEmpty ? standIn(spelled, pathOf, context) : spelled);
    }
  }
  return selected;
}

/** Paths with holes for all that the tests could select, each with a sample to try the expression on. */
function shapes(tests: readonly GivenOption[], root: string, most: number): { sample: string; spelled: string }[] {
  const below = (name: string): string => joinPath(root, most > 1 ? `${BELOW}/${name}` : name);
  const named = tests.flatMap(({ name, value }) => {
    if (!value) return [];
    if (NAME_TESTS.includes(name)) return below(holesFor(value.text).replaceAll(ANY, NAME));
    if (!PATH_TESTS.includes(name) || !isKnown(value.text)) return [];
    // In `-path`, a wildcard matches slashes too.
    const path = holesFor(value.text).replaceAll(NAME, BELOW).replaceAll(EVERYTHING, `/${BELOW}`);
    return value.text.startsWith(root) ? path : joinPath(root, path);
  });
  const anyOther = { sample: joinPath(root, FRESH), spelled: joinPath(root, most > 1 ? BELOW : NAME) };
  const sampled = (spelled: string): string => spelled.replaceAll(BELOW, FRESH);
  const others = tests.some(({ name }) => name.endsWith('regex'))
    ? { ...anyOther, sample: anyOther.spelled }
    : anyOther;
  return [...new Set(named)].map((spelled) => ({ sample: sampled(spelled), spelled })).concat(others);
}
