import { matchesGlob } from '../model/glob.ts';
import type { CommandPattern, Condition, FileVerb, Matchers } from '../model/policy.ts';
import type { FileAccess, Step } from '../model/step.ts';
import { ANY, isKnown } from '../model/text.ts';
import { conditionHolds } from './condition.ts';
import { CERTAIN, type Fit, globFit, NAMED, NO, POSSIBLE } from './fit.ts';
import { coversCommand, coversWord, type OperandScope, wordFit } from './match-command.ts';
import { coversFile, pathFit, verbTakes } from './match-files.ts';
import { costOf, narrow, plainCatches, settingFit } from './match-plain.ts';
import { coversWrapper } from './match-wrappers.ts';
import { contentMatches } from './regex.ts';
import type { Catch, Scene } from './scene.ts';

/**
 * Restricting is generous and granting is exact, so there are two ways to match: `catches` finds all that
 * matchers might mean, and `covers` holds only for what they certainly mean. An `except` turns one into the other.
 */

const FEEDS = ['from', 'executes'] as const;

/** Generous. It goes on from `plainCatches`. `exceptions` act like entries of `except`. */
export async function catches(
  matchers: Matchers,
  plain: readonly Catch[],
  scene: Scene,
  exceptions: readonly Matchers[] = [],
): Promise<Catch[]> {
  const step = plain[0]?.step;
  if (!step) return [];
  let all = plain;
  for (const key of FEEDS) {
    const wanted = matchers[key];
    if (!wanted || all.length === 0) continue;
    const parts = [];
    for (const feeder of feedersOf(step, key, scene)) parts.push({ feeder, fit: await anyFit(wanted, feeder, scene) });
    all = narrow(all, parts, scene);
  }
  if (matchers.content && all.length > 0) {
    const parts = [];
    for (const content of step.content) {
      const matches = await contentMatches(matchers.content, content, scene.budget);
      parts.push({ content, fit: matches ? CERTAIN : isKnown(content) ? NO : POSSIBLE });
    }
    all = narrow(all, parts, scene);
  }

  const carvings = [...(matchers.except ?? []), ...exceptions];
  const kept: Catch[] = [];
  for (const each of all) {
    const fit = await fitAfter(matchers.when, carvings, each, scene);
    if (fit > NO) kept.push({ ...each, fit });
  }
  return kept;
}

/** What the rule's condition and its carvings leave of a catch. Conditions come last, since they cost the most. */
async function fitAfter(
  condition: Condition | undefined,
  carvings: readonly Matchers[],
  caught: Catch,
  scene: Scene,
): Promise<Fit> {
  const unconditional = carvings.filter(({ when }) => !when);
  if (await anyCovers(unconditional, caught, scene)) return NO;
  const holds = condition ? await conditionHolds(condition, caught, scene) : true;
  const conditional = carvings.filter(({ when }) => when);
  if (holds === false || (await anyCovers(conditional, caught, scene))) return NO;
  const unsettled = holds === undefined || carvings.some((carving) => mightCover(carving, caught, scene));
  return unsettled ? Math.min(caught.fit, NAMED) : caught.fit;
}

async function anyFit(choices: readonly Matchers[], step: Step, scene: Scene): Promise<Fit> {
  let fit = NO;
  for (const matchers of choices) {
    const plain = plainCatches(matchers, step, scene);
    if (plain.length === 0) continue;
    for (const each of await catches(matchers, plain, scene)) fit = Math.max(fit, each.fit);
  }
  return fit;
}

