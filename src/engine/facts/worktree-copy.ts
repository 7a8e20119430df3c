import { baseName, isWithin, joinPath, parentOf, resolvePath } from '../../model/path.ts';
import type { FileAccess, Step } from '../../model/step.ts';
import { isLiteral } from '../../model/text.ts';
import type { MatchContext } from '../context.ts';

/** Whether the step copies or links the file, or writes it as a copy, from one of the project's worktrees to another, by the same name. */
export function isWorktreeCopy(file: FileAccess, step: Step, { world, steps }: MatchContext): boolean {
  const made = steps.slice(0, steps.indexOf(step)).flatMap(({ command, cwd, otherRepository }) => {
    const [folder] =
      command?.family === 'git' && command.subcommand.join(' ') === 'worktree add' ? command.operands : [];
    const isOwn =
      folder && !otherRepository && [world.project, ...world.worktrees()].some((each) => isWithin(each, cwd));
    return isOwn ? resolvePath(world.style, cwd, folder.text) : [];
  });
  const roots = [world.project, ...world.worktrees(), ...made].sort((a, b) => b.length - a.length);
  const rootOf = (path: string): string | undefined => roots.find((root) => isWithin(root, path));
  const [linked] = step.command?.family === 'ln' ? step.command.operands : [];
  const copies = step.files.flatMap((each) => {
    const source =
      linked && each.kind === 'write' ? resolvePath(world.style, parentOf(each.path), linked.text) : each.source;
    return source === undefined ? [] : { ...each, source };
  });
  const own = copies.filter(({ path, source }) => (file.kind === 'read' ? source : path) === file.path);
  return (
    own.length > 0 &&
    own.every(({ path, source, remote }) => {
      // A worktree that the call makes is not yet known for a folder.
      const copy = made.includes(path) ? joinPath(path, baseName(source)) : path;
      const [from, to] = [rootOf(source), rootOf(copy)];
      return !remote && isLiteral(source) && from && to && from !== to && baseName(copy) === baseName(source);
    })
  );
}
