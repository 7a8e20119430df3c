import { asksForDeletion } from '../../actions/tools/request.ts';
import type { Connection, Step } from '../../model/step.ts';
import { isKnown } from '../../model/text.ts';
import type { World } from '../../model/world.ts';

/** A longer file is an upload, not an instruction. */
const MAX_BODY_BYTES = 1 << 16;

export function requestDeletes(step: Step, { url = '', deletes }: Connection, world: World): boolean {
  if (deletes !== undefined) return deletes;
  return asksForDeletion(url, [
    ...step.content,
    ...step.files.flatMap(({ kind, path }) =>
      kind === 'read' && isKnown(path) ? (world.read(path, MAX_BODY_BYTES) ?? []) : [],
    ),
    // `jq -n` builds a body from its arguments.
    ...step.from.flatMap(({ command }) => (command?.program === 'jq' ? command.words.map(({ text }) => text) : [])),
  ]);
}
