// Files for the team's other tools: git, Biome and editors.
import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Site } from '../agents/claude/site.ts';
import { PARTIAL, writeAtomically } from '../machine/atomic-write.ts';
import { treeOf, writeTree } from '../machine/file-tree.ts';
import { jsonText, newlineOf } from '../machine/json-layout.ts';
import { jsonSchemas } from '../testing/json-schemas.ts';

const SCHEMAS = ['policy.schema.json', 'test.schema.json'];

/** Those in the hook's folder. The others serve the policy, and stay as long as it does. */
export const COMPANIONS = ['.gitattributes', ...SCHEMAS];

/** Neither `core.autocrlf` nor a Git LFS pattern may change what a clone gets. */
const ATTRIBUTES = '* -text -filter\n*.br binary\n';

const IGNORE_LINES = [
  '# hookrail: personal files',
  '*.local.yaml',
  '*.local.yml',
  '*.local.golden.json',
  '/settings.local.json',
  '# hookrail: what is made on each machine, and what a clone needs',
  '/settings.json.backup*',
  `*${PARTIAL}`,
  '/hooks/policy/*',
  '!/hooks/policy/.gitattributes',
  '!/hooks/policy/hook.cjs',
  '!/hooks/policy/hookrail.tar.br',
  '!/hooks/policy/native-rules.json',
];

/**
 * Biome indents JSON with tabs and Prettier with spaces, and JSON has no comments to switch either off. So the files
 * suit Prettier, and Biome is told to leave them. For the rest of the folder the project's own settings hold.
 */
const BIOME = {
  root: false,
  extends: '//',
  overrides: [
    {
      includes: ['biome.json', 'settings.json', 'hooks/policy/**', 'policies/**', 'rules-tests/**'],
      formatter: { enabled: false },
      assist: { enabled: false },
    },
    // The JSON stays linted, since Biome fails when it is given only files that it skips.
    { includes: ['hooks/policy/hook.cjs'], linter: { enabled: false } },
  ],
};

/** Returns the files that it changed. */
export function writeCompanions({ scope, root, compiled }: Site): string[] {
  const schemas = Object.entries(jsonSchemas()).map(([name, text]) => [name, jsonText(JSON.parse(text))]);
  const shared = scope === 'project';
  const tree = treeOf({ ...Object.fromEntries(schemas), ...(shared && { '.gitattributes': ATTRIBUTES }) });
  return [
    ...(shared ? [...addIgnoreLines(join(root, '.gitignore')), ...addBiomeSettings(join(root, 'biome.json'))] : []),
    ...writeTree(compiled, tree).map((name) => join(compiled, name)),
  ];
}

/** Hookrail 0.1 committed the schemas, and git goes on tracking a file that it is told to ignore. */
export function untrackSchemas({ scope, compiled, env }: Site): void {
  const args = ['-C', compiled, '-c', 'core.fsmonitor=', 'rm', '--cached', '--ignore-unmatch', '--', ...SCHEMAS];
  // Windows would find a `git` in the working folder.
  if (scope === 'project') spawnSync('git', args, { cwd: dirname(process.execPath), env, stdio: 'ignore' });
}

function addIgnoreLines(file: string): string[] {
  // Git does not follow a link here, and gives the file no encoding.
  const text = lstatSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file, 'latin1') : '';
  const lines = text.split(/\r?\n/);
  const missing = IGNORE_LINES.filter((line) => !lines.includes(line));
  if (missing.every((line) => line.startsWith('#'))) return [];
  // Later lines win, so those that follow a missing one are said again.
  const added = IGNORE_LINES.slice(IGNORE_LINES.indexOf(missing[0] as string));
  const gap = lines.at(-1) ? [''] : [];
  const content = text + [...gap, ...added, ''].join(newlineOf(text));
  writeAtomically(file, Buffer.from(content, 'latin1'));
  return [file];
}

function addBiomeSettings(file: string): string[] {
  if (existsSync(file) || existsSync(`${file}c`)) return [];
  writeAtomically(file, jsonText(BIOME));
  return [file];
}
