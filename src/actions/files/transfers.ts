import { baseName, joinPath, parentOf, resolvePath } from '../../model/path.ts';
import type { Role } from '../../model/program.ts';
import { ANY, BELOW, NAME } from '../../model/text.ts';
import { type Argument, hasOption, withRole } from '../command/usage.ts';
import type { Job } from '../context.ts';
import { access, baseOf, record, type Target, targetsOf } from './accesses.ts';
import { absolute } from './paths.ts';

interface Source extends Target {
  readonly arg: Argument;
  readonly how: Role;
}

const WAYS: readonly Role[] = ['move', 'link', 'copy'];

/** Copies, moves and links: the sources, and where each of them ends up. */
export function recordTransfers(job: Job, args: readonly Argument[]): void {
  const { usage, context } = job;
  const sources = args.flatMap((arg): Source[] => {
    const how = WAYS.find((way) => arg.is.includes(way));
    return how ? targetsOf(arg, job).map((target) => ({ ...target, arg, how })) : [];
  });
  const given = args.findLast(({ is }) => is.includes('into')) ?? args.findLast(({ is }) => is.includes('destination'));
  const links = sources.some(({ how }) => how === 'link');
  const destination: Argument | undefined = given ?? (links ? { word: { text: '.' }, is: ['into'] } : undefined);
  const targets = destination ? targetsOf(destination, job) : [];

  for (const source of sources) {
    if (source.how === 'copy' || (source.how === 'move' && targets.some(({ remote }) => remote)))
      access(job, 'read', source, source.arg);
  }
  if (destination && !usage.is.includes('dry-run')) {
    // `cp /dev/null x` and `cp - x` have no source to speak of, and still write.
    const streamed =
      sources.length === 0 && (destination.is.includes('destination') || withRole(usage, 'copy').length > 0);
    for (const target of targets.slice(-1)) {
      if (streamed) access(job, 'write', target, destination);
      for (const source of sources) deliver(job, source, target, destination, sources.length > 1);
    }
  }
  for (const source of usage.is.includes('dry-run') ? [] : sources) {
    if (source.how !== 'move') continue;
    const recursive = context.disk.kind(source.path) !== 'file';
    access(job, 'delete', { ...source, recursive, keeps: targets.length > 0 }, { ...source.arg, is: ['nofollow'] });
  }
}

function deliver(job: Job, source: Source, target: Target, destination: Argument, several: boolean): void {
  const { usage, context, step } = job;
  const { disk, world } = context;
  const isFolder =
    destination.is.includes('into') ||
    (!usage.is.includes('onto') &&
      (several || /[\\/]$/.test(target.spelled) || (!target.remote && disk.kind(target.path) === 'folder')));
  const contentsOnly =
    /(?:^|\/)\.$/.test(source.spelled) ||
    (source.how === 'copy' && source.spelled.endsWith('/') && source.arg.is.includes('host:path'));
  const name = source.recursive ? NAME : baseName(source.path).replaceAll(ANY, NAME).replaceAll(BELOW, NAME);
  const path = isFolder && !contentsOnly ? joinPath(target.path, name) : target.path;
  const { word } = destination;
  const common = {
    path,
    word,
    ...(target.remote && { remote: true }),
    ...(source.absent && isFolder && { absent: true }),
  };

  // A link's text is read from the link's own folder, unless it is a hard one.
  const beside =
    source.how === 'link' ? absolute(source.spelled, { ...baseOf(job), cwd: parentOf(path) }) : source.path;
  const origin = source.how === 'link' && !disk.kind(source.path) ? beside : source.path;
  const kind = source.remote ? undefined : disk.kind(origin);
  const merges = kind === 'folder' && source.how === 'copy' && !target.remote && disk.kind(path) === 'folder';

  if (destination.is.includes('delete')) access(job, 'delete', { ...target, path, recursive: true }, destination);
  const keeps = usage.is.includes('keeps') || (source.how === 'link' && !hasOption(usage, '--force'));
  const write = {
    kind: 'write' as const,
    ...common,
    ...(keeps && { keeps }),
    ...(source.how !== 'link' && !source.remote && { source: source.path }),
  };
  record(job, {
    ...write,
    ...(source.how !== 'copy' && { noFollow: true }),
    ...(source.how === 'move' && { moved: true }),
  });
  if (merges) {
    const reaches = (file: string): boolean =>
      world.kind(resolvePath(world.style, origin, `.${file.slice(path.length)}`)) !== undefined;
    record(job, { ...write, recursive: true, reaches });
  }
  if (target.remote) return;

  const made = source.remote ? undefined : disk.made(origin);
  if (source.how !== 'copy') step.from.push(...(made?.from ?? []));
  step.content.push(...(made?.texts.slice(-1) ?? []));
  disk.make(path, {
    kind,
    texts: source.remote ? [ANY] : (made?.texts ?? []),
    origin: made || source.remote ? made?.origin : origin,
    aliasOf: source.how === 'copy' || source.remote ? undefined : (disk.aliasOf(origin) ?? origin),
    isLink: source.how === 'link',
    from: [step],
  });
}
