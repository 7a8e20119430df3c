import type { Word } from '../../../model/step.ts';
import { ANY } from '../../../model/text.ts';
import type { Code, Host } from '../../host.ts';
import { outcomeOfAll, reportUnreadable } from '../expand/context.ts';
import { spaced } from '../expand/fields.ts';
import { withMatches } from '../expand/globs.ts';
import { bashPath } from '../paths.ts';
import { runCode } from '../run/code.ts';
import type { Launch } from '../run/dispatch.ts';
import type { Frame } from '../run/frame.ts';
import { callUncalled } from '../run/functions.ts';
import {
  announceFiles,
  announceTrace,
  invocationOf,
  isTracing,
  NOTHING_OPENED,
  runBuiltin,
} from '../run/invocations.ts';
import {
  afterwards,
  either,
  join,
  joinOutcomes,
  type Outcome,
  SLOT,
  type State,
  valuesOf,
  withValues,
} from '../run/state.ts';
import { returning, runShell, scoped } from '../run/subshells.ts';
import { stepsIn } from '../run/values.ts';
import { cwdOf, detached, setSlot } from '../run/variables.ts';
import { optionsIn } from './options.ts';

/** Has the host find the code, and runs it in this shell. */
function runFound(launch: Launch, frame: Frame, code: Code): Outcome {
  const { context } = launch;
  announceFiles(context, launch.opened);
  const outcomes: Outcome[] = [];
  frame.session.host.evaluate(invocationOf({ ...launch, opened: NOTHING_OPENED }), code, (text) => {
    outcomes.push(runCode(text, frame, context.state, context.source));
  });
  if (outcomes.length > 0) return outcomes.reduce(joinOutcomes);
  callUncalled(frame, context.state);
  return either(context.state);
}

const codeIn = (words: readonly Word[]): Code => ({ text: { text: spaced(words), from: stepsIn(words) } });

/** `eval` */
export function evaluate(launch: Launch): Outcome {
  const { context, words, frame } = launch;
  return runFound(launch, frame, codeIn(withMatches(context, words.slice(words[1]?.text === '--' ? 2 : 1))));
}

export function source(launch: Launch): Outcome {
  const { context, words } = launch;
  const [file, ...args] = withMatches(context, optionsIn(words, 'p').operands);
  const before = context.state;
  if (!file) {
    runBuiltin(launch);
    return either(context.state);
  }
  const { host } = context.frame.session;
  if (isTracing(context) && host.kind(bashPath(host.world, cwdOf(context), file.text)))
    announceTrace(context, [{ text: 'cat' }, detached(file)]);
  const slots = args.length > 0 ? ['BASH_SOURCE', SLOT.arguments] : ['BASH_SOURCE'];
  for (const slot of slots) setSlot(context, slot, (slot === SLOT.arguments ? args : [file]).map(detached));
  return scoped(
    launch.frame,
    (frame) => returning(frame, (inner) => runFound(launch, inner, { file })),
    (state) => slots.reduce((after, slot) => withValues(after, slot, valuesOf(before, slot)), state),
  );
}

/** Builtins that run code in ways that are not followed, when given certain options. */
export function opaque(launch: Launch): Outcome {
  const { context, words } = launch;
  const name = words[0]?.text;
  const rest = spaced(words.slice(1));
  const signs = name === 'compgen' ? /(?:^| )-\w*[CF]|[$`]/ : name === 'fc' ? /^(?!-\w*l)/ : /(?:^| )-\w*[cfn]/;
  if (signs.test(rest)) reportUnreadable(context, `${name} may run other commands`);
  runBuiltin(launch, ANY);
  return either(context.state);
}

/** The code is read when the shell ends, with every value that its variables have had since. */
export function trap(launch: Launch): Outcome {
  const { context, words, frame } = launch;
  const { flags, operands } = optionsIn(words);
  const [action, ...signals] = operands;
  if (flags !== '' || !action || signals.length === 0 || action.text === '' || action.text === '-') {
    runBuiltin(launch);
    return either(context.state);
  }
  announceFiles(context, launch.opened);
  const code = codeIn([action]);
  const debugs = signals.some(({ text }) => text.toUpperCase() === 'DEBUG');
  function run(state: State): State {
    const end = runShell(frame, state, (late, start) =>
      outcomeOfAll(late, start, context.source, (inner) =>
        runFound({ ...launch, context: inner, opened: NOTHING_OPENED }, late, code),
      ),
    );
    if (debugs && end.variables !== state.variables)
      reportUnreadable(context, 'a DEBUG trap changes the shell before every command');
    return end;
  }
  frame.traps.push({ state: context.state, run });
  const last = signals.every(({ text }) => text === '0' || text.toUpperCase() === 'EXIT');
  return either(last ? context.state : withChangesBy(action.text, launch));
}

/** A trap that fires in mid-script changes what later commands see. Its own commands are reported at the end, not here. */
function withChangesBy(code: string, { context: { state, source }, frame }: Launch): State {
  const { session } = frame;
  const host: Host = { ...session.host, run: () => ({ text: ANY, from: [] }), evaluate() {}, unreadable() {} };
  const silent: Frame = { ...frame, session: { ...session, host, functions: new Map() }, jumps: [], traps: [] };
  return { ...state, variables: join(state, afterwards(runCode(code, silent, state, source))).variables };
}
