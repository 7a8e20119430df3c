import { cached } from '../../model/cached.ts';
import type { Range, Secret, Step } from '../../model/step.ts';
import { MAX_RESPELLED_SECRET_LENGTH, MAX_SECRETS_REMEMBERED } from '../limits.ts';
import { foundBy, isDistinctive, shapedLikeSecrets, unquoted, valueAfter } from './shapes.ts';

const REDACTED = '[redacted]';

/** `$TOKEN` and `Bearer $(gh auth token)` name a secret and show none. Group 1 is the variable. */
const REFERENCE =
  /^(?:(?:bearer|basic|token) |")?(?:\$(?:env:)?\{?([a-z_]\w*)\}?"?$|\$\(|[\uFDD0-\uFDD3…]+$|\[redacted\])/i;

const escaped = (text: string): string =>
  text.replace(/[^\w\s]/gu, (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`);

/** The text as any shell may spell it, at any depth: with quotes and escapes between its characters. */
const spelled = (text: string): string =>
  text.length > MAX_RESPELLED_SECRET_LENGTH ? escaped(text) : [...text].map(escaped).join('["\'\\\\`]{0,6}');

function placesOf({ text: secret, after }: Secret, text: string): Range[] {
  const following = (lead: string): Range[] =>
    foundBy(new RegExp(`${lead}(?<secret>${spelled(secret)})(?![\\w-])`, 'dgu'), text);
  if (text === secret) return [{ start: 0, end: text.length }];
  if (!text.includes(secret.charAt(0))) return [];
  if (isDistinctive(secret)) return foundBy(new RegExp(spelled(secret), 'gu'), text);
  if (after === undefined) return following('(?<![\\w-])');
  // With `-u root -p root`, a reader still has to see the user.
  const inPlace = following(`${escaped(after)}[\\s=:,"'\\\\]{0,20}`);
  return inPlace.length > 0 ? inPlace : following('\\w ?= ?["\']?');
}

/**
 * Gives a function that blanks the secrets of a call in any text about it: those that program data marks in `steps`,
 * those in `others`, and what looks like one. It remembers what it has met, since a rule's message may quote a password
 * without the option that gave it away.
 */
export function secretHider(steps: readonly Step[], others: readonly Secret[] = []): (text: string) => string {
  const known = new Map<string, Secret>();
  const variables = new Set<string>();
  function learn(secret: Secret): void {
    if (secret.text !== '' && known.size < MAX_SECRETS_REMEMBERED)
      cached(known, `${secret.after} ${secret.text}`, () => secret);
  }
  [...others, ...steps.flatMap(({ secrets = [] }) => secrets)].forEach(learn);

  /** A shape can run on past the end of its command, and nothing that runs may be hidden from an approver. */
  function beforeNextCommand({ start, end }: Range, text: string): Range {
    const next = [...text.slice(start, end).matchAll(/\s*(?:[;&|\n`]|\$\()+\s*/g)].find(({ 0: gap, index }) =>
      steps.some((step) => step.command && text.startsWith(step.text, start + index + gap.length)),
    );
    return { start, end: next ? start + next.index : end };
  }

  function showsSecret({ start, end }: Range, text: string): boolean {
    const [reference, variable] = REFERENCE.exec(text.slice(start, end)) ?? [];
    if (variable && variables.size < MAX_SECRETS_REMEMBERED) variables.add(variable);
    return !reference;
  }

  return (text) => {
    const shaped = shapedLikeSecrets(text).filter((range) => showsSecret(range, text));
    // `P=x; tool --password $P` gives the secret away by where the variable is used.
    const assigned = [...variables]
      .flatMap((name) => foundBy(valueAfter(new RegExp(`\\b${name}(?:=| = )`)), text))
      .filter((range) => showsSecret(range, text));
    const found = [...shaped, ...assigned].map((range) => beforeNextCommand(range, text));
    for (const { start, end } of found) {
      const after = text.slice(Math.max(0, start - 8), start).trimEnd();
      learn({ text: unquoted(text.slice(start, end)), after });
    }
    return blanked(text, [...found, ...[...known.values()].flatMap((secret) => placesOf(secret, text))]);
  };
}

function blanked(text: string, ranges: readonly Range[]): string {
  let shown = '';
  let at = -1;
  for (const { start, end } of ranges.toSorted((a, b) => a.start - b.start)) {
    if (start === end) continue;
    if (start > at) shown += text.slice(Math.max(at, 0), start) + REDACTED;
    at = Math.max(at, end);
  }
  return shown + text.slice(Math.max(at, 0));
}
