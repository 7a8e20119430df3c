import { matchesGlob } from '../../model/glob.ts';
import type { CommandPattern, Condition, FileVerb, Matchers } from '../../model/policy.ts';
import type { FileAccess, Step } from '../../model/step.ts';
import { ANY, isKnown } from '../../model/text.ts';
import { conditionHolds } from '../conditions/condition.ts';
import { contentMatches } from '../conditions/regex.ts';
import type { MatchContext, MatchedPart } from '../context.ts';
import { coversCommand, coversWord, type OperandScope, wordFit } from './command.ts';
import { coversFile, pathFit, verbTakes } from './files.ts';
import { CERTAIN, type Fit, globFit, NAMED, NO, POSSIBLE } from './fit.ts';
import { costOf, narrow, plainParts, settingFit } from './plain.ts';
import { coversWrapper } from './wrappers.ts';

/**
 * Restricting is generous and granting is exact, so there are two ways to match: `matchedParts` finds all that
 * matchers might mean, and `covers` holds only for what they certainly mean. An `except` turns one into the other.
 */

const FEEDS = ['from', 'executes'] as const;

/** Generous. It goes on from `plainParts`. `exceptions` act like entries of `except`. */
export async function matchedParts(
  matchers: Matchers,
  plain: readonly MatchedPart[],
  context: MatchContext,
  exceptions: readonly Matchers[] = [],
): Promise<MatchedPart[]> {
  const step = plain[0]?.step;
  if (!step) return [];
  let all = plain;
  for (const key of FEEDS) {
    const wanted = matchers[key];
    if (!wanted || all.length === 0) continue;
    const parts = [];
    for (const feeder of feedersOf(step, key, context))
      parts.push({ feeder, fit: await anyFit(wanted, feeder, context) });
    all = narrow(all, parts, context);
  }
  if (matchers.content && all.length > 0) {
    const parts = [];
    for (const content of step.content) {
      const matches = await contentMatches(matchers.content, content, context.budget);
      parts.push({ content, fit: matches ? CERTAIN : isKnown(content) ? NO : POSSIBLE });
    }
    all = narrow(all, parts, context);
  }

  const carvings = [...(matchers.except ?? []), ...exceptions];
  const kept: MatchedPart[] = [];
  for (const each of all) {
    const fit = await fitAfter(matchers.when, carvings, each, context);
    if (fit > NO) kept.push({ ...each, fit });
  }
  return kept;
}

/** What the rule's condition and its carvings leave of a catch. Conditions come last, since they cost the most. */
async function fitAfter(
  condition: Condition | undefined,
  carvings: readonly Matchers[],
  caught: MatchedPart,
  context: MatchContext,
): Promise<Fit> {
  const unconditional = carvings.filter(({ when }) => !when);
  if (await anyCovers(unconditional, caught, context)) return NO;
  const holds = condition ? await conditionHolds(condition, caught, context) : true;
  const conditional = carvings.filter(({ when }) => when);
  if (holds === false || (await anyCovers(conditional, caught, context))) return NO;
  const unsettled = holds === undefined || carvings.some((carving) => mightCover(carving, caught, context));
  return unsettled ? Math.min(caught.fit, NAMED) : caught.fit;
}

async function anyFit(choices: readonly Matchers[], step: Step, context: MatchContext): Promise<Fit> {
  let fit = NO;
  for (const matchers of choices) {
    const plain = plainParts(matchers, step, context);
    if (plain.length === 0) continue;
    for (const each of await matchedParts(matchers, plain, context)) fit = Math.max(fit, each.fit);
  }
  return fit;
}

/** All that reaches the step, however indirectly. For `from`, the files that it reads itself count too. */
function feedersOf(step: Step, key: (typeof FEEDS)[number], { budget }: MatchContext): Step[] {
  const feeders = new Set(key === 'from' ? step.from : step.codeFrom);
  for (const feeder of feeders) {
    budget.spend(1 + feeder.from.length);
    for (const earlier of feeder.from) feeders.add(earlier);
  }
  const files = key === 'from' ? step.files.filter(({ kind }) => verbTakes('reads', kind)) : [];
  if (files.length > 0) feeders.add({ ...step, command: undefined, files, connections: [], content: [], from: [] });
  return [...feeders];
}

/** Whether it is the unknown part of the path or the host that keeps the carving from covering the catch. */
function mightCover({ files, connects }: Matchers, { file, connection }: MatchedPart, context: MatchContext): boolean {
  if (files && file && !isKnown(file.path)) return pathFit(files.paths, file.path, file.remote, context) > NO;
  if (!connects || !connection || isKnown(connection.host)) return false;
  return connects.some((glob) => globFit(glob, connection.host) > NO);
}

async function anyCovers(choices: readonly Matchers[], caught: MatchedPart, context: MatchContext): Promise<boolean> {
  for (const matchers of choices) if (await covers(matchers, caught, context, 'named')) return true;
  return false;
}

