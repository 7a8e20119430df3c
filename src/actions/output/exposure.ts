import type { Step } from '../../model/step.ts';
import { ANY, isLiteral } from '../../model/text.ts';
import type { World } from '../../model/world.ts';
import type { Invocation } from '../../shell/host.ts';
import { hasOption, type Usage } from '../command/usage.ts';
import type { Job } from '../context.ts';

/**
 * `$NAME`, `${NAME}`, `${NAME:-x}`, `$env:NAME` and `%NAME%`, but not the forms that keep the value back:
 * `${#NAME}`, `${NAME:+set}`, `[bool]$env:NAME` and `$($env:NAME.Length)`.
 */
const EXPANSION = /(?<![\\`]|\[bool\])\$(?:env:)?(\w+)\b(?!\.length\))|\$\{(?:env:)?(\w+)(?::?-|\})|%(\w+)%/gi;

/** The variables that the command's text names: all if a word came out unknown, or else those that the environment filled in. */
function variablesExpanded({ text, words }: Invocation, world: World): string[] {
  const names = [...text.matchAll(EXPANSION)].map(([, bare, braced, inCmd]) => bare ?? braced ?? inCmd ?? '');
  if (!words.every((word) => isLiteral(word.text))) return names;
  const line = words.map((word) => word.text).join(' ');
  // Without quotes, a value is split at its blanks.
  const isFilledIn = (name: string): boolean =>
    world
      .env(name)
      ?.split(/\s+/)
      .every((part) => (part === '' ? !line.includes(`$${name}`) : line.includes(part))) ?? false;
  return names.filter(isFilledIn);
}

/** With those that it is given by name, as in `printenv NAME` and `Get-Item env:NAME`. */
export function variablesUsed(
  invocation: Invocation,
  printed: string[] | undefined,
  world: World,
): string[] | undefined {
  const words = invocation.shell === 'powershell' ? invocation.words : [];
  const named = printed ?? words.flatMap(({ text }) => /^env:[\\/]?([\w*]+)$/i.exec(text)?.[1] ?? []);
  const names = /[$%]/.test(invocation.text) ? [...named, ...variablesExpanded(invocation, world)] : named;
  return names.length > 0 ? names : undefined;
}

export const startsTrace = (usage: Usage): boolean =>
  hasOption(usage, '-x') && usage.program.stdin?.includes('code:bash') === true;

/**
 * Marks the steps whose output stays inside the call, as in `export $(cat .env)`. A job finishes after all that
 * feed it, so one pass from the last is enough.
 */
export function markUnseen(finished: readonly Job[]): void {
  const seen = new Set<Step>();
  const masking = stepsThatMask(finished);
  for (const job of finished.toReversed()) {
    const { step, invocation } = job;
    if (masking.has(step) || (invocation.captured && !seen.has(step) && !writes(step))) step.unseen = true;
    for (const feeder of passedOn(job)) seen.add(feeder);
  }
}

/** The steps that print no more of `NAME=value` lines than the names, given lines that are still as the file has them. */
function stepsThatMask(finished: readonly Job[]): Set<Step> {
  const whole = new Set<Step>();
  const masking = new Set<Step>();
  for (const { step, stdin, usage, known } of finished) {
    if (!step.readonly || !step.from.every((feeder) => whole.has(feeder) && stdin?.from.includes(feeder))) continue;
    if (known.masks?.(usage)) masking.add(step);
    else if (known.keepsLines && !hasOption(usage, '--only-matching')) whole.add(step);
  }
  return masking;
}

/** It only reads back new files whose whole text the call spells out. */
export const readsOwnText = ({ step, stdin, context: { disk, world } }: Job): boolean =>
  step.readonly &&
  stdin === undefined &&
  step.files.length > 0 &&
  step.files.every(({ path }) => isLiteral(disk.textOf(path) ?? ANY) && world.kind(path) === undefined);

const writes = ({ files }: Step): boolean => files.some(({ kind }) => kind === 'write');

/** A wrapper or Bash shows no words itself, unless it traces. PowerShell prints a bare string with no command. */
const leavesWordsToOthers = (usage: Usage): boolean =>
  usage.behaviour.wraps !== undefined && !usage.program.stdin?.includes('code:powershell') && !startsTrace(usage);

/** A program is taken to use its arguments, and to be able to show its input. One that only looks at this machine shows both. */
function passedOn({ step, invocation, usage, stdin, started }: Job): readonly Step[] {
  if (writes(step) || step.unreadable !== undefined) return step.from;
  if (usage.behaviour.prints === 'nothing' || invocation.output?.text === '') return step.codeFrom;
  const handsOver = started.length > 0 && leavesWordsToOthers(usage);
  const showsArguments = step.readonly && !handsOver && step.connections.length === 0;
  if (showsArguments && step.unseen) return step.codeFrom;
  const input = stdin?.from ?? [];
  if (!showsArguments) return [...input, ...step.codeFrom];
  const onlyCounts = usage.behaviour.prints === 'fresh' || usage.is.includes('no-lines');
  return onlyCounts ? step.from.filter((feeder) => !input.includes(feeder)) : step.from;
}
