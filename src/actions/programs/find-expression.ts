import { matchesGlob, mayMatchGlob } from '../../model/glob.ts';
import { LimitExceeded } from '../../model/limits.ts';
import { baseName } from '../../model/path.ts';
import { isKnown } from '../../model/text.ts';
import type { FolderEntry } from '../../model/world.ts';
import { withoutClasses } from '../../shell/bash/expand/globs.ts';
import type { GivenOption } from '../arguments/dialect.ts';
import { RUNS_COMMAND } from '../arguments/find.ts';
import { MAX_FIND_NESTING } from '../limits.ts';
import { mayMatch, needsOf } from '../search/pattern.ts';

export type Expression =
  | { readonly kind: 'and' | 'or' | 'list'; readonly parts: readonly Expression[] }
  | { readonly kind: 'not'; readonly part: Expression }
  | { readonly kind: 'primary'; readonly option: GivenOption };

export const NAME_TESTS = ['-name', '-iname'];
export const PATH_TESTS = ['-path', '-ipath'];
export const ACTIONS = [...RUNS_COMMAND, '-delete', '-print', '-print0', '-printf', '-ls', '-fprint', '-fprintf'];

/** A setting, such as `-maxdepth`, holds for every file. */
export const isSetting = ({ data }: GivenOption): boolean => data?.is?.includes('harmless') ?? false;

export function parseExpression(options: readonly GivenOption[]): Expression {
  let at = 0;
  const peek = (): string | undefined => options[at]?.name;

  function series(kind: 'or' | 'list', separator: string, part: () => Expression): Expression {
    const parts = [part()];
    while (peek() === separator && ++at) parts.push(part());
    return { kind, parts };
  }
  function conjunction(depth: number): Expression {
    const parts: Expression[] = [];
    while (at < options.length && !['-o', ',', ')'].includes(peek() ?? '')) {
      if (peek() === '-a') at++;
      else parts.push(unary(depth));
    }
    return { kind: 'and', parts };
  }
  function unary(depth: number): Expression {
    if (depth > MAX_FIND_NESTING)
      throw new LimitExceeded(`nests an expression of find more than ${MAX_FIND_NESTING} deep`);
    const option = options[at++];
    if (!option) return { kind: 'and', parts: [] };
    if (option.name === '!') return { kind: 'not', part: unary(depth + 1) };
    if (option.name !== '(') return { kind: 'primary', option };
    const inner = whole(depth + 1);
    at++;
    return inner;
  }
  const whole = (depth: number): Expression => series('list', ',', () => series('or', '-o', () => conjunction(depth)));
  return series('list', ')', () => whole(0));
}

export interface Candidate {
  /** As find would print it. */
  readonly spelled: string;
  readonly kind?: FolderEntry['kind'];
}

/** Ordered so that `and` is the least and `or` the greatest. */
const [NO, MAYBE, YES] = [0, 0.5, 1];

interface Outcome {
  /** The actions that may be reached. `undefined` is the `-print` that find supplies itself. */
  readonly reached: Map<GivenOption | undefined, 'surely' | 'by-name' | 'perhaps'>;
  pruned: boolean;
}

/** Tests that the model cannot answer, such as `-mtime`, may go either way. */
export function evaluate(expression: Expression, candidate: Candidate): Outcome {
  const outcome: Outcome = { reached: new Map(), pruned: false };
  let named = false;
  const reach = (action: GivenOption | undefined, chance: number): unknown =>
    chance > NO && outcome.reached.set(action, chance === YES ? 'surely' : named ? 'by-name' : 'perhaps');

  function value(node: Expression, chance: number): number {
    if (node.kind === 'not') return YES - value(node.part, chance);
    if (node.kind !== 'primary') {
      let result = node.kind === 'or' ? NO : YES;
      for (const part of node.parts) {
        const gate = node.kind === 'list' ? YES : node.kind === 'and' ? result : YES - result;
        if (gate === NO) break;
        const next = value(part, Math.min(chance, gate));
        result = node.kind === 'list' ? next : node.kind === 'and' ? Math.min(result, next) : Math.max(result, next);
      }
      return result;
    }
    const { option } = node;
    if (option.name === '-prune') outcome.pruned ||= chance === YES;
    else if (ACTIONS.includes(option.name)) reach(option, chance);
    else {
      const result = test(option, candidate);
      named ||=
        result > NO &&
        (option.name.endsWith('regex') || (result === YES && [...NAME_TESTS, ...PATH_TESTS].includes(option.name)));
      return result;
    }
    return RUNS_COMMAND.includes(option.name) ? MAYBE : YES;
  }
  reach(undefined, value(expression, YES));
  return outcome;
}

function test(option: GivenOption, { spelled, kind }: Candidate): number {
  const { name, value } = option;
  if (isSetting(option)) return YES;
  if (name === '-false') return NO;
  if (!value || !isKnown(value.text)) return MAYBE;
  const ignoreCase = name.startsWith('-i');
  if (name === '-type' && kind === undefined) return MAYBE;
  if (name === '-type') return value.text.includes(kind === 'folder' ? 'd' : kind === 'link' ? 'l' : 'f') ? YES : NO;
  if (name.endsWith('regex')) {
    const may = (['basic-regex', 'extended-regex'] as const).some((syntax) =>
      mayMatch(needsOf([value.text], syntax, ignoreCase), spelled),
    );
    return may || !isKnown(spelled) ? MAYBE : NO;
  }
  if (!NAME_TESTS.includes(name) && !PATH_TESTS.includes(name)) return MAYBE;
  const glob = withoutClasses(value.text);
  const subject = NAME_TESTS.includes(name) ? baseName(spelled) : spelled;
  if (matchesGlob(glob, subject, { ignoreCase })) return YES;
  return !isKnown(subject) && mayMatchGlob(glob, subject, { ignoreCase }) ? MAYBE : NO;
}
