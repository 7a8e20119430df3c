/** Tells a secret's value from the words, numbers, paths and placeholders that stand in the same places. */

/** As in `userProfileCache`, and unlike random letters. */
export const isMadeOfWords = (text: string): boolean => text.replace(/[A-Z]?[a-z]{3,}/g, '').length < text.length * 0.4;

/** What manuals put in the place of a secret's random part. */
export const isPlaceholder = (text: string): boolean =>
  /x{5}|X{5}|0{8}|EXAMPLE|[Ee]xample|YOUR|[Yy]our[_A-Z-]|REDACTED|[Pp]laceholder/.test(text.slice(0, 120)) ||
  new Set(text).size < 6;

const FILLER =
  /pass(?:word|wd|phrase)?|p[a@]ssw[o0]rd|s[e3]cr[e3]t|token|key|api|jwt|auth|access|session|super|very|top|strong|secure|long|random|some|default|development|dev|local|testing|test|production|prod|staging|admin|root|user|postgres(?:ql)?|mysql|redis|mongo|minio|database|db|app|my|value|string|only|the|not|for|foo|bar|baz|abc|1234?5?6?7?8?9?0?|[\W_]/g;

/** It is made of the words that people choose for a password that guards nothing. */
export const isGuessable = (value: string): boolean => value.toLowerCase().replace(FILLER, '').length < 4;

const PATH_OR_NUMBER =
  /^(?:~|\.\.?|\/[a-z.]+|[A-Z]:)[\\/]|^[a-z][\w+]*:\/\/|^[\w./-]+\.[a-z]{2,4}$|^[\d.:,-]{1,15}[a-z]{0,2}$/;
const REFERENCE = /^[$%][A-Z_a-z]+%?$|^\$[A-Z_\d]+$|[$#]\{[\w.]+[}:[]|\$\(\w+[ )]|\{\{|^(?:<.*>|\[.*\]|\{.*\})$/;
const TO_FILL_IN = /change[ _-]?(?:me|this|it|in)|replace[ _-]|^your|[_-]here$|dummy|^todo|\*{3}|\.{3}|…/i;
const FEW_WORDS = /^(?:[A-Z]?[a-z]+(?![a-z])[ _.-]?){1,3}$|^[A-Z_]+$/;

/** Whether a value that stands where a secret would is one, and is unlikely to stand in other text for other reasons. */
export function isSecretValue(value: string): boolean {
  if (value.length < 8 || [PATH_OR_NUMBER, REFERENCE, TO_FILL_IN].some((shape) => shape.test(value))) return false;
  if (isPlaceholder(value) || (value.length < 20 && FEW_WORDS.test(value))) return false;
  return (value.length >= 12 && /\d/.test(value)) || !isGuessable(value);
}
