import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fieldsOf, TOOLS } from '../../src/agents/claude/tools.ts';

const source = readFileSync(
  join(import.meta.dirname, 'node_modules/@anthropic-ai/claude-agent-sdk/sdk-tools.d.ts'),
  'utf8',
).replace(/\/\*\*.*?\*\//gs, '');

/** Where the name of the input's type is not the tool's. */
const NAMES = {
  FileRead: 'Read',
  FileWrite: 'Write',
  FileEdit: 'Edit',
  ReadMcpResource: 'ReadMcpResourceTool',
  ReadMcpResourceDir: 'ReadMcpResourceDirTool',
};

/** Each tool's fields at any depth, with their types. */
const declared = new Map(
  [...source.matchAll(/^export interface (\w+)Input \{\n(.*?)^\}/gms)].map(([, type, body]) => [
    NAMES[type] ?? type,
    [...body.matchAll(/^ +"?([\w-]+)"?\??:(.*)/gm)].map(([, field, type]) => ({ field, type })),
  ]),
);

const ACTING = /(?:^|_)(?:path|file|filename|dir|directory|folder|cwd|attachment|url|uri|command|cmd|script)s?$/;

const mayAct = ({ field, type }) =>
  type.includes('string') && ACTING.test(field.replace(/[A-Z]/g, '_$&').toLowerCase());

const known = (tool) => fieldsOf(TOOLS[tool] ?? {}).flatMap((field) => field.split('.'));

test('the declarations are understood', () => {
  const acting = (tool) => declared.get(tool).filter(mayAct);
  expect(['Read', 'Bash', 'Monitor', 'Workflow'].map((tool) => acting(tool).length > 0)).not.toContain(false);
});

test('every field that looks like a path, a URL or a command is in the table', () => {
  const missing = [...declared].flatMap(([tool, fields]) =>
    fields.filter((each) => mayAct(each) && !known(tool).includes(each.field)).map(({ field }) => `${tool}.${field}`),
  );
  expect(missing).toEqual([]);
});

test('every field that the table acts on is declared', () => {
  const unknown = Object.entries(TOOLS).flatMap(([tool, { others: _, ...acting }]) =>
    fieldsOf(acting)
      .flatMap((field) => field.split('.'))
      .filter((name) => declared.get(tool)?.every(({ field }) => field !== name))
      .map((name) => `${tool}.${name}`),
  );
  expect(unknown).toEqual([]);
});
