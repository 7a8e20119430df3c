/** An entry of `permissions.deny`, `ask` or `allow` in Claude Code's settings: `Bash(git push *)`, `WebFetch`. */
export interface PermissionEntry {
  readonly tool: string;
  /** Absent when the entry covers every use of the tool. */
  readonly specifier?: string;
}

export function parseEntry(entry: string): PermissionEntry {
  const open = entry.indexOf('(');
  if (open < 0 || !entry.endsWith(')')) return { tool: entry };
  const tool = entry.slice(0, open);
  const specifier = entry.slice(open + 1, -1).replace(/\\([()])/g, '$1');
  return specifier === '' || specifier === '*' ? { tool } : { tool, specifier };
}
