import { resolvePath } from '../../model/path.ts';
import type { Word, Wrapper } from '../../model/step.ts';
import { ANY } from '../../model/text.ts';
import { bashPath } from '../../shell/bash/paths.ts';
import { isSystemProgram } from '../command/program-name.ts';
import { withRole } from '../command/usage.ts';
import type { Job, Mount, RunContext } from '../context.ts';
import { baseOf } from '../files/accesses.ts';
import { diskOver } from '../files/disk.ts';
import { bindingIn } from '../files/mounts.ts';
import { absolute, pathFrom, withHome } from '../files/paths.ts';
import { startsTrace } from '../output/exposure.ts';
import { deeper } from './host.ts';
import { guestWorld, REMOTE_CWD, remoteWorld } from './remote-world.ts';

const loadsCode = (variable: string): boolean =>
  ['PATH', 'BASH_ENV', 'ZDOTDIR'].includes(variable) || variable.startsWith('LD_') || variable.startsWith('DYLD_');

/** Whether this is the program that its data describes. One of the same name in another folder could do anything. */
export function isTrusted({ step: { command, vars }, usage }: Job): boolean {
  if (command?.path === undefined && (usage.is.includes('builtin') || command?.shell !== 'bash')) return true;
  return (command?.path === undefined || isSystemProgram(command.path)) && !Object.keys(vars).some(loadsCode);
}

export const isHarmless = (job: Job): boolean =>
  (job.usage.behaviour.wraps?.includes('harmless') ?? false) &&
  job.usage.command.options.every(({ harmless }) => harmless) &&
  isTrusted(job);

/** Where, and with what, a command runs when this one starts it. */
export interface Setting {
  readonly context: RunContext;
  readonly cwd: string;
  readonly vars: Readonly<Record<string, string>>;
}

export function settingWithin(
  job: Job,
  remote: boolean = job.usage.behaviour.wraps?.includes('remote') ?? false,
): Setting {
  const { usage, step } = job;
  const context = {
    ...deeper(job.context),
    via: [...job.context.via, asWrapper(job)],
    varsFrom: feedersWithin(job),
    traced: startsTrace(usage),
  };
  const assigned = withRole(usage, 'var').map(({ word: { text } }) => {
    const equals = text.indexOf('=');
    return equals < 0 ? [text, step.vars[text] ?? ANY] : [text.slice(0, equals), text.slice(equals + 1)];
  });
  if (usage.behaviour.wraps?.includes('guest') && !context.remote) {
    const { cwd } = job.invocation;
    const world = guestWorld(context.world, cwd);
    const folder = withHome(withRole(usage, 'cwd').at(-1)?.word.text ?? '.', world);
    return { context: { ...context, world }, cwd: bashPath(world, cwd, folder), vars: step.vars };
  }
  if (!remote) return { context, cwd: step.cwd, vars: { ...step.vars, ...Object.fromEntries(assigned) } };
  const world = remoteWorld(context.world);
  return {
    context: { ...context, world, disk: diskOver(world), remote: true, mounts: mountsOf(job) },
    cwd: pathFrom(REMOTE_CWD, withRole(usage, 'cwd').at(-1)?.word.text ?? '.', world),
    vars: Object.fromEntries(assigned),
  };
}

function asWrapper(job: Job): Wrapper {
  const { usage, step } = job;
  const { program, subcommand, operands } = usage.command;
  const wrapped = operands.indexOf(usage.wrapped[0] as Word);
  return {
    name: [program, ...subcommand].join(' '),
    harmless: isHarmless(job),
    command: step.command && (wrapped < 0 ? step.command : { ...step.command, operands: operands.slice(0, wrapped) }),
  };
}

function feedersWithin({ usage, context }: Job): RunContext['varsFrom'] {
  const fed = withRole(usage, 'var').flatMap(({ word: { text, from } }) =>
    from?.length ? [[text.split('=', 1)[0] ?? '', from] as const] : [],
  );
  return fed.length > 0 ? new Map([...(context.varsFrom ?? []), ...fed]) : context.varsFrom;
}

/** `-v ./data:/data`, but neither a named volume nor one that is read-only. */
function mountsOf(job: Job): Mount[] {
  return withRole(job.usage, 'mount').flatMap(({ word, is }) => {
    const { outside = '', inside = '', writable } = bindingIn(word.text) ?? {};
    if (!writable || job.context.remote || !/^(?:[./]|[a-z]:[\\/])/i.test(outside) || inside[0] !== '/') return [];
    return { outside: absolute(outside, baseOf(job, is)), inside: resolvePath('posix', '/', inside) };
  });
}
