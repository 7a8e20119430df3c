import { realpathSync } from 'node:fs';
import { basename, join, relative, sep } from 'node:path';
import {
  ALSO_FROM,
  FAULT,
  isDisguised,
  isPolicyFile,
  LINK,
  lookFrom,
  MISSING,
  OUTSIDE,
  type SourceOptions,
} from './compiled/sources.ts';
import { MAX_UNTRUSTED_LOOKS } from './limits.ts';
import { Mistake } from './problems.ts';

/** What was asked for is not on this machine, or is not for this reader to see. */
export class Absent extends Mistake {}

/** The disk as one compile sees it. Paths are absolute, and what cannot be had throws a `Mistake`. */
export interface Disk {
  /** All that was looked at so far: see compiled/sources.ts. */
  readonly seen: Readonly<Record<string, string>>;
  kind(path: string): 'file' | 'folder' | undefined;
  text(file: string): string;
  /** The policy files below a folder, and the links there, which are not followed. */
  list(folder: string): { files: string[]; links: string[] };
  /** The policy files that a path stands for, through links. None comes from the folder `besides`. */
  filesAt(path: string, besides?: string): string[];
  absent(path: string): Absent;
}

export const nameFrom = (folder: string, path: string): string => relative(folder, path).replaceAll(sep, '/') || '.';

/** A broken link with a name like this stood for rules, which must not just vanish. */
export const mayHoldRules = (link: string): boolean => isPolicyFile(link) || !basename(link).includes('.');

export function diskFrom(folder: string, options: SourceOptions): Disk {
  const look = lookFrom(folder, options);
  const seen: Record<string, string> = Object.create(null);
  if (options.alsoFrom !== undefined) seen[ALSO_FROM] = options.alsoFrom;
  let looks = 0;

  function ask(path: string, what: '' | '/' | '/.'): string {
    if (options.untrusted && ++looks > MAX_UNTRUSTED_LOOKS) throw new Mistake('the policy names too many files.');
    const question = nameFrom(folder, path) + what;
    seen[question] ??= look(question);
    return seen[question];
  }

  const absent = (path: string): Absent =>
    new Absent(
      options.untrusted
        ? `${nameFrom(folder, path)} is not in the repository. If it lies outside, pin it with \`policy compile\`.`
        : `there is nothing at ${path}.`,
    );

  function answer(path: string, what: '' | '/' | '/.'): string {
    const given = ask(path, what);
    if (given === MISSING || given === OUTSIDE) throw absent(path);
    if (given[0] === FAULT) throw new Mistake(given.slice(1));
    return given;
  }

  function kind(path: string): ReturnType<Disk['kind']> {
    const given = ask(path, '/.');
    return given === 'file' || given === 'folder' ? given : undefined;
  }

  function list(path: string): ReturnType<Disk['list']> {
    const names = JSON.parse(answer(path, '/')) as string[];
    const disguised = names.find(isDisguised);
    if (disguised) throw new Mistake(`${disguised} would not be loaded. Rename it to end in .yaml.`);
    return {
      files: names.filter((name) => !name.endsWith(LINK)).map((name) => join(path, name)),
      links: names.filter((name) => name.endsWith(LINK)).map((name) => join(path, name.slice(0, -LINK.length))),
    };
  }

  function below(path: string, entered: Set<string>): string[] {
    const real = realpathSync.native(path);
    if (entered.has(real)) return [];
    entered.add(real);
    const { files, links } = list(path);
    const linked = links.flatMap((link) => {
      if (kind(link) === 'folder') return below(link, entered);
      return isPolicyFile(link) ? link : [];
    });
    const own = files.filter((file) => {
      const target = join(real, relative(path, file));
      return !entered.has(target) && entered.add(target);
    });
    return [...own, ...linked].sort();
  }

  return {
    seen,
    kind,
    list,
    absent,
    text: (file) => answer(file, ''),
    filesAt: (path, besides) =>
      answer(path, '/.') === 'file' ? [path] : below(path, new Set(besides ? [realpathSync.native(besides)] : [])),
  };
}
