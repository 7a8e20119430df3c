import { escapeGlob } from '../../model/glob.ts';
import type { Word } from '../../model/step.ts';
import { ANY, BELOW, isKnown, NAME } from '../../model/text.ts';

const DRIVES = ['env', 'variable', 'function', 'alias', 'cert', 'wsman', 'hklm', 'hkcu', 'hkcr', 'hkcc', 'hku'];
const PROVIDERS = ['registry', 'environment', 'certificate', 'variable', 'function', 'alias'];

/** `env:PATH`, `HKLM:\Software` and their kin look like paths and name no file. */
export function isProviderPath(path: string): boolean {
  const colon = path.indexOf(':');
  if (colon < 2) return false;
  const start = path.slice(0, colon).toLowerCase();
  return path[colon + 1] === ':' ? PROVIDERS.includes(start.slice(start.indexOf('\\') + 1)) : DRIVES.includes(start);
}

export const withSlashes = (path: string): string => path.replaceAll('\\', '/');

/** The word with its wildcards made live. */
export function wildcardWord(word: Word): Word {
  const slashed = withSlashes(word.text);
  const path = slashed.startsWith('//?/') ? slashed.slice('//?/'.length) : slashed;
  const isWild = path.includes('*') || path.includes('?') || (path.includes('[') && /\[[^[\]]{1,100}\]/.test(path));
  return isWild ? { ...word, glob: path } : word;
}

export const globOf = (word: Word): string => word.glob ?? escapeGlob(withSlashes(word.text));

/** What is left of `path` when only names that match `filter` count: in its last part, or anywhere below it. */
export function narrowed(path: Word, filter: string, below: boolean): Word {
  if (!isKnown(filter) || filter === '*' || filter === '*.*') return path;
  const glob = globOf(path);
  const everything = /(^|\/)\*(\.\*)?$/;
  if (!below && !everything.test(glob)) return path;
  const folder = everything.test(glob) ? glob.replace(everything, '$1') : glob.replace(/\/?$/, '/');
  const narrow = `${folder}${below ? '**/' : ''}${filter}`;
  return { text: narrow, glob: narrow, from: path.from };
}

/** All but the last name, as `Split-Path` gives it. */
export function folderOf(path: string): string {
  const whole = withSlashes(path).replace(/(?<=.)\/$/, '');
  const slash = whole.lastIndexOf('/');
  if (whole.slice(slash + 1).includes(ANY)) return ANY;
  const folder = whole.slice(0, Math.max(slash, 0));
  return slash === 0 || /^[a-z]:$/i.test(folder) ? `${folder}/` : folder;
}

/** Text with holes that covers what a glob matches. */
export const holesFor = (glob: string): string =>
  glob.replace(
    /\\(.)|\*\*\/\*$|\*\*|\*|\?|\[[^\]]{1,100}\]/g,
    (wildcard, quoted) => quoted ?? (wildcard.startsWith('**') ? BELOW : NAME),
  );
