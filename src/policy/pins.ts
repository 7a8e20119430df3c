import { existsSync, realpathSync, rmSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { writeAtomically } from '../machine/atomic-write.ts';
import { askGit } from '../machine/git/process.ts';
import { isWithin, lookFrom, MISSING, repositoryOf } from './compiled/sources.ts';
import { finderFor } from './finder.ts';
import { compileFound, type LoadOptions } from './load.ts';
import { PIN_FILE, pinText } from './pin-file.ts';

/** Tells the files that git would not give a teammate. */
function outsideOf(folder: string): (file: string) => boolean {
  const written = repositoryOf(folder);
  const root = realpathSync.native(written);
  const inOtherCheckout = (path: string): boolean =>
    path !== root && (existsSync(join(path, '.git')) || inOtherCheckout(dirname(path)));
  const isIgnored = (path: string): boolean =>
    Boolean(askGit(root, ['check-ignore', '--', relative(root, path)], process.env));
  const home = realpathSync.native(folder);
  // A policy that is itself ignored reaches no teammate, and pins would only hold back its edits.
  let isPrivate: boolean | undefined;
  return (file) => {
    if (!isWithin(written, file) || relative(written, file).split(sep).includes('node_modules')) return true;
    const real = realpathSync.native(file);
    if (isWithin(home, real)) return false;
    if (!isWithin(root, real) || inOtherCheckout(dirname(real))) return true;
    isPrivate ??= isIgnored(home);
    return !isPrivate && (isIgnored(real) || isIgnored(join(root, relative(written, file))));
  };
}

/** What the pin file should hold. An entry that is not installed here keeps its pin. */
function wantedText(folder: string, options: LoadOptions): string {
  const finder = finderFor(folder, { shared: true, refresh: true });
  compileFound(folder, finder, finder.ownFiles, options);
  const isOutside = outsideOf(folder);
  const pins = [...finder.entries]
    .filter(([, found]) => found.some(({ file, pinned }) => pinned || isOutside(file)))
    .map(([entry, found]) => [entry, new Map(found.map(({ name, file }) => [name, finder.text(file)]))] as const);
  return pins.length > 0 ? pinText(new Map(pins)) : MISSING;
}

const heldText = (folder: string): string => lookFrom(folder, {})(PIN_FILE);

/** Whether a project's pin file differs from what is installed. Throws `PolicyError` if that does not compile. */
export const pinsAreStale = (folder: string, options: LoadOptions = {}): boolean =>
  wantedText(resolve(folder), options) !== heldText(resolve(folder));

/** Writes or removes the pin file of a project, and tells whether it did. Throws as `pinsAreStale` does. */
export function refreshPins(folder: string, options: LoadOptions = {}): boolean {
  const text = wantedText(resolve(folder), options);
  if (text === heldText(resolve(folder))) return false;
  if (text === MISSING) rmSync(join(folder, PIN_FILE));
  else writeAtomically(join(folder, PIN_FILE), text);
  return true;
}
