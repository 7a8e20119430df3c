import { resolvePath } from '../../model/path.ts';
import type { Traits } from '../../model/program.ts';
import type { Connection, FileAccess, Step, Word } from '../../model/step.ts';
import { isUrl, remoteLocation } from '../addresses.ts';
import type { Argument } from '../command/usage.ts';
import type { Draft, Job, RunContext } from '../context.ts';
import { MAX_GUESSED_PATH_LENGTH, MAX_SELECTORS } from '../limits.ts';
import { REMOTE_CWD, remoteWorld } from '../running/remote-world.ts';
import { isChoosy, reachOf } from '../search/filters.ts';
import { isListed } from './edits.ts';
import { holesFor } from './expand.ts';
import { isStream, type Located, locate, namesStream, type PathBase, withHome } from './paths.ts';

/** A path that an argument names, here or elsewhere. */
export interface Target extends Located {
  readonly remote?: boolean;
  readonly reaches?: FileAccess['reaches'];
  readonly keeps?: boolean;
}

export const baseOf = ({ invocation, step, context }: Job, is: Traits = []): PathBase => ({
  cwd: is.includes('here') ? invocation.cwd : step.cwd,
  shell: invocation.shell,
  context,
});

export function connect({ step }: Pick<Job, 'step'>, connection: Connection | undefined): void {
  if (connection) step.connections.push(connection);
}

export function targetsOf({ word, is }: Argument, job: Job): Target[] {
  const base = baseOf(job, is);
  if (word.text === '-' || namesStream(word.text, base)) return [];
  const location = is.includes('host:path') ? remoteLocation(word.text) : undefined;
  if (location || is.includes('remote') || job.usage.is.includes('remote')) {
    const spelled = holesFor(withHome(location?.path ?? word.text, remoteWorld(job.context.world)));
    return [{ spelled, path: resolvePath('posix', REMOTE_CWD, spelled), remote: true }];
  }
  // Most words of a program without data are no paths, and some plainly are not.
  if (
    is.includes('unknown') &&
    (word.text.includes('\n') || word.text.length > MAX_GUESSED_PATH_LENGTH || isUrl(word.text))
  )
    return [];
  return locate(sweepsRoot(word, job) ? { text: '/*', glob: '/*' } : word, base).filter(({ path }) => !isStream(path));
}

/** Outside Windows nothing sets TEMP, so `$env:TEMP\*` is `/*`. */
function sweepsRoot({ text, glob }: Word, { invocation, context: { world } }: Job): boolean {
  if (glob === undefined || invocation.shell !== 'powershell' || world.style === 'windows') return false;
  const name = /\$\{?env:(te?mp)\b/i.exec(invocation.text)?.[1];
  const isUnset = name !== undefined && (invocation.vars[name] ?? world.env(name)) === undefined;
  return isUnset && text.replaceAll('\\', '/') === `${world.temp[0]}/*`;
}

function feed(step: Draft, feeders: readonly Step[], { budget }: RunContext): void {
  budget.spend(feeders.length / 20);
  step.from.push(...feeders);
}

/** An access's filters know only its own path. */
function renamed(access: FileAccess, path: string): FileAccess {
  return { ...access, path, reaches: undefined, enters: undefined, moved: undefined };
}

/** Records an access, also under the name that the file had before the call linked or moved it. */
export function record({ step, context }: Pick<Job, 'step' | 'context'>, access: FileAccess): void {
  context.budget.spend(0.1);
  const remote = context.remote || context.world.isGuestPath?.(access.path);
  step.files.push(remote ? { ...access, remote } : access);
  if (access.remote) return;
  for (const { outside, inside } of access.kind === 'delete' || access.kind === 'write' ? (context.mounts ?? []) : []) {
    // Handing a mounted folder back to its owner, with `chown -R`, is everyday work.
    if (access.kind === 'write' && access.path === inside && access.recursive) continue;
    if (`${access.path}/`.startsWith(`${inside}/`))
      step.files.push(renamed(access, outside + access.path.slice(inside.length)));
  }
  if (access.kind === 'read' || access.kind === 'unknown')
    feed(step, context.disk.made(access.path)?.from ?? [], context);
  const alias =
    access.noFollow && context.disk.isAlias(access.path)
      ? undefined
      : context.disk.aliasOf(access.path, access.kind !== 'read');
  if (alias !== undefined) step.files.push({ ...renamed(access, alias), ...(context.remote && { remote: true }) });
  if (access.kind === 'delete') context.disk.remove(access.path);
}

/** Records what the command does to one of an argument's targets. */
export function access(job: Job, kind: FileAccess['kind'], target: Target, { word, is }: Argument): void {
  const { usage, context } = job;
  const { path, absent, remote, spelled } = target;
  const has = (trait: 'recursive' | 'nofollow'): boolean => is.includes(trait) || usage.is.includes(trait);
  const recursive = target.recursive || has('recursive');
  const selection = { is: usage.is, args: usage.selectors.length > MAX_SELECTORS ? [] : usage.selectors };
  const searches =
    kind === 'read' && selection.args.some((each) => each.is.includes('pattern')) && !is.includes('pattern');
  // A file that a search is given by name is read whatever it holds. One that merely turns up in a list is not.
  const listed = word.glob !== undefined || isListed(word, context.reading);
  const choosy = !remote && !context.remote && (recursive ? searches || isChoosy(selection) : searches && listed);
  const named = !listed && choosy && context.disk.kind(path) === 'file';
  record(job, {
    kind,
    path,
    word,
    ...(recursive && { recursive }),
    ...(choosy && !named && reachOf(selection, path, context.world)),
    ...(target.reaches && { reaches: target.reaches }),
    ...(absent && { absent }),
    ...(kind !== 'read' && (target.keeps || usage.is.includes('keeps')) && { keeps: true }),
    ...(has('nofollow') && !spelled.endsWith('/') && !spelled.endsWith('/.') && { noFollow: true }),
    ...(remote && { remote }),
  });
}
