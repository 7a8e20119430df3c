import type { Word } from '../../model/step.ts';
import { hasData, wrappingOf } from '../arguments/levels.ts';
import { programNamed } from '../command/program-name.ts';
import { understand } from '../command/understand.ts';
import { type Argument, withRole } from '../command/usage.ts';
import type { Job } from '../context.ts';
import { targetsOf } from '../files/accesses.ts';
import { isPath } from '../files/effects.ts';
import { asShellText } from '../words.ts';
import { languageIn } from './code.ts';
import { readFromDisk } from './scripts.ts';
import { settingWithin } from './setting.ts';

/**
 * A program without data may be a wrapper. Where its last words are unmistakably a command, as in
 * `with-creds prod git push -f`, they count as a script on disk does: only for what is certain.
 */
export function runEmbedded(job: Job): void {
  const { usage, context, stdin } = job;
  const { words } = usage.command;
  if (hasData(usage.program)) return;
  const start = words.findIndex(({ text }, at) => {
    if (at === 0 || at === words.length - 1 || !programNamed(text, context.reading.programs, 'bash').listed)
      return false;
    context.budget.spend((words.length - at) / 10);
    return words[at - 1]?.text === '--' || isUnmistakable(words.slice(at), job);
  });
  if (start < 0) return;
  const how = { setting: settingWithin(job), args: [], stdin };
  readFromDisk('bash', `the arguments of ${usage.program.name}`, asShellText(words.slice(start)), how);
}

/** `rm` and `format` are also the names of many programs' own subcommands, so the other words have to fit too. */
function isUnmistakable(words: readonly Word[], job: Job): boolean {
  const usage = understand(words, job.context.reading.programs, 'bash');
  const { command, options, args, behaviour, wrapped } = usage;
  const isHere = (arg: Argument): boolean =>
    isPath(arg) && targetsOf(arg, job).some(({ path, remote }) => !remote && job.context.disk.kind(path));
  if (command.subcommand.length > 0) return true;
  if (options.length === 0) return withRole(usage, 'move').some(isHere);
  if (args.some(({ is }) => languageIn(is, 'code'))) return true;
  if (options.some(({ data }) => !data)) return false;
  if (wrapped.length > 0) return wrappingOf(behaviour) !== 'command';
  return args.some((arg) => isHere(arg) || (arg.option !== undefined && arg.is.includes('content')));
}
