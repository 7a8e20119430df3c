import { sizeText } from '../records/saves/choose.ts';
import type { Found } from '../records/saves/find.ts';
import type { FileChange, Plan } from '../records/saves/plan.ts';
import type { RefChange } from '../records/saves/refs.ts';
import type { Restored } from '../records/saves/restore.ts';
import type { SavedCommits, SavedFile, SaveRecord } from '../records/saves/store.ts';
import {
  bold,
  counted,
  dim,
  green,
  oneLine,
  print,
  printError,
  printTable,
  red,
  type Text,
  yellow,
} from './terminal.ts';
import { pathText } from './views.ts';

/** Of the files that only come back. Every one that is overwritten is shown. */
const SHOWN = 30;

const MAX_LABEL = 60;

export const nameOf = (path: string): string => oneLine(pathText(path));

function ageOf(time: number): string {
  const minutes = Math.floor((Date.now() - time) / 60_000);
  if (minutes < 1) return 'just now';
  if (minutes < 60) return `${counted(minutes, 'minute')} ago`;
  return `${minutes < 48 * 60 ? counted(Math.floor(minutes / 60), 'hour') : counted(Math.floor(minutes / 1440), 'day')} ago`;
}

const causeOf = ({ cause, label }: SaveRecord): string =>
  cause === 'prompt' ? 'checkpoint at a prompt' : `before ${oneLine(label, MAX_LABEL)}`;

const refText = ({ kind, name }: SavedCommits): string =>
  oneLine({ stash: name, head: 'detached HEAD', branch: `branch ${name}`, tag: `tag ${name}` }[kind]);

const commitsText = ({ kind, count, subject }: SavedCommits): string =>
  `${kind === 'stash' ? '' : `${counted(count, 'commit')}: `}${oneLine(subject, MAX_LABEL)}`;

const fileText = ({ kind, size }: SavedFile): string => (kind === 'file' ? sizeText(size) : kind);

function summaryOf({ files, commits }: SaveRecord): string {
  const names = [...commits.slice(0, 3).map(refText), ...files.slice(0, 3).map(({ path }) => nameOf(path))].slice(0, 3);
  const more = files.length + commits.length - names.length;
  return names.join(', ') + (more > 0 ? ` and ${more.toLocaleString('en-US')} more` : '');
}

function printHeading(record: SaveRecord): void {
  print(bold(`Save ${record.id}`), `, ${ageOf(record.time)}, ${causeOf(record)}`);
  if (record.leftOut > 0)
    print(
      dim(`It left out ${counted(record.leftOut, 'file or folder', 'files or folders')}, too large or unreadable.`),
    );
}

export function printSaves(saves: readonly Found[], show: { whole: boolean; projects: boolean }): void {
  const records = saves.map(({ record }) => record);
  const [first] = records;
  if (!first) print(show.projects ? 'Nothing is saved.' : 'Nothing is saved here. Add --all for every project.');
  else if (show.whole) {
    printHeading(first);
    const commits = first.commits.map((saved) => [refText(saved), dim(commitsText(saved))]);
    printTable([...commits, ...first.files.map((file) => [nameOf(file.path), dim(fileText(file))])], '  ');
  } else {
    const row = (record: SaveRecord): Text[] => [
      bold(record.id),
      dim(ageOf(record.time)),
      ...(show.projects ? [oneLine(record.project)] : []),
      causeOf(record),
      summaryOf(record),
    ];
    printTable(records.map(row), '', true);
  }
}

export const saveJson = ({ record }: Found): object => ({
  id: record.id,
  time: new Date(record.time).toISOString(),
  cause: record.cause,
  label: record.label,
  project: record.project,
  session: record.session,
  files: record.files.map(({ path, kind, size }) => ({ path, kind, size })),
  commits: record.commits.map(({ object, hash, ...saved }) => saved),
  leftOut: record.leftOut,
});

function fileRow({ file, over, sameContent }: FileChange): Text[] {
  const name = nameOf(file.path);
  if (!over) return [green('restore'), name, dim(fileText(file))];
  if (sameContent) return [yellow('chmod'), name, dim(`to ${file.mode.toString(8)}`)];
  const now = over.isDirectory() ? 'a folder' : over.isSymbolicLink() ? 'a link' : sizeText(over.size);
  return [yellow('overwrite'), name, dim(`${fileText(file)}, now ${now}`)];
}

function refRow({ saved, name }: RefChange): Text[] {
  const why = saved.kind === 'head' ? '' : ', since its name is taken';
  const renamed = name === saved.name ? '' : ` as ${oneLine(name)}${why}`;
  return [green('restore'), refText(saved) + renamed, dim(commitsText(saved))];
}

export function printPlan({ record, files, obstacles, refs }: Plan): void {
  printHeading(record);
  const missing = files.filter(({ over }) => !over);
  const rows = [
    ...refs.map(refRow),
    ...obstacles.map((path) => [yellow('overwrite'), nameOf(path), dim('folder, now a file or a link')]),
    ...[...files.filter(({ over }) => over), ...missing.slice(0, SHOWN)].map(fileRow),
  ];
  printTable(rows, '  ');
  if (missing.length > SHOWN)
    print(dim(`  and ${counted(missing.length - SHOWN, 'more file')} to restore: policy undo ${record.id} --list`));
}

export function printRestored({ backup, files, refs, failures }: Restored): void {
  const parts = [...(files > 0 ? [counted(files, 'file')] : []), ...(refs > 0 ? [counted(refs, 'git ref')] : [])];
  if (parts.length > 0) print(`Restored ${parts.join(' and ')}.`);
  if (backup) print(`What this overwrote is saved. To bring it back: policy undo ${backup}`);
  for (const { what, why } of failures) printError(red('Not restored: '), `${nameOf(what)}: ${oneLine(why)}.`);
}
