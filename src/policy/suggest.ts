import { MAX_CHOICES_LISTED, MAX_SUGGESTED_LENGTH } from './limits.ts';
import { Mistake } from './problems.ts';

/** Edits between two words, where swapping neighbours counts as one. */
function distance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, column) => column)];
  const cell = (row: number, column: number): number => rows[row]?.[column] ?? Number.POSITIVE_INFINITY;
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    rows.push(row);
    for (let j = 1; j <= b.length; j++) {
      const swap = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? cell(i - 2, j - 2) + 1 : i + j;
      row.push(
        Math.min(cell(i - 1, j) + 1, cell(i, j - 1) + 1, cell(i - 1, j - 1) + Number(a[i - 1] !== b[j - 1]), swap),
      );
    }
  }
  return cell(a.length, b.length);
}

export function closest(
  word: string,
  choices: Iterable<string>,
  maxEdits = Math.max(1, Math.floor(word.length / 3)),
): string | undefined {
  if (word.length > MAX_SUGGESTED_LENGTH) return undefined;
  const ranked = [...choices]
    .filter((choice) => Math.abs(choice.length - word.length) <= maxEdits)
    .map((choice) => ({ choice, edits: distance(word.toLowerCase(), choice.toLowerCase()) }));
  return ranked.filter(({ edits }) => edits <= maxEdits).sort((a, b) => a.edits - b.edits)[0]?.choice;
}

/** For a set that may hold more than is `known`: only a word one slip away from a known one, or `akin` to it, is wrong. */
export function rejectSlip(
  kind: string,
  word: string,
  known: readonly string[],
  akin: (known: string) => boolean = () => false,
): void {
  const meant = known.includes(word) ? undefined : (closest(word, known, 1) ?? known.find(akin));
  if (meant) throw new Mistake(`unknown ${kind} "${word}". Did you mean "${meant}"?`);
}

/** The sentence that follows "unknown x". */
export function suggestion(word: string, choices: readonly string[]): string {
  const near = closest(word, choices);
  if (near !== undefined) return ` Did you mean "${near}"?`;
  return choices.length > 0 && choices.length <= MAX_CHOICES_LISTED ? ` Use one of: ${choices.join(', ')}.` : '';
}
