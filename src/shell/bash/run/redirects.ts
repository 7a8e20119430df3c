import { escapeGlob } from '../../../model/glob.ts';
import { parentOf } from '../../../model/path.ts';
import type { Stream, Word } from '../../../model/step.ts';
import { ANY, isKnown } from '../../../model/text.ts';
import type { Redirect } from '../../host.ts';
import type { Context } from '../expand/context.ts';
import { plainText } from '../expand/globs.ts';
import { expandValue, expandWord } from '../expand/words.ts';
import { bashPath } from '../paths.ts';
import type { RedirectNode } from '../syntax/ast.ts';
import type { Channel } from './channels.ts';
import { descriptorNamed, openPipe, withDescriptor, written } from './descriptors.ts';
import type { State } from './state.ts';
import { assign, cwdOf, detached, textOf } from './variables.ts';

/** What a command's redirects did. */
export interface Opened {
  /** The files, each with the channel that now leads to it. */
  readonly files: readonly (Redirect & { readonly channel: Channel })[];
  /** The descriptors that changed, which must be put back when the command ends. */
  readonly changed: readonly number[];
}

const FIRST_NAMED_FD = 10;

/** Points the descriptors of the context's state where the redirects say, from left to right. */
export function openRedirects(context: Context, nodes: readonly RedirectNode[]): Opened {
  const files: Opened['files'][number][] = [];
  const changed: number[] = [];

  for (const node of nodes) {
    const { operator } = node;
    const fd = descriptorOf(context, node);
    const point = (to: number, channels: readonly Channel[] | undefined): void => {
      context.frame.session.host.budget.spend(context.state.descriptors.size >> 2);
      context.state = withDescriptor(context.state, to, channels);
      if (typeof node.fd !== 'string') changed.push(to);
    };
    if (operator.startsWith('<<')) {
      const word = expandValue(
        context,
        operator === '<<<' ? node.target.parts : [{ kind: 'quotes', parts: node.body ?? [] }],
      );
      point(fd, [pipeOf(context, { text: plainText(word) + (operator === '<<<' ? '\n' : ''), from: word.from ?? [] })]);
      continue;
    }
    // Bash refuses several words, but zsh opens them all.
    for (const target of expandWord(context, node.target)) {
      const copies = operator.endsWith('&') && /^(?:\d+-?|-)$/.test(target.text);
      const process = context.processes.get(target.text);
      const source = copies ? Number.parseInt(target.text, 10) : descriptorNamed(target.text);
      if (process) point(fd, ['input' in process ? process.input : pipeOf(context, process.output)]);
      else if (source !== undefined) point(fd, context.state.descriptors.get(source));
      else if (operator === '<&') point(fd, [pipeOf(context, { text: ANY, from: target.from ?? [] })]);
      else {
        const channel: Channel = { kind: 'file', target: anchored(context, target) };
        if (operator[0] === '<') files.push({ kind: 'read', fd, target, channel });
        if (operator !== '<')
          files.push({ kind: operator.endsWith('>>') || operator === '<>' ? 'append' : 'write', fd, target, channel });
        point(fd, [channel]);
      }
      if (operator[0] === '&' || (operator === '>&' && !copies && node.fd === undefined))
        point(2, context.state.descriptors.get(1));
    }
  }
  return { files, changed };
}

function descriptorOf(context: Context, { fd, operator, target }: RedirectNode): number {
  if (typeof fd !== 'string') return fd ?? (operator[0] === '<' ? 0 : 1);
  if (target.text === '-') return Number(textOf(context, fd));
  let free = FIRST_NAMED_FD;
  while (context.state.descriptors.has(free)) free++;
  assign(context, { name: fd }, { text: String(free) });
  return free;
}

export function pipeOf(context: Context, stream: Stream): Channel {
  const pipe = openPipe(context.frame);
  context.state = written(context.state, pipe, stream);
  return pipe;
}

/** The target as an absolute path, since it may be used after a `cd`. */
function anchored(context: Context, target: Word): Word {
  const cwd = cwdOf(context);
  const text = bashPath(context.frame.session.host.world, cwd, target.text);
  if (target.glob === undefined) return { ...detached(target), text };
  return {
    ...detached(target),
    text,
    glob: target.glob[0] === '/' ? target.glob : `${escapeGlob(cwd)}/${target.glob}`,
  };
}

/** Whether a file may fail to open, in which case the command does not run. */
export function mayFailToOpen({ frame }: Context, { files }: Opened): boolean {
  return files.some(({ kind, channel }) => {
    const path = channel.kind === 'file' ? channel.target.text : '';
    if (path === '/dev/null') return false;
    return !isKnown(path) || frame.session.host.kind(kind === 'read' ? path : parentOf(path)) === undefined;
  });
}

export function withDescriptorsOf(before: State, state: State, { changed }: Opened): State {
  return changed.reduce((after, fd) => withDescriptor(after, fd, before.descriptors.get(fd)), state);
}
