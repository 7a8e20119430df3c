import { relative } from 'node:path';

export interface Position {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

export interface Problem extends Position {
  readonly message: string;
}

/** Every mistake that was found, so that one run shows them all. */
export class PolicyError extends Error {
  readonly problems: readonly Problem[];
  /** What the compile had read, as in a compiled policy. */
  readonly sources: Readonly<Record<string, string>>;

  constructor(problems: readonly Problem[], sources: Readonly<Record<string, string>> = {}) {
    const lines = new Map(problems.map((problem) => [describe(problem), problem]));
    const sorted = [...lines].sort(
      ([, a], [, b]) => a.file.localeCompare(b.file) || a.line - b.line || a.column - b.column,
    );
    super(sorted.map(([line]) => line).join('\n'));
    this.problems = sorted.map(([, problem]) => problem);
    this.sources = sources;
    // Printing the error must not print the files.
    Object.defineProperty(this, 'sources', { enumerable: false });
  }
}

function describe({ file, line, column, message }: Problem): string {
  const near = relative('.', file);
  return `${near.startsWith('../../../') ? file : near}:${line}:${column}  ${message}`;
}

/** A mistake in one value. Whoever knows where the value stands turns it into a `Problem`. */
export class Mistake extends Error {}

/** Turns a `Mistake` that `work` throws into a `PolicyError` about the file as a whole. */
export function mistakesIn<R>(file: string, work: () => R): R {
  try {
    return work();
  } catch (thrown) {
    if (!(thrown instanceof Mistake)) throw thrown;
    throw new PolicyError([{ file, line: 1, column: 1, message: thrown.message }]);
  }
}

/** Git puts these at the start of a line, where valid YAML could take them for a key or for text. */
export const CONFLICT_MARKER = /^(?:<{7}|>{7})(?: |$)/m;
