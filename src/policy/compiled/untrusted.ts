import { isRecord } from '../../model/json.ts';
import type { Policy, Rule } from '../../model/policy.ts';
import { MAX_EXCEPTIONS, MAX_FILE_NAME_LENGTH, MAX_HASH_LENGTH, MAX_ID_LENGTH, MAX_MESSAGE_LENGTH } from '../limits.ts';
import { type Bytes, openPolicy } from './format.ts';

/**
 * Opens a policy that a lower scope compiled, or forged. It is only ever data, and can only restrict unless a higher
 * layer opts in. What reaches an answer is checked here; any other malformed part throws when used, which denies.
 */
export function openUntrusted(bytes: Bytes): Policy {
  const policy = openPolicy(bytes, checkRule);
  const { settings, exceptions } = policy;
  demand(FALLBACKS.includes(settings.default) && FALLBACKS.includes(settings.unreadable), 'its settings');
  demand(
    Array.isArray(settings.trustLower) &&
      isText(policy.hash, MAX_HASH_LENGTH) &&
      isText(policy.programsHash, MAX_HASH_LENGTH),
    'its header',
  );
  demand(Array.isArray(exceptions) && exceptions.length <= MAX_EXCEPTIONS, 'its exceptions');
  for (const { rule, match, expires = '' } of exceptions)
    demand(isText(rule, MAX_ID_LENGTH) && isText(expires, 'YYYY-MM-DD'.length) && isRecord(match), 'an exception');
  return policy;
}

const FALLBACKS = ['pass', 'ask', 'deny'];
const DECISIONS = [undefined, 'allow', 'defer', ...FALLBACKS];

const isText = (value: unknown, maxLength: number): boolean => typeof value === 'string' && value.length <= maxLength;

function demand(holds: boolean, part: string): void {
  if (!holds) throw new Error(`${part} cannot have come from \`policy compile\``);
}

function checkRule(rule: Rule): Rule {
  const { id, origin, match, decision, reason = '', instead = '', help = '', context = '' } = rule;
  demand(
    isText(id, MAX_ID_LENGTH) &&
      isText(origin.file, MAX_FILE_NAME_LENGTH) &&
      typeof origin.line === 'number' &&
      isRecord(match),
    'a rule',
  );
  demand(
    DECISIONS.includes(decision) && [reason, instead, help, context].every((text) => isText(text, MAX_MESSAGE_LENGTH)),
    'a rule',
  );
  return rule;
}
