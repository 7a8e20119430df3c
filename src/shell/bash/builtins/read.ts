import type { Word } from '../../../model/step.ts';
import { ANY, isKnown, isLiteral } from '../../../model/text.ts';
import { MAX_READ_LINES } from '../../limits.ts';
import { widenText } from '../../possible.ts';
import { assignArray } from '../expand/assignments.ts';
import { type Context, reportUnreadable, spendOnText } from '../expand/context.ts';
import { fieldsOf, isBlank, separatorsOf } from '../expand/fields.ts';
import { EMPTY } from '../run/channels.ts';
import { type Input, inputAt, withContents } from '../run/descriptors.ts';
import type { Launch } from '../run/dispatch.ts';
import { announceFiles, NOTHING_OPENED, runBuiltin } from '../run/invocations.ts';
import { decided, either, type Outcome } from '../run/state.ts';
import { assignNamed } from './declare.ts';
import { type Options, optionsIn } from './options.ts';

/** Reports the builtin, and finds the input that it reads. */
function inputOf(launch: Launch, { values }: Options): Input | undefined {
  const { context } = launch;
  announceFiles(context, launch.opened);
  runBuiltin({ ...launch, opened: NOTHING_OPENED });
  return inputAt(context, Number(values.u?.text ?? 0));
}

const delimiterOf = ({ values }: Options): string => (values.d ? values.d.text.charAt(0) || '\0' : '\n');

function linesOf(text: string, delimiter: string): string[] {
  const lines = text.split(delimiter);
  return lines.at(-1) === '' ? lines.slice(0, -1) : lines;
}

export function read(launch: Launch): Outcome {
  const { context, words } = launch;
  const options = optionsIn(words, 'adinNptu');
  const { flags, values, operands } = options;
  const input = inputOf(launch, options);
  const { line, complete } =
    input && !/[nNt]/.test(flags) ? takeLine(context, input, options) : { line: ANY, complete: undefined };
  const from = input?.stream.from;
  const raw = flags.includes('r');
  if (values.a) {
    const pieces = line
      .split(raw ? /$^/ : /\\(.)/s)
      .map((text, index) => ({ kind: index % 2 === 0 ? 'expanded' : 'quoted', text, from }) as const);
    assignArray(
      context,
      values.a.text,
      fieldsOf(context, pieces).map(({ glob: _, ...value }) => ({ value })),
    );
  } else {
    const names = operands.length > 0 ? operands : [{ text: 'REPLY' }];
    const fields = splitLine(line, operands.length > 0 ? separatorsOf(context) : '', names.length, raw);
    for (const [index, name] of names.entries()) assignNamed(context, name, { text: fields[index] ?? '', from });
  }
  return decided(context.state, complete);
}

/** Takes the next line of known text. Where the order is lost, any line may be the next. */
function takeLine(context: Context, { pipe, stream }: Input, options: Options): { line: string; complete?: boolean } {
  const { session, loops, tested } = context.frame;
  const delimiter = delimiterOf(options);
  if (!isKnown(delimiter)) return { line: ANY };
  const text = options.flags.includes('r')
    ? stream.text
    : stream.text.replace(/\\(.)/gs, (pair, char) => (char === '\n' ? '' : pair));
  spendOnText(context, text.length / 16);
  const end = text.indexOf(delimiter);
  const line = end < 0 ? text : text.slice(0, end);
  // What the body of a `while read` takes for itself is taken to be whole lines, which only spares it passes.
  if (pipe.unordered || (pipe.shared && !(tested && loops > 0)) || !isLiteral(line)) {
    return { line: anyLine(context, text, delimiter) };
  }
  if (text !== '') session.linesRead.push(pipe.id);
  context.state = withContents(context.state, pipe, [end < 0 ? EMPTY : { text: text.slice(end + 1) }]);
  return { line, complete: end >= 0 };
}

function anyLine(context: Context, text: string, delimiter: string): string {
  spendOnText(context, text.length);
  // Unknown text may end one line and go on for more.
  const lines = [...new Set([...linesOf(text, delimiter), ...(text.includes(ANY) ? [ANY] : text === '' ? [''] : [])])];
  if (lines.length <= MAX_READ_LINES) return context.choose(lines, widenText);
  // Lines that differ only in their numbers are the first to give way.
  const forms = new Map(lines.map((line) => [line.replace(/\d+/g, '0'), line]));
  return context.choose([...[...forms.values()].slice(0, MAX_READ_LINES), widenText(lines)], widenText);
}

/** Splits a line into `count` fields, the last of which takes the rest. */
function splitLine(line: string, separators: string, count: number, raw: boolean): string[] {
  if (!isKnown(separators) || (line.includes(ANY) && count > 1)) return Array.from({ length: count }, () => ANY);
  const chars = line.match(raw ? /./gs : /\\.|./gs) ?? [];
  const separates = (at: number): boolean => chars[at]?.length === 1 && separators.includes(chars[at]);
  const blank = (at: number): boolean => separates(at) && isBlank(chars[at] ?? '');
  const fields: string[] = [];
  let at = 0;
  while (blank(chars.length - 1)) chars.pop();
  while (blank(at)) at++;
  while (fields.length < count) {
    const start = at;
    while (at < chars.length && !separates(at)) at++;
    const end = at;
    while (blank(at)) at++;
    if (separates(at)) at++;
    while (blank(at)) at++;
    const field = chars.slice(start, fields.length === count - 1 && at < chars.length ? undefined : end);
    fields.push(field.map((char) => char.slice(-1)).join(''));
  }
  return fields;
}

export function mapfile(launch: Launch): Outcome {
  const { context, words } = launch;
  const options = optionsIn(words, 'dnOsuCc');
  const { flags, operands } = options;
  const input = inputOf(launch, options);
  if (flags.includes('C')) reportUnreadable(context, 'mapfile runs a callback on what it reads');
  const delimiter = delimiterOf(options);
  const text = input && !/[nOs]/.test(flags) ? input.stream.text : ANY;
  spendOnText(context, text.length);
  const lines = linesOf(text, delimiter);
  const items = lines.map((line, index): Word => {
    const ended = !flags.includes('t') && delimiter !== '\0' && (index < lines.length - 1 || text.endsWith(delimiter));
    return { text: ended ? line + delimiter : line, spreads: !isKnown(line), from: input?.stream.from };
  });
  assignArray(
    context,
    operands[0]?.text ?? 'MAPFILE',
    items.map((value) => ({ value })),
  );
  return either(context.state);
}
