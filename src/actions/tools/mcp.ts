import type { ToolInput, ToolUse } from '../../model/call.ts';
import { createBudget } from '../../model/limits.ts';
import type { FileAccess, Step } from '../../model/step.ts';
import type { World } from '../../model/world.ts';
import { connectionTo, isUrl, pathOfFileUrl } from '../addresses.ts';
import { blankStep } from '../context.ts';
import { pathFrom } from '../files/paths.ts';
import { withPlainFilters } from '../files/sql-filters.ts';
import { MAX_FOLLOWED_PATH_LENGTH, MAX_INPUT_VALUES } from '../limits.ts';
import { among, wordsIn } from './intent.ts';

/** What a tool's name says that it does to the paths that it is given. `undefined` is for tools that only name them. */
function kindFor(tool: readonly string[], key: readonly string[]): FileAccess['kind'] | undefined {
  const isTarget = among(key, 'destination dest dst target to new output out save');
  if (among(tool, 'move rename mv')) return isTarget ? 'write' : 'delete';
  if (among(tool, 'copy cp')) return isTarget ? 'write' : 'read';
  if (among(tool, 'delete remove rm unlink rmdir trash')) return 'delete';
  if (among(tool, 'upload attach send') && !isTarget) return 'read';
  if (
    among(tool, 'write edit create update append save put patch replace insert modify mkdir touch download screenshot')
  )
    return 'write';
  if (among(key, 'output out save destination dest')) return 'write';
  if (among(tool, 'list ls tree stat info exists glob')) return undefined;
  return among(tool, 'read get view cat open show search grep find head tail load fetch') ? 'read' : 'unknown';
}

const PATH_KEYS = 'path paths file files filename filenames filepath filepaths dir directory folder';

/** Every string in the input, with the name of the field that holds it. */
export function stringsIn(input: ToolInput): [string, string][] {
  const budget = createBudget(MAX_INPUT_VALUES, 'has more than 200,000 values in its input');
  const strings: [string, string][] = [];
  const pending: [string, unknown][] = Object.entries(input);
  for (const [key, value] of pending) {
    budget.spend(1);
    if (typeof value === 'string') strings.push([key, value]);
    else if (typeof value === 'object' && value !== null) {
      for (const [inner, each] of Object.entries(value)) pending.push([Array.isArray(value) ? key : inner, each]);
    }
  }
  return strings;
}

/** Whether the tool's name says that its `command` field goes to a shell. */
export function runsShell({ tool, input }: ToolUse): boolean {
  const name = wordsIn(tool);
  return (
    typeof input.command === 'string' &&
    (among(name, 'shell bash terminal process commander') ||
      (among(name, 'run execute exec') && among(name, 'command')))
  );
}

/** Where that shell starts. */
export function shellFolder({ input, cwd }: ToolUse, world: World): string {
  const given = Object.entries(input).find(([field]) =>
    /^(?:cwd|(?:work(?:ing)?_?)?dir(?:ectory)?)$/i.test(field),
  )?.[1];
  return typeof given === 'string' ? pathFrom(cwd, given, world) : cwd;
}

/** Nothing describes what an MCP tool does, so its name and its fields' names have to tell. */
export function mcpStep(ownName: string, { tool, input, cwd }: ToolUse, world: World): Step {
  const step = blankStep(tool, cwd);
  const name = wordsIn(ownName);
  const transfers = among(name, 'move rename mv copy cp');
  for (const [field, text] of stringsIn(input)) {
    step.content.push(...withPlainFilters(text));
    if (text === '' || text.length > MAX_FOLLOWED_PATH_LENGTH || text.includes('\n')) continue;
    const key = wordsIn(field);
    const local = pathOfFileUrl(text);
    const isAddress =
      local === undefined && (among(key.slice(-1), 'url urls host hostname') || (isUrl(text) && !text.includes(' ')));
    const connection = isAddress && text[0] !== '/' ? connectionTo(text) : undefined;
    if (connection) step.connections.push(connection);

    const byKey =
      among(key.slice(-1), PATH_KEYS) ||
      key.join(' ') === 'file name' ||
      (transfers && among(key, 'source src from destination dest dst target to'));
    const byShape =
      /^(?:~?\/|\.\.?\/|[a-z]:[\\/])\S*$/i.test(text) && !among(key, 'content text body string pattern query');
    if (connection || (local === undefined && !byKey && !byShape)) continue;
    const kind = byKey || local !== undefined ? kindFor(name, key) : 'unknown';
    const path = pathFrom(cwd, local ?? text, world);
    const recursive = kind === 'delete' && world.kind(path) !== 'file';
    const keeps =
      kind === 'delete'
        ? transfers || among(name, 'trash')
        : kind === 'write' && among(name, 'append mkdir touch directory folder');
    if (kind)
      step.files.push({
        kind: kind === 'unknown' && local !== undefined ? 'read' : kind,
        path,
        ...(recursive && { recursive }),
        ...(keeps && { keeps }),
      });
  }
  return step;
}
