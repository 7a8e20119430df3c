/**
 * Unknown is a value. Text that is only partly known is an ordinary string with holes in it, so it can be
 * joined, split and even parsed again. Holes are Unicode noncharacters, which no real command needs.
 */

/** Anything at all: nothing, an option, an absolute path, `../..`. The value of an unknown variable. */
export const ANY = '\uFDD0';

/** A relative path that stays below what precedes it: what `find` or `**` yields. Never an option. */
export const BELOW = '\uFDD1';

/** Part of one name: what `*` yields. No slash, never `..`, never an option. */
export const NAME = '\uFDD2';

/**
 * Text that the machine makes up: a process id, a date, a commit hash, the suffix of `mktemp`. It equals no
 * name in any rule, so it is not a hole: only a wildcard matches it, and matches it for certain.
 */
export const FRESH = '\uFDD3';

const HOLE = /[\uFDD0-\uFDD2]/;

export const isHole = (char: string | undefined): boolean => char === ANY || char === BELOW || char === NAME;

/** True when the text has no hole. */
export const isKnown = (text: string): boolean => !HOLE.test(text);

/** The text before the first hole. */
export function knownStart(text: string): string {
  const hole = text.search(HOLE);
  return hole < 0 ? text : text.slice(0, hole);
}

/** True when the text is exactly what the program would see: no hole, and nothing made up. */
export const isLiteral = (text: string): boolean => !/[\uFDD0-\uFDD3]/.test(text);

/** The text as people should read it. */
export const display = (text: string): string => text.replace(/[\uFDD0-\uFDD3]+/g, '…');

/** Spells out characters that could move a terminal's cursor, reorder a line or hide text. Line feeds and tabs stay. */
export const printable = (text: string): string =>
  text.replace(
    /[^\t\n -~\u00A0-\uFFFF]|[\u061C\u200B\u200E\u200F\u2028-\u202E\u2060-\u2069\uFEFF]|\uDB40[\uDC00-\uDC7F]/g,
    (char) => `\\u${char.codePointAt(0)?.toString(16).padStart(4, '0')}`,
  );
