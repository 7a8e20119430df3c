import type { Call, ToolInput } from '../../model/call.ts';
import { textOf } from '../../model/json.ts';
import type { RewriteEdit } from './changes.ts';
import { planChanges } from './plan.ts';
import { commandAfter, type Splice, splicesFor } from './splice.ts';

interface Refusal {
  /** A sentence that says why, and what to use. */
  readonly refused: string;
}

/** The call's input with all the edits made, or else none of them. The order of `edits` does not matter. */
export function applyRewrites(call: Call, edits: readonly RewriteEdit[]): { readonly input: ToolInput } | Refusal {
  const ordered = edits.toSorted((a, b) => (a.rule.id < b.rule.id ? -1 : Number(a.rule.id > b.rule.id)));
  const field = call.kind === 'shell' ? call.field : 'command';
  const source = textOf(call.input[field]) ?? '';
  const command = rewriteCommands(source, ordered);
  if (typeof command !== 'string') return command;

  const fields = new Map<string, unknown>(command === source ? [] : [[field, command]]);
  for (const [name, value] of ordered.flatMap(({ rule }) => Object.entries(rule.rewrite?.set ?? {}))) {
    const [earlier, wanted] = [JSON.stringify(fields.get(name)), JSON.stringify(value)];
    if (fields.has(name) && earlier !== wanted) {
      return { refused: `Rewrites disagree about "${name}": ${earlier} or ${wanted}. The policy needs mending.` };
    }
    fields.set(name, value);
  }
  return { input: fields.size === 0 ? call.input : { ...call.input, ...Object.fromEntries(fields) } };
}

function rewriteCommands(source: string, edits: readonly RewriteEdit[]): string | Refusal {
  const byStep = new Map<RewriteEdit['step'], RewriteEdit[]>();
  for (const edit of edits) byStep.set(edit.step, [...(byStep.get(edit.step) ?? []), edit]);

  // A command in a loop or a branch arrives once for each way that it may run, and equal splices count once.
  const splices = new Map<string, Splice & { readonly edits: readonly RewriteEdit[] }>();
  for (const [step, own] of byStep) {
    const changes = planChanges(own);
    if (!changes) return conflict(source, own);
    const made = splicesFor(source, step, changes);
    if (!made) {
      return { refused: `This command cannot be changed in place. Use: ${commandAfter(source, step, changes)}` };
    }
    for (const splice of made) splices.set(`${splice.start} ${splice.end} ${splice.text}`, { ...splice, edits: own });
  }

  let text = '';
  let last: { readonly end: number; readonly edits: readonly RewriteEdit[] } = { end: 0, edits: [] };
  for (const splice of [...splices.values()].sort((a, b) => a.start - b.start || a.end - b.end)) {
    if (splice.start < last.end) return conflict(source, [...last.edits, ...splice.edits]);
    text += source.slice(last.end, splice.start) + splice.text;
    // A word that touches `>` could be taken for its file descriptor.
    if (splice.endsWord && (source[splice.end] === '<' || source[splice.end] === '>')) text += ' ';
    last = splice;
  }
  return text + source.slice(last.end);
}

function conflict(source: string, edits: readonly RewriteEdit[]): Refusal {
  const wishes = edits.map(
    (edit) => `${commandAfter(source, edit.step, planChanges([edit]) ?? new Map())} (${edit.rule.id})`,
  );
  return { refused: `The rewrites conflict. Use one of: ${[...new Set(wishes)].join('; or ')}` };
}
