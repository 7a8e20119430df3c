import { LimitExceeded } from '../../model/limits.ts';
import { baseName, joinPath, parentOf } from '../../model/path.ts';
import type { Language } from '../../model/program.ts';
import type { Shell, Step, Word } from '../../model/step.ts';
import { isKnown, NAME } from '../../model/text.ts';
import { isUrl } from '../addresses.ts';
import { programNamed } from '../command/program-name.ts';
import { placeOf, targetsOf } from '../files/accesses.ts';
import { absolute } from '../files/paths.ts';
import { namesInput, streamNamed } from '../files/redirects.ts';
import type { Job, Scope } from '../scope.ts';
import { withFeeders } from '../words.ts';
import { giveUp, isShell, isUnknown, languageIn, runText, type Start, takesCodeFrom } from './code.ts';
import { readScript } from './host.ts';

const MAX_SCRIPT_BYTES = 65_536;

export const scriptOnDisk = (path: string, { world, reading }: Scope): string | undefined =>
  isKnown(path) ? world.read(path, Math.min(MAX_SCRIPT_BYTES, reading.left.scriptLength)) : undefined;

/** Runs the file, or the stream, that a word names. */
export function runFile(job: Job, language: Language, word: Word, start: Start): undefined {
  const { step } = job;
  step.readonly = step.inert = false;
  const stream = streamNamed(word.text, job);
  if (stream) runText(job, language, stream, { ...start, stdin: namesInput(word.text) ? undefined : start.stdin });
  else if (isUrl(word.text)) giveUp(job, 'the code that it runs is downloaded');
  else if (word.text.startsWith('/dev/fd/')) giveUp(job, 'the code that it runs is not known');
  else for (const path of filesMeant(job, language, word)) runPath(job, language, path, start);
}

/** A shell looks along `PATH` too, and node supplies an ending. */
function filesMeant(job: Job, language: Language, word: Word): string[] {
  const paths = targetsOf({ word, is: [] }, job).map(({ path }) => path);
  if (language === 'javascript') return paths.flatMap((path) => [path, `${path}.js`]);
  return language === 'bash' ? [...new Set([...paths, ...madeOnPath(job, word.text)])] : paths;
}

/** The files of this name that the call has put in a folder of `PATH`. */
export function madeOnPath(job: Job, name: string): string[] {
  const { step, scope } = job;
  return scope.disk
    .named(name)
    .filter((path) =>
      (step.vars.PATH ?? scope.world.env('PATH') ?? '')
        .split(':')
        .some((folder) => absolute(folder || '.', placeOf(job)) === parentOf(path)),
    );
}

/** A file that the call wrote is read like the call itself. Of those on disk, only shell scripts are read. */
export function runPath(job: Job, language: Language | undefined, path: string, start: Start): void {
  const { scope } = job;
  const { disk, world } = scope;
  // `curl -O "$url"` may have saved a file of any name.
  const unnamed = disk.made(joinPath(parentOf(path), NAME));
  const made = disk.made(path) ?? (unnamed?.texts.length && !disk.kind(path) ? unnamed : undefined);
  if (made) {
    const { texts, from } = made;
    takesCodeFrom(job, from);
    if ((texts.length === 0 || texts.some(isUnknown)) && downloads(from))
      giveUp(job, 'the file that it runs is downloaded', from);
    for (const text of new Set(texts)) {
      const own = language ?? languageOfFile(path, text, scope);
      // A program that another step generates is no stranger than one on disk. A script for a shell would be.
      if (isShell(own) || !isUnknown(text)) runText(job, own, { text, from }, start);
    }
  }

  const origin = made ? made.origin : disk.originOf(path);
  if (origin === undefined || (language && !isShell(language))) return;
  // The user's own start-up files have run already, before any command.
  if (parentOf(origin) === world.home && /^\.(?:\w+rc|(?:bash_|z)?profile|zshenv)$/.test(baseName(origin))) return;
  const text = scriptOnDisk(origin, scope);
  if (text === undefined) return;
  const shell = language ?? languageOfFile(path, text, scope);
  if (isShell(shell)) readFromDisk(shell, origin, text, start);
}

/** Whether any of the steps got its text from another machine. */
const downloads = (steps: readonly Step[]): boolean =>
  withFeeders(steps).some(({ connections }) => connections.length > 0);

function languageOfFile(path: string, text: string, { reading }: Scope): Language {
  if (text.startsWith('#!')) {
    const words = (text.slice(2, 200).split('\n', 1)[0] ?? '').trim().split(/\s+/);
    const interpreter = words.find((word) => baseName(word) !== 'env' && word[0] !== '-' && !word.includes('=')) ?? '';
    return languageIn(programNamed(interpreter, reading.programs, 'bash').program.operands?.[0], 'script') ?? 'other';
  }
  const ending = path.slice(-4).toLowerCase();
  if (ending === '.ps1') return 'powershell';
  if (ending === '.bat' || ending === '.cmd') return 'cmd';
  return text.includes('\0') ? 'other' : 'bash';
}

/**
 * Reads a shell script from disk for what it certainly does. It gets a shell of its own even when it is sourced,
 * so that no secret in it reaches the words of the call, and an allowance of its own, so that its size stops nothing.
 */
export function readFromDisk(shell: Shell, path: string, text: string, { setting, args, stdin }: Start): void {
  const { scope, cwd, vars } = setting;
  const { left } = scope.reading;
  if (scope.scripts.includes(path) || left.scriptWork <= 0) return;
  left.scriptLength -= text.length;
  const budget = {
    spend(units: number): void {
      left.scriptWork -= units;
      if (left.scriptWork < 0) throw new LimitExceeded('runs scripts that are too long to read');
    },
  };
  try {
    readScript(
      shell,
      { text, top: false, cwd, vars, args, stdin },
      { ...scope, budget, scripts: [...scope.scripts, path], feeders: [], varsFrom: undefined },
    );
  } catch (thrown) {
    if (!(thrown instanceof LimitExceeded)) throw thrown;
  }
}
