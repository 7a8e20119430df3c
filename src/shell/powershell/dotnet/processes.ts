import type { Range, Word } from '../../../model/step.ts';
import { ANY } from '../../../model/text.ts';
import { programIn, splitCommandLine } from '../../windows.ts';
import { absolute } from '../cmdlets/folders.ts';
import { wordFor } from '../run/arguments.ts';
import { inEachState, invocationAt } from '../run/commands.ts';
import type { Run } from '../run/state.ts';
import { concat, textOf } from '../values/text.ts';
import { itemsOf, NOTHING, type Text, table, text, unknown, type Value } from '../values/value.ts';

/** Starts a program with one line of arguments. */
export function startProcess(run: Run, range: Range, program: Text, line: Text, folder = '.'): Value {
  if (opensElsewhere(program.text)) return unknown();
  const cwd = absolute(run, folder);
  const rest = splitCommandLine(line.text).map(
    (word): Word => ({ text: word, from: line.from, spreads: word === ANY }),
  );
  const name = programIn(cwd, wordFor(program), run.host);
  const stream = run.host.run({
    ...invocationAt(run, range, [name, ...rest]),
    shell: 'cmd',
    launcher: 'Start-Process',
    range: undefined,
    cwd,
  });
  return text(ANY, stream.from);
}

/** A page or a document is handed to another program, and its text is no script. */
const opensElsewhere = (name: string): boolean =>
  /^https?:|\.(html?|md|txt|log|json|csv|xml|pdf|png|jpe?g|gif|svg|docx|xlsx|pptx|sln)$/i.test(name);

/** A `ProcessStartInfo` is kept as a table, so that the script can go on to fill it in. */
export const startInfo = ([program = NOTHING, line = NOTHING]: readonly Value[]): Value =>
  table(new Map(Object.entries({ filename: program, arguments: line, argumentlist: NOTHING })));

export function startFrom(run: Run, range: Range, info: Value): Value {
  const part = (name: string): Value => (info.kind === 'table' ? (info.entries.get(name) ?? NOTHING) : unknown(info));
  return inEachState(run, (choose) => {
    const listed = itemsOf(part('argumentlist')).map((item) => concat([text('"'), textOf(item, choose), text('"')]));
    const line = concat([textOf(part('arguments'), choose), ...listed], ' ');
    const folder = textOf(part('workingdirectory'), choose).text;
    return startProcess(run, range, textOf(part('filename'), choose), line, folder || '.');
  });
}
