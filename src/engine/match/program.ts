import { hasFolder } from '../../actions/command/program-name.ts';
import { escapeGlob, hasWildcard, matchesGlob } from '../../model/glob.ts';
import { baseName, joinPath, resolvePath, rootOf } from '../../model/path.ts';
import type { CommandPattern } from '../../model/policy.ts';
import type { Command, Step } from '../../model/step.ts';
import { ANY } from '../../model/text.ts';
import type { MatchContext } from '../context.ts';
import { ANY_CASE, best, CERTAIN, type Fit, globFit, NO } from './fit.ts';

/** A PowerShell alias also goes by its own name, so that a rule on `rm` holds in both shells. */
export const namesOf = ({ program, shell, words }: Command): string[] =>
  shell === 'powershell' && words[0] ? [program, words[0].text] : [program];

const withSlashes = (path: string): string => path.replaceAll('\\', '/').replace(/^(?:\.\/)+/, '');

/** The globs on absolute paths that a pattern's path stands for. `between` goes after the project's root. */
function globsFor(spelled: string, { world }: MatchContext, between = ''): string[] {
  const path = withSlashes(spelled);
  if (rootOf(path) !== '') return [path];
  if (path.startsWith('~/')) return [joinPath(escapeGlob(world.home), path.slice(2))];
  return [world.project, ...world.worktrees()].map((root) => resolvePath('posix', escapeGlob(root), between + path));
}

/** Generous: whether the command's program is the pattern's, by name and, where the pattern has one, by folder. */
export function programFit(pattern: CommandPattern, command: Command, vars: Step['vars'], context: MatchContext): Fit {
  const named = best(namesOf(command), (name) => globFit(pattern.program, name, ANY_CASE));
  const { path } = pattern;
  if (named === NO || path === undefined) return named;
  const spelled = command.words[0]?.text ?? '';
  const isPlain = !hasWildcard(pattern.program);
  const data = isPlain ? context.policy.programs(command.program.toLowerCase()) : undefined;
  // `bin/rails` is rails wherever it lies, while `scripts/test` is not the shell's `test`.
  if (isPlain && (hasFolder(spelled) ? data && !data.is?.includes('builtin') : !data?.is?.includes('builtin')))
    return named;
  const actual = hasFolder(spelled) ? command.path : onPath(spelled, vars, context);
  const globs = [...globsFor(path, context), ...(path.startsWith('..') ? [] : globsFor(path, context, '*/'))];
  const paths = actual === undefined ? [] : [actual, context.world.realPath(actual)];
  return Math.max(
    best(globs, (glob) => best(paths, (each) => globFit(glob, each, ANY_CASE, glob.length - withSlashes(path).length))),
    // In an unknown folder, or on another machine, the spelling is all there is.
    hasFolder(spelled) && !spelled.includes('/..') && matchesGlob(withSlashes(path), withSlashes(spelled))
      ? CERTAIN
      : NO,
  );
}

function onPath(name: string, vars: Step['vars'], { world, call }: MatchContext): string | undefined {
  return (vars.PATH ?? world.env('PATH') ?? '')
    .split(world.style === 'windows' ? ';' : ':')
    .map((folder) => resolvePath(world.style, call.cwd, joinPath(folder || '.', name)))
    .find((file) => !file.includes(ANY) && world.kind(file) === 'file');
}

/** Exact: the command is spelled with the pattern's own path, from the project's root. */
export const isAtPath = (spelled: string, { path }: Command, context: MatchContext): boolean =>
  path !== undefined &&
  !path.includes(ANY) &&
  globsFor(spelled, context).some((glob) => matchesGlob(glob, path, { ignoreCase: !context.world.caseSensitive }));

/** Exact. A wildcard in the name leaves the folder to say which programs are meant. */
export function coversProgram(pattern: CommandPattern, command: Command, context: MatchContext): boolean {
  const { program, path } = pattern;
  if (!matchesGlob(program, command.program, ANY_CASE)) return false;
  if (path === undefined) return true;
  return hasWildcard(baseName(withSlashes(path)))
    ? isAtPath(path, command, context)
    : programFit(pattern, command, {}, context) === CERTAIN;
}
