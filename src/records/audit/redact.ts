import { secretHider } from '../../engine/secrets/hide.ts';
import type { ToolInput, ToolUse } from '../../model/call.ts';
import { namesSecret } from '../../model/secrets.ts';
import type { Secret, Step } from '../../model/step.ts';
import { display } from '../../model/text.ts';
import { LOGGED } from '../limits.ts';
import { divertsOutput, OMITTED, withoutDocuments, withoutLines, withoutWrittenText, writtenBy } from './contents.ts';

/** Makes what a call holds fit to keep: no secrets, no contents of files, and a bounded size. */
interface Redactor {
  input(input: ToolInput): ToolInput;
  /** ToolUse it after `input`: what was taken out there is taken out of messages too. */
  text(text: string): string;
}

/** Fields that say what a call acts on. Any other might hold a file's contents, under a name that we cannot know. */
const namesTarget = (key: string): boolean =>
  /^(?:command|pattern|glob|query|sql|source|destination|owner|repo|branch|method|\w*(?:path|url|uri|dir|name|type|_id)s?|id)$/i.test(
    key,
  );

const isPrivate = (key: string): boolean => namesSecret(key) || /pin$|card|cvc|^env/i.test(key);

/** Where a call could not be read, no program data says what these options mean, and they often take a password. */
const unreadSecrets = (command: string): Secret[] =>
  [...command.slice(0, LOGGED.command).matchAll(/\s(-[pPatuw])\s*(?:"([^"]+)|'([^']+)|([^\s;&|-][^\s;&|]*))/g)].map(
    ([, after, ...spellings]) => ({ text: spellings.join(''), after }),
  );

export function redactorFor(call: ToolUse, steps: readonly Step[]): Redactor {
  const command = typeof call.input.command === 'string' ? call.input.command : '';
  const withoutSecrets = secretHider(steps, steps.some((step) => step.command) ? [] : unreadSecrets(command));
  const diverted = divertsOutput(command);
  const withheld: string[] = [];

  function withhold(content: string): void {
    const lines = content.slice(0, LOGGED.command).split(/[\n\uFDD0-\uFDD3]/, LOGGED.withheldLines - withheld.length);
    withheld.push(...lines.map((line) => line.trim()));
  }

  function text(whole: string, length: number): string {
    const short = shortened(withoutDocuments(whole, length), length);
    return display(withoutSecrets(withoutLines(withoutWrittenText(short, diverted), withheld)));
  }

  function input(whole: ToolInput): ToolInput {
    let room = LOGGED.fields;
    const unshown: string[] = [];
    function field(key: string, value: unknown, depth: number): unknown {
      if (value === null || typeof value === 'boolean') return value;
      if (typeof value === 'string') {
        if (namesTarget(key) && !isPrivate(key))
          return text(value, key === 'command' && depth === 1 ? LOGGED.command : LOGGED.field);
        unshown.push(value);
        return OMITTED;
      }
      if (isPrivate(key) || depth > LOGGED.depth) return OMITTED;
      if (typeof value !== 'object') return value;
      const entries = Object.entries(value).slice(0, room);
      room -= entries.length;
      if (Array.isArray(value)) return entries.map(([, item]) => field(key, item, depth + 1));
      return Object.fromEntries(entries.map(([name, item]) => [name.slice(0, 100), field(name, item, depth + 1)]));
    }
    const kept = field('', whole, 0) as ToolInput;
    // A shell call's description often repeats the command, which is not to be taken out of messages.
    if (whole.command === undefined) unshown.forEach(withhold);
    return kept;
  }

  writtenBy(command, steps).forEach(withhold);
  return { input, text: (whole) => text(whole, LOGGED.message) };
}

/** Cuts between words, since half a token would no longer be known for one. */
function shortened(text: string, length: number): string {
  if (text.length <= length) return text;
  const end = Math.max(0, ...[' ', '\n', '?', '&'].map((gap) => text.lastIndexOf(gap, length)));
  return `${text.slice(0, end)} …`;
}
