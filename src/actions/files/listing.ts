import { baseName, joinPath } from '../../model/path.ts';
import { BELOW, isKnown, NAME } from '../../model/text.ts';
import { type Argument, hasOption } from '../command/usage.ts';
import type { Job } from '../context.ts';
import { admission, isChoosy, needsFor } from '../search/filters.ts';
import { mayMatch } from '../search/pattern.ts';
import { baseOf, type Target, targetsOf } from './accesses.ts';
import { EVERYTHING, holesFor } from './expand.ts';
import { type Listed, standIn, watchedFirst } from './long-lists.ts';
import { absolute } from './paths.ts';
import { ALL, type Found, WATCHED, walk } from './walk.ts';

type Form = 'names' | 'paths' | 'files';

/** What `ls`, `Get-ChildItem`, `git ls-files` and `fd` print. What cannot be listed is a line with holes. */
export function listing(job: Job, args: readonly Argument[], form: Form): string[] {
  const named = args.filter(
    ({ is, option }) =>
      is.includes('name') || (option === undefined && !is.includes('pattern') && !is.includes('command')),
  );
  // git takes globs of its own, which match at any depth.
  const globs = form === 'files' ? named.filter(({ word }) => word.glob === undefined && word.text.includes('*')) : [];
  const roots = named.filter((arg) => !globs.includes(arg));
  const filters = [...args, ...globs.map(({ word }): Argument => ({ word, is: ['include'] }))];
  const here: Argument = { word: { text: '.' }, is: ['name'] };
  return (roots.length > 0 ? roots : [here])
    .flatMap((root) => targetsOf(root, job))
    .flatMap((target) => listed(job, filters, target, form));
}

function listed(job: Job, args: readonly Argument[], target: Target, form: Form): string[] {
  const { usage, context } = job;
  const { path, spelled } = target;
  const own = form === 'paths' ? path : spelled;
  const kind = context.disk.kind(path);
  if (target.absent) context.disk.absent.add(path);
  if (kind === 'file' || target.absent) return [own];

  const prefix = form === 'names' || own === '.' ? '' : joinPath(own, '');
  const deep = form === 'files' || usage.is.includes('recursive');
  // git has no use for what is in `.git`, and the other programs skip it as hidden.
  const skips = form === 'files' && (!hasOption(usage, '--others') || hasOption(usage, '--exclude-standard'));
  const selection = { is: skips ? ['skips-ignored' as const, ...usage.is] : usage.is, args };
  if (deep && form === 'paths' && !isChoosy({ is: [], args })) return [own.replace(/\/$/, '') + EVERYTHING];

  const needs = needsFor(selection);
  const files: Listed[] = [];
  const visitor = (admits: ReturnType<typeof admission>) => (found: Omit<Found, 'depth'>) => {
    const { relative, name, kind } = found;
    const isFolder = kind === 'folder';
    const entered = admits(relative, isFolder) && !(form === 'files' && name === '.git');
    const shown = entered && (!isFolder || ((form !== 'files' || needs !== undefined) && admits(relative, false)));
    if (shown && (!needs || mayMatch(needs, name)))
      files.push({ text: prefix + relative, path: joinPath(path, relative), kind });
    return deep && entered;
  };
  const seen =
    job.known.walk?.(path, job, visitor(admission({ is: usage.is, args }, path, context.world))) ??
    walk(path, context, visitor(admission(selection, path, context.world)));
  const { texts, cut, cutWatched } = watchedFirst(files, context);
  if (seen === ALL && texts.length > 0 && !cut) return texts;

  const includes = args.filter(({ is, word }) => is.includes('include') && word.text[0] !== '!');
  const names = includes.length > 0 ? includes.map(({ word }) => holesFor(baseName(word.text))) : [NAME];
  const holes = names.map((name) => prefix + (deep ? `${BELOW}/` : '') + name);
  const pathOf = (text: string): string => absolute(text, baseOf(job));
  if (seen === ALL && !cut) for (const hole of holes) context.disk.absent.add(pathOf(hole));
  const settled = (seen === WATCHED || (seen === ALL && cut)) && !cutWatched;
  return [
    ...(kind === undefined && (!isKnown(path) || form !== 'paths') ? [own] : []),
    ...texts,
    ...holes.map((hole) => (settled ? standIn(hole, pathOf, context) : hole)),
  ];
}
