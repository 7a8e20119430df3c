import { escapeGlob, hasWildcard, matchesGlob } from '../../model/glob.ts';
import { baseName, isWithin, parentOf, resolvePath } from '../../model/path.ts';
import type { Word } from '../../model/step.ts';
import { isLiteral } from '../../model/text.ts';
import type { World } from '../../model/world.ts';

/** The files that some pathspecs certainly name. */
export interface Selection {
  /** All that it holds is at or below these. */
  readonly paths: readonly string[];
  holds(file: string): boolean;
}

const MAGIC = /^:(?:\([^)]*\)|[/!^]*:?)/;

const excludes = ({ text }: Word): boolean => /[!^]|exclude/.test(MAGIC.exec(text)?.[0] ?? '');

/** With no pathspec that includes, it is the whole repository. */
export function selectionOf(words: readonly Word[], cwd: string, root: string, world: World): Selection {
  function one({ text, glob }: Word): Selection | [] {
    const spelled = glob ?? text;
    if (!isLiteral(spelled)) return [];
    const magic = MAGIC.exec(spelled)?.[0] ?? '';
    const base = /\/|top/.test(magic) ? root : cwd;
    const name = spelled.slice(magic.length) || '.';
    const path = resolvePath(world.style, base, name);
    if (!/[*?[]/.test(name)) {
      const real = isWithin(root, path) ? path : world.realPath(path);
      return { paths: [real], holds: (file) => isWithin(real, file) };
    }
    const pattern = resolvePath(world.style, escapeGlob(base), name);
    let folder = path;
    while (folder !== base && hasWildcard(isWithin(base, folder) ? folder.slice(base.length) : folder))
      folder = parentOf(folder);
    // Git's `*` matches slashes and hidden names, and the shell's does not.
    const byGit = (file: string): boolean => matchesGlob(pattern.replaceAll('**/', '*'), file);
    const byShell = (file: string): boolean =>
      matchesGlob(pattern, file, { paths: true }) && (baseName(file)[0] !== '.' || baseName(pattern)[0] === '.');
    const matches = glob === undefined || magic ? byGit : byShell;
    const holds = (file: string): boolean => matches(file) || (file.length > folder.length && holds(parentOf(file)));
    return { paths: [folder], holds };
  }
  const including = words.filter((word) => !excludes(word));
  const included = (including.length > 0 ? including : [{ text: ':/' }]).flatMap(one);
  const excluded = words.filter(excludes).flatMap(one);
  return {
    paths: included.flatMap(({ paths }) => paths).filter((path) => isWithin(root, path)),
    holds: (file) => included.some(({ holds }) => holds(file)) && !excluded.some(({ holds }) => holds(file)),
  };
}

/** Whether these lines of the folder's .gitignore ignore the file. */
export function isIgnoredBy(lines: readonly string[], folder: string, file: string): boolean {
  const last = lines.findLast((line) => {
    const pattern = line.trim().replace(/^!/, '');
    const glob = `${escapeGlob(folder)}/${/\/./.test(pattern) ? '' : '**/'}${pattern.replace(/^\/|\/$/g, '')}/**`;
    return /^[^#]/.test(pattern) && matchesGlob(glob, file, { paths: true });
  });
  return last !== undefined && last[0] !== '!';
}
