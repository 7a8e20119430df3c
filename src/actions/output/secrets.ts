import type { Secret, Word } from '../../model/step.ts';
import { isLiteral } from '../../model/text.ts';
import type { Job } from '../context.ts';

/** What program data marks as `secret` among a command's words and its input. */
export function secretsGiven({ usage: { args, behaviour, command, levels }, stdin }: Job): Secret[] | undefined {
  const { keys = {} } = levels.at(-1) ?? {};
  const found: Secret[] = [];
  for (const [at, { word, is, option }] of args.entries()) {
    const previous = option === undefined ? args[at - 1]?.word.text.toLowerCase() : undefined;
    const followsKey = previous !== undefined && Object.hasOwn(keys, previous) && keys[previous]?.includes('secret');
    if (!is.includes('secret') && !followsKey) continue;
    found.push(is.includes('key=') ? afterName(word) : { text: word.text, after: leadOf(word, command.words) });
  }
  const onInput = command.options.some(({ name }) => name === '--password-stdin' || name === '--with-token');
  if (stdin && (onInput || behaviour.stdin?.includes('secret'))) found.push({ text: stdin.text.trim() });
  const secrets = found.filter(({ text }) => text !== '' && isLiteral(text));
  return secrets.length > 0 ? secrets : undefined;
}

/** `NAME=secret`, `user:secret`, `user%secret` and `user/secret@database`. In `key:` and `key`, that is the secret. */
function afterName({ text }: Word): Secret {
  const [, after, rest] = /^([\w.-]+\/)([^@=]+)(?:@|$)/.exec(text) ?? /^([^=:%,]*[=:%,])(.*)/s.exec(text) ?? [];
  if (rest === '' && after?.endsWith(':')) return { text: after.slice(0, -1) };
  return { text: rest ?? (/[./]/.test(text) ? '' : text), after };
}

/** The `-p` of `-psecret` and of `-p secret`. */
function leadOf(word: Word, words: readonly Word[]): string | undefined {
  const at = words.indexOf(word);
  if (at > 0) return isLiteral(words[at - 1]?.text ?? '') ? words[at - 1]?.text : undefined;
  const holder = words.findLast(
    ({ text }) => text !== word.text && text.endsWith(word.text) && /^[-/]|[=:\s]/.test(text),
  );
  return holder?.text.slice(0, -word.text.length);
}
