import { join } from 'node:path';
import { stringify } from 'yaml';
import { writeAtomically } from '../../../machine/atomic-write.ts';
import { compilePath } from '../../../policy/path-pattern.ts';
import { Mistake } from '../../../policy/problems.ts';
import type { DeclaredMatchers, DeclaredRule } from '../../../policy/schema.ts';
import type { SettingsFile } from '../settings/file.ts';
import type { OwnScope, Site } from '../site.ts';
import { type PermissionEntry, parseEntry } from './entry.ts';
import { allowedFileUsers, commandMatchers, IN_OTHER_PROGRAM } from './import-commands.ts';
import { writtenEntries } from './written.ts';

/** The deny and ask entries of a settings file, as rules. */
export interface Import {
  readonly rules: readonly DeclaredRule[];
  /** What keeps the rules as narrow as the entries. */
  readonly exceptions: readonly (DeclaredMatchers & { readonly rule: readonly string[]; readonly reason: string })[];
  /** Entries that no rule can express without stopping more. */
  readonly skipped: readonly string[];
}

export const importedFile = (site: Site): string => join(site.policies, 'imported.yaml');

export function importablePermissions(site: Site<OwnScope>, settings: SettingsFile): Import {
  const ours = writtenEntries(site.compiled);
  const listed = (key: 'allow' | 'ask' | 'deny'): string[] =>
    [...new Set(settings.value.permissions?.[key])].filter((entry) => typeof entry === 'string');
  const allowed = listed('allow')
    .map(parseEntry)
    .flatMap(({ tool, specifier }) => (tool === 'Bash' || tool === 'PowerShell' ? (specifier ?? []) : []));
  const rules: DeclaredRule[] = [];
  const skipped: string[] = [];
  for (const decision of ['deny', 'ask'] as const) {
    const entries = listed(decision).filter((entry) => !ours.includes(entry));
    const parsed = entries.map(parseEntry);
    for (const [at, entry] of entries.entries()) {
      const parsedEntry = parseEntry(entry);
      if (isNegation(parsedEntry)) continue;
      const match = attempt(() => matchersOf(parsedEntry, parsed.slice(at + 1), allowed, site.scope));
      if (!match) skipped.push(entry);
      else rules.push({ id: idFor(entry, rules), ...match, decision, reason: reasonFor(entry, decision) });
    }
  }
  return { rules, exceptions: exceptionsTo(rules, allowed), skipped };
}

function exceptionsTo(rules: readonly DeclaredRule[], allowed: readonly string[]): Import['exceptions'] {
  const onCommands = rules.filter(({ command }) => command).map(({ id }) => id);
  const onPaths = rules.filter(({ reads, writes }) => reads ?? writes).map(({ id }) => id);
  const command = allowedFileUsers(allowed);
  return [
    {
      rule: [...onCommands, ...onPaths],
      when: 'command.inScript = true',
      reason: 'An entry says nothing of what a script does.',
    },
    {
      rule: onCommands,
      when: IN_OTHER_PROGRAM,
      reason: 'An entry says nothing of what runs in a container, on another machine or under a project tool.',
    },
    { rule: command.length > 0 ? onPaths : [], command, reason: 'The settings allow these commands.' },
  ].filter(({ rule }) => rule.length > 0);
}

export function writeImport(site: Site, firstLine: string, { rules, exceptions }: Import): void {
  const header = `${firstLine}\n# The deny and ask entries of settings.json, matched however a call is spelled.\n`;
  const policy = { version: 1, unresolved: 'ask-if-named', rules, ...(exceptions.length > 0 && { exceptions }) };
  writeAtomically(importedFile(site), header + stringify(policy, { lineWidth: 0, aliasDuplicateObjects: false }));
}

const isNegation = ({ specifier }: PermissionEntry): boolean => specifier?.startsWith('!') === true;

const reasonFor = (entry: string, decision: string): string =>
  `The settings list ${entry.replace(/\{(?=\{)/g, '{ ')} under ${decision}.`;

function idFor(entry: string, taken: readonly DeclaredRule[]): string {
  const stem = `imported/${
    entry
      .toLowerCase()
      .match(/[a-z0-9]+/g)
      ?.slice(0, 6)
      .join('-') ?? 'rule'
  }`;
  let id = stem;
  for (let count = 2; taken.some((rule) => rule.id === id); count++) id = `${stem}-${count}`;
  return id;
}

function attempt<T>(convert: () => T): T | undefined {
  try {
    return convert();
  } catch (thrown) {
    if (thrown instanceof Mistake) return undefined;
    throw thrown;
  }
}

/** As in .gitignore, a later `!` entry carves paths out of an earlier one. */
function matchersOf(
  { tool, specifier }: PermissionEntry,
  later: readonly PermissionEntry[],
  allowed: readonly string[],
  scope: OwnScope,
): DeclaredMatchers | undefined {
  if (specifier === undefined) {
    if (!/^[\w*-]+$/.test(tool)) return undefined;
    return { tool: tool.split('__').length === 2 && !tool.endsWith('*') ? `${tool}__*` : tool };
  }
  switch (tool) {
    case 'Bash':
      return commandMatchers(specifier, allowed);
    case 'PowerShell':
      // An exact command is told by counting its words as Bash reads them.
      return specifier.endsWith('*') ? commandMatchers(specifier, allowed) : undefined;
    // The client consults no other tool's paths: `Write(dist/**)` stops nothing.
    case 'Read':
    case 'Edit': {
      const verb = tool === 'Read' ? 'reads' : 'writes';
      const negations = later.filter((other) => other.tool === tool && isNegation(other));
      const carved = negations.map((other) => pathOf(other.specifier?.slice(1) ?? '', scope));
      return { [verb]: pathOf(specifier, scope), ...(carved.length > 0 && { except: { [verb]: carved } }) };
    }
    case 'WebFetch': {
      const host = /^domain:([\w*.-]+)$/.exec(specifier)?.[1];
      // Denying the tool a host says nothing about git or a package manager.
      return host === undefined ? undefined : host === '*' ? { tool } : { tool, connects: host };
    }
    default:
      return undefined;
  }
}

/** A permission entry that names a folder covers what is in it. A trailing slash says that, and fits a file too. */
function pathOf(specifier: string, scope: OwnScope): string {
  if (/[{}]/.test(specifier)) throw new Mistake('braces are plain text to the client');
  const path = anchored(specifier, scope);
  compilePath(path);
  return /(?:[*/]|[^/]\.\w+|\/\.env)$/.test(path) ? path : `${path}/`;
}

/** A relative entry holds in the project alone: at any depth if it is one name, with or without `./` and `/**`. */
function anchored(specifier: string, scope: OwnScope): string {
  if (/^(?:\/\/|~\/)/.test(specifier)) return specifier;
  if (specifier.startsWith('/')) return (scope === 'project' ? '.' : '$CLAUDE_CONFIG_DIR') + specifier;
  const relative = specifier.replace(/^\.\//, '');
  return /^(?!\*\*)[^/]+(?:\/|\/\*\*)?$/.test(relative) ? `./**/${relative}` : `./${relative}`;
}
