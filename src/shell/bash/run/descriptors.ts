import { resolvePath } from '../../../model/path.ts';
import type { Stream } from '../../../model/step.ts';
import type { Possible } from '../../possible.ts';
import { entryOf, withEntry } from '../../table.ts';
import type { Context } from '../expand/context.ts';
import { appended, type Channel, type Content, EMPTY, type Pipe, streamOf, widenContents } from './channels.ts';
import type { Frame } from './frame.ts';
import type { State } from './state.ts';

export function openPipe({ session }: Frame): Pipe {
  return { kind: 'pipe', id: ++session.pipesMade, from: new Set(), shared: false, unordered: false };
}

export const contentsOf = (state: State, pipe: Pipe): Possible<Content> =>
  entryOf(state.pipes, String(pipe.id)) ?? [EMPTY];

export const withContents = (state: State, pipe: Pipe, contents: Possible<Content>): State => ({
  ...state,
  pipes: withEntry(state.pipes, String(pipe.id), contents),
});

export function withDescriptor(state: State, fd: number, channels: Possible<Channel> | undefined): State {
  const descriptors = new Map(state.descriptors);
  if (channels) descriptors.set(fd, channels);
  else descriptors.delete(fd);
  return { ...state, descriptors };
}

export const pipesAt = (state: State, fd: number): Pipe[] =>
  state.descriptors.get(fd)?.filter((channel) => channel.kind === 'pipe') ?? [];

/** Adds text to a pipe. Without `content`, it is all that the stream has. */
export function written(state: State, pipe: Pipe, stream: Stream, content: Content = stream): State {
  for (const step of stream.from) pipe.from.add(step);
  return withContents(
    state,
    pipe,
    contentsOf(state, pipe).map((before) => appended(before, content)),
  );
}

export interface Input {
  readonly pipe: Pipe;
  readonly stream: Stream;
}

/** What waits to be read from a descriptor, if that is a pipe. */
export function inputAt(context: Context, fd: number): Input | undefined {
  const pipes = pipesAt(context.state, fd);
  const pipe = pipes.length > 0 ? context.choose(pipes, (all) => all[0] as Pipe) : undefined;
  if (!pipe) return undefined;
  context.frame.session.host.budget.spend(pipe.from.size >> 6);
  return { pipe, stream: streamOf(pipe, context.choose(contentsOf(context.state, pipe), widenContents)) };
}

/** The descriptor that a path such as `/dev/stdout` or `/dev/fd/3` stands for. */
export function descriptorNamed(path: string): number | undefined {
  if (!path.startsWith('/') || !/std|fd/.test(path)) return undefined;
  const [, name, number] =
    /^\/(?:dev\/std(in|out|err)|(?:dev|proc\/self)\/fd\/(\d+))$/.exec(resolvePath('posix', '/', path)) ?? [];
  if (name !== undefined) return ['in', 'out', 'err'].indexOf(name);
  return number === undefined ? undefined : Number(number);
}
