import { escapeGlob } from '../../../model/glob.ts';
import type { Word } from '../../../model/step.ts';
import { ANY, isKnown } from '../../../model/text.ts';
import { mayBeSet, SLOT } from '../run/state.ts';
import { stepsIn } from '../run/values.ts';
import { textOf } from '../run/variables.ts';
import type { Context, Piece } from './context.ts';
import { plainText, withoutClasses } from './globs.ts';

export const separatorsOf = (context: Context): string => textOf(context, 'IFS') ?? ' \t\n';

export const isBlank = (char: string): boolean => char === ' ' || char === '\t' || char === '\n';

/** Splits what was expanded without quotes at the characters of `IFS`. */
export function fieldsOf(context: Context, pieces: readonly Piece[]): Word[] {
  const words: Word[] = [];
  let field: Piece[] = [];
  let afterBlank = false;
  function end(): void {
    words.push(wordOf(context, field));
    field = [];
  }
  for (const piece of pieces) {
    if (piece.kind === 'gap') {
      if (field.length > 0) end();
    } else if (piece.kind !== 'expanded' || piece.glob !== undefined) field.push(piece);
    else if (piece.text !== '') {
      const separators = separatorsOf(context);
      const text = isKnown(separators) ? piece.text : ANY;
      let start = 0;
      for (let at = 0; at <= text.length; at++) {
        const char = text.charAt(at);
        if (char !== '' && (char === ANY || !separators.includes(char))) continue;
        const run = text.slice(start, at);
        if (run !== '') field.push({ ...piece, text: run });
        start = at + 1;
        if (char === '') break;
        const ends: boolean = field.length > 0 || (!isBlank(char) && !afterBlank);
        afterBlank = isBlank(char) && (afterBlank || ends);
        if (ends) end();
      }
    }
  }
  if (field.length > 0) end();
  return words;
}

const isLive = (piece: Piece): boolean =>
  piece.glob !== undefined || (piece.kind !== 'quoted' && /[*?[]/.test(piece.text));

function wordOf(context: Context, pieces: readonly Piece[]): Word {
  const word: { -readonly [Key in keyof Word]: Word[Key] } = { text: pieces.map((piece) => piece.text).join('') };
  const from = stepsIn(pieces);
  if (from.length > 0) word.from = from;
  if (pieces.some((piece) => piece.spreads || (piece.kind !== 'quoted' && piece.text.includes(ANY))))
    word.spreads = true;
  if (!pieces.some(isLive)) return word;
  const glob = patternOf(context, pieces);
  if (pieces.some((piece) => piece.glob) || hasLiveWildcard(glob)) {
    // With dotglob a wildcard matches a leading dot too, which globs otherwise do not.
    const dotted = mayBeSet(context.state, SLOT.option('dotglob'))
      ? glob.replace(/(^|\/)(?:\?|(?=\*))(?=[^/]*$)/, '$1.')
      : glob;
    word.glob = dotted === glob ? glob : context.choose([glob, dotted], () => glob);
  }
  return word;
}

function hasLiveWildcard(glob: string): boolean {
  const unescaped = glob.replace(/\\./gs, '_');
  const bracket = unescaped.indexOf('[');
  return /[*?]/.test(unescaped) || (bracket >= 0 && unescaped.includes(']', bracket + 2));
}

/** The pieces as one pattern, in which what was quoted matches only itself. */
export function patternOf(context: Context, pieces: readonly Piece[]): string {
  const windows = context.frame.session.host.world.style === 'windows';
  const globs = pieces.map(({ kind, text, glob }) => {
    const spelled = windows && kind !== 'bare' && /^[A-Za-z]:\\/.test(text) ? text.replaceAll('\\', '/') : text;
    return glob ?? (kind === 'quoted' ? escapeGlob(spelled) : spelled);
  });
  return withoutClasses(globs.join(''));
}

/** The pieces as one string, where the shell neither splits nor matches files. */
export function joined(pieces: readonly Piece[]): Word {
  const from = stepsIn(pieces);
  const text = pieces.map((piece) => piece.text).join('');
  if (pieces.every((piece) => piece.glob === undefined)) return from.length > 0 ? { text, from } : { text };
  return { text, from, glob: pieces.map((piece) => piece.glob ?? escapeGlob(piece.text)).join('') };
}

/** The words as one string, with a space between each two. */
export const spaced = (words: readonly Word[]): string => words.map(plainText).join(' ');