/** Exact. Where the catch names no file, host or content, the matchers must cover all that the step has. */
export async function covers(
  matchers: Matchers,
  caught: MatchedPart,
  context: MatchContext,
  scope: OperandScope,
): Promise<boolean> {
  const { content, except, when } = matchers;
  context.budget.spend(costOf(matchers, caught.step));
  if (!plainlyCovers(matchers, caught, context, scope)) return false;
  for (const key of FEEDS) {
    const wanted = matchers[key];
    if (!wanted) continue;
    const feeders = caught.feeder ? [caught.feeder] : feedersOf(caught.step, key, context);
    if (!(await coversFeeder(wanted, feeders, context))) return false;
  }
  if (content && !(await coversContent(content, caught, context))) return false;
  if (except && (await anyFit(except, narrowed(caught), context)) > NO) return false;
  if (!when) return true;
  for (const file of filesToCover(matchers, caught)) {
    for (const connection of connectionsToCover(matchers, caught)) {
      if ((await conditionHolds(when, { ...caught, file, connection }, context)) !== true) return false;
    }
  }
  return true;
}

function plainlyCovers(matchers: Matchers, caught: MatchedPart, context: MatchContext, scope: OperandScope): boolean {
  const { command, files, connects, via } = matchers;
  if (settingFit(matchers, caught.step, context) < CERTAIN) return false;
  if (via && !caught.step.via.some((wrapper) => coversWrapper(via, wrapper, context))) return false;
  if (command && !command.some((pattern) => coversCaughtCommand(pattern, caught, scope, context))) return false;
  if (connects && !allOf(connectionsToCover(matchers, caught), ({ host }) => coversHost(connects, host))) return false;
  if (!files) return true;
  return allOf(
    filesToCover(matchers, caught),
    (file) => verbCovers(files.verb, file, caught.verb) && coversFile(files.paths, file, context),
  );
}

const filesToCover = ({ files }: Matchers, { file, step }: MatchedPart): readonly MatchedPart['file'][] =>
  file || !files ? [file] : step.files.filter(({ kind }) => verbTakes(files.verb, kind));

const connectionsToCover = (
  { connects }: Matchers,
  { connection, step }: MatchedPart,
): readonly MatchedPart['connection'][] => (connection || !connects ? [connection] : step.connections);

/** Having nothing to cover is not covering it. */
const allOf = <T>(items: readonly (T | undefined)[], holds: (item: T) => boolean): boolean =>
  items.length > 0 && items.every((item) => item !== undefined && holds(item));

const coversHost = (globs: readonly string[], host: string): boolean =>
  !host.includes(ANY) && globs.some((glob) => matchesGlob(glob, host));

/** An operand of a program without data might be used in any way that the rule looks for. */
const verbCovers = (verb: FileVerb, { kind }: FileAccess, caughtAs: FileVerb = 'touches'): boolean =>
  kind === 'unknown'
    ? [caughtAs, 'touches'].includes(verb) || (verb === 'writes' && caughtAs === 'deletes')
    : verbTakes(verb, kind);

/** `...` accepts more operands, wherever they stand, but not ones that the rule is about. */
function coversCaughtCommand(
  pattern: CommandPattern,
  caught: MatchedPart,
  scope: OperandScope,
  context: MatchContext,
): boolean {
  const { step, file } = caught;
  const { command } = step;
  const inOrder = coversCommand(pattern, step, scope, context);
  if (!pattern.more || pattern.operands.length === 0 || !command) return inOrder;
  const wanted = caught.pattern?.operands.flat() ?? [];
  const operands = command.operands.filter(
    (word) => word === file?.word || wanted.some((glob) => wordFit(glob, word, command, context) > NO),
  );
  return (
    (inOrder || coversCommand(pattern, { ...step, command: { ...command, operands } }, scope, context)) &&
    operands.every((word) => pattern.operands.flat().some((glob) => coversWord(glob, word, step, context)))
  );
}

async function coversContent(
  sources: readonly string[],
  { content, step }: MatchedPart,
  context: MatchContext,
): Promise<boolean> {
  const texts = content === undefined ? step.content : [content];
  for (const text of texts) {
    if (text.includes(ANY) || !(await contentMatches(sources, text, context.budget))) return false;
  }
  return texts.length > 0;
}

async function coversFeeder(
  wanted: readonly Matchers[],
  feeders: readonly Step[],
  context: MatchContext,
): Promise<boolean> {
  for (const step of feeders) if (await anyCovers(wanted, { step, fit: CERTAIN }, context)) return true;
  return false;
}

const narrowed = ({ step, file, connection }: MatchedPart): Step => ({
  ...step,
  files: file ? [file] : step.files,
  connections: connection ? [connection] : step.connections,
});
