import { existsSync, readdirSync, statSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { linesOf, parseLine } from '../../machine/json-lines.ts';
import type { ToolUse } from '../../model/call.ts';
import { isRecord, textOf } from '../../model/json.ts';
import { isWithin, resolvePath, styleOf } from '../../model/path.ts';

export interface Transcript {
  readonly file: string;
  readonly bytes: number;
  /** The project that the session belongs to, as a path of the model. */
  readonly project: string;
}

export interface PastCall {
  readonly call: ToolUse;
  readonly project: string;
  /** `null` on a detached head and outside a repository. */
  readonly branch: string | null;
  readonly time?: string;
}

/** A line is `unknown` when it is JSON but no message: transcripts hold many other kinds. */
type TranscriptLine = readonly PastCall[] | 'torn' | 'unknown';

const modelPath = (path: string): string => resolvePath(styleOf(path), '/', path);

function filesAt(path: string): string[] {
  if (!existsSync(path)) throw new Error(`${path} does not exist. Give a transcript, or a folder that holds some.`);
  if (!statSync(path).isDirectory()) return [path];
  const names = readdirSync(path, { recursive: true, encoding: 'utf8' });
  return names.flatMap((name) => (name.endsWith('.jsonl') ? join(path, name) : [])).sort();
}

/** Where the session began. A subagent's transcript, `ID/subagents/...`, defers to `ID.jsonl`. */
async function startOf(file: string): Promise<string | undefined> {
  const parent = file.replace(/[\\/]subagents[\\/].*$/, '.jsonl');
  for await (const line of linesOf(existsSync(parent) ? parent : file)) {
    const row = parseLine(line);
    const cwd = isRecord(row) ? textOf(row.cwd) : undefined;
    if (cwd) return modelPath(cwd);
  }
  return undefined;
}

/** Each transcript at the paths. Sessions that began within `project` count as its own. */
export async function transcriptsAt(paths: readonly string[], project: string): Promise<Transcript[]> {
  const here = modelPath(project);
  const transcripts: Transcript[] = [];
  for (const file of new Set(paths.flatMap(filesAt))) {
    const start = (await startOf(file)) ?? '/';
    transcripts.push({ file, bytes: statSync(file).size, project: isWithin(here, start) ? here : start });
  }
  return transcripts;
}

/** The transcripts in Claude Code's folder `config`: those of `project`, or `all`. */
export async function storedTranscripts(config: string, project: string, all: boolean): Promise<Transcript[]> {
  const folder = join(config, 'projects');
  const stored = existsSync(folder) ? await transcriptsAt([folder], project) : [];
  const slug = project.replace(/[^a-z0-9]/gi, '-');
  const isOwn = (each: Transcript): boolean =>
    each.project === modelPath(project) || relative(folder, each.file).startsWith(slug + sep);
  return all ? stored : stored.filter(isOwn);
}

/** `advance` is told the size of each line, for showing progress. */
export async function* readTranscript(
  { file, project }: Transcript,
  advance: (bytes: number) => void,
): AsyncGenerator<TranscriptLine> {
  let mode = 'default';
  for await (const line of linesOf(file)) {
    advance(Buffer.byteLength(line) + 1);
    const row = parseLine(line);
    if (!isRecord(row)) {
      yield row === undefined ? 'torn' : 'unknown';
      continue;
    }
    mode = textOf(row.permissionMode) ?? mode;
    if (row.type !== 'user') yield row.type === 'assistant' ? callsIn(row, mode, project) : 'unknown';
  }
}

function callsIn(row: Record<string, unknown>, mode: string, project: string): TranscriptLine {
  if (!isRecord(row.message)) return 'unknown';
  const entrypoint = textOf(row.entrypoint);
  const agent = textOf(row.agentId);
  const branch = textOf(row.gitBranch);
  const calls: PastCall[] = [];
  for (const block of [row.message.content].flat()) {
    if (!isRecord(block) || block.type !== 'tool_use') continue;
    if (typeof block.name !== 'string' || !isRecord(block.input)) return 'unknown';
    const call: ToolUse = {
      event: 'PreToolUse',
      tool: block.name,
      input: block.input,
      cwd: modelPath(textOf(row.cwd) ?? project),
      mode,
      attended: entrypoint === undefined ? undefined : !entrypoint.startsWith('sdk'),
      agent: agent ? { id: agent, type: textOf(row.attributionAgent) ?? '' } : undefined,
      id: textOf(block.id),
      session: textOf(row.sessionId),
    };
    calls.push({ call, project, branch: branch && branch !== 'HEAD' ? branch : null, time: textOf(row.timestamp) });
  }
  return calls;
}
