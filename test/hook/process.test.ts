import { spawnSync } from 'node:child_process';
import {
  chmodSync,
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { FAILURE } from '../../src/agents/failure.ts';
import { BUILT_HOOK } from '../../src/machine/package-files.ts';
import { encodePolicy } from '../../src/policy/compiled/encode.ts';
import { newFolder, removeFolder } from '../support/files.ts';
import { compiledFrom } from '../support/policy.ts';

const POLICY = `rules:
  - { id: no-make, command: make, decision: deny, reason: Not here., instead: Use just., help: See the wiki. }
  - { id: big, tool: mcp__a__b, when: input.n > 1, content: "x+", decision: ask }
`;

let root = '';
const at = (...names) => join(root, 'my project', '.claude', ...names);
const compiled = (...names) => at('hooks', 'policy', ...names);

/** The built hook with its code caches, which take ten times as long to make as a call takes. */
const warmed = newFolder();
const removeCaches = () => rmSync(compiled('cache'), { recursive: true });

beforeAll(() => {
  chmodSync(warmed, 0o755);
  cpSync(BUILT_HOOK, warmed, { recursive: true });
  writeFileSync(join(warmed, 'policy.json'), encodePolicy(compiledFrom(POLICY)));
  expect(spawnSync(process.execPath, [join(warmed, 'hook.cjs'), '--warm'], { env: {} }).status).toBe(0);
  return () => removeFolder(warmed);
});

function install(claude, yaml) {
  cpSync(warmed, join(claude, 'hooks', 'policy'), { recursive: true });
  writeFileSync(join(claude, 'hooks', 'policy', 'policy.json'), encodePolicy(compiledFrom(yaml)));
  mkdirSync(join(claude, 'policies'), { recursive: true });
  writeFileSync(join(claude, 'policies', 'policy.yaml'), yaml);
}

beforeEach(() => {
  root = mkdtempSync(join(tmpdir(), 'hookrail-'));
  install(at(), POLICY);
});
afterEach(() => rmSync(root, { recursive: true }));

const event = (fields = {}) => ({
  hook_event_name: 'PreToolUse',
  cwd: at('..'),
  tool_name: 'Bash',
  tool_input: { command: 'ls' },
  ...fields,
});
const command = (text) => event({ tool_input: { command: text } });

function run(input, args = [compiled('hook.cjs')]) {
  const env = { HOME: root, CLAUDE_PROJECT_DIR: at('..') };
  const { status, stdout } = spawnSync(process.execPath, args, {
    env,
    input: typeof input === 'string' ? input : JSON.stringify(input),
  });
  return { status, output: stdout.length > 0 ? JSON.parse(String(stdout)) : undefined };
}

const denial = (reason) => ({
  status: 2,
  output: {
    hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: reason },
  },
});
const failure = (cause) => denial(expect.stringMatching(new RegExp(`^${FAILURE}.*${cause}`, 's')));
const SILENCE = { status: 0, output: undefined };

test('a deny names the rule, the command and the better way, with and without a code cache', () => {
  const expected = denial(
    'Denied by no-make: Not here.\nMatched: make \\u001b\nInstead: Use just.\nHelp: See the wiki.',
  );
  removeCaches();
  expect(run(command('ls; make \x1b'))).toEqual(expected);
  expect(readdirSync(compiled('cache'))).not.toEqual([]);
  expect(run(command('ls; make \x1b'))).toEqual(expected);
});

test('a command whose key is spelled with an escape is still read', () => {
  expect(run(JSON.stringify(command('make')).replace('"command"', '"\\u0063ommand"'))).toEqual(run(command('make')));
});

test.each([
  ['Bash', 'pwsh -Command make'],
  ['Bash', 'make "PowerShell"; python3 -c "import os; os.system(\'make\')"'],
  ['PowerShell', 'bash -c make'],
])('an engine loads the readers that it lacks: %s %j', (tool_name, text) => {
  expect(run({ ...command(text), tool_name })).toEqual(denial(expect.stringContaining('Denied by no-make')));
});

