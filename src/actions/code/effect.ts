import type { FileAccess } from '../../model/step.ts';

export type InlineLanguage = 'python' | 'javascript' | 'perl' | 'ruby';

/** What the call gives a script. */
export interface Surroundings {
  /** The script's name, which node leaves out for `-e`, and then its arguments. */
  readonly args: readonly string[];
  readonly vars: Readonly<Record<string, string>>;
  /** The value of its last expression is printed, as by `node -p`. */
  readonly printsResult?: boolean;
  /** The path of a script on disk. Such a script is read only for what it certainly does. */
  readonly file?: string;
  exists?(path: string): boolean;
  /** Its standard input, if it has any. */
  input(): string | undefined;
  /** The text of a file that the call wrote. */
  textOf(path: string): string | undefined;
}

/** How a command is started. `input` is text that the script sends to it. */
export interface Started {
  readonly cwd?: string;
  readonly input?: string;
  /** What it prints goes to the script. */
  readonly captured?: boolean;
}

/**
 * One thing that a script would do, in the script's own order. Strings may have holes (see model/text.ts).
 * Paths, and the words of an argv, are as the script gives them: relative ones start from the working folder, and
 * a leading `~` stands for home.
 */
export type InlineEffect =
  /** Text handed to `sh -c`. */
  | (Started & { readonly kind: 'shell'; readonly text: string })
  /** A program started with no shell. */
  | (Started & { readonly kind: 'argv'; readonly words: readonly string[] })
  | FileEffect
  /** `target` is a URL or a bare host. */
  | { readonly kind: 'connect'; readonly target: string; readonly deletes?: true }
  /** SQL that changes or removes data, handed to a database library. */
  | { readonly kind: 'sql'; readonly text: string }
  /** Text that an editor's script puts into what it edits. */
  | { readonly kind: 'add'; readonly text: string }
  /** One variable, or else the whole environment, is printed or goes into a request. */
  | { readonly kind: 'environment'; readonly name?: string }
  /** Holds for the effects after it. */
  | { readonly kind: 'chdir'; readonly path: string }
  /** `why` is a clause, as in `Step.unreadable`. */
  | { readonly kind: 'unreadable'; readonly why: string };

export interface FileEffect extends Pick<FileAccess, 'keeps' | 'source' | 'moved'> {
  readonly kind: 'read' | 'write' | 'delete';
  readonly path: string;
  readonly recursive?: boolean;
  /** What is read is printed or sent. */
  readonly shown?: boolean;
  /** What a write adds, where some of it is known. */
  readonly text?: string;
}

/** What a program for sed, awk or jq does. */
export interface FilterReading {
  readonly effects: readonly InlineEffect[];
  /** Every part of it is understood, so it does nothing but print and have those effects. */
  readonly recognised: boolean;
}
