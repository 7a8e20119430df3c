import { type Intent, toolIntends } from '../../actions/tools/intent.ts';
import type { MatchContext, MatchedPart } from '../context.ts';
import { killedNames } from './killed-names.ts';
import { requestDeletes } from './request.ts';
import { targetOf } from './target.ts';

type Fact = (part: MatchedPart, context: MatchContext) => unknown;

const intends =
  (intent: Intent): Fact =>
  ({ step }, { call }) =>
    call.kind === 'mcp' ? !step.command && toolIntends(intent, call.tool, call.name, call.input) : undefined;

const names =
  (target: ReturnType<typeof targetOf>): Fact =>
  ({ step }, context) =>
    step.command && targetOf(step, context) === target;

/** Facts that go by what things are called: tools, API operations, environments and processes. */
export const NAMED_FACTS: Readonly<Record<string, Fact>> = {
  'mcp.deletes': intends('deletes'),
  'mcp.pays': intends('pays'),
  'mcp.sends': intends('sends'),
  'request.deletes': ({ step, connection }, { world }) => connection && requestDeletes(step, connection, world),
  'target.production': names('production'),
  'target.preview': names('preview'),
  'kill.names': ({ step }, { steps }) => killedNames(step, steps),
};