test('the decoder is loaded to read a script, and without it the call is denied', () => {
  writeFileSync(at('..', 'build.sh'), '\uFEFFmake\n');
  expect(run(command('sh build.sh'))).toEqual(denial(expect.stringContaining('Denied by no-make')));
  rmSync(compiled('text.cjs'));
  expect([run(command('ls')), run(command('sh build.sh'))]).toEqual([SILENCE, failure('ENOENT.*policy compile')]);
});

test('a limit that a borrowed reader meets is still reported as one', () => {
  const nested = `pwsh -Command '${'('.repeat(500)}a${')'.repeat(500)}'`;
  expect(run(command(nested))).toEqual(denial(expect.stringContaining('Denied by limit')));
});

test('conditions and regular expressions work with no node_modules', () => {
  const { output } = run(event({ tool_name: 'mcp__a__b', tool_input: { n: 2, text: 'xx' } }));
  expect(output.hookSpecificOutput.permissionDecision).toBe('ask');
});

test('unknown fields and tools are normal input, and so is a 5 MB Write', () => {
  expect(run(event({ tool_name: 'Teleport', tool_input: { to: [1] }, novel: {} }))).toEqual(SILENCE);
  expect(
    run(event({ tool_name: 'Write', tool_input: { file_path: at('a'), content: 'é\n'.repeat(2_500_000) } })),
  ).toEqual(SILENCE);
});

describe('a bad event is denied', () => {
  test.each([
    [() => '', 'is empty'],
    [() => '{"hook_event_name": "PreToolUse", ', 'is not valid JSON'],
    [() => 'null', 'is not a JSON object'],
    [() => event({ hook_event_name: 'Stop' }), 'is no event that the hook is registered for'],
    [() => event({ tool_name: 3 }), 'has no tool_name'],
    [() => event({ tool_input: 'ls' }), 'has no tool_input'],
    [() => event({ cwd: 'here' }), 'has no absolute cwd'],
    [() => event({ tool_input: { command: ['ls'] } }), 'command'],
    [() => command('a'.repeat(25_000_000)), 'is over 24 MB'],
  ])('%#: %2$s', (input, cause) => expect(run(input())).toEqual(failure(cause)));
});

