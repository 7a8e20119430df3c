import type { Command, Range, Word } from '../../../model/step.ts';
import type { Invocation } from '../../host.ts';
import { collect, text, type Value } from '../values/value.ts';

export interface CmdletCall {
  readonly command: Command;
  readonly invocation: Invocation;
  readonly range: Range;
  /** What each word stands for. */
  readonly values: ReadonlyMap<Word, Value>;
  readonly input?: Value;
}

export const wordsFor = ({ command }: CmdletCall, name: string): Word[] =>
  command.options.flatMap((option) => (option.name === name && option.value) || []);

export const isGiven = ({ command }: CmdletCall, name: string): boolean =>
  command.options.some((option) => option.name === name);

export const valuesFor = (call: CmdletCall, name: string): Value[] =>
  wordsFor(call, name).map((word) => call.values.get(word) ?? text(word.text, word.from));

export const valueFor = (call: CmdletCall, name: string): Value => collect(valuesFor(call, name));
