import type { Step } from '../../model/step.ts';
import { ANY, isKnown, isLiteral } from '../../model/text.ts';
import type { Invocation } from '../../shell/host.ts';
import type { Job } from '../scope.ts';
import { stepsThatMask } from './masks.ts';

/**
 * `$NAME`, `${NAME}`, `${NAME:-x}`, `$env:NAME` and `%NAME%`, but not the forms that keep the value back:
 * `${#NAME}`, `${NAME:+set}`, `[bool]$env:NAME` and `$($env:NAME.Length)`.
 */
const EXPANSION = /(?<![\\`]|\[bool\])\$(?:env:)?(\w+)\b(?!\.length\))|\$\{(?:env:)?(\w+)(?::?-|\})|%(\w+)%/gi;

/** The variables that the command's text names, if any of its words came out unknown or hidden. */
export const variablesExpanded = ({ text, words }: Invocation): string[] | undefined =>
  words.every((word) => isLiteral(word.text))
    ? undefined
    : [...text.matchAll(EXPANSION)].map(([, bare, braced, inCmd]) => bare ?? braced ?? inCmd ?? '');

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

/** It only reads back new files whose whole text the call spells out. */
export const readsOwnText = ({ step, stdin, scope: { disk, world } }: Job): boolean =>
  step.readonly &&
  stdin === undefined &&
  step.files.length > 0 &&
  step.files.every(({ path }) => isLiteral(disk.textOf(path) ?? ANY) && world.kind(path) === undefined);

const writes = ({ files }: Step): boolean => files.some(({ kind }) => kind === 'write');

/** A program is taken to use its arguments, and to be able to show its input. One that only looks at this machine shows both. */
function passedOn({ step, invocation, usage, stdin }: Job): readonly Step[] {
  if (writes(step) || step.unreadable !== undefined) return step.from;
  if (usage.behaviour.prints === 'nothing' || invocation.output?.text === '') return step.codeFrom;
  // Given a command, `env` shows nothing itself.
  const handsOver =
    usage.wrapped.length > 1 && usage.behaviour.wraps?.includes('vars') && !isKnown(usage.wrapped[0]?.text ?? '');
  const showsArguments = step.readonly && !handsOver && step.connections.length === 0;
  if (showsArguments && step.unseen) return step.codeFrom;
  const input = stdin?.from ?? [];
  if (!showsArguments) return [...input, ...step.codeFrom];
  const onlyCounts = usage.behaviour.prints === 'fresh' || usage.is.includes('no-lines');
  return onlyCounts ? step.from.filter((feeder) => !input.includes(feeder)) : step.from;
}