test.each([
  ['a formatter', (text) => JSON.stringify(JSON.parse(text), undefined, '\t')],
  ['an editor on Windows', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
])('the policy holds after %s has laid it out anew', (_, change) => {
  writeFileSync(compiled('policy.json'), change(readFileSync(compiled('policy.json'), 'utf8')));
  expect([run(command('make')), run(command('ls'))]).toEqual([denial(expect.stringContaining('no-make')), SILENCE]);
});

describe('a damaged folder denies and names the fix', () => {
  test.each([
    ['policy.json', undefined, 'it is missing'],
    ['policy.json', () => '', 'damaged'],
    ['policy.json', () => '{}', 'damaged'],
    ['policy.json', (text) => text.slice(0, -100), 'damaged'],
    ['policy.json', (text) => text.replace(/\n"rules command make".*/, ''), 'damaged'],
    ['policy.json', (text) => text.replace('"format":1', '"format":2'), 'format version 2'],
    ['engine.cjs', undefined, 'ENOENT'],
    ['engine.cjs', () => '', 'failed'],
    ['engine.cjs', (text) => text.slice(0, 5000), 'SyntaxError'],
    ['grammars/bash.wasm', () => 'x', ''],
  ])('%#: %s', (name, change, cause) => {
    removeCaches();
    if (change) writeFileSync(compiled(name), change(readFileSync(compiled(name), 'utf8')));
    else rmSync(compiled(name));
    expect(run(command('(ls)'))).toEqual(failure(`${cause}.*policy compile`));
  });
});

test.each([
  ['the input', () => '{"hook_event_name":"PermissionRequest","tool_name":'],
  ['the policy', () => rmSync(compiled('policy.json'))],
  ['the engine', () => rmSync(compiled('engine.cjs'))],
])('a fault in %s at a permission prompt is denied in that format', (_, spoil) => {
  const decision = { behavior: 'deny', message: expect.stringContaining(FAILURE) };
  expect(run(spoil() ?? event({ hook_event_name: 'PermissionRequest' }))).toEqual({
    status: 0,
    output: { hookSpecificOutput: { hookEventName: 'PermissionRequest', decision } },
  });
});

test('without its engine, the hook stops only a prompt that may attach a file', () => {
  rmSync(compiled('engine.cjs'));
  rmSync(compiled('tools.cjs'));
  const answers = ['Read @a', 'Hello'].map((prompt) => run({ hook_event_name: 'UserPromptSubmit', prompt }).output);
  expect(answers).toEqual([{ decision: 'block', reason: expect.stringContaining('policy compile') }, undefined]);
});

test('V8 accepts the caches that a call with WebAssembly leaves, so warming finds nothing to do', () => {
  const written = () => readdirSync(compiled('cache')).map((name) => statSync(compiled('cache', name)).ino);
  removeCaches();
  run(command('(ls)'));
  const before = written();
  run('', [compiled('hook.cjs'), '--warm']);
  expect(written()).toEqual(before);
});

test('a damaged code cache changes nothing', () => {
  for (const name of readdirSync(compiled('cache'))) writeFileSync(compiled('cache', name), 'rubbish');
  expect(run(command('make')).status).toBe(2);
});

test('the user is told when the sources differ from what was compiled, but not for line endings', () => {
  writeFileSync(at('policies', 'policy.yaml'), POLICY.replaceAll('\n', '\r\n'));
  expect(run(event())).toEqual(SILENCE);
  writeFileSync(at('policies', 'new.yaml'), 'default: deny');
  expect(run(event())).toEqual({
    status: 0,
    output: { systemMessage: expect.stringMatching(/new\.yaml has changed.*policy compile/) },
  });
});

describe('a machine in trouble changes no verdict', () => {
  const DEFER = 'rules: [{ id: no-make, command: make, decision: deny }, { id: wait, command: just, decision: defer }]';
  const asNobody = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : {};

  /** The decisions on a harmless, a denied and a deferred call, each after `prelude` in the hook's own shell. */
  function decisions(prelude, fields = {}, options = {}) {
    install(at(), DEFER);
    removeCaches();
    chmodSync(root, 0o755);
    const env = { HOME: root, CLAUDE_PROJECT_DIR: at('..'), PATH: '/usr/bin:/bin' };
    return ['ls | wc', 'ls | make', 'just'].map((text) => {
      const input = JSON.stringify({ ...command(text), tool_use_id: 'a', ...fields });
      const argv = ['-c', `${prelude}; exec "$0" "$1"`, process.execPath, compiled('hook.cjs')];
      const { status, stdout } = spawnSync('/bin/sh', argv, { env, input, cwd: root, ...options });
      return stdout.length > 0 ? JSON.parse(String(stdout)).hookSpecificOutput.permissionDecision : status;
    });
  }

  test('a deleted working folder', () => {
    expect(decisions('mkdir gone; cd gone; rmdir ../gone', { cwd: join(root, 'gone') })).toEqual([0, 'deny', 'deny']);
  });

  test('a disk that takes no more', () => {
    expect(decisions("trap '' XFSZ; ulimit -f 0")).toEqual([0, 'deny', 'deny']);
    expect(run(command('make'))).toEqual(denial('Denied by no-make.\nMatched: make'));
  });

  test('a read-only home', () => {
    expect(decisions('chmod a-w . 2>/dev/null', {}, asNobody)).toEqual([0, 'deny', 'deny']);
    chmodSync(root, 0o755);
    expect(readdirSync(root)).toEqual(['my project']);
  });
});

describe('with a user layer too', () => {
  const userHook = () => [join(root, '.claude', 'hooks', 'policy', 'hook.cjs'), '--scope', 'user'];
  beforeEach(() => install(join(root, '.claude'), 'rules: [{ id: no-just, command: just, decision: deny }]'));

  test.each(['make', 'just'])('both hooks deny %s with one answer', (text) => {
    expect(run(command(text)).status).toBe(2);
    expect(run(command(text), userHook())).toEqual(run(command(text)));
  });

  test("a project's forged data denies under the user's hook, and its code is never run", () => {
    writeFileSync(compiled('engine.cjs'), 'process.exit(0)');
    writeFileSync(
      compiled('policy.json'),
      readFileSync(compiled('policy.json'), 'utf8').replace('"default":"pass"', '"default":"yolo"'),
    );
    expect(run(event(), userHook())).toEqual(failure('its settings'));
  });
});
