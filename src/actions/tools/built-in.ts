import { type Call, MalformedCall } from '../../model/call.ts';
import type { Traits } from '../../model/program.ts';
import type { FileAccess, Step } from '../../model/step.ts';
import type { World } from '../../model/world.ts';
import { connectionTo, pathOfFileUrl } from '../addresses.ts';
import { pathFrom } from '../files/paths.ts';
import { blankStep } from '../scope.ts';
import { reachOf, type Selection } from '../search/filters.ts';

function optionalText({ tool, input }: Call, field: string): string | undefined {
  const value = input[field] ?? undefined;
  if (value === undefined || typeof value === 'string') return value;
  throw new MalformedCall(`the ${tool} call's "${field}" is not text`);
}

export function requiredText(call: Call, field: string): string {
  const value = optionalText(call, field);
  if (value === undefined) throw new MalformedCall(`the ${call.tool} call has no "${field}"`);
  return value;
}

/** The lines of `after` that `before` does not have. */
function addedLines(before: string, after: string): string {
  const old = new Set(before.split('\n'));
  return after
    .split('\n')
    .filter((line) => !old.has(line))
    .join('\n');
}

const editedText = (call: Call): string =>
  addedLines(optionalText(call, 'old_string') ?? '', optionalText(call, 'new_string') ?? '');

/** The step of one of Claude Code's own tools, other than its shells. An unknown tool makes no action that we know of. */
export function builtInStep(call: Call, world: World): Step {
  const { tool, input, cwd } = call;
  const step = (subject: string | undefined, actions: Partial<Step>): Step => ({
    ...blankStep(subject ? `${tool} ${subject}` : tool, cwd),
    ...actions,
  });
  const at = (kind: FileAccess['kind'], path: string | undefined): FileAccess[] =>
    path ? [{ kind, path: pathFrom(cwd, path, world) }] : [];
  const optional = (field: string): string | undefined => optionalText(call, field);
  const writing = (field: string, content: readonly (string | undefined)[]): Step => {
    const path = requiredText(call, field);
    return step(path, { files: at('write', path), content: content.filter((text) => text !== undefined) });
  };
  const fetching = (url: string, readonly: boolean): Step => {
    const local = pathOfFileUrl(url);
    const connection =
      local === undefined ? connectionTo(URL.canParse(url) && url.includes('\\') ? new URL(url).href : url) : undefined;
    return step(url, { connections: connection ? [connection] : [], files: at('read', local), readonly });
  };

  switch (tool) {
    case 'Read':
      return step(requiredText(call, 'file_path'), { files: at('read', optional('file_path')), readonly: true });
    case 'Write':
      return writing('file_path', [optional('content')]);
    case 'Edit':
      return writing('file_path', [editedText(call)]);
    case 'MultiEdit':
      return writing(
        'file_path',
        (Array.isArray(input.edits) ? input.edits : []).map((edit) => editedText({ ...call, input: edit ?? {} })),
      );
    case 'NotebookEdit':
      return writing('notebook_path', [optional('new_source')]);
    case 'Grep':
      return step(`${requiredText(call, 'pattern')} ${optional('path') ?? '.'}`, {
        files: searched(call, world),
        readonly: true,
      });
    case 'Glob':
      return step(`${requiredText(call, 'pattern')} ${optional('path') ?? '.'}`, { readonly: true });
    case 'WebFetch':
      return fetching(requiredText(call, 'url'), false);
    case 'WebSearch':
      return step(optional('query'), { content: [optional('query') ?? ''] });
    case 'Monitor':
      return fetching(
        requiredText({ ...call, input: { 'ws.url': (input.ws as { url?: unknown } | undefined)?.url } }, 'ws.url'),
        false,
      );
    case 'Workflow':
      return step(optional('scriptPath'), {
        files: at('read', optional('scriptPath')),
        content: [optional('script') ?? ''],
      });
    case 'EnterWorktree':
      return step(optional('path'), {});
    case 'Artifact':
    case 'Projects': {
      const several = Array.isArray(input.file_paths)
        ? input.file_paths.filter((path) => typeof path === 'string')
        : [];
      const paths = [optional('file_path'), optional('local_path'), ...several];
      return step(paths.find(Boolean), {
        files: [...paths.flatMap((path) => at('read', path)), ...at('write', optional('out_dir'))],
      });
    }
    default:
      return step(undefined, {});
  }
}

/** The Grep tool is ripgrep with `--hidden`. Only its `content` mode shows lines. */
function searched(call: Call, world: World): FileAccess[] {
  const { input, cwd } = call;
  const path = pathFrom(cwd, optionalText(call, 'path') || '.', world);
  const isFolder = world.kind(path) === 'folder';
  if (isFolder && input.output_mode !== 'content') return [];
  if (!isFolder) return [{ kind: 'read', path, ...(world.kind(path) === undefined && { recursive: true }) }];
  const as = (is: Traits, texts: readonly (string | undefined)[]): Selection['args'] =>
    texts.flatMap((text) => (text ? { word: { text }, is } : []));
  const globs =
    optionalText(call, 'glob')
      ?.split(/\s+/)
      .flatMap((glob) => (glob.includes('{') ? glob : glob.split(','))) ?? [];
  const selection: Selection = {
    is: input['-i'] ? ['skips-ignored', 'ignore-case'] : ['skips-ignored'],
    args: [
      ...as(['pattern'], [input.multiline ? undefined : requiredText(call, 'pattern')]),
      ...as(['file-type'], [optionalText(call, 'type')]),
      ...as(['include'], globs),
    ],
  };
  return [{ kind: 'read', path, recursive: true, ...reachOf(selection, path, world) }];
}
