import { CONFLICT_MARKER, PolicyError } from './problems.ts';

/** In the policy folder. Formatters and linters leave a file of this name alone. */
export const PIN_FILE = 'extends.lock';

/** For each entry that leads out of the repository, the text of its files, by their path from the policy folder. */
export type Pins = ReadonlyMap<string, ReadonlyMap<string, string>>;

const HEADER = '# What this policy takes from outside the repository. `policy compile` writes it. Commit it.';

const sorted = <T>(map: ReadonlyMap<string, T>): [string, T][] => [...map].sort(([a], [b]) => (a < b ? -1 : 1));

/** Each entry is a block that stands alone, so that git can merge changes to different ones. */
export function pinText(pins: Pins): string {
  const blocks = sorted(pins).flatMap(([entry, files]) => [
    '',
    `extends ${JSON.stringify(entry)}`,
    ...sorted(files).flatMap(([name, text]) => [
      `file ${JSON.stringify(name)}`,
      ...text.split('\n').map((line) => (line ? `| ${line}` : '|')),
    ]),
    `end ${JSON.stringify(entry)}`,
  ]);
  return [HEADER, ...blocks, ''].join('\n');
}

/** Throws `PolicyError` for a file that is damaged or cut short, which must not pass for one with fewer rules. */
export function parsePins(text: string, file: string): Pins {
  const lines = text.split('\n');
  const damaged = (at: number, what = 'is damaged'): PolicyError =>
    new PolicyError([
      { file, line: at + 1, column: 1, message: `the file ${what}. Run \`policy compile\` to write it again.` },
    ]);
  const conflict = lines.findIndex((line) => CONFLICT_MARKER.test(line));
  if (conflict >= 0) throw damaged(conflict, 'holds a merge conflict');

  const pins = new Map<string, Map<string, string>>();
  let open: { entry: string; files: [string, string[]][] } | undefined;
  for (const [at, line] of lines.entries()) {
    const [, word, name = ''] = wordAndName(line) ?? [];
    const content = open?.files.at(-1)?.[1];
    if (content && (line === '|' || line.startsWith('| '))) content.push(line.slice('| '.length));
    else if (word === 'extends' && !open) open = { entry: name, files: [] };
    else if (word === 'file' && open) open.files.push([name, []]);
    else if (word === 'end' && content && open?.entry === name) {
      pins.set(name, new Map(open.files.map(([each, held]) => [each, held.join('\n')])));
      open = undefined;
    } else if (open || (line !== '' && line[0] !== '#')) throw damaged(at);
  }
  if (open) throw damaged(lines.length - 1);
  return pins;
}

function wordAndName(line: string): string[] | undefined {
  try {
    return /^(\w+) (".*")$/s.exec(line)?.map((part, at) => (at === 2 ? JSON.parse(part) : part));
  } catch {
    return undefined;
  }
}
