// A rule with `save` decides nothing. Its finding says what the call would destroy, and the hook saves that.
import type { Loss } from '../model/loss.ts';
import type { Layer, Rule } from '../model/policy.ts';
import type { Finding } from '../model/verdict.ts';
import type { MatchContext, MatchedPart } from './context.ts';
import { findingOf } from './findings.ts';
import { lossOf } from './loss/loss.ts';
import { matchedParts, plainParts } from './match/match.ts';
import { exceptionsTo } from './match/try-rule.ts';

const isSomething = ({ files, commits, tooMany, unknown, nearby }: Loss): boolean =>
  files.length + commits.length > 0 || tooMany || (unknown && nearby.length > 0);

/** One finding for the whole call, or none if it loses nothing. A part that only might match counts. */
export async function saveFinding(
  rule: Rule,
  layers: readonly [Layer, ...Layer[]],
  steps: MatchContext['steps'],
  context: MatchContext,
): Promise<Finding | undefined> {
  if (!context.world.stakes || context.call.phase !== 'before') return undefined;
  const exceptions = exceptionsTo(rule, layers, context.world.now()).map(({ match }) => match);
  const found: MatchedPart[][] = [];
  for (const step of steps)
    found.push(await matchedParts(rule.match, plainParts(rule.match, step, context), context, exceptions));
  const [first, ...others] = found.filter((parts) => parts.length > 0);
  const loss = first && lossOf(found.flat(), context);
  if (!loss || !isSomething(loss)) return undefined;
  const [part] =
    (others.length > 0 && found.find((parts) => parts.length > 0 && isSomething(lossOf(parts, context)))) || first;
  return { ...findingOf({ rule, part: part as MatchedPart }, layers[0], context), save: rule.save, loss };
}
