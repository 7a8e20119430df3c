import { fieldsOf, TOOLS, type Tool, toolNamed } from '../agents/claude/tools.ts';
import { rejectSlip } from './suggest.ts';

/** The names that Claude Code uses. It adds to them, so only a near miss of one counts as a mistake. */

export const MODES = ['default', 'plan', 'acceptEdits', 'auto', 'dontAsk', 'bypassPermissions'] as const;

export const KNOWN_TOOLS: readonly string[] = Object.keys(TOOLS);

export const SHELL_TOOLS: readonly string[] = KNOWN_TOOLS.filter((name) => TOOLS[name]?.command);

/** Those that can hold for it, besides `tool`, `when` and `readonly`. */
const matchersOf = ({ reads, readonly, writes, urls, content, edit }: Tool): string[] => [
  ...(reads || readonly ? ['reads', 'touches'] : []),
  ...(writes ? ['writes', 'touches'] : []),
  ...(urls ? ['connects'] : []),
  ...(content || edit ? ['content'] : []),
];

/** The tools whose every call has the same shape, each with its matchers. */
export const SIMPLE_TOOLS: ReadonlyMap<string, readonly string[]> = new Map(
  Object.entries(TOOLS)
    .filter(([, { requires, command }]) => requires && !command)
    .map(([name, tool]) => [name, matchersOf(tool)]),
);

export const checkTool = (name: string): void => rejectSlip('tool', name, KNOWN_TOOLS);

/** Checks nothing if one of the tools may have fields that are not known here. */
export function checkField(field: string, tools: readonly string[]): void {
  if (!tools.every((name) => SHELL_TOOLS.includes(name) || SIMPLE_TOOLS.has(name))) return;
  const fields = tools.flatMap((name) => fieldsOf(toolNamed(name) ?? {})).map((each) => each.replace(/\..*/, ''));
  rejectSlip('field', field, fields, (each) => each.endsWith(`_${field}`));
}
