import type { Court } from '../engine/judge.ts';
import { type Trace, trace } from '../engine/trace.ts';
import type { Call } from '../model/call.ts';
import { LimitExceeded } from '../model/limits.ts';

/** A call that is too large to trace still has a verdict worth showing. */
export const boundedTrace = (call: Call, court: Court): Promise<Trace> =>
  trace(call, court).catch((thrown: unknown) => {
    if (!(thrown instanceof LimitExceeded)) throw thrown;
    return { facts: [], nearMisses: [] };
  });
