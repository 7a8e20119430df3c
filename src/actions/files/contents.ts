import { isKnown } from '../../model/text.ts';
import { blankStep, type RunContext } from '../context.ts';

const MEGABYTE = 1 << 20;

/**
 * Makes the call unreadable for its size. The step is the call's own even below a script on disk, where what is
 * merely unknown does not count, because the same text would have been judged had it been shorter.
 */
export function recordTooLarge(what: string, { reading, via, world }: RunContext): void {
  reading.steps.push({ ...blankStep(what, world.project), via, unreadable: `${what} is too large to check` });
}

/** The text of a file that decides what a command does. A file over the limit is unknown, not absent. */
export function textOnDisk(path: string, megabytes: number, context: RunContext): string | undefined {
  if (!isKnown(path)) return undefined;
  const text = context.world.read(path, megabytes * MEGABYTE);
  if (text === undefined && context.world.read(path, 1, 'start') !== undefined) recordTooLarge(path, context);
  return text;
}
