import type { Word } from '../../../model/step.ts';
import { TEXTS, unite } from '../../possible.ts';
import { wordFor } from '../run/arguments.ts';
import { inEachState, invocationAt, type SourceSpan } from '../run/commands.ts';
import type { Run } from '../run/state.ts';
import { textOf } from '../values/text.ts';
import { text, unknown, type Value } from '../values/value.ts';

/** A call of the pseudo-program `TYPE::METHOD`. .NET takes paths from where the process began, not from `cd`. */
export function step(run: Run, place: SourceSpan, method: string, args: readonly Value[]): Value {
  return inEachState(run, (choose) => {
    const words = args.map((arg): Word => wordFor(textOf(arg, choose, '\n')));
    const [first] = words;
    // Where a URL is expected, .NET takes a path too.
    if (method.startsWith('system.net.web') && first?.text[1] === ':')
      words[0] = { ...first, text: `file:///${first.text}` };
    const invocation = invocationAt(run, place, [{ text: method }, { text: '--' }, ...words]);
    const printed = unite(TEXTS, [run.script.cwd], run.state.cwd).map(
      (cwd): Value => ({ kind: 'output', stream: run.host.run({ ...invocation, cwd }) }),
    );
    return unknown(...printed);
  });
}

/** `${C:\a.txt}` is the text of that file. */
export const namesFile = (variableName: string): boolean => variableName[1] === ':' && variableName.length > 2;

export const accessFile = (run: Run, path: string, method: string, ...content: readonly Value[]): Value =>
  step(run, `\${${path}}`, `system.io.file::${method}`, [text(path), ...content]);
