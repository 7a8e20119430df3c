import { type GlobOptions, matchesGlob, mayMatchGlob } from '../../model/glob.ts';
import { isKnown } from '../../model/text.ts';

/** How well something fits a rule. Ordered, so that "and" is the least and "or" the greatest. */
export type Fit = number;

export const NO: Fit = 0;
/** An unknown part could make it fit. */
export const POSSIBLE: Fit = 1;
/** An unknown part decides, but the known text points at the rule. */
export const NAMED: Fit = 2;
export const CERTAIN: Fit = 3;

export function best<T>(choices: readonly T[], fitOf: (choice: T) => Fit): Fit {
  let fit = NO;
  for (let at = 0; at < choices.length && fit < CERTAIN; at++) fit = Math.max(fit, fitOf(choices[at] as T));
  return fit;
}

export function worst<T>(demands: readonly T[], fitOf: (demand: T) => Fit): Fit {
  let fit = CERTAIN;
  for (let at = 0; at < demands.length && fit > NO; at++) fit = Math.min(fit, fitOf(demands[at] as T));
  return fit;
}

/** `ownFrom` is where the author's text starts, in a glob that has a folder put before it. */
export function globFit(glob: string, text: string, options?: GlobOptions, ownFrom = 0): Fit {
  if (matchesGlob(glob, text, options)) return CERTAIN;
  if (isKnown(text) || !mayMatchGlob(glob, text, options)) return NO;
  return mayMatchGlob(glob, text, options, ownFrom) ? NAMED : POSSIBLE;
}

export const ANY_CASE: GlobOptions = { ignoreCase: true };
