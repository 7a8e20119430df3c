import { escapeGlob, matchesGlob } from '../../../model/glob.ts';
import type { Programs } from '../../../model/program.ts';
import type { Command } from '../../../model/step.ts';
import { compileCommand, parseWords, wordsOf } from '../../../policy/command-pattern.ts';
import { Mistake } from '../../../policy/problems.ts';
import type { DeclaredMatchers } from '../../../policy/schema.ts';
import { shippedPrograms } from '../../../policy/shipped-programs.ts';

/** What stands in `Bash(...)`. The client matches it against the text of each command. */
interface CommandEntry {
  /** Without the closing wildcard, unless that is part of a word. */
  readonly stem: string;
  /** More may follow the stem. */
  readonly open: boolean;
  /** A glob on the stem. Before `:*`, a star is plain text. */
  readonly glob: string;
}

function entryOf(specifier: string): CommandEntry {
  const stem = specifier.replace(/[: ]\*$/, '').trim();
  const glob = specifier.endsWith(':*') ? escapeGlob(stem) : stem.split('*').map(escapeGlob).join('*');
  return { stem, open: specifier.endsWith('*'), glob };
}

const globsOf = ({ glob, open }: CommandEntry): string[] => (open ? [glob, `${glob} *`] : [glob]);

const covers = (entry: CommandEntry, { stem }: CommandEntry): boolean =>
  globsOf(entry).some((glob) => matchesGlob(glob, stem));

const programs: Programs = (name) => (Object.hasOwn(shippedPrograms(), name) ? shippedPrograms()[name] : undefined);

const commandOf = ({ stem }: CommandEntry): Command => parseWords(stem.split(/\s+/), programs);

/** Through these, a command is still the caller's own, spelled another way. */
const SPELLINGS =
  'sudo doas env xargs find timeout time nice nohup setsid stdbuf watch busybox eval bash sh zsh dash pwsh powershell cmd';

export const IN_OTHER_PROGRAM = `$count(command.via[$not($ in ${JSON.stringify(SPELLINGS.split(' '))})]) > 0`;

function patternOf({ stem, glob }: CommandEntry): string {
  const words = glob.split(/\s+/);
  const [program = ''] = words;
  const plain = !/[|&;<>$`{}'"\\~]/.test(stem) && !program.startsWith('*') && !words.includes('*');
  if (!plain || /(?:^| )-\S*\\\*/.test(glob)) throw new Mistake('it matches the text of a command');
  // In `rm -rf*` the star stands for the rest of the line.
  const pattern = words.map((word) => (/^-[^=]*$/.test(word) ? word.replace(/\*$/, '') : word)).join(' ');
  compileCommand(pattern, programs);
  return pattern;
}

/** A pattern matches whatever else a command has, and a program by any name. Conditions take back what that adds. */
export function commandMatchers(specifier: string, allowed: readonly string[]): DeclaredMatchers {
  const entry = entryOf(specifier);
  const command = patternOf(entry);
  const parsed = parseWords(wordsOf(command), programs);
  if (!entry.open && !entry.stem.includes(' ')) throw new Mistake('it is about a program with no arguments');
  if (/^\S*\//.test(entry.stem) && programs(parsed.program)) throw new Mistake('it is about one copy of a program');

  const { subcommand, options, operands } = parsed;
  const exactly = [
    `command.subcommand = ${JSON.stringify(subcommand.join(' '))}`,
    `$count(command.options) = ${options.length}`,
    `$count(command.operands) = ${operands.length}`,
  ];
  // `python3 *` may be allowed where `python *` is denied. Where one entry covers the other, the denial wins.
  const permitted = allowed
    .map(entryOf)
    .filter((other) => !covers(entry, other) && !covers(other, entry) && includes(commandOf(other), parsed))
    .flatMap(globsOf);
  const conditions = [
    ...(entry.open ? [] : exactly),
    ...(permitted.length > 0 ? [`$not($glob(command.text, ${JSON.stringify(permitted)}))`] : []),
  ];
  return { command, ...(conditions.length > 0 && { when: conditions.join(' and ') }) };
}

function includes(command: Command, pattern: Command): boolean {
  const partsOf = ({ subcommand, options, operands }: Command): string[] => [
    ...subcommand,
    ...options.map(({ name }) => name),
    ...operands.map(({ text }) => text),
  ];
  const parts = partsOf(command);
  return (
    matchesGlob(pattern.program, command.program) &&
    partsOf(pattern).every((glob) => parts.some((part) => matchesGlob(glob, part)))
  );
}

/** The client holds these to its path entries, even where it allows them. */
const FILE_COMMANDS = 'cat head tail sed awk tee grep rg cut sort diff jq cp mv rm touch echo printf'.split(' ');

/** Patterns for the allowed commands that the client lets use any file. */
export const allowedFileUsers = (allowed: readonly string[]): string[] =>
  allowed.map(entryOf).flatMap((entry) => {
    try {
      const { program, operands } = commandOf(entry);
      if (FILE_COMMANDS.includes(program) || SPELLINGS.split(' ').includes(program)) return [];
      return patternOf(entry) + (entry.open && operands.length > 0 ? ' ...' : '');
    } catch (thrown) {
      if (thrown instanceof Mistake) return [];
      throw thrown;
    }
  });
