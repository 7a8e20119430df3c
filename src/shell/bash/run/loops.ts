import type { Word } from '../../../model/step.ts';
import { isLiteral } from '../../../model/text.ts';
import { MAX_LOOP_PASSES, MAX_NUMBERED_PASSES, MAX_OUTER_LOOP_LINES } from '../../limits.ts';
import { isNumber } from '../../possible.ts';
import { withMatches } from '../expand/globs.ts';
import { expandWords } from '../expand/words.ts';
import { type Command, type List, listOf } from '../syntax/ast.ts';
import { expanding } from './compounds.ts';
import { pipesAt } from './descriptors.ts';
import { nextPass, withRepeatedOutput } from './fixpoint.ts';
import type { Frame, Jump } from './frame.ts';
import { runList, runPerhaps } from './lists.ts';
import { afterwards, dead, either, join, type Outcome, SLOT, type State, withValues } from './state.ts';
import { hasJobs, withoutJobs } from './subshells.ts';
import { scalar, widenWords } from './values.ts';
import { assign, detached } from './variables.ts';

/** A loop that is being followed. */
interface Loop {
  readonly frame: Frame;
  /** The states in which it may have ended. */
  left: State;
  /** Some `break`, `return` or `exit` can be reached. */
  escapes: boolean;
}

const loopIn = (frame: Frame, state: State): Loop => ({ frame, left: dead(state), escapes: false });

/** Runs the test or the body once, and takes the jumps that are meant for this loop. */
function runPart(loop: Loop, list: List, state: State, changes?: Partial<Frame>): Outcome {
  const { frame } = loop;
  const jumps: Jump[] = [];
  let { ok, failed } = runPerhaps(list, { ...frame, ...changes, jumps, loops: frame.loops + 1 }, state);
  for (const jump of jumps) {
    const ours = jump.levels === 1;
    if (ours && jump.kind === 'continue') ok = join(ok, jump.state);
    else loop.escapes = true;
    if (ours && jump.kind === 'break') loop.left = join(loop.left, jump.state);
    if (!ours) frame.jumps.push({ ...jump, levels: Math.max(0, jump.levels - 1) });
  }
  return { ok, failed };
}

/**
 * Goes round until a pass can show nothing new. While passes take lines of known input they are followed one by
 * one. `enter` gives the states in which the body runs and the loop ends.
 */
function repeat(loop: Loop, state: State, enter: (head: State) => Outcome, body: (state: State) => State): State {
  const { session } = loop.frame;
  const outerPipes = session.pipesMade;
  const most = loop.frame.loops === 0 ? MAX_OUTER_LOOP_LINES : MAX_LOOP_PASSES;
  let head = state;
  for (let passes = 0, merges = 0; ; passes++) {
    const linesBefore = session.linesRead.length;
    const { ok, failed } = enter(head);
    loop.left = join(loop.left, failed);
    if (!ok.live && passes > 0) return head;
    const end = body(ok);
    if (!end.live) return head;
    if (session.linesRead.slice(linesBefore).some((pipe) => pipe <= outerPipes)) {
      head = end;
      if (passes >= most || --session.detailLeft < 0) {
        for (const fd of head.descriptors.keys()) for (const pipe of pipesAt(head, fd)) pipe.unordered = true;
      }
      if (passes <= most) continue;
    }
    const next = nextPass(head, end, --session.detailLeft > 0 ? merges++ : Number.POSITIVE_INFINITY);
    if (!next) {
      loop.left = withRepeatedOutput(loop.left, head, end);
      return head;
    }
    head = next;
  }
}

export function runWhile(
  command: Extract<Command, { kind: 'while' | 'until' }>,
  frame: Frame,
  state: State,
  step: List = [],
): Outcome {
  const loop = loopIn(frame, state);
  function enter(head: State): Outcome {
    const { ok, failed } = runPart(loop, command.test, head, { tested: true });
    return command.kind === 'until' ? { ok: failed, failed: ok } : { ok, failed };
  }
  let leavesJobs = false;
  const head = repeat(loop, withoutJobs(state), enter, (before) => {
    const end = afterwards(runList(step, frame, afterwards(runPart(loop, command.body, before))));
    leavesJobs ||= end.live && hasJobs(end);
    return end;
  });
  if (leavesJobs && !loop.left.live && !loop.escapes && !frame.forkLoop) {
    runPart(loop, [...command.test, ...command.body], head, { forkLoop: 'loop' });
  }
  return either(hasJobs(state) ? withValues(loop.left, SLOT.jobs, [scalar('running')]) : loop.left);
}

export function runFor({ header, body }: Extract<Command, { kind: 'for' }>, frame: Frame, state: State): Outcome {
  if (header.kind === 'count') {
    const start = afterwards(runList(listOf(header.start), { ...frame, tested: true }, state));
    return runWhile({ kind: 'while', test: listOf(header.test), body }, frame, start, listOf(header.step));
  }
  return expanding(frame, state, `for ${header.name}`, (context) => {
    const items = fewEnough(frame, body, withMatches(context, expandWords(context, header.words)).map(detached));
    const loop = loopIn(frame, context.state);
    const pass = (item: Word, before: State): State => {
      const named = { ...context, state: before };
      assign(named, { name: header.name }, item);
      return afterwards(runPart(loop, body, named.state));
    };
    let current = context.state;
    if (items.length === 0) runPart(loop, body, dead(current));
    for (const item of items) {
      if (isLiteral(item.text) && item.glob === undefined && !item.spreads) current = pass(item, current);
      else current = repeatFor(loop, current, (before) => pass(item, before));
    }
    return either(join(loop.left, current));
  });
}

/** For an item that stands for any number of words. Gives the state in which the next item starts. */
function repeatFor(loop: Loop, state: State, pass: (state: State) => State): State {
  const inner = loopIn(loop.frame, state);
  repeat(inner, state, either, pass);
  return inner.left;
}

/** The words that each loop's body has been read with. */
const tried = new WeakMap<List, Set<string>>();

/** Keeps as many items as can be followed one by one, and any word that is new to the loop. One with holes stands for the rest. */
function fewEnough({ session }: Frame, body: List, items: readonly Word[]): readonly Word[] {
  const most = items.every((item) => isNumber(item.text)) ? MAX_NUMBERED_PASSES : MAX_LOOP_PASSES;
  const count = Math.max(0, Math.min(most, session.detailLeft));
  session.detailLeft -= Math.min(count, items.length);
  const forms = tried.get(body) ?? new Set();
  tried.set(body, forms);
  const kept: Word[] = [];
  const rest: Word[] = [];
  for (const [at, item] of items.entries()) {
    const form = item.text.replace(/\d+/g, '0');
    (at < count || (most === MAX_LOOP_PASSES && !session.skims && !forms.has(form)) ? kept : rest).push(item);
    forms.add(form);
  }
  return rest.length <= 1 ? items : [...kept, { ...widenWords(rest), spreads: true }];
}
