import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import type { Policy } from '../../model/policy.ts';

export const isPolicyFile = (name: string): boolean =>
  ['.yaml', '.yml'].some((ending) => name.toLowerCase().endsWith(ending));

/** Of hidden names only policy files count, less what archivers (`._`) and editors (`.#`) leave behind. */
const isClutter = (name: string): boolean =>
  name === 'node_modules' || (name[0] === '.' && (name[1] === '_' || name[1] === '#' || !isPolicyFile(name)));

/** Paths from the folder, sorted. Links are followed, each folder once. */
export function filesBelow(folder: string, seen = new Set([realpathSync.native(folder)])): string[] {
  return readdirSync(folder)
    .filter((name) => !isClutter(name))
    .sort()
    .flatMap((name) => {
      const path = `${folder}/${name}`;
      if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return name;
      const real = realpathSync.native(path);
      return seen.has(real) ? [] : filesBelow(path, seen.add(real)).map((each) => `${name}/${each}`);
    });
}

/**
 * The first source whose text is not what was compiled. An extended file that is not on this machine does not
 * count, and neither does a folder that is absent altogether: the compiled hook is meant to work without them.
 */
export function changedSource(folder: string, { sources }: Policy): string | undefined {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return undefined;
  return [...new Set([...filesBelow(folder).filter(isPolicyFile), ...Object.keys(sources)])].find((name) => {
    const file = `${folder}/${name}`;
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats?.isFile()) return !name.startsWith('../');
    // No character takes more than three bytes, so a file this large need not be read.
    if (stats.size > 3 * ((sources[name]?.length ?? 0) + 1)) return true;
    const text = readFileSync(file, 'utf8');
    return text !== sources[name] && text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n') !== sources[name];
  });
}
