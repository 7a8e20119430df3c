import type { Word } from '../../model/step.ts';
import { parseCommand } from '../command/understand.ts';
import { hasOption } from '../command/usage.ts';
import { placeOf } from '../files/accesses.ts';
import { absolute } from '../files/paths.ts';
import { blankStep, type Job } from '../scope.ts';

/** Records another spelling of the command, for rules that name that one. It does nothing, so it needs no leave. */
function recordSynonym({ step, scope, invocation }: Job, words: readonly Word[], path?: string): void {
  const { text, cwd, vars, via, script, branch, otherRepository } = step;
  const command = { ...parseCommand(words, scope.reading.programs, invocation.shell), path };
  scope.reading.steps.push({
    ...blankStep(text, cwd),
    command,
    vars,
    via,
    script,
    branch,
    otherRepository,
    inert: true,
    readonly: true,
  });
}

/** `bash deploy.sh` is also `./deploy.sh`. */
export function recordScriptAsProgram(job: Job, script: Word, args: readonly Word[]): void {
  if (/\w\.\w+$/.test(script.text)) recordSynonym(job, [script, ...args], absolute(script.text, placeOf(job)));
}

/** `docker-compose` is also `docker compose`, and `docker container run` is also `docker run`. */
export function recordContainerSynonym(job: Job): void {
  const { program, subcommand, words, programWords } = job.usage.command;
  if (program === 'docker-compose' || program === 'podman-compose') {
    recordSynonym(job, [...program.split('-').map((text) => ({ text })), ...words.slice(programWords)]);
  } else if (subcommand[0] === 'container' && ['docker', 'podman', 'nerdctl'].includes(program)) {
    const [, verb = 'prune'] = subcommand;
    const at = words.findIndex(({ text }) => text === 'container');
    // There is no `docker prune`, and the listing goes by `ps`.
    if (verb !== 'prune') recordSynonym(job, words.toSpliced(at, 2, { text: verb === 'ls' ? 'ps' : verb }));
  }
}

/** `git branch -d -f` is also `git branch -D`. */
export function recordBranchSynonym(job: Job): void {
  const { usage } = job;
  const { program, subcommand, words } = usage.command;
  if (program !== 'git' || subcommand[0] !== 'branch' || hasOption(usage, '-D')) return;
  if (hasOption(usage, '--delete') && hasOption(usage, '--force'))
    recordSynonym(job, words.toSpliced(words.findIndex(({ text }) => text === 'branch') + 1, 0, { text: '-D' }));
}
