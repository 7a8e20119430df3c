import { chmodSync, lstatSync, mkdirSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readSettings, saveSettings } from '../../src/agents/claude/settings/file.ts';
import { isOurs, withoutHooks, withRegistration } from '../../src/agents/claude/settings/registration.ts';
import { appendTo, removeAt } from '../../src/machine/json-edit.ts';
import { HANDLER, HOOKS, machine, SETTINGS } from './machine.ts';

const site = { scope: 'project' };
const register = (path: string) => saveSettings(withRegistration(readSettings(path), site));
const unregister = (path: string) => saveSettings(withoutHooks(readSettings(path), isOurs));

describe('an edit', () => {
  test.each([
    ['{}', '{\n  "a": [\n    1\n  ]\n}'],
    ['{"b":[1,  2]}', '{"b":[1,  2], "a": [1]}'],
    ['{"a":[]}', '{"a":[1]}'],
    ['{\n\t"b": [1, 2]\n}', '{\n\t"b": [1, 2],\n\t"a": [\n\t\t1\n\t]\n}'],
    ['{\r\n    "a": []\r\n}', '{\r\n    "a": [\r\n        1\r\n    ]\r\n}'],
    ['{\n  "a": [0]\n}', '{\n  "a": [0, 1]\n}'],
    ['{"a":[2],"a":[3]}', '{"a":[2],"a":[3, 1]}'],
  ])('follows the layout of %j', (before, after) => expect(appendTo(before, ['a'], 1)).toBe(after));

  test('is undone byte for byte, whatever the rest of the file holds', () => {
    const files = fc.tuple(
      fc.dictionary(fc.string({ maxLength: 3 }), fc.jsonValue()),
      fc.constantFrom('', ' ', '    ', '\t'),
    );
    fc.assert(
      fc.property(files, ([value, indent]) => {
        const text = JSON.stringify(value, undefined, indent);
        const edited = appendTo(text, ['hooks', 'list'], { a: 1 });
        expect(JSON.parse(edited)).toEqual({ ...JSON.parse(text), hooks: { list: [{ a: 1 }] } });
        expect(removeAt(edited, ['hooks', 'list', 0])).toBe(text);
      }),
      { seed: 1 },
    );
  });
});

const VALUE = {
  model: 'opus',
  env: { GREETING: 'héllo "you"' },
  hooks: { Stop: [{ hooks: [{ type: 'command', command: 'say' }] }] },
};
const CLEAN = `${JSON.stringify(VALUE, undefined, 2)}\n`;

describe('a settings file', () => {
  test.each([
    ['as the client writes it', CLEAN],
    ['with a byte order mark', `\uFEFF${CLEAN}`],
    ['with CRLF', CLEAN.replaceAll('\n', '\r\n')],
    ['with tabs', JSON.stringify(VALUE, undefined, '\t')],
    ['on one line', JSON.stringify(VALUE)],
    ['with blank lines and trailing spaces', `\n${CLEAN.replaceAll('\n', '  \n\n')}`],
    ['with escapes', CLEAN.replace('é', '\\u00e9')],
    ['with a repeated key', CLEAN.replace('{', '{\n  "hooks": { "Stop": [] },')],
  ])('%s gains the hook, and is restored byte for byte', (_, text) => {
    const { path, read, json } = machine({ [SETTINGS]: text });
    register(path(SETTINGS));
    expect(json()).toEqual({ ...VALUE, hooks: { ...VALUE.hooks, ...HOOKS } });
    expect(/(?<!\r)\n/.test(read(SETTINGS))).toBe(/(?<!\r)\n/.test(text));
    expect(register(path(SETTINGS))).toBe(false);
    unregister(path(SETTINGS));
    expect(read(SETTINGS)).toBe(text);
  });

  test.each(['', '\n', '\uFEFF'])('that holds only %j counts as empty', (text) => {
    const { path, json } = machine({ [SETTINGS]: text });
    register(path(SETTINGS));
    expect(Object.keys(json().hooks)).toEqual([
      'PreToolUse',
      'PermissionRequest',
      'UserPromptSubmit',
      'PreSkillShellCommand',
      'ConfigChange',
      'PostToolUse',
      'PostToolUseFailure',
    ]);
  });

  test.each([
    ['{\n  // mine\n}', ':2:3  not valid JSON: comments are not allowed.'],
    ['{\n  "a": 1,\n}', ':3:1  not valid JSON: a trailing comma.'],
    ['{"a": 1', ':1:8  not valid JSON: close brace expected.'],
    ["{'a': 1}", ':1:2  not valid JSON: invalid symbol.'],
    ['{"a":\u00A01}', ':1:6  not valid JSON: invalid symbol.'],
    ['[]', ':1:1  the settings: Invalid input: expected object, received array.'],
    ['{"model": 3}', ':1:11  model: Invalid input: expected string, received number.'],
    ['{"permissions": {"deny": "Bash"}}', ':1:26  permissions.deny: Invalid input: expected array, received string.'],
    ['{"hooks": {"PreToolUse": [{"hooks": [{"type": "command"}]}]}}', 'a command hook needs "command".'],
    [Buffer.from(`\uFEFF${CLEAN}`, 'utf16le'), ' is not UTF-8.'],
  ])('%j is refused with its cause', (content, message) => {
    const { path } = machine({ [SETTINGS]: '' });
    writeFileSync(path(SETTINGS), content);
    expect(() => readSettings(path(SETTINGS))).toThrow(message);
  });

  test.each([
    ['that exists', { 'dotfiles/settings.json': CLEAN }],
    ['that does not exist yet', {}],
  ])('stays a link to a file %s', (_, files) => {
    const { path, json } = machine(files);
    mkdirSync(path('.claude'));
    symlinkSync('../dotfiles/settings.json', path(SETTINGS));
    register(path(SETTINGS));
    expect(lstatSync(path(SETTINGS)).isSymbolicLink()).toBe(true);
    expect(json('dotfiles/settings.json').hooks.PreToolUse).toEqual([{ hooks: [HANDLER] }]);
  });

  test.each([0o600, 0o666])('keeps its mode %o', (mode) => {
    const { path } = machine({ [SETTINGS]: CLEAN });
    chmodSync(path(SETTINGS), mode);
    register(path(SETTINGS));
    expect(statSync(path(SETTINGS)).mode & 0o777).toBe(mode);
  });

  test('that someone else changed meanwhile is left to them', () => {
    const { path, write, read } = machine({ [SETTINGS]: CLEAN });
    const edited = withRegistration(readSettings(path(SETTINGS)), site);
    write({ [SETTINGS]: '{"model": "haiku"}' });
    expect(() => saveSettings(edited)).toThrow('changed while hookrail was editing it');
    expect(read(SETTINGS)).toBe('{"model": "haiku"}');
  });

  test('has a narrowed registration replaced, and the hook that shared its group kept', () => {
    const other = { type: 'command', command: 'lint' };
    const hooks = {
      ...HOOKS,
      PreToolUse: [{ matcher: 'Bash', hooks: [HANDLER, other] }],
      PermissionRequest: [{ hooks: [{ ...HANDLER, timeout: 5 }] }],
    };
    const { path, json } = machine({ [SETTINGS]: JSON.stringify({ hooks }) });
    register(path(SETTINGS));
    expect(json().hooks).toEqual({ ...hooks, PreToolUse: [{ matcher: 'Bash', hooks: [other] }, { hooks: [HANDLER] }] });
  });
});
