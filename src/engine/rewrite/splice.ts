import type { Range, Shell, Step, Word } from '../../model/step.ts';
import { display } from '../../model/text.ts';
import type { Change, Changes } from './changes.ts';
import { quoteWord } from './quote.ts';

/** Puts `text` in the place of a stretch of the call's command. */
export interface Splice extends Range {
  readonly text: string;
  readonly endsWord?: boolean;
}

/** `undefined` when a word that has to change cannot be edited where it stands. */
export function splicesFor(source: string, step: Step, changes: Changes): Splice[] | undefined {
  const { shell = 'bash', words = [] } = step.command ?? {};
  const splices: Splice[] = [];
  for (const [word, change] of changes) {
    const { range } = word;
    if (!range || !isEditable(source, word, range, change, shell)) return undefined;
    const own =
      word === words[0]
        ? splicesAtProgram(source, range, change, step, shell)
        : splicesAtArgument(source, word, range, change, shell);
    if (!own) return undefined;
    for (const group of change.after) {
      splices.push({ start: range.end, end: range.end, text: ` ${quoted(group, shell)}`, endsWord: true });
    }
    splices.push(...own);
  }
  // Between backticks, Bash reads the text twice.
  const fragile = ({ start, text }: Splice): boolean =>
    /[\\`]/.test(text) && source.slice(0, start).includes('`') && source.includes('`', start);
  return shell === 'bash' && splices.some(fragile) ? undefined : splices;
}

/** The command as it would be after the changes, for a message. */
export function commandAfter(source: string, { command, text }: Step, changes: Changes): string {
  if (!command) return display(text);
  const words = command.words.flatMap((word) => {
    const { before = [], after = [], cuts = [], becomes } = changes.get(word) ?? {};
    const kept =
      word.range && cuts.length === 0
        ? source.slice(word.range.start, word.range.end)
        : spell({ ...word, text: display(without(word.text, cuts)) }, command.shell);
    const quote = (group: readonly string[]): string => quoted(group, command.shell);
    return [...before.map(quote), becomes ? quote(becomes) : kept, ...after.map(quote)];
  });
  return words.filter((word) => word !== '' && word !== '-').join(' ');
}

/** Quoting would turn a wildcard into a name. */
const spell = ({ text, glob }: Word, shell: Shell): string =>
  glob === text && !/[^\w./*?[\]-]/.test(text) ? text : quoteWord(text, shell);

const quoted = (words: readonly string[], shell: Shell): string =>
  words.map((word) => quoteWord(word, shell)).join(' ');

const without = (text: string, cuts: Change['cuts']): string =>
  cuts
    .toSorted((a, b) => b.start - a.start)
    .reduce((rest, cut) => rest.slice(0, cut.start) + rest.slice(cut.end), text);

function isEditable(source: string, word: Word, range: Range, change: Change, shell: Shell): boolean {
  const spelled = source.slice(range.start, range.end);
  const chosen = word.text.slice(0, change.chosenBy);
  if (change.guessed) return false;
  if (change.cuts.length > 0) return spelled.startsWith(chosen);
  // One element of a PowerShell array is not a word of its own.
  if (shell !== 'bash' && (source[blanksBefore(source, range) - 1] === ',' || /^\s*,/.test(source.slice(range.end)))) {
    return false;
  }
  // A variable may hold something else the next time that the command runs.
  const unquoted = (text: string): string => text.replace(/['"\\`]/g, '');
  return !/[$`]/.test(spelled) || unquoted(spelled).startsWith(unquoted(chosen));
}

/** Where the blanks before a word begin. An escaped blank belongs to the word before. */
function blanksBefore(source: string, { start }: Range): number {
  let at = start;
  while ((source[at - 1] === ' ' || source[at - 1] === '\t') && source[at - 2] !== '\\' && source[at - 2] !== '`') at--;
  return at;
}

function splicesAtArgument(source: string, word: Word, range: Range, change: Change, shell: Shell): Splice[] {
  const { cuts, becomes = without(word.text, cuts) === '-' && cuts.length > 0 ? [] : undefined } = change;
  if (becomes?.length === 0) return [{ start: blanksBefore(source, range), end: range.end, text: '', endsWord: true }];
  if (becomes) return [{ ...range, text: quoted(becomes, shell), endsWord: true }];
  return cuts.map(({ start, end }) => ({
    start: range.start + start,
    end: end === word.text.length ? range.end : range.start + end,
    text: '',
  }));
}

function splicesAtProgram(
  source: string,
  range: Range,
  change: Change,
  step: Step,
  shell: Shell,
): Splice[] | undefined {
  const earlier = source.slice(0, range.start).trimEnd();
  const wrapped = step.via.length > 0;
  const lead = (words: readonly string[]): string | undefined => asCommand(words, shell, wrapped);
  const prefixes = change.before.map(lead);
  // A prefix that is there already is not added again.
  let rest = earlier;
  for (const text of prefixes.toReversed()) {
    if (text === undefined || !rest.endsWith(text) || /[\w-]/.test(rest.at(-text.length - 1) ?? '')) continue;
    rest = rest.slice(0, -text.length).trimEnd();
    prefixes.splice(prefixes.indexOf(text), 1);
  }
  const pieces = [...prefixes, ...(change.becomes ? [lead(change.becomes)] : [])];
  if (pieces.length === 0) return [];
  if (pieces.includes(undefined)) return undefined;
  // PowerShell takes a quoted name for a string, unless the call operator comes first.
  const operator =
    shell !== 'bash' && !wrapped && pieces[0]?.startsWith("'") && !/(^|[^&])[&.]$/.test(earlier.slice(-2));
  const text = (operator ? '& ' : '') + pieces.join(' ');
  return [change.becomes ? { ...range, text, endsWord: true } : { ...range, end: range.start, text: `${text} ` }];
}

/** Words in a program's place, where leading ones such as `CI=1` set variables. PowerShell has no such form. */
function asCommand(words: readonly string[], shell: Shell, wrapped: boolean): string | undefined {
  const names = words.map((word) => /^[a-z_]\w*=/i.exec(word)?.[0]);
  if (names[0] === undefined) return quoted(words, shell);
  if (shell !== 'bash') return undefined;
  const spelled = words.map((word, at) => (names[at] ?? '') + quoteWord(word.slice(names[at]?.length), shell));
  return [...(wrapped ? ['env'] : []), ...spelled].join(' ');
}
