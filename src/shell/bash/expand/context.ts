import type { Step, Stream } from '../../../model/step.ts';
import { type Choose, eachChoice, type Possible, widening } from '../../possible.ts';
import type { Pipe } from '../run/channels.ts';
import type { Frame } from '../run/frame.ts';
import { joinOutcomes, type Outcome, type State } from '../run/state.ts';
import type { List, Source } from '../syntax/ast.ts';

/** One command in one of the ways that it may turn out. */
export interface Context {
  readonly frame: Frame;
  readonly source: Source;
  readonly choose: Choose;
  /** Expansions such as `${x:=1}` change it as they go. */
  state: State;
  /** What the command's substitutions printed. All of its contexts share this, so that each runs once. */
  readonly printed: Map<List, { readonly before: State; readonly after: State; readonly outputs: Possible<Stream> }>;
  /** The command's process substitutions, by the path that stands for each. */
  readonly processes: Map<string, Process>;
}

type Process = { readonly output: Stream } | { readonly input: Pipe; readonly body: List };

/** A stretch of a word, after expansion and before splitting. */
export interface Piece {
  /** `bare` text has live wildcards, and `expanded` text is split as well. `gap` parts the items of `"$@"`. */
  readonly kind: 'quoted' | 'bare' | 'expanded' | 'gap';
  readonly text: string;
  /** It stands for the files that match this. */
  readonly glob?: string;
  readonly spreads?: boolean;
  readonly from?: readonly Step[];
}

/** Runs `run` for each combination of the values that it looks at. */
function eachContext<R>(frame: Frame, state: State, source: Source, run: (context: Context) => R): Possible<R> {
  const printed: Context['printed'] = new Map();
  const { session } = frame;
  const attempt = (choose: Choose): R => {
    session.host.budget.spend(1);
    return run({ frame, source, choose, state, printed, processes: new Map() });
  };
  if (session.detailLeft <= 0) return [attempt(widening)];
  const results = eachChoice(attempt);
  session.detailLeft -= results.length - 1;
  return results;
}

export const outcomeOfAll = (frame: Frame, state: State, source: Source, run: (context: Context) => Outcome): Outcome =>
  eachContext(frame, state, source, run).reduce(joinOutcomes);

export function reportUnreadable({ frame, source }: Pick<Context, 'frame' | 'source'>, why: string): void {
  frame.session.host.unreadable(why, source.text, source.range);
}

/** Work on text costs by its length. */
export function spendOnText(context: Context, length: number): void {
  context.frame.session.host.budget.spend(length / 256);
}
