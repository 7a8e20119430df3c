import { ANY } from './text.ts';

/**
 * Paths in the model are absolute and normalised, with forward slashes and no trailing one: `/home/dev`,
 * `C:/Users/dev`, `//server/share`. Roots keep their slash: `/`, `C:/`. A path that begins with `ANY` could
 * be anywhere.
 */
export type PathStyle = 'posix' | 'windows';

export const styleOf = (cwd: string): PathStyle => (hasDrive(cwd) || cwd.startsWith('\\\\') ? 'windows' : 'posix');

/** The absolute path that `spelled` names from `cwd`. A `~` is not expanded: that is the caller's business. */
export function resolvePath(style: PathStyle, cwd: string, spelled: string): string {
  // Elsewhere a drive path would be a strange file name. It is taken as meant, unless `..` could lead back from it.
  if (style === 'posix' && hasDrive(spelled))
    return spelled.includes('..') ? ANY : resolvePath('windows', cwd, spelled);
  const path = style === 'windows' ? absoluteOnWindows(cwd, spelled) : absoluteOnPosix(cwd, spelled);
  if (style === 'posix' && !/\/\.{0,2}(?:\/|$)|^[^/]/.test(path)) return path;
  const root = style === 'windows' || path[0] !== '/' ? rootOf(path) : '/';
  const names: string[] = [];
  for (const each of path.slice(root.length).split('/')) {
    const name = style === 'windows' ? nameOnWindows(each) : each;
    if (name === '' || name === '.') continue;
    if (name !== '..') names.push(name);
    // A hole may stand for any number of folders, so climbing out of one could end anywhere.
    else if (names.pop()?.includes(ANY)) names.splice(0, names.length, ANY);
  }
  const rest = names.join('/');
  if (rest.startsWith(ANY) && path.includes('..')) return rest;
  return root.startsWith('//') && rest === '' ? root.slice(0, -1) : root + rest;
}

const hasDrive = (path: string): boolean => path[1] === ':' && /^[a-z]:[\\/]/i.test(path);

const absoluteOnPosix = (cwd: string, path: string): string =>
  path[0] === '/' || path[0] === ANY ? path : `${cwd}/${path}`;

function absoluteOnWindows(cwd: string, spelled: string): string {
  const path = spelled
    .replaceAll('\\', '/')
    .replace(/^\/\/[?.]\/UNC\//i, '//')
    .replace(/^\/\/[?.]\/(?=[a-z]:)/i, '')
    .replace(/^\/\/(?:localhost|127\.0\.0\.1)\/([a-z])\$(?=\/|$)/i, '$1:/')
    .replace(/^\/(?:cygdrive\/|mnt\/)?([a-z])(?=\/|$)/i, '$1:/')
    .replace(/^[a-z]:/, (drive) => drive.toUpperCase());
  if (/^([A-Z]:\/|\/\/)/.test(path) || path[0] === ANY) return path;
  // `D:x` is relative to that drive's own working folder, which is its root unless it is the current drive.
  if (/^[A-Z]:/.test(path)) return `${cwd.startsWith(path.slice(0, 2)) ? cwd : path.slice(0, 2)}/${path.slice(2)}`;
  if (path[0] === '/') return (rootOf(cwd) || 'C:/') + path;
  return `${cwd}/${path}`;
}

/** Windows ignores trailing dots and spaces, and `name:stream` is still the file `name`. */
function nameOnWindows(name: string): string {
  if (name === '.' || name === '..') return name;
  let end = name.includes(':') ? name.indexOf(':') : name.length;
  while (name[end - 1] === '.' || name[end - 1] === ' ') end--;
  return name.slice(0, end);
}

/** `/`, `C:/` or `//server/share/`; empty where the start of the path is unknown. */
export function rootOf(path: string): string {
  if (path.startsWith('//')) return `${path.split('/', 4).join('/')}/`;
  if (path[0] === '/') return '/';
  return path[1] === ':' ? `${path.slice(0, 2)}/` : '';
}

export const joinPath = (folder: string, name: string): string =>
  folder.endsWith('/') ? folder + name : `${folder}/${name}`;

export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** The folder that holds `path`. A root is its own parent. */
export function parentOf(path: string): string {
  const root = rootOf(path);
  if (path.length <= root.length) return path;
  const slash = path.lastIndexOf('/');
  if (slash < 0) return path;
  return slash < root.length && !root.startsWith('//') ? root : path.slice(0, slash);
}

/** True when `path` is `folder` or lies below it. */
export const isWithin = (folder: string, path: string): boolean =>
  path.startsWith(folder) && (path.length === folder.length || folder.endsWith('/') || path[folder.length] === '/');
