import { actionsIn, isRehearsal, namesDeletion, wordsIn } from '../../actions/tools/intent.ts';
import type { ToolInput } from '../../model/call.ts';
import type { Connection, Step } from '../../model/step.ts';
import { isKnown } from '../../model/text.ts';
import type { World } from '../../model/world.ts';

/** A longer file is an upload, not an instruction. */
const MAX_BODY_BYTES = 1 << 16;

/** Whether the end of the URL, a GraphQL mutation or a field such as `action` names a deletion. */
export function requestDeletes(step: Step, { url = '' }: Connection, world: World): boolean {
  const [path = '', query = ''] = url.replace(/^(?:\w+:\/\/)?[^/?]*/, '').split('?');
  const bodies = [
    query,
    ...step.content,
    ...step.files.flatMap(({ kind, path }) =>
      kind === 'read' && isKnown(path) ? (world.read(path, MAX_BODY_BYTES) ?? []) : [],
    ),
    // `jq -n` builds a body from its arguments.
    ...step.from.flatMap(({ command }) => (command?.program === 'jq' ? command.words.map(({ text }) => text) : [])),
  ];
  const fields = bodies.map(fieldsOf);
  if (fields.some(isRehearsal)) return false;
  const place = wordsIn(path).filter(Boolean);
  // An id may follow the verb, as in /delete/7, and the segment before it tells what goes, as in /cache/purge.
  const segments = path.split('/').filter((segment) => /^[a-z_.:-]+$|:[a-z]+$/i.test(segment));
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
  for (const [token] of body.replace(/\\[nrt]/g, ' ').matchAll(/\w+:?|[{}()]/g)) {
    if (!inMutation) inMutation = token === 'mutation';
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
