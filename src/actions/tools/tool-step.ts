import { optionalText, requiredText, textsOf, toolPath, valuesOf } from '../../agents/claude/operation.ts';
import { type Search, type Tool, toolNamed } from '../../agents/claude/tools.ts';
import type { Call } from '../../model/call.ts';
import type { Traits } from '../../model/program.ts';
import type { FileAccess, Step } from '../../model/step.ts';
import type { World } from '../../model/world.ts';
import { connectionTo, pathOfFileUrl } from '../addresses.ts';
import { blankStep } from '../context.ts';
import { reachOf, type Selection } from '../search/filters.ts';
import { mcpStep, stringsIn } from './mcp.ts';

/** The step of one of the agent's own tools, without the command that it may run. */
export function builtInStep(call: Call, world: World): Step {
  const tool = toolNamed(call.tool);
  if (!tool) return guessedStep(call, world);
  for (const field of tool.requires ?? []) requiredText(call, field);

  const resources = textsOf(call, tool.resources).map((uri) => uri.trim());
  const urls = [...textsOf(call, tool.urls), ...resources.filter((uri) => /^(?:file|https?):/i.test(uri))].map(
    asFetched,
  );
  const reads = [
    ...textsOf(call, tool.reads),
    ...resources.filter((uri) => !/^[a-z][\w+.-]+:/i.test(uri)),
    ...urls.flatMap((url) => pathOfFileUrl(url) ?? []),
  ];
  const writes = textsOf(call, tool.writes);
  const as = (kind: FileAccess['kind'], paths: readonly string[]): FileAccess[] =>
    paths.filter(Boolean).map((path) => ({ kind, path: toolPath(call, path, world) }));
  const subject = tool.subject
    ? textsOf({ ...call, input: { ...tool.defaults, ...call.input } }, tool.subject)
    : [...textsOf(call, tool.urls), ...resources, ...reads, ...writes].slice(0, 1);
  return {
    ...blankStep([call.tool, ...subject].join(' '), call.cwd),
    files: [...as('read', reads), ...as('write', writes), ...(tool.search ? searched(tool.search, call, world) : [])],
    connections: urls.flatMap((url) => (pathOfFileUrl(url) === undefined && connectionTo(url)) || []),
    content: contentOf(tool, call),
    readonly: tool.readonly ?? false,
  };
}

/** A URL parser drops blanks and reads a backslash as a slash, which can change the host. */
const asFetched = (url: string): string => (/[\s\\]/.test(url) && URL.canParse(url) ? new URL(url).href : url);

/** A tool that is newer than the table is read as an MCP tool is. That is a guess, so it can restrict but never grant. */
function guessedStep(call: Call, world: World): Step {
  const { files, connections } = mcpStep(call, world);
  return {
    ...blankStep(call.tool, call.cwd),
    files: files.map((file) => ({ ...file, kind: 'unknown' })),
    addresses: connections,
  };
}

function contentOf({ content = [], edit }: Tool, call: Call): string[] {
  const sent = content.flatMap((field) => stringsIn({ [field]: call.input[field] }).map(([, text]) => text));
  if (!edit) return sent;
  const added = (edit.within ? valuesOf(call, edit.within) : [call.input]).map((input) => {
    const linesOf = (field: string): string[] =>
      (optionalText({ ...call, input: input as Call['input'] }, field) ?? '').split('\n');
    const old = new Set(linesOf(edit.before));
    return linesOf(edit.after)
      .filter((line) => !old.has(line))
      .join('\n');
  });
  return [...sent, ...added];
}

function searched(fields: Search, call: Call, world: World): FileAccess[] {
  const { input } = call;
  const path = toolPath(call, optionalText(call, fields.path) ?? '', world);
  const isFolder = world.kind(path) === 'folder';
  if (isFolder && input[fields.mode] !== 'content') return [];
  if (!isFolder) return [{ kind: 'read', path, ...(world.kind(path) === undefined && { recursive: true }) }];
  const as = (is: Traits, texts: readonly (string | undefined)[]): Selection['args'] =>
    texts.flatMap((text) => (text ? { word: { text }, is } : []));
  const globs =
    optionalText(call, fields.globs)
      ?.split(/\s+/)
      .flatMap((glob) => (glob.includes('{') && glob.includes('}') ? glob : glob.split(','))) ?? [];
  const selection: Selection = {
    is: input[fields.ignoreCase] ? ['skips-ignored', 'ignore-case'] : ['skips-ignored'],
    args: [
      ...as(['pattern'], [input[fields.multiline] ? undefined : requiredText(call, fields.pattern)]),
      ...as(['file-type'], [optionalText(call, fields.fileType)]),
      ...as(['include'], globs),
    ],
  };
  return [{ kind: 'read', path, recursive: true, ...reachOf(selection, path, world) }];
}
