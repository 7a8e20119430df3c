import type { Step } from '../../../model/step.ts';
import { ANY, isKnown } from '../../../model/text.ts';
import type { Repository } from '../../../model/world.ts';
import { type Argument, hasOption, type Usage } from '../../command/usage.ts';
import type { Job, Reading, RunContext } from '../../context.ts';
import { baseOf } from '../../files/accesses.ts';
import { absolute } from '../../files/paths.ts';

export const repositoryAt = (cwd: string, { world }: RunContext): Repository | undefined =>
  isKnown(cwd) ? world.repository(cwd) : undefined;

export const namesRepository = (usage: Usage, vars: Step['vars']): boolean =>
  vars.GIT_DIR !== undefined || hasOption(usage, '--git-dir');

/** The branch that an earlier step switched to. A switch in an unknown folder may have been in any repository. */
export function branchAt(cwd: string, context: RunContext): string | undefined {
  const { branches } = context.reading;
  if (branches.size === 0) return undefined;
  return branches.get(repositoryAt(cwd, context)?.root ?? cwd) ?? branches.get(ANY);
}

/** Notes a switch of branch. Returns the arguments without the one that turned out to be a branch. */
export function followBranch(job: Job, args: readonly Argument[]): readonly Argument[] {
  const { usage, step, context } = job;
  const named = args.filter(({ is }) => is.includes('branch'));
  if (named.length === 0 && !usage.is.includes('detaches')) return args;

  const isPath = ({ word, is }: Argument): boolean =>
    is.some((trait) => trait === 'write' || trait === 'read') &&
    (word.glob !== undefined ||
      /[*:]|^\.|\/$/.test(word.text) ||
      context.disk.kind(absolute(word.text, baseOf(job))) !== undefined);
  const byOption = named.findLast(({ option }) => option !== undefined);
  const [first] = named.filter(({ option }) => option === undefined);
  const revision = first && !isPath(first) ? first : undefined;
  const target = byOption ?? (revision?.word === usage.command.operands.at(-1) ? revision : undefined);

  if ((target || usage.is.includes('detaches')) && !step.otherRepository && !usage.is.includes('dry-run')) {
    const name = target?.word.text.replace(/^refs\/heads\//, '') ?? '-';
    const relative = usage.is.includes('detaches') || name === '-' || /[@~^]/.test(name);
    if (name !== 'HEAD') noteSwitch(job, relative ? ANY : name);
  }
  return args.filter((arg) => arg !== revision || arg.is.includes('unsafe'));
}

function noteSwitch({ step: { cwd }, context }: Job, branch: string): void {
  const { reading } = context;
  reading.branches = isKnown(cwd)
    ? new Map(reading.branches).set(repositoryAt(cwd, context)?.root ?? cwd, branch)
    : new Map([[ANY, ANY]]);
}

/** After code that may have been skipped, a branch that it switched is unknown. */
export function forkBranches(reading: Reading): () => void {
  const before = reading.branches;
  return () => {
    if (reading.branches === before) return;
    const roots = [...before.keys(), ...reading.branches.keys()];
    const changed = roots.filter((root) => before.get(root) !== reading.branches.get(root));
    reading.branches = new Map([...before, ...changed.map((root) => [root, ANY] as const)]);
  };
}
