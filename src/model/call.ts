export type ToolInput = Readonly<Record<string, unknown>>;

/** One use of a tool, as Claude Code puts it to a hook. */
export interface Call {
  readonly event: 'PreToolUse' | 'PermissionRequest';
  readonly tool: string;
  readonly input: ToolInput;
  /** A path of the model (see path.ts). */
  readonly cwd: string;
  /** The permission mode: `default`, `plan`, `bypassPermissions`... */
  readonly mode: string;
  /** Whether a person is at the terminal; `undefined` when that cannot be told. */
  readonly attended?: boolean;
  /** Set in a subagent. */
  readonly agent?: { readonly id: string; readonly type: string };
  readonly mcp?: { readonly name: string; readonly source: string };
  /** The `tool_use_id`. A PermissionRequest has none. */
  readonly id?: string;
  readonly session?: string;
}

/** A known tool's input lacks a field that the tool needs. */
export class MalformedCall extends Error {}
