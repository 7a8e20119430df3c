import { matchesGlob } from '../../model/glob.ts';
import type { WrapperPattern } from '../../model/policy.ts';
import type { Step, Wrapper } from '../../model/step.ts';
import type { MatchContext } from '../context.ts';
import { commandFit, coversCommand } from './command.ts';
import { ANY_CASE, best, CERTAIN, type Fit, NO } from './fit.ts';

/** A manner is no wrapper, so no glob stands for it. */
const hasName = (glob: string, { name, manner }: Wrapper): boolean =>
  manner ? glob === name : matchesGlob(glob, name, ANY_CASE) || matchesGlob(`${glob} *`, name, ANY_CASE);

/** Generous: the step runs through a wrapper that one of the patterns might mean. */
export const viaFit = (patterns: readonly WrapperPattern[], { via }: Step, context: MatchContext): Fit =>
  best(patterns, (pattern) =>
    best(via, (wrapper) => {
      if (typeof pattern === 'string') return hasName(pattern, wrapper) ? CERTAIN : NO;
      return wrapper.command ? commandFit(pattern, wrapper.command, context) : NO;
    }),
  );

/** Exact. As in an `except`, a pattern that names no operand says nothing about operands. */
export const coversWrapper = (patterns: readonly WrapperPattern[], wrapper: Wrapper, context: MatchContext): boolean =>
  patterns.some((pattern) =>
    typeof pattern === 'string'
      ? hasName(pattern, wrapper)
      : coversCommand(pattern, { command: wrapper.command, files: [] }, 'named', context),
  );
