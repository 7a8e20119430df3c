import { isKnown } from '../../model/text.ts';
import { blankStep, type Scope } from '../scope.ts';

const MEGABYTE = 1 << 20;

/**
 * Makes the call unreadable for its size. The step is the call's own even below a script on disk, where what is
 * merely unknown does not count, because the same text would have been judged had it been shorter.
 */
export function recordTooLarge(what: string, { reading, via, world }: Scope): void {
  reading.steps.push({ ...blankStep(what, world.project), via, unreadable: `${what} is too large to check` });
}

/** The text of a file that decides what a command does. A file over the limit is unknown, not absent. */
export function textOnDisk(path: string, megabytes: number, scope: Scope): string | undefined {
  if (!isKnown(path)) return undefined;
  const text = scope.world.read(path, megabytes * MEGABYTE);
  if (text === undefined && scope.world.read(path, 1, 'start') !== undefined) recordTooLarge(path, scope);
  return text;
}
