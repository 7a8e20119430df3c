import { ANY, FRESH } from '../../../model/text.ts';
import { MAX_BRACE_WORDS, MAX_SEQUENCE_LENGTH, MAX_SEQUENCE_NUMBERS } from '../../limits.ts';
import type { WordNode } from '../syntax/ast.ts';
import { checkNesting } from '../syntax/scanner.ts';

interface Group {
  readonly start: number;
  readonly commas: number[];
  end?: number;
}

/**
 * The source text of each word that the braces make, or `undefined` if none expand. Where they would make too many,
 * a group becomes a hole.
 */
export function expandBraces({ text, braces }: WordNode): { texts: string[]; widened: boolean } | undefined {
  if (braces.length < 2) return undefined;
  const groups: Group[] = [];
  const open: Group[] = [];
  const sequenceIn = (start: number, end: number): string[] | undefined =>
    end - start > MAX_SEQUENCE_LENGTH ? undefined : sequence(text.slice(start + 1, end));
  for (const at of braces) {
    const inner = open.at(-1);
    if (text[at] === '{') {
      const group = { start: at, commas: [] };
      groups.push(group);
      open.push(group);
    } else if (text[at] === ',') inner?.commas.push(at);
    // Past an outermost pair that does not expand, Bash looks on for another closing brace: `{a}b,c}`.
    else if (inner && (open.length > 1 || inner.commas.length > 0 || at === 1 || sequenceIn(inner.start, at))) {
      inner.end = at;
      open.pop();
    }
  }

  let next = 0;
  let widened = false;
  function expand(start: number, end: number, depth: number): string[] {
    checkNesting(depth);
    let texts = [''];
    let done = start;
    for (let group = groups[next]; group && group.start < end; group = groups[next]) {
      next++;
      if (group.end === undefined) continue;
      const bounds = [group.start, ...group.commas, group.end];
      let choices =
        group.commas.length > 0
          ? bounds.slice(1).flatMap((bound, index) => expand((bounds[index] ?? 0) + 1, bound, depth + 1))
          : sequenceIn(group.start, group.end);
      if (!choices) continue;
      if (texts.length * choices.length > Math.max(MAX_BRACE_WORDS, braces.length)) {
        widened = true;
        choices = texts.length > 1 ? [ANY] : [...choices.slice(0, MAX_BRACE_WORDS - 1), ANY];
      }
      const between = text.slice(done, group.start);
      texts = texts.flatMap((before) => choices.map((choice) => before + between + choice));
      done = group.end + 1;
      if (widened && texts.length > 1 && choices.length === 1) return texts;
    }
    return texts.map((before) => before + text.slice(done, end));
  }
  const texts = expand(0, text.length, 0);
  return texts[0] === text ? undefined : { texts, widened };
}

function sequence(text: string): string[] | undefined {
  const [, first, last = '', step = '1'] =
    /^([-+]?\d+|[A-Za-z])\.\.([-+]?\d+|[A-Za-z])(?:\.\.([-+]?\d+))?$/.exec(text) ?? [];
  if (first === undefined) return undefined;
  const letters = Number.isNaN(Number(first));
  if (letters !== Number.isNaN(Number(last))) return undefined;
  const [from = 0, to = 0] = [first, last].map((end) => (letters ? end.charCodeAt(0) : Number(end)));
  const stride = (Math.abs(Number(step)) || 1) * (to < from ? -1 : 1);
  const count = Math.floor((to - from) / stride) + 1;
  const values = Array.from({ length: Math.min(count, MAX_SEQUENCE_NUMBERS) }, (_, index) => from + index * stride);
  if (letters) return values.map((code) => String.fromCharCode(code).replace(/[\\`]/, '\\$&'));
  const width = [first, last].some((end) => /^-?0\d/.test(end)) ? Math.max(first.length, last.length) : 0;
  const numbers = values.map((value) =>
    value < 0 ? `-${String(-value).padStart(width - 1, '0')}` : String(value).padStart(width, '0'),
  );
  return count > MAX_SEQUENCE_NUMBERS ? [...numbers, FRESH] : numbers;
}
