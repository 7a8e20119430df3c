import type { ToolInput } from '../../model/call.ts';
import { actionsIn, isRehearsal, namesDeletion, wordsIn } from './intent.ts';

/** Whether the end of the URL, a GraphQL mutation or a field such as `action` names a deletion. */
export function asksForDeletion(url: string, sent: readonly string[]): boolean {
  const [path = '', query = ''] = url.replace(/^(?:\w+:\/\/)?[^/?]*/, '').split('?');
  const bodies = [query, ...sent];
  const fields = bodies.map(fieldsOf);
  if (fields.some(isRehearsal)) return false;
  const place = wordsIn(path).filter(Boolean);
  // An id may follow the verb, as in /delete/7, and the segment before it tells what goes, as in /cache/purge.
  const segments = path
    .replace(/_v\d+$/, '')
    .split('/')
    .filter((segment) => /^[a-z_.:-]+$|:[a-z]+$/i.test(segment));
  const last = wordsIn(segments.at(-1) ?? '').filter(Boolean);
  const ending = last.length === 1 && last[0] !== 'all' ? last : wordsIn(segments.slice(-2).join(' '));
  const subject = wordsIn(segments.at(-2) ?? '');
  return (
    (namesDeletion(ending, place) && (ending.length > 1 || namesDeletion([...ending, ...subject]))) ||
    [...bodies.flatMap(mutationsIn), ...fields.flatMap(actionsIn)].some((name) => namesDeletion(wordsIn(name), place))
  );
}

/** The top-level fields of a JSON object or a form. */
function fieldsOf(body: string): ToolInput {
  if (!/^\s*\{/.test(body)) return Object.fromEntries(new URLSearchParams(body));
  try {
    return JSON.parse(body);
  } catch {
    return {};
  }
}

/** The fields that a document's mutations call, without their arguments and results. It may stand in a JSON string. */
function mutationsIn(body: string): string[] {
  const called: string[] = [];
  let inMutation = false;
  let braces = 0;
  let parentheses = 0;
  const text = body.replace(/\\[nrt]/g, '\n');
  for (const { 0: token, index } of text.matchAll(/\w+:?|[{}()]/g)) {
    // In the middle of a sentence, it is only talked about.
    if (!inMutation) inMutation = token === 'mutation' && !/\w $|`$/.test(text.slice(Math.max(0, index - 2), index));
    else if (token === '(') parentheses++;
    else if (token === ')') parentheses--;
    else if (parentheses > 0) continue;
    else if (token === '{') braces++;
    else if (token === '}') {
      braces = Math.max(0, braces - 1);
      inMutation = braces > 0;
    } else if (braces === 1 && !token.endsWith(':')) called.push(token);
  }
  return called;
}
