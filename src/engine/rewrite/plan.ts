import { LimitExceeded } from '../../model/limits.ts';
import type { Rule } from '../../model/policy.ts';
import { MAX_WORDS_TO_REWRITE } from '../limits.ts';
import { add } from './add.ts';
import { type Changes, insert, type Plan, type RewriteEdit, replaceWord } from './changes.ts';
import { replaceMatching } from './replace.ts';

const editsWords = ({ rewrite }: Rule): boolean => Boolean(rewrite?.add ?? rewrite?.replace);

/** The changes that edits of the same step ask for together, or `undefined` when they contradict each other. */
export function planChanges(edits: readonly RewriteEdit[]): Changes | undefined {
  const command = edits[0]?.step.command;
  if (!command) return new Map();
  if (command.words.length > MAX_WORDS_TO_REWRITE && edits.some(({ rule }) => editsWords(rule))) {
    throw new LimitExceeded('has a command of more than 2,000 words to rewrite');
  }
  const plan: Plan = { command, changes: new Map(), claims: new Map(), conflict: false };
  for (const edit of edits) {
    const { program, prefix, replace = [] } = edit.rule.rewrite ?? {};
    if (prefix) insert(plan, command.words[0], 'before', prefix);
    if (program) {
      for (const [at, word] of command.words.slice(0, command.programWords).entries()) {
        replaceWord(plan, word, at === 0 ? program : []);
      }
    }
    for (const { old, words } of replace) replaceMatching(plan, old, words);
  }
  for (const edit of edits) add(plan, edit, edit.rule.rewrite?.add ?? []);
  return plan.conflict ? undefined : plan.changes;
}
