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

  constructor(problems: readonly Problem[]) {
    const lines = new Map(problems.map((problem) => [describe(problem), problem]));
    const sorted = [...lines].sort(
      ([, a], [, b]) => a.file.localeCompare(b.file) || a.line - b.line || a.column - b.column,
    );
    super(sorted.map(([line]) => line).join('\n'));
    this.problems = sorted.map(([, problem]) => problem);
  }
}

function describe({ file, line, column, message }: Problem): string {
  const near = relative('.', file);
  return `${near.startsWith('../../../') ? file : near}:${line}:${column}  ${message}`;
}

/** A mistake in one value. Whoever knows where the value stands turns it into a `Problem`. */
export class Mistake extends Error {}
