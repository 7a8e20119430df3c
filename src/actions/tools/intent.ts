import type { ToolInput } from '../../model/call.ts';

/** What the name of a remote operation says that it does: an MCP tool, a GraphQL mutation, the end of a URL. */

type Words = readonly string[];

export const wordsIn = (name: string): string[] =>
  name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z]+/);

export const among = (words: Words, list: string): boolean =>
  words.some((word) => word !== '' && ` ${list} `.includes(` ${word} `));

const amongNouns = (words: Words, list: string): boolean =>
  among([...words, ...words.map((word) => word.replace(/s$/, ''))], list);

const LOOKS =
  'get list read search find fetch retrieve describe show view count check is can lookup preview estimate ' +
  'calculate simulate validate verify plan explain prepare quote';

/** The words from one of these verbs on, unless an earlier one turns it into a noun: `get_refund`, `undo_delete`. */
function fromVerb(words: Words, verbs: string): Words | undefined {
  const at = words.findIndex((word) => among([word], verbs));
  const before = words.slice(0, at);
  const isNoun =
    among(before.slice(before.lastIndexOf('and') + 1), `${LOOKS} undo cancel restore`) ||
    among(words.slice(at + 1).slice(-1), 'get retrieve status preview estimate protection');
  return at < 0 || isNoun ? undefined : words.slice(at);
}

const DESTROYS = 'delete del destroy purge wipe erase expunge trash teardown deprovision flushall flushdb deleteall';
/** These destroy only with one of `STORES`: `drop_table`, but not `drag_and_drop`. */
const MAY_DESTROY = 'remove rm drop terminate truncate clear empty flush prune reset';
const STORES =
  'all everything data database db table schema collection index indexes record row document object bucket volume disk ' +
  'backup snapshot instance server vm cluster stack namespace service deployment app site domain project repo ' +
  'repository workspace account user member customer contact subscription email mail message inbox calendar event ' +
  'file folder page secret';
/** Put back in a moment. */
const TRIFLES =
  'label reaction assignee reviewer watcher comment draft tab cookie cache breakpoint highlight selection ' +
  'line text symbol element filter listener mock';

/** `around` are words that may say what is deleted, when the name does not. */
export function namesDeletion(words: Words, around: Words = []): boolean {
  const verb = fromVerb(words, DESTROYS) ?? fromVerb(words, MAY_DESTROY);
  if (!verb || among(words, 'drag password') || words.join(' ').match(/project (?:v )?item/)) return false;
  // What goes is named just before "from" or "by", or else last: `remove_label_from_email`, `delete_emails_by_label`.
  const end = words.findIndex((word, at) => at > 0 && among([word], 'from by in with on at for'));
  const named = words.slice(0, end < 0 ? undefined : end).filter((word) => word !== '' && word !== verb[0]);
  if (amongNouns(named.slice(-1), TRIFLES) || among(named, 'pending console')) return false;
  return among(verb.slice(0, 1), DESTROYS) || amongNouns(named.length > 0 ? named : around, STORES);
}

const MONEY = 'payment charge refund payout withdrawal purchase money fund trade';

function namesPayment(words: Words, around: Words): boolean {
  if (among(words, `${LOOKS} draft link method status history update cancel`)) return false;
  if (among(words, 'pay refund charge payout purchase buy sell')) return true;
  const hasAmount = amongNouns(around, 'amount price quantity qty currency symbol item cart customer');
  if (among(words, 'transfer withdraw swap wire'))
    return among(around, 'amount') || amongNouns(words, `${MONEY} create token`);
  if (!among(words, 'create make place submit send post issue initiate execute process capture confirm complete'))
    return false;
  return (
    amongNouns(words, `${MONEY} checkout`) ||
    (amongNouns(words, 'order subscription transfer') && (hasAmount || among(words, 'place submit capture'))) ||
    (among(words, 'send') && (among(words, 'transaction') || among(around, 'amount')))
  );
}

const MAIL = 'mail email gmail outlook smtp';
const MESSAGES = `${MAIL} message msg sms mms dm tweet toot newsletter campaign invite invitation invoice`;
const NETWORKS = 'slack discord telegram whatsapp teams twilio imessage twitter x bluesky mastodon linkedin reddit';

function namesMessage(words: Words, around: Words): boolean {
  // `send_draft` sends one, and `send_message_draft` makes one.
  if (among(words, 'draft drafts') && !/send draft|drafts? send/.test(words.join(' '))) return false;
  if (among(words, 'key keys typing reaction template comment')) return false;
  // These reach a program, not a person.
  if (amongNouns([...words, ...around], 'agent queue sqs kafka websocket terminal tmux')) return false;
  const isMessage = amongNouns(words, MESSAGES);
  const isOnNetwork = among([...words, ...around], NETWORKS);
  if (fromVerb(words, 'send resend sendmail broadcast'))
    return isMessage || isOnNetwork || amongNouns([...words, ...around], `${MAIL} to recipient`);
  // A bare `reply` in a chat is how an agent answers its own user.
  if (fromVerb(words, 'reply forward')) return isMessage || among(around, MAIL) || (isOnNetwork && words.length > 1);
  if (fromVerb(words, 'post tweet')) return isMessage || isOnNetwork;
  return isOnNetwork && !!fromVerb(words, 'create add schedule publish') && amongNouns(words.slice(-1), MESSAGES);
}

const INTENTS = { deletes: namesDeletion, pays: namesPayment, sends: namesMessage };
export type Intent = keyof typeof INTENTS;

/** The operations that fields such as `action` choose. */
export const actionsIn = (input: ToolInput): string[] =>
  Object.entries(input).flatMap(([field, value]) =>
    /^_?(?:action|operation|op|method|command|cmd|verb|mode|tool)(?:_?(?:name|type|id|slug))?$/i.test(field) &&
    typeof value === 'string' &&
    /^[\w.:-]{1,80}$/.test(value)
      ? value
      : [],
  );

export const isRehearsal = (input: ToolInput): boolean =>
  Object.entries(input).some(
    ([field, value]) => value === true && /^(?:dry_?run|validate_?only|(?:is|as|save_?as)?_?draft)$/i.test(field),
  ) || actionsIn(input).some((action) => /^(?:draft|preview|dry.?run)$/i.test(action));

/** `tool` is the whole name, with the server's, and `name` is the tool's own. */
export function toolIntends(intent: Intent, tool: string, name: string, input: ToolInput): boolean {
  if (isRehearsal(input)) return false;
  const own = wordsIn(name);
  // `agent_id` and `session_key` say little, so a field counts only by its whole name.
  const around = [...wordsIn(tool), ...Object.keys(input).map((field) => field.toLowerCase())];
  const readings = [own, ...actionsIn(input).map((action) => [...wordsIn(action), ...own])];
  return readings.some((words) => INTENTS[intent](words, around));
}
