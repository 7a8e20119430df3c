import { isKnown } from '../../../model/text.ts';
import { entryFor } from '../../arguments/entries.ts';
import { hasData } from '../../arguments/levels.ts';
import { hasOption, withRole } from '../../command/usage.ts';
import type { Job } from '../../context.ts';
import { textOnDisk } from '../../files/contents.ts';
import { MAX_CONFIG_MEGABYTES } from '../../limits.ts';
import { runText } from '../../running/code.ts';
import { readFromDisk } from '../../running/scripts.ts';
import { settingWithin } from '../../running/setting.ts';
import { recordSynonym } from '../../running/synonyms.ts';
import { runShellText, runWords } from '../../running/wrappers.ts';
import { asShellText, feedersOf, quoted } from '../../words.ts';
import { repositoryAt } from './branches.ts';

const HOLDS_COMMAND =
  /^(?:core\.(?:pager|editor|sshcommand|fsmonitor|askpass|gitproxy)|sequence\.editor|diff\.external|pager\..*|.*\.(?:textconv|cmd|command|driver|clean|smudge|process|program))$/;

const COMMAND_VARIABLE = /^(?:(?:GIT_)?(?:EDITOR|PAGER)|VISUAL|GIT_(?:SSH_COMMAND|SEQUENCE_EDITOR|EXTERNAL_DIFF))$/;

/** A key of git's configuration, in lower case, and its value. */
type ConfigEntry = readonly [key: string, value: string];

/** Aliases, and the settings and variables whose value git runs. */
export function runGit(job: Job): void {
  const { usage, step } = job;
  recordBranchSynonym(job);
  for (const name of Object.keys(step.vars).filter((each) => COMMAND_VARIABLE.test(each))) {
    const { [name]: text, ...vars } = step.vars;
    if (text && isKnown(text))
      runText(job, 'bash', { text, from: [] }, { setting: { ...settingWithin(job), vars }, args: [] });
  }
  const entries = entriesGiven(job);
  for (const [key, value] of entries) {
    const text = HOLDS_COMMAND.test(key) ? value : key.endsWith('.helper') && value[0] === '!' && value.slice(1);
    if (text) runShellText(job, 'bash', { text, from: feedersOf(usage.command.words) });
  }
  if (usage.command.subcommand[0] === 'config') noteAlias(job);
  else runAlias(job, entries);
}

/** `git branch -d -f` is also `git branch -D`. */
function recordBranchSynonym(job: Job): void {
  const { usage } = job;
  const { subcommand, words } = usage.command;
  if (subcommand[0] !== 'branch' || hasOption(usage, '-D')) return;
  if (hasOption(usage, '--delete') && hasOption(usage, '--force'))
    recordSynonym(job, words.toSpliced(words.findIndex(({ text }) => text === 'branch') + 1, 0, { text: '-D' }));
}

/** From the environment, `--config-env` and `-c`. The last one holds. */
function entriesGiven({ usage, step: { vars } }: Job): ConfigEntry[] {
  const parted = (text: string): ConfigEntry => {
    const equals = text.indexOf('=');
    return [text.slice(0, Math.max(0, equals)).toLowerCase(), text.slice(equals + 1)];
  };
  const numbered = Object.entries(vars).flatMap(([name, key]): ConfigEntry[] =>
    name.startsWith('GIT_CONFIG_KEY_') ? [[key.toLowerCase(), vars[name.replace('KEY', 'VALUE')] ?? '']] : [],
  );
  const named = usage.args
    .filter(({ option }) => option === '--config-env')
    .map(({ word }) => parted(word.text))
    .map(([key, name]): ConfigEntry => [key, vars[name] ?? '']);
  return [...numbered, ...named, ...withRole(usage, 'git-config').map(({ word }) => parted(word.text))];
}

function noteAlias({ usage, context }: Job): void {
  const [key, value] = usage.command.operands.map(({ text }) => text);
  if (key && value && !hasOption(usage, '--get')) context.reading.gitSettings.set(key.toLowerCase(), value);
}

function runAlias(job: Job, entries: readonly ConfigEntry[]): void {
  const { usage, step, context } = job;
  const { words, subcommand } = usage.command;
  const [name = ''] = subcommand;
  const key = `alias.${name.toLowerCase()}`;
  const given = entries.findLast(([each]) => each === key)?.[1] ?? context.reading.gitSettings.get(key);
  const value = given ?? (name && !hasData(usage.levels.at(-1)) ? storedAlias(job, name) : undefined);
  // git ignores an alias that begins with its own name.
  if (value === undefined || value.split(' ', 1)[0] === name) return;

  const args = asShellText(words.slice(words.findIndex(({ text }) => text === name) + 1));
  const settings = withRole(usage, 'git-config').map(({ word }) => `-c ${quoted(word.text)}`);
  const inShell = value[0] === '!';
  const text = `${inShell ? value.slice(1) : ['git', ...settings, value].join(' ')} ${args}`;
  const cwd = (inShell && repositoryAt(step.cwd, context)?.root) || step.cwd;
  const start = { setting: { ...settingWithin(job), cwd }, args: [], stdin: job.stdin };
  if (given === undefined) readFromDisk('bash', `the alias ${name}`, text, start);
  else runText(job, 'bash', { text, from: feedersOf(words) }, start);
}

/** From the user's and the repository's files, with what the call has added to them. */
function storedAlias(job: Job, name: string): string | undefined {
  const { world, disk } = job.context;
  const files = [
    `${world.home}/.config/git/config`,
    `${world.home}/.gitconfig`,
    repositoryAt(job.step.cwd, job.context)?.config ?? [],
  ].flat();
  const text = files
    .flatMap((file) => [textOnDisk(file, MAX_CONFIG_MEGABYTES, job.context), disk.made(file)?.texts.at(-1)])
    .join('\n');
  job.context.budget.spend(text.length / 1_000);
  const value = text
    .replace(/\\\r?\n/g, '')
    .split(/^[ \t]*\[/m)
    .filter((section) => /^alias\]/i.test(section))
    .flatMap((section) => [...section.matchAll(/^(?:alias\])?[ \t]*([\w-]+)[ \t]*=[ \t]*(.*)/gim)])
    .findLast(([, key]) => key?.toLowerCase() === name.toLowerCase())?.[2];
  return value?.replace(/\\(.)|"/g, (_, escaped = '') => (escaped === 'n' ? '\n' : escaped));
}

/** `$(git --exec-path)/git-push` is git itself, under the name of a subcommand. */
export function runDashedGit(job: Job): void {
  const { program, words } = job.usage.command;
  const text = program.slice('git-'.length);
  const { programs } = job.context.reading;
  if (!programs(program) && entryFor(programs('git')?.subcommands, text))
    runWords(job, [{ text: 'git' }, { text }, ...words.slice(1)], job.stdin);
}
