import { escapeGlob } from '../../../model/glob.ts';
import { baseName, joinPath } from '../../../model/path.ts';
import type { Word } from '../../../model/step.ts';
import { isKnown, isLiteral } from '../../../model/text.ts';
import { widening } from '../../possible.ts';
import { startProcess } from '../dotnet/processes.ts';
import { folderOf, holesFor, isProviderPath } from '../paths.ts';
import { wordFor } from '../run/arguments.ts';
import { setItem } from '../run/assignments.ts';
import { reveal } from '../run/output.ts';
import type { Run } from '../run/state.ts';
import { variable } from '../run/variables.ts';
import { fileFor, joinPaths } from '../values/files.ts';
import { fileProperty, propertyOf } from '../values/properties.ts';
import { textOf } from '../values/text.ts';
import {
  collect,
  itemsOf,
  list,
  NOTHING,
  NULL,
  stepsIn,
  type Text,
  table,
  text,
  unknown,
  type Value,
} from '../values/value.ts';
import { type CmdletCall, isGiven, valueFor, valuesFor, wordsFor } from './call.ts';
import { absolute, runFolderCmdlet } from './folders.ts';

/** The cmdlets that find files, make paths or change folder. `printed` is what the host says that they print. */
export function runItemCmdlet(run: Run, call: CmdletCall, printed: Value): Value | undefined {
  const given = wordsFor(call, '-Path');
  const paths =
    given.length > 0 || !call.input ? given : itemsOf(call.input).map((item) => wordFor(textOf(item, widening)));
  const from = stepsIn([printed]);
  const [first] = paths;
  if (first && isProviderPath(first.text) && !call.command.program.endsWith('-Location'))
    return runOnDrive(run, call, first.text + (wordsFor(call, '-Name')[0]?.text ?? '')) ?? unknown(printed);
  const eachPath = (make: (path: Word) => Value): Value => collect(paths.map(make));
  switch (call.command.program) {
    case 'Get-ChildItem': {
      const folders = paths.length > 0 || call.input ? paths : [{ text: '.' }];
      const except = isGiven(call, '-Exclude') ? wordsFor(call, '-Exclude').map((word) => word.text) : undefined;
      const files = folders
        .flatMap((path) => listing(run, call, path))
        .map((glob) => ({ ...fileFor(glob, from), except }));
      return isGiven(call, '-Name') ? propertyOf(list(files, true), 'name') : list(files, true);
    }
    case 'Get-Item':
    case 'Resolve-Path':
    case 'Convert-Path':
      return eachPath((path) => fileFor(globFor(run, path), from));
    case 'New-Item':
    case 'mkdir':
      return collect((from[0]?.files ?? []).map(({ path }) => fileFor(escapeGlob(path), from)));
    case 'Test-Path': {
      const isPlain = first && first.glob === undefined && call.command.options.length === 1 && isLiteral(first.text);
      run.tested = isPlain ? absolute(run, first.text) : undefined;
      return printed;
    }
    case 'Invoke-Item':
      return eachPath((path) =>
        isKnown(spelled(path).text) ? startProcess(run, call.range, spelled(path), text('')) : NOTHING,
      );
    case 'New-TemporaryFile':
      return { ...textOf(printed, widening), is: 'file' };
    case 'Get-Content':
      return isGiven(call, '-Raw') && printed.kind === 'output' ? text(printed.stream.text, from) : printed;
    case 'Join-Path': {
      const children = ['-ChildPath', '-AdditionalChildPath']
        .flatMap((name) => valuesFor(call, name))
        .filter((child, at, all) => child !== NULL || at === all.length - 1);
      return eachPath((path) => joinPaths([spelled(path), ...children.map((child) => textOf(child, widening, '/'))]));
    }
    case 'Split-Path': {
      const part = ['Leaf', 'LeafBase', 'Extension', 'Qualifier', 'NoQualifier', 'IsAbsolute'].find((name) =>
        isGiven(call, `-${name}`),
      );
      const property = part === 'Leaf' ? 'name' : part === 'LeafBase' ? 'basename' : (part?.toLowerCase() ?? 'parent');
      return eachPath((path) => fileProperty(spelled(path), property));
    }
    default:
      return runFolderCmdlet(run, call, first);
  }
}

const spelled = (word: Word): Text => text(word.glob === undefined ? word.text : holesFor(word.glob), word.from);

/** Variables, functions and aliases are items too. */
function runOnDrive(run: Run, call: CmdletCall, path: string): Value | undefined {
  if (call.command.program === 'Get-ChildItem') reveal(run, [...run.state.env.values()]);
  const [, drive = '', name = ''] = /^(env|variable|function|alias):[\\/]?([^*?]+)$/i.exec(path) ?? [];
  if (drive === '') return undefined;
  const key = /^env$/i.test(drive) ? `env:${name}` : `${drive}:${name}`.toLowerCase();
  const { program } = call.command;
  if (/^(Set|New|Remove|Clear)-/.test(program)) setItem(run, call.range, key, valueFor(call, '-Value'));
  if (program === 'Get-Content') return variable(run, key);
  return program === 'Get-Item' ? table(new Map([['value', variable(run, key)]])) : undefined;
}

function globFor(run: Run, { text: path, glob }: Word): string {
  return glob === undefined ? escapeGlob(absolute(run, path)) : absolute(run, glob);
}

/** Globs for what `Get-ChildItem` finds at one path. */
function listing(run: Run, call: CmdletCall, path: Word): string[] {
  const glob = globFor(run, path);
  const below = isGiven(call, '-Recurse') || isGiven(call, '-Depth') ? '**/' : '';
  const filters = ['-Filter', '-Include'].flatMap((name) => wordsFor(call, name)).map((word) => word.text);
  const hasWildcard = /[*?]/.test(baseName(glob));
  const kind = hasWildcard ? 'folder' : run.host.kind(absolute(run, path.text));
  if (kind === 'file') return [glob];
  const own = hasWildcard ? baseName(glob) : '*';
  const names = filters.length > 0 && own === '*' ? filters : [own];
  const found = names.map((name) => joinPath(hasWildcard ? folderOf(glob) : glob, below + name));
  // What is not there yet may turn out to be a file.
  return kind || filters.length > 0 || !baseName(glob).includes('.') ? found : [glob, ...found];
}
