import { baseName, joinPath } from '../../model/path.ts';
import type { CommandTraits, Traits } from '../../model/program.ts';
import type { FileAccess, Word } from '../../model/step.ts';
import { ANY, NAME } from '../../model/text.ts';
import { connectionTo, isUrl, pathOfFileUrl, registryOf, remoteLocation, urlWithin } from '../addresses.ts';
import { type Argument, byKey } from '../command/usage.ts';
import type { Job } from '../context.ts';
import { blankSeparated, linesOf, restOf, reworded } from '../words.ts';
import { access, baseOf, connect, record, type Target, targetsOf } from './accesses.ts';
import { filesCarriedBy } from './disk.ts';
import { type ChangeTest, changeTest, isListed } from './edits.ts';
import { holesFor } from './expand.ts';
import { bindingIn } from './mounts.ts';
import { recordPatches } from './patches.ts';
import { absolute, pathFrom, withHome } from './paths.ts';
import { streamNamed } from './redirects.ts';
import { isSqlFile, recordSqlFiles, sqlOnDisk, withSqlFiles } from './sql.ts';
import { withPlainFilters } from './sql-filters.ts';
import { recordTransfers } from './transfers.ts';

const PATH_ROLES: Traits = ['name', 'read', 'write', 'delete', 'copy', 'move', 'link'];

export const isPath = ({ is }: Pick<Argument, 'is'>): boolean => is.some((trait) => PATH_ROLES.includes(trait));

/** The command's arguments, with what its input or a default stands in for, each cut down to the part that has the role. */
export function argumentsOf(job: Job): Argument[] {
  const { usage, stdin } = job;
  const { args, assumed, behaviour } = usage;
  const piped = behaviour.stdin?.find((trait) => PATH_ROLES.includes(trait));
  const lines =
    stdin && piped && !args.some(({ is }) => is.includes(piped))
      ? linesOf(stdin.text).map((text): Argument => ({ word: { text, from: stdin.from }, is: behaviour.stdin ?? [] }))
      : [];
  const readsInput =
    stdin !== undefined &&
    (lines.length > 0 || assumed?.is.includes('read')) &&
    behaviour.default === usage.levels.at(-1)?.default;
  return [...args, ...lines, ...keyedInput(job), ...(assumed && !readsInput ? [assumed] : [])].flatMap((arg) =>
    narrowed(arg, job),
  );
}

/** The lines of a client's input that are commands to it: sqlite3's `.shell ls`, sftp's `put a b`. */
export function keyedInput({ usage, stdin }: Job): Argument[] {
  const keys = usage.behaviour.stdin?.includes('content') ? usage.levels.at(-1)?.keys : undefined;
  if (!keys || !stdin) return [];
  return linesOf(stdin.text)
    .flatMap((text) => byKey({ text, from: stdin.from }, keys) ?? [])
    .map(({ word, is }) => {
      if (!isPath({ is })) return { word, is };
      return { word: reworded(word, blankSeparated(word.text).find((part) => part[0] !== '-') ?? ''), is };
    });
}

function narrowed(arg: Argument, job: Job): Argument[] {
  const { word, is } = arg;
  const { text } = word;
  const as = (part: Word, role: Traits = is): Argument[] => [{ ...arg, word: part, is: role }];
  const file = is.includes('@file') ? /^(?:(?:[\w.[\]-]*=?@|[\w.[\]-]+=<)([^;]+)|fileb?:\/\/(.+))/.exec(text) : null;
  if (file) {
    const path = reworded(word, withHome(file[1] ?? file[2] ?? '', job.context.world));
    return as(path, is.includes('content') ? ['read', 'content'] : ['read']);
  }
  if (is.includes('scheme')) {
    const url = urlWithin(text);
    return url === undefined ? [] : as(reworded(word, url));
  }
  const local = is.includes('url') ? pathOfFileUrl(text) : undefined;
  if (local !== undefined) return as(reworded(word, local), ['read']);
  if (is.includes('rev:path') && text.includes(':')) return as(restOf(word, text.lastIndexOf(':') + 1));
  if (is.includes('rev:path'))
    return word.glob !== undefined || job.context.disk.kind(absolute(text, baseOf(job))) === 'file' ? [arg] : [];
  if (is.includes('mount')) {
    const binding = bindingIn(text);
    return binding ? as(reworded(word, binding.outside)) : [];
  }
  return is.includes('key=') ? as(restOf(word, text.indexOf('=') + 1)) : [arg];
}

function kindsOf({ is, option }: Argument, effects: CommandTraits): FileAccess['kind'][] {
  if (is.includes('destination') || is.includes('into')) return [];
  const edited = effects.includes('in-place') && is.includes('read') && option === undefined;
  const shows = !effects.includes('no-lines') || is.includes('pattern');
  const packed = is.includes('archive') && effects.includes('packs');
  const reads =
    (is.includes('read') && !edited && shows) ||
    (is.includes('archive') && !packed) ||
    is.includes('patch') ||
    is.some((trait) => trait.startsWith('script:'));
  const changes = !effects.includes('dry-run');
  const kinds: (FileAccess['kind'] | false)[] = [
    reads && 'read',
    changes && (is.includes('write') || is.includes('output') || edited || packed) && 'write',
    changes && is.includes('delete') && 'delete',
    is.includes('unknown') && (effects.includes('readonly') || !changes ? 'read' : 'unknown'),
  ];
  return kinds.filter((kind) => kind !== false);
}

