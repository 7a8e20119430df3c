import type { Step, Stream, Word } from '../../../model/step.ts';
import { ANY } from '../../../model/text.ts';
import { MAX_SHARED_START_LENGTH, MAX_STREAM_CONTENTS, MAX_STREAM_DEPTH } from '../../limits.ts';
import { type Possible, widenText } from '../../possible.ts';

/** What a file descriptor leads to. */
export type Channel = Pipe | { readonly kind: 'file'; readonly target: Word };

/** Text in memory. What it holds differs from branch to branch, so that is kept in the state, under `id`. */
export interface Pipe {
  readonly kind: 'pipe';
  /** Pipes are numbered in the order of their making. */
  readonly id: number;
  readonly from: Set<Step>;
  /** A program has had it as input, and may have taken any part of it. */
  shared: boolean;
  /** There is no telling which line comes next. */
  unordered: boolean;
}

/** Text that is worked out only when asked for, since that may take a walk of the disk. */
export interface Content {
  readonly text: string;
  /** How many other contents deep the working out goes. */
  readonly depth?: number;
}

export const EMPTY: Content = { text: '' };

function derived(sources: readonly Content[], derive: (texts: string[]) => string): Content {
  const depth = 1 + Math.max(...sources.map((source) => source.depth ?? 0));
  let text: string | undefined;
  const content = {
    depth,
    get text(): string {
      text ??= derive(sources.map((source) => source.text));
      return text;
    },
  };
  return depth > MAX_STREAM_DEPTH ? { text: content.text } : content;
}

export function appended(before: Content, more: Content): Content {
  if (before === EMPTY || more === EMPTY) return before === EMPTY ? more : before;
  return derived([before, more], ([first = '', second = '']) =>
    first === ANY && second === ANY ? ANY : first + second,
  );
}

/** The start that all the texts share, then anything. */
export const widenContents = (contents: Possible<Content>): Content =>
  derived(contents, ([first = '', ...others]) => {
    if (others.every((text) => text === first)) return first;
    return widenText(
      [first, ...others]
        .map((text) => text.slice(0, MAX_SHARED_START_LENGTH))
        .concat(first.slice(0, MAX_SHARED_START_LENGTH) + ANY),
    );
  });

/** What a loop prints that goes round any number of times. A line with holes stands for many already. */
export const repeated = (content: Content): Content =>
  derived([content], ([text = '']) => (/[\uFDD0-\uFDD3][^\n]*\n$|\uFDD0$/.test(text.slice(-200)) ? text : text + ANY));

export function uniteContents(a: Possible<Content>, b: Possible<Content>): Possible<Content> {
  const all = [...new Set([...a, ...b])];
  return all.length > MAX_STREAM_CONTENTS ? [widenContents(all)] : all;
}

export function streamOf(pipe: Pipe, content: Content): Stream {
  return {
    from: [...pipe.from],
    get text(): string {
      return content.text;
    },
  };
}
