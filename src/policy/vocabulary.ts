import { rejectSlip } from './suggest.ts';

/** The names that Claude Code uses. It adds to them, so only a near miss of one counts as a mistake. */

export const MODES = ['default', 'plan', 'acceptEdits', 'auto', 'dontAsk', 'bypassPermissions'] as const;

export const SHELL_TOOLS: readonly string[] = ['Bash', 'PowerShell', 'Monitor'];

interface SimpleTool {
  /** Those that can hold for it, besides `tool`, `when` and `readonly`. */
  readonly matchers: readonly string[];
  readonly fields: readonly string[];
}

const READING = ['reads', 'touches'];
const WRITING = ['writes', 'touches', 'content'];

export const SIMPLE_TOOLS: ReadonlyMap<string, SimpleTool> = new Map([
  ['Read', { matchers: READING, fields: ['file_path', 'offset', 'limit'] }],
  ['Grep', { matchers: READING, fields: ['pattern', 'path', 'glob', 'output_mode'] }],
  ['Glob', { matchers: READING, fields: ['pattern', 'path'] }],
  ['Write', { matchers: WRITING, fields: ['file_path', 'content'] }],
  ['Edit', { matchers: WRITING, fields: ['file_path', 'old_string', 'new_string', 'replace_all'] }],
  ['NotebookEdit', { matchers: WRITING, fields: ['notebook_path', 'new_source'] }],
  ['WebFetch', { matchers: ['connects', 'content'], fields: ['url', 'prompt'] }],
]);

export const KNOWN_TOOLS: readonly string[] = [
  ...SHELL_TOOLS,
  ...SIMPLE_TOOLS.keys(),
  ...['WebSearch', 'Agent', 'Workflow', 'Skill'],
];

const SHELL_FIELDS = ['command', 'description', 'timeout', 'run_in_background', 'dangerouslyDisableSandbox'];

export const checkTool = (name: string): void => rejectSlip('tool', name, KNOWN_TOOLS);

/** Checks nothing if one of the tools is not Claude Code's own, and so may have any field. */
export function checkField(field: string, tools: readonly string[]): void {
  const known = tools.map((tool) => (SHELL_TOOLS.includes(tool) ? SHELL_FIELDS : SIMPLE_TOOLS.get(tool)?.fields));
  if (known.includes(undefined)) return;
  const fields = known.flatMap((each) => each ?? []);
  rejectSlip('field', field, fields, (each) => each.endsWith(`_${field}`));
}