/** A file that the command writes, with the role that says what goes into it. */
export interface Written {
  readonly path: string;
  readonly is: Traits;
}

/** Records the files, hosts and text that program data ascribes to the command. */
export function recordEffects(job: Job, args: readonly Argument[]): Written[] {
  const { usage, step, stdin, invocation } = job;
  const written: Written[] = [];
  const changes = changeTest(job);
  for (const arg of args) {
    const { word, is } = arg;
    if (is.includes('url') || is.includes('host')) connect(job, connectionTo(word.text));
    else if (is.includes('host:path')) connect(job, remoteLocation(word.text)?.connection);
    else if (is.includes('registry')) connect(job, registryOf(word.text));
    step.from.push(...(invocation.pipes?.[word.text]?.from ?? []));

    const kinds = kindsOf(arg, usage.is);
    const targets = kinds.length > 0 ? affected(job, arg, changes) : [];
    for (const target of targets) {
      for (const kind of kinds) access(job, kind, target, arg);
      if (kinds.includes('write') && !target.remote) written.push({ path: target.path, is });
    }
    if (is.includes('content')) step.content.push(...contentOf(job, arg, targets).flatMap(withPlainFilters));
  }
  if (stdin && usage.behaviour.stdin?.includes('content')) {
    const files = filesCarriedBy(stdin, job.context.reading);
    step.content.push(
      ...(files?.map((path) => sentText(job, path)) ?? withSqlFiles(stdin, job.context)).flatMap(withPlainFilters),
    );
  }
  const urls = args.filter(({ is, word }) => is.includes('unknown') && isUrl(word.text));
  if (urls.length > 0) step.addresses = urls.flatMap(({ word }) => connectionTo(word.text) ?? []);
  recordTransfers(job, args);
  recordPatches(job, args);
  if (usage.is.includes('sql-files')) recordSqlFiles(job);
  recordImplicit(job);
  return [...written, ...recordSaved(job, args)];
}

/** The argument's targets, less the files that an edit would leave as they are. */
function affected(job: Job, arg: Argument, changes: ChangeTest | undefined): Target[] {
  const targets = targetsOf(arg, job);
  if (!changes || !isListed(arg.word, job.context.reading)) return targets;
  const reaches = (file: string): boolean => changes(arg.word, file);
  return targets.flatMap((target) => (target.recursive ? { ...target, reaches } : reaches(target.path) ? target : []));
}

function contentOf(job: Job, { word, is }: Argument, targets: readonly Target[]): string[] {
  if (!is.includes('read')) return withSqlFiles(word, job.context);
  const stream = streamNamed(word.text, job);
  return stream ? [stream.text] : targets.map(({ path }) => sentText(job, path));
}

/** Of files on disk only SQL is looked into: others may hold secrets, which `explain` would then show. */
function sentText({ context }: Job, path: string): string {
  return context.disk.textOf(path) ?? (isSqlFile(path) ? sqlOnDisk(path, context) : undefined) ?? ANY;
}

function recordImplicit(job: Job): void {
  const { usage, step, context } = job;
  const { reads = [], writes = [], deletes = [], connects = [] } = usage.behaviour;
  const add = (kind: FileAccess['kind'], globs: readonly string[]): void => {
    for (const glob of globs) {
      const recursive = glob.endsWith('/**');
      const path = pathFrom(step.cwd, holesFor(recursive ? glob.slice(0, -2) : glob), context.world);
      record(job, { kind, path, ...(recursive && { recursive }) });
    }
  };
  add('read', reads);
  if (!usage.is.includes('dry-run')) {
    add('write', writes);
    add('delete', deletes);
  }
  const isGivenHost = step.connections.length > 0;
  for (const host of connects) {
    if (host[0] !== '$') connect(job, connectionTo(host));
    else if (!isGivenHost) connect(job, connectionTo(step.vars[host.slice(1)] ?? ''));
  }
  if (step.connections.length === 0) return;
  for (const [name, proxy] of Object.entries(step.vars))
    if (/^(?:https?|ftp|all)_proxy$/i.test(name)) connect(job, connectionTo(proxy));
}

/** `curl -O` and `wget` name the file after the URL. */
function recordSaved(job: Job, args: readonly Argument[]): Written[] {
  const { is: effects } = job.usage;
  if (!effects.includes('saves') || effects.includes('dry-run')) return [];
  if (args.some(({ is }) => is.includes('output'))) return [];
  const folder = absolute(args.findLast(({ is }) => is.includes('into'))?.word.text ?? '.', baseOf(job));
  return args
    .filter(({ is }) => is.includes('url'))
    .map(({ word }): Written => {
      const [address = ''] = word.text.replace('://', '').split(/[?#]/, 1);
      const name = address.includes('/') || address.includes(ANY) ? baseName(address).replaceAll(ANY, NAME) : '';
      const path = joinPath(folder, name || 'index.html');
      record(job, { kind: 'write', path, word });
      return { path, is: ['output'] };
    });
}