/** All that reaches the step, however indirectly. For `from`, the files that it reads itself count too. */
function feedersOf(step: Step, key: (typeof FEEDS)[number], { budget }: Scene): Step[] {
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
function mightCover({ files, connects }: Matchers, { file, connection }: Catch, scene: Scene): boolean {
  if (files && file && !isKnown(file.path)) return pathFit(files.paths, file.path, file.remote, scene) > NO;
  if (!connects || !connection || isKnown(connection.host)) return false;
  return connects.some((glob) => globFit(glob, connection.host) > NO);
}

async function anyCovers(choices: readonly Matchers[], caught: Catch, scene: Scene): Promise<boolean> {
  for (const matchers of choices) if (await covers(matchers, caught, scene, 'named')) return true;
  return false;
}

/** Exact. Where the catch names no file, host or content, the matchers must cover all that the step has. */
export async function covers(matchers: Matchers, caught: Catch, scene: Scene, scope: OperandScope): Promise<boolean> {
  const { content, except, when } = matchers;
  scene.budget.spend(costOf(matchers, caught.step));
  if (!plainlyCovers(matchers, caught, scene, scope)) return false;
  for (const key of FEEDS) {
    const wanted = matchers[key];
    if (!wanted) continue;
    const feeders = caught.feeder ? [caught.feeder] : feedersOf(caught.step, key, scene);
    if (!(await coversFeeder(wanted, feeders, scene))) return false;
  }
  if (content && !(await coversContent(content, caught, scene))) return false;
  if (except && (await anyFit(except, narrowed(caught), scene)) > NO) return false;
  if (!when) return true;
  for (const file of filesToCover(matchers, caught)) {
    for (const connection of connectionsToCover(matchers, caught)) {
      if ((await conditionHolds(when, { ...caught, file, connection }, scene)) !== true) return false;
    }
  }
  return true;
}

function plainlyCovers(matchers: Matchers, caught: Catch, scene: Scene, scope: OperandScope): boolean {
  const { command, files, connects, via } = matchers;
  if (settingFit(matchers, caught.step, scene) < CERTAIN) return false;
  if (via && !caught.step.via.some((wrapper) => coversWrapper(via, wrapper, scene))) return false;
  if (command && !command.some((pattern) => coversCaughtCommand(pattern, caught, scope, scene))) return false;
  if (connects && !allOf(connectionsToCover(matchers, caught), ({ host }) => coversHost(connects, host))) return false;
  if (!files) return true;
  return allOf(
    filesToCover(matchers, caught),
    (file) => verbCovers(files.verb, file, caught.verb) && coversFile(files.paths, file, scene),
  );
}

const filesToCover = ({ files }: Matchers, { file, step }: Catch): readonly Catch['file'][] =>
  file || !files ? [file] : step.files.filter(({ kind }) => verbTakes(files.verb, kind));

const connectionsToCover = ({ connects }: Matchers, { connection, step }: Catch): readonly Catch['connection'][] =>
  connection || !connects ? [connection] : step.connections;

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
function coversCaughtCommand(pattern: CommandPattern, caught: Catch, scope: OperandScope, scene: Scene): boolean {
  const { step, file } = caught;
  const { command } = step;
  const inOrder = coversCommand(pattern, step, scope, scene);
  if (!pattern.more || pattern.operands.length === 0 || !command) return inOrder;
  const wanted = caught.pattern?.operands.flat() ?? [];
  const operands = command.operands.filter(
    (word) => word === file?.word || wanted.some((glob) => wordFit(glob, word, command, scene) > NO),
  );
  return (
    (inOrder || coversCommand(pattern, { ...step, command: { ...command, operands } }, scope, scene)) &&
    operands.every((word) => pattern.operands.flat().some((glob) => coversWord(glob, word, step, scene)))
  );
}

async function coversContent(sources: readonly string[], { content, step }: Catch, scene: Scene): Promise<boolean> {
  const texts = content === undefined ? step.content : [content];
  for (const text of texts) {
    if (text.includes(ANY) || !(await contentMatches(sources, text, scene.budget))) return false;
  }
  return texts.length > 0;
}

async function coversFeeder(wanted: readonly Matchers[], feeders: readonly Step[], scene: Scene): Promise<boolean> {
  for (const step of feeders) if (await anyCovers(wanted, { step, fit: CERTAIN }, scene)) return true;
  return false;
}

const narrowed = ({ step, file, connection }: Catch): Step => ({
  ...step,
  files: file ? [file] : step.files,
  connections: connection ? [connection] : step.connections,
});
