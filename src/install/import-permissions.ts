import { join } from 'node:path';
import { stringify } from 'yaml';
import { escapeGlob } from '../model/glob.ts';
import { compileCommand } from '../policy/command-pattern.ts';
import { compilePath } from '../policy/path-pattern.ts';
import { Mistake } from '../policy/problems.ts';
import type { DeclaredMatchers, DeclaredRule } from '../policy/schema.ts';
import { shippedPrograms } from '../policy/shipped-programs.ts';
import { writeAtomically } from '../runtime/atomic-write.ts';
import { type NativeRule, parseNativeRule } from '../runtime/native-rules.ts';
import { writtenEntries } from './native-entries.ts';
import { schemaComment } from './scaffold.ts';
import type { SettingsFile } from './settings/file.ts';
import type { OwnScope, Site } from './site.ts';

/** The native deny and ask entries of a settings file, as rules. */
export interface Import {
  readonly rules: readonly DeclaredRule[];
  /** Entries that no rule can express. */
  readonly skipped: readonly string[];
}

export const importedFile = (site: Site): string => join(site.policies, 'imported.yaml');

export function importablePermissions(site: Site<OwnScope>, settings: SettingsFile): Import {
  const ours = writtenEntries(site.compiled);
  const rules: DeclaredRule[] = [];
  const skipped: string[] = [];
  for (const decision of ['deny', 'ask'] as const) {
    const listed = (settings.value.permissions?.[decision] ?? []).filter((entry) => typeof entry === 'string');
    const entries = [...new Set(listed)].filter((entry) => !ours.includes(entry));
    const natives = entries.map(parseNativeRule);
    for (const [at, entry] of entries.entries()) {
      const native = parseNativeRule(entry);
      if (isNegation(native)) continue;
      const match = attempt(() => matchersOf(native, natives.slice(at + 1), site.scope));
      if (!match) skipped.push(entry);
      else rules.push({ id: idFor(entry, rules), ...match, decision, reason: reasonFor(entry, decision) });
    }
  }
  return { rules, skipped };
}

export function writeImport(site: Site, { rules }: Import): void {
  const header = `${schemaComment('policy')}\n# The deny and ask entries of settings.json, matched however a call is spelled.\n`;
  writeAtomically(
    importedFile(site),
    header + stringify({ version: 1, unresolved: 'ask-if-named', rules }, { lineWidth: 0 }),
  );
}

const isNegation = ({ specifier }: NativeRule): boolean => specifier?.startsWith('!') === true;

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
  { tool, specifier }: NativeRule,
  later: readonly NativeRule[],
  scope: OwnScope,
): DeclaredMatchers | undefined {
  if (specifier === undefined) {
    if (!/^[\w*-]+$/.test(tool)) return undefined;
    return { tool: tool.split('__').length === 2 && !tool.endsWith('*') ? `${tool}__*` : tool };
  }
  switch (tool) {
    case 'Bash':
    case 'PowerShell':
      return { command: commandOf(specifier) };
    case 'Read':
    case 'Edit':
    case 'Write': {
      const verb = tool === 'Read' ? 'reads' : 'writes';
      const negations = later.filter((other) => other.tool === tool && isNegation(other));
      const carved = negations.map((other) => pathOf(other.specifier?.slice(1) ?? '', scope));
      return { [verb]: pathOf(specifier, scope), ...(carved.length > 0 && { except: { [verb]: carved } }) };
    }
    case 'WebFetch': {
      const host = /^domain:([\w*.-]+)$/.exec(specifier)?.[1];
      // Denying the tool every host says nothing about git or a package manager.
      return host === undefined ? undefined : host === '*' ? { tool } : { connects: host };
    }
    default:
      return undefined;
  }
}

/** A pattern matches whatever else the command has, so an entry that names an exact command would grow too wide. */
function commandOf(specifier: string): string {
  const words = specifier
    .replace(/(?::| )\*$/, '')
    .trim()
    .split(/\s+/);
  const open = specifier.endsWith('*');
  const [program = ''] = words;
  const plain = !/[|&;<>$`{}'"\\~]/.test(specifier) && !program.startsWith('*') && !words.includes('*');
  if (!plain || (!open && words.length < 2)) throw new Mistake('it matches the text of a command');
  // In `rm -rf*` the star stands for the rest of the line.
  const pattern = words.map((word) => (word.startsWith('-') && !word.includes('=') ? word.replace(/\*$/, '') : word));
  const command = pattern.map((word) => word.split('*').map(escapeGlob).join('*')).join(' ');
  const programs = shippedPrograms();
  compileCommand(command, (name) => (Object.hasOwn(programs, name) ? programs[name] : undefined));
  return command;
}

/** A native entry that names a folder covers what is in it. A trailing slash says that, and fits a file too. */
function pathOf(specifier: string, scope: OwnScope): string {
  const base = scope === 'project' ? '.' : '$CLAUDE_CONFIG_DIR';
  const path = /^\/(?!\/)/.test(specifier) ? base + specifier : specifier.replace(/^\.\/(?=[^/]+$)/, '');
  compilePath(path);
  return /(?:[*/]|[^/]\.\w+|^\.env)$/.test(path) ? path : `${path}/`;
}
