import { expect, test } from 'vitest';
import { programsSchema } from '../../src/policy/program-schema.ts';
import { explainIssues } from '../../src/policy/schema-issues.ts';

const problems = (tool) =>
  explainIssues(programsSchema.safeParse({ tool }).error?.issues ?? [], programsSchema).map(({ message }) => message);

test.each([
  [{ operands: 'readonly' }, '"readonly" is an effect'],
  [{ operands: ['pattern', 'read dry-run...'] }, '"dry-run" is an effect'],
  [{ stdin: 'harmless' }, '"harmless" is an effect'],
  [{ keys: { mode: 'flag' } }, '"flag" is an effect'],
  [{ is: 'write' }, '"write" describes a value'],
  [{ is: 'base64' }, '"base64" describes a value'],
  [{ subcommands: { show: 'read' } }, '"read" describes a value'],
  [{ afterDashes: 'recursive' }, '"recursive" is a modifier'],
  [{ options: { '--token': 'secret' } }, '"secret" is a modifier'],
  [{ options: { '--tags': { is: 'list harmless' } } }, '"list" is a modifier'],
  [{ operands: 'raed' }, 'unknown word "raed"'],
])('a word in the wrong place does not compile: %j', (tool, message) => {
  expect(problems(tool)).toEqual([expect.stringContaining(message)]);
});

test.each([
  { is: 'readonly recursive nofollow remote' },
  { operands: ['value unsafe', 'read write recursive...'] },
  { operands: 'unsafe', stdin: 'secret' },
  { options: { '-r': 'recursive', '-c': 'last', '-i': 'value attached in-place', '-e': 'code:powershell base64' } },
])('words that fit compile: %j', (tool) => {
  expect(problems(tool)).toEqual([]);
});
