import type { Decision, Layer, Matchers } from '../model/policy.ts';
import type { Step } from '../model/step.ts';
import { display } from '../model/text.ts';
import type { Finding } from '../model/verdict.ts';
import type { Scene } from './scene.ts';
import { render } from './template.ts';
import type { Match } from './try-rule.ts';

const MAX_MATCHED_LENGTH = 400;

function matchedText({ text, script }: Step, { untrusted }: Layer): string {
  if (script !== undefined && untrusted) return `a command in ${script}`;
  const shown = display(text.length > MAX_MATCHED_LENGTH ? `${text.slice(0, MAX_MATCHED_LENGTH)}…` : text);
  return script === undefined ? shown : `${shown} (in ${script})`;
}

const namesEnvironment = ({ when, except = [], from = [], executes = [] }: Matchers): boolean =>
  (when?.facts.some((name) => name.startsWith('env')) ?? false) ||
  [...except, ...from, ...executes].some(namesEnvironment);

export function findingOf({ rule, caught, decision, unresolved, failure }: Match, layer: Layer, scene: Scene): Finding {
  const { untrusted = false, scope, policy } = layer;
  const said = {
    layer: scope,
    decision: decision ?? 'pass',
    matched: matchedText(caught.step, layer),
    audit: rule.audit,
  };
  // Which of many such rules matched would spell out a variable's value.
  if (untrusted && [rule, ...policy.exceptions].some(({ match }) => namesEnvironment(match))) {
    const reason = `A ${scope} rule that depends on the environment applies here.`;
    return { ...said, rule: `${scope} policy`, reason, instead: 'Run `policy explain` on the call to see which.' };
  }
  const about = { ...said, rule: rule.id, origin: rule.origin };
  if (failure !== undefined) {
    const reason = `The rule's condition could not be evaluated${untrusted ? '.' : `: ${failure}`}`;
    return {
      ...about,
      reason,
      instead: `Ask the user to correct the rule at ${rule.origin.file}:${rule.origin.line}.`,
    };
  }
  const text = (template?: string): string | undefined => template && render(template, caught, scene, untrusted);
  return {
    ...about,
    unresolved,
    reason: text(rule.reason),
    instead: text(rule.instead),
    help: text(rule.help),
    context: text(rule.context),
    interrupt: unresolved ? undefined : rule.interrupt,
    remember: rule.remember,
  };
}

export const unreadableFinding = (step: Step, decision: Decision, layer: Layer): Finding => ({
  rule: 'unreadable',
  layer: layer.scope,
  decision,
  matched: matchedText(step, layer),
  reason: `What this would run cannot be known: ${display(step.unreadable ?? '')}.`,
  instead: 'Spell the command out in plain words, or split it into simpler calls.',
});

export const defaultFinding = (step: Step, decision: Decision, layer: Layer): Finding => ({
  rule: 'default',
  layer: layer.scope,
  decision,
  matched: matchedText(step, layer),
  reason: `No rule of the ${layer.scope} policy permits this.`,
  instead: 'Use what the policy permits, or ask the user to add a rule.',
});
