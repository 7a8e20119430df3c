import type { Step } from '../../model/step.ts';
import { ANY, isKnown } from '../../model/text.ts';
import type { World } from '../../model/world.ts';
import { MAX_GIT_CONFIG_BYTES } from '../limits.ts';

const EVERY_BRANCH = ['--all', '--branches', '--mirror'];

/** Settings under which a bare `git push` may update a branch of another name. */
const REDIRECTING = /\bdefault\s*=\s*"?(?:upstream|tracking|matching)|(?:^[ \t]*|\.)(?:push|mirror)\s*=/im;

/** The branches that a `git push` updates or deletes on the remote, with `ANY` for those that cannot be told. */
export function pushTargets(step: Step, world: World): string[] | undefined {
  const { command, cwd, otherRepository } = step;
  if (command?.family !== 'git' || command.subcommand[0] !== 'push') return undefined;
  const repository = isKnown(cwd) ? world.repository(cwd) : undefined;
  const branch = otherRepository ? ANY : (step.branch ?? (repository ? repository.branch : ANY));
  const has = (name: string): boolean => command.options.some((option) => option.name === name);
  const current = branch === null ? [] : [branch];
  if (EVERY_BRANCH.some(has) || command.operands.some(({ spreads }) => spreads)) return [ANY];

  const refspecs = command.operands.slice(1).map(({ text }) => text);
  if (refspecs.length === 0) {
    if (has('--tags')) return [];
    const files = [repository?.config ?? '', `${world.home}/.gitconfig`, `${world.home}/.config/git/config`];
    const settings = [
      ...files.map((file) => (world.kind(file) === 'file' ? world.read(file, MAX_GIT_CONFIG_BYTES) : '')),
      ...command.words.map(({ text }) => text),
    ];
    return settings.some((text) => text === undefined || REDIRECTING.test(text)) ? [ANY] : current;
  }
  return refspecs.flatMap((refspec, at) => {
    const target = refspec.slice(refspec.lastIndexOf(':') + 1).replace(/^\+?(?:(?:refs\/)?heads\/)?/, '');
    const isTag = refspecs[at - 1] === 'tag' || (refspec === 'tag' && at + 1 < refspecs.length);
    if (target === '' || target.includes('*')) return ANY;
    if (target === 'HEAD' || target === '@') return current;
    return isTag || target.startsWith('refs/') ? [] : target;
  });
}
