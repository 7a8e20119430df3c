import { cached } from '../../model/cached.ts';
import type { FileChange } from '../../model/changes.ts';
import type { Step } from '../../model/step.ts';
import type { MatchContext } from '../context.ts';
import { filesShared } from './shared.ts';

const SHARING = /^(?:git (?:add|commit|push)|gh gist (?:create|edit))$/;

const known = new WeakMap<MatchContext, { parts: Map<Step, Step[]>; taken: Map<Step, readonly FileChange[]> }>();

/** What `shares` is matched against. For most steps that is nothing, and the code that would find it is not loaded. */
export function sharedBy(step: Step, context: MatchContext): readonly Step[] {
  const { command, serves } = step;
  if (!serves && !SHARING.test([command?.family, ...(command?.subcommand ?? [])].join(' '))) return [];
  const { parts, taken } = cached(known, context, () => ({ parts: new Map(), taken: new Map() }));
  return cached(parts, step, () => filesShared(step, context, taken));
}
