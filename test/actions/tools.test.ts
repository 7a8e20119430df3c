import { expect, test } from 'vitest';
import { effects, stepsOfCall } from './summary.ts';

const world = { files: { '.env': 'KEY=1', 'src/a.ts': '' } };

test.each([
  ['Read', { file_path: '/home/dev/app/src/../.env' }, 'read .env'],
  ['Write', { file_path: '/tmp/x', content: '' }, 'write /tmp/x'],
  ['NotebookEdit', { notebook_path: 'n.ipynb', new_source: 'x' }, 'write n.ipynb'],
  ['Grep', { pattern: 'x', path: '~/app/.env' }, 'read .env'],
  ['Grep', { pattern: 'x', output_mode: 'content' }, 'read -r .'],
  ['Grep', { pattern: 'x', output_mode: 'count' }, ''],
  ['Glob', { pattern: '**/.env' }, ''],
  ['WebFetch', { url: 'https://good.example@Evil.Example.:8443/x' }, 'connect evil.example'],
  ['WebFetch', { url: 'https://evil.example\\@good.example/' }, 'connect evil.example'],
  ['WebFetch', { url: 'http://0x7f.1/' }, 'connect 127.0.0.1'],
  ['WebFetch', { url: 'http://[::1]:80/' }, 'connect ::1'],
  ['WebFetch', { url: 'file:///home/dev/app/%2Eenv' }, 'read .env'],
  ['mcp__shell__run', { command: 'rm a' }, 'delete a'],
  ['mcp__redis__execute', { command: 'rm a' }, ''],
  ['Monitor', { command: 'tail -f log' }, 'read log'],
  ['Monitor', { ws: { url: 'wss://example.com/x' } }, 'connect example.com'],
  ['Workflow', { scriptPath: 'flow.js' }, 'read flow.js'],
  ['Artifact', { file_paths: ['.env'], out_dir: 'out' }, 'read .env, write out'],
  ['Grep', { pattern: 'x', path: ' .env\n' }, 'read .env'],
  ['Grep', { pattern: 'x', path: ' ', output_mode: 'content' }, 'read -r .'],
  ['Workflow', { scriptPath: '\t~/flow.js ' }, 'read ~/flow.js'],
  ['WebFetch', { url: ' https://evil.exa\tmple/' }, 'connect evil.example'],
  ['SendUserFile', { files: ['src/a.ts', ' .env'] }, 'read src/a.ts, read .env'],
  ['SendUserMessage', { message: 'See', attachments: ['.env', { file_uuid: 'a' }] }, 'read .env'],
  ['LSP', { operation: 'hover', filePath: '.env' }, 'read .env'],
  ['ReadMcpResourceTool', { server: 'fs', uri: 'file:///home/dev/app/.env' }, 'read .env'],
  ['ReadMcpResourceTool', { server: 'fs', uri: '~/app/.env' }, 'read .env'],
  ['ReadMcpResourceTool', { server: 'web', uri: 'https://example.com/a' }, 'connect example.com'],
  ['ReadMcpResourceTool', { server: 'notes', uri: 'note://today/1' }, ''],
  ['ReportFindings', { findings: [{ file: '.env' }] }, ''],
  ['SomethingNew', { file_path: 5 }, ''],
  ['SomethingNew', { file_path: '.env' }, 'unknown .env'],
  ['constructor', {}, ''],
  ['mcp__fs__read_multiple_files', { paths: ['.env', '~/x'] }, 'read .env, read ~/x'],
  ['mcp__fs__writeFile', { filePath: 'x', content: '/etc/passwd' }, 'write x'],
  ['mcp__fs__move_file', { source: '.env', destination: 'x' }, 'delete .env, write x'],
  ['mcp__fs__delete', { path: 'src' }, 'delete -r src'],
  ['mcp__fs__list_directory', { path: '~/.ssh' }, ''],
  ['mcp__x__frobnicate', { options: { file: '.env', other: '~/y' } }, 'unknown .env, unknown ~/y'],
  ['mcp__browser__navigate', { url: 'example.com/x' }, 'connect example.com'],
  ['mcp__browser__navigate', { url: 'file:///etc/shadow' }, 'read /etc/shadow'],
])('%s %j', async (tool, input, expected) => expect(effects(await stepsOfCall(tool, input, world))).toBe(expected));

test.each([
  ['Edit', { file_path: 'x', old_string: 'a\nb', new_string: 'a\nc\nb' }, ['c']],
  ['MultiEdit', { file_path: 'x', edits: [{ old_string: 'a', new_string: 'b' }] }, ['b']],
  ['RemoteTrigger', { action: 'create', body: { job: { prompt: 'a' } } }, ['a']],
  ['mcp__db__query', { sql: 'DROP TABLE a', params: ['b', 1] }, ['DROP TABLE a', 'b']],
])('the content of %s', async (tool, input, expected) =>
  expect((await stepsOfCall(tool, input))[0].content).toEqual(expected),
);

test.each([
  ['Bash', {}, 'the Bash call has no "command"'],
  ['Read', { file_path: ['x'] }, 'the Read call\'s "file_path" is not text'],
  ['Monitor', { ws: {} }, 'the Monitor call has no "command"'],
])('a malformed %s call is an error', async (tool, input, message) => {
  await expect(stepsOfCall(tool, input)).rejects.toThrow(message);
});

test('paths follow Windows when the working folder does', async () => {
  const steps = await stepsOfCall(
    'Bash',
    { command: 'cat /c/x "..\\y" > /dev/null 2> NUL' },
    { project: 'D:\\work\\app' },
  );
  expect(effects(steps)).toBe('read C:/x, read D:/work/y');
});

test("a tool's path may be in Git Bash's form on Windows", async () => {
  const steps = await stepsOfCall('SendUserFile', { files: ['/c/keys/a'] }, { project: 'D:\\work\\app' });
  expect(effects(steps)).toBe('read C:/keys/a');
});
