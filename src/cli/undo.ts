import { basename, dirname, resolve, sep } from 'node:path';
import { confirm } from '@clack/prompts';
import { Command, Option } from 'commander';
import { projectAround, stateFolder } from '../agents/claude/locations.ts';
import { joinPath } from '../model/path.ts';
import { allSaves, type Found, savesAround } from '../records/saves/find.ts';
import { changesNothing, isSelected, type Plan, planOf } from '../records/saves/plan.ts';
import { endUndo, restore, unfinishedIn } from '../records/saves/restore.ts';
import { listRecords, realPath } from '../records/saves/store.ts';
import { oneLine, print, printError, printJson } from './terminal.ts';
import { printDiffs } from './undo-diff.ts';
import { printPlan, printRestored, printSaves, saveJson } from './undo-views.ts';

interface Options {
  readonly list?: boolean;
  readonly all?: boolean;
  readonly diff?: boolean;
  readonly yes?: boolean;
  readonly json?: boolean;
}

interface Choice {
  readonly plan?: Plan;
  /** There was a save to choose from. */
  readonly any: boolean;
}

export function undoCommand(): Command {
  return new Command('undo')
    .description('bring back files, stashes and branches that the agent destroyed')
    .argument('[id]', 'a save from --list; by default, the latest that would change something')
    .argument('[paths...]', 'only these files or folders')
    .addOption(new Option('--list', 'list the saves, newest first').conflicts(['diff', 'yes']))
    .addOption(
      new Option('--all', 'list the saves of every project').implies({ list: true }).conflicts(['diff', 'yes']),
    )
    .addOption(new Option('--json', 'list them as JSON').implies({ list: true }).conflicts(['diff', 'yes']))
    .addOption(new Option('--diff', 'show how the files would change, and change nothing').conflicts('yes'))
    .option('-y, --yes', 'do not ask first')
    .action((first: string | undefined, rest: string[], options: Options) =>
      undo(first === undefined ? [] : [first, ...rest], options),
    );
}

async function undo(words: readonly string[], options: Options): Promise<void> {
  const state = stateFolder(process.env);
  const named = saveNamed(state, words[0]);
  const paths = words.slice(named ? 1 : 0);
  const only = paths.flatMap(spellingsOf);
  const root = realPath(projectAround(process.cwd(), process.env));
  const saves = holding(named ? [named] : options.all ? allSaves(state) : savesAround(state, root, process.env), only);

  if (options.list) {
    if (options.json) return printJson([...saves].map(saveJson));
    return printSaves([...saves], { whole: named !== undefined, projects: options.all === true });
  }
  const { plan, any } = choose(state, saves, only, !named);
  if (!any) throw new Error(nothingSaved(paths, named));
  if (!plan) return print('Nothing to undo: everything is as it was saved.');
  printPlan(plan);
  if (options.diff) return printDiffs(plan);
  print();
  if (!options.yes && !(await agrees())) {
    process.exitCode = 1;
    return;
  }
  const restored = restore(plan, plan.only, state, process.env);
  printRestored(restored);
  if (restored.failures.length > 0) process.exitCode = 1;
}

/** The start of an id will do. A word that starts none is a path. */
function saveNamed(state: string, word = ''): Found | undefined {
  const [found, another] = /^[0-9a-f]{4,8}$/.test(word) ? allSaves(state, word) : [];
  if (another) throw new Error(`Several saves start with ${word}. Give the whole id, from policy undo --list.`);
  return found;
}

/** A folder in the path may be a link that the save resolved, or one that has taken a saved folder's place. */
function spellingsOf(path: string): string[] {
  const whole = resolve(path);
  return [whole.replaceAll(sep, '/'), joinPath(realPath(dirname(whole)), basename(whole))];
}

function* holding(saves: Iterable<Found>, only: readonly string[]): Generator<Found> {
  for (const found of saves)
    if (only.length === 0 || found.record.files.some(({ path }) => isSelected(only, path))) yield found;
}

/** An undo that was killed is finished first, since the latest save is then its own, and would reverse it. */
function choose(state: string, saves: Iterable<Found>, only: readonly string[], resumes: boolean): Choice {
  const stores = new Set<string>();
  for (const found of saves) {
    const begun = resumes && !stores.has(found.store) ? unfinishedIn(found.store) : undefined;
    stores.add(found.store);
    const isOvertaken =
      begun && listRecords(found.store).some(({ cause, time }) => cause === 'call' && time > begun.time);
    const [resumed] = begun && !isOvertaken ? allSaves(state, begun.id) : [];
    if (begun && resumed && (only.length === 0 || only.join() === begun.only.join())) {
      const plan = planOf(resumed, begun.only, process.env);
      if (!changesNothing(plan)) return { plan, any: true };
      // It was killed after its last change. This run is meant to finish it, not to reverse it.
      endUndo(found.store);
      return { any: true };
    }
    const plan = planOf(found, only, process.env);
    if (!changesNothing(plan)) return { plan, any: true };
  }
  return { any: stores.size > 0 };
}

function nothingSaved(paths: readonly string[], named?: Found): string {
  const list = oneLine(paths.join(', '));
  if (named)
    return `Save ${named.record.id} does not hold ${list}. See what it holds: policy undo ${named.record.id} --list`;
  if (paths.length > 0) return `No save has the id or holds the path ${list}. See them: policy undo --list`;
  return 'Nothing is saved for this project. See the saves of every project: policy undo --list --all';
}

async function agrees(): Promise<boolean> {
  const canAsk = process.stdin.isTTY && process.stdout.isTTY;
  if (canAsk && (await confirm({ message: 'Go ahead?' })) === true) return true;
  printError('Nothing was changed.', canAsk ? '' : ' There is no terminal to ask in: add --yes to go ahead.');
  return false;
}
