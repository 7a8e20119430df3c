// A rule with `save` decides nothing. Its finding says what the call would destroy, and the hook saves that.
import type { Loss } from '../model/loss.ts';
import type { Layer, Rule } from '../model/policy.ts';
import type { Finding } from '../model/verdict.ts';
import type { MatchContext, MatchedPart } from './context.ts';
import { findingOf } from './findings.ts';
import { lossOf } from './loss/loss.ts';
import { matchedParts, plainParts } from './match/match.ts';
import { exceptionsTo } from './match/try-rule.ts';

/** Near a git command lie only files that an earlier step should have put away, and that step may fail. */
function worthSaving(parts: readonly MatchedPart[], context: MatchContext): Loss | undefined {
  if (parts.length === 0) return undefined;
  const loss = lossOf(parts, context);
  const { files, commits, tooMany, unknown, nearby } = loss;
  const unsure = nearby.length > 0 && (unknown || parts.every(({ file }) => !file));
  return files.length + commits.length > 0 || tooMany || unsure ? loss : undefined;
}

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
  const loss = worthSaving(found.flat(), context);
  if (!loss) return undefined;
  const culprit = found.length > 1 ? found.find((parts) => worthSaving(parts, context)) : undefined;
  const part = (culprit ?? found.flat())[0] as MatchedPart;
  return { ...findingOf({ rule, part }, layers[0], context), save: rule.save, loss };
}
