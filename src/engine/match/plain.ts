import { matchesGlob } from '../../model/glob.ts';
import type { Matchers } from '../../model/policy.ts';
import { isSecretVariable, SECRET_VARIABLES } from '../../model/secrets.ts';
import type { Connection, Step } from '../../model/step.ts';
import type { MatchContext, MatchedPart } from '../context.ts';
import { commandFit } from './command.ts';
import { filesCaught, verbTakes } from './files.ts';
import { best, CERTAIN, type Fit, globFit, NAMED, NO } from './fit.ts';
import { throughLinks } from './links.ts';
import { viaFit } from './wrappers.ts';

/** The part of matching that needs no library, and so no waiting. Most rules end here. */

export const namesVariable = (globs: readonly string[], name: string): boolean =>
  globs.some((glob) => (glob === SECRET_VARIABLES ? isSecretVariable(name) : matchesGlob(glob, name)));

/** The matchers that look at the step as a whole. */
export function settingFit(
  { tool, via, vars, expands, readonly, shown }: Matchers,
  step: Step,
  context: MatchContext,
): Fit {
  if (tool && !tool.some((glob) => matchesGlob(glob, context.call.tool))) return NO;
  if (readonly !== undefined && readonly !== (step.readonly && step.files.every(({ kind }) => kind === 'read')))
    return NO;
  if (shown !== undefined && shown === (step.unseen ?? false)) return NO;
  if (expands && !step.expands?.some((name) => namesVariable(expands, name))) return NO;
  return Math.min(via ? viaFit(via, step, context) : CERTAIN, vars ? varsFit(vars, step) : CERTAIN);
}

const varsFit = (vars: NonNullable<Matchers['vars']>, step: Step): Fit =>
  best(vars, ({ name, value = '*' }) =>
    best(Object.entries(step.vars), ([set, text]) => (matchesGlob(name, set) ? globFit(value, text) : NO)),
  );

export const costOf = ({ command }: Matchers, step: Step): number =>
  1 + (command?.length ?? 0) * (step.command?.words.length ?? 0);

/** Generous: one catch for each connection and file that the matchers might mean. */
export function plainParts(matchers: Matchers, step: Step, context: MatchContext): MatchedPart[] {
  const { files, connects } = matchers;
  context.budget.spend(costOf(matchers, step));
  const whole = wholeStep(matchers, step, context);
  if (!whole) return [];

  let all = [whole];
  if (connects) {
    const parts = (connections: readonly Connection[], most: Fit): Omit<MatchedPart, 'step'>[] =>
      connections.map((connection) => ({
        connection,
        fit: Math.min(
          most,
          best(connects, (glob) => globFit(glob, connection.host)),
        ),
      }));
    all = narrow(all, [...parts(step.connections, CERTAIN), ...parts(step.addresses ?? [], NAMED)], context);
  }
  if (files && all.length > 0) {
    const { verb, paths } = files;
    const parts: Omit<MatchedPart, 'step'>[] = [];
    for (const access of step.files) {
      if (!verbTakes(verb, access.kind)) continue;
      const own = filesCaught(paths, access, context);
      const linked = own.some(({ file }) => file === access) ? [] : throughLinks(access, context);
      for (const { file, fit } of own.concat(...linked.map((each) => filesCaught(paths, each, context))))
        parts.push({ file, fit, verb });
    }
    all = narrow(all, parts, context);
  }
  return all;
}

/** The step as a whole, with the command pattern that fits it best. */
function wholeStep(matchers: Matchers, step: Step, context: MatchContext): MatchedPart | undefined {
  const limit = settingFit(matchers, step, context);
  if (limit === NO) return undefined;
  if (!matchers.command) return { step, fit: limit };
  let found: MatchedPart | undefined;
  for (const pattern of matchers.command) {
    const fit = step.command ? Math.min(limit, commandFit(pattern, step.command, context, step.vars)) : NO;
    if (fit > (found?.fit ?? NO)) found = { step, fit, pattern };
  }
  return found;
}

/** Each catch with each part that fits. */
export function narrow(
  found: readonly MatchedPart[],
  parts: readonly Omit<MatchedPart, 'step'>[],
  { budget }: MatchContext,
): MatchedPart[] {
  const fitting = parts.filter(({ fit }) => fit > NO);
  if (fitting.length === 0) return [];
  budget.spend(found.length * fitting.length * 20);
  return found.flatMap((each) =>
    fitting.map((part) => Object.assign({}, each, part, { fit: Math.min(each.fit, part.fit) })),
  );
}
