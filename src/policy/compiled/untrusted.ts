import { isRecord } from '../../model/json.ts';
import type { Policy, Rule } from '../../model/policy.ts';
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
    Array.isArray(settings.trustLower) && isText(policy.hash, 64) && isText(policy.programsHash, 64),
    'its header',
  );
  demand(Array.isArray(exceptions) && exceptions.length <= 10_000, 'its exceptions');
  for (const { rule, match, expires = '' } of exceptions)
    demand(isText(rule, 200) && isText(expires, 10) && isRecord(match), 'an exception');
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
  demand(isText(id, 200) && isText(origin.file, 1000) && typeof origin.line === 'number' && isRecord(match), 'a rule');
  demand(
    DECISIONS.includes(decision) && [reason, instead, help, context].every((text) => isText(text, 10_000)),
    'a rule',
  );
  return rule;
}
