import { hasData } from '../arguments/levels.ts';
import { programNamed } from '../command/program-name.ts';
import { understand } from '../command/understand.ts';
import type { Job } from '../scope.ts';
import { asShellText } from '../words.ts';
import { readFromDisk } from './scripts.ts';
import { settingWithin } from './setting.ts';

/** A wrapper's own words are few. */
const MAX_LEADING_WORDS = 8;

/**
 * A program without data may be a wrapper. Where its last words are unmistakably a command, as in
 * `with-creds prod git push -f`, they count as a script on disk does: only for what is certain.
 */
export function runEmbedded(job: Job): void {
  const { usage, scope, stdin } = job;
  const { words, shell } = usage.command;
  const { programs } = scope.reading;
  if (hasData(usage.program) || shell !== 'bash') return;
  const start = words.slice(0, MAX_LEADING_WORDS + 1).findIndex(({ text }, at) => {
    if (at === 0 || at === words.length - 1 || !programNamed(text, programs, shell).listed) return false;
    if (words[at - 1]?.text === '--') return true;
    // `rm` and `kill` are also the names of many programs' own subcommands.
    const { command, options, args } = understand(words.slice(at), programs, shell);
    const hasCode = options.length > 0 && args.some(({ is }) => is.includes('code:bash'));
    return hasCode || command.subcommand.length > 0;
  });
  if (start < 0) return;
  const text = asShellText(words.slice(start));
  readFromDisk('bash', `the arguments of ${usage.program.name}`, text, {
    setting: settingWithin(job),
    args: [],
    stdin,
  });
}
