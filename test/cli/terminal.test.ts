import { afterEach, expect, test, vi } from 'vitest';
import { bold, oneLine, print, printJson, printTable, red } from '../../src/cli/terminal.ts';

function printed(printing, isTTY = false) {
  let text = '';
  const write = (more) => {
    text += more;
  };
  vi.spyOn(process, 'stdout', 'get').mockReturnValue({ isTTY, write });
  printing();
  vi.restoreAllMocks();
  return text;
}

afterEach(() => vi.unstubAllEnvs());

test.each([
  ['an escape sequence', '\x1b[2J', '\\u001b[2J'],
  ['a carriage return', 'rm x\rls', 'rm x\\u000dls'],
  ['an eight-bit control', '\x9b2J', '\\u009b2J'],
  ['a change of direction', 'a\u202Eb', 'a\\u202eb'],
  ['other languages', 'naïve 日本語 👩‍💻', 'naïve 日本語 👩‍💻'],
])('%s is printed as text', (_, text, shown) => {
  expect(printed(() => print(red(text)))).toBe(`${shown}\n`);
  expect(printed(() => printJson(text))).toBe(`"${shown.replace('\\u000d', '\\r')}"\n`);
});

test.each([
  ['a terminal', true, {}, '\x1b[31mno\x1b[39m\n'],
  ['a pipe', false, {}, 'no\n'],
  ['a terminal under NO_COLOR', true, { NO_COLOR: '1' }, 'no\n'],
  ['a dumb terminal', true, { TERM: 'dumb' }, 'no\n'],
])('colour on %s', (_, isTTY, env, shown) => {
  for (const [name, value] of Object.entries({ NO_COLOR: '', TERM: 'xterm', ...env })) vi.stubEnv(name, value);
  expect(printed(() => print(red('no')), isTTY)).toBe(shown);
});

test.each([
  ['a\nb\r\nc\td', undefined, 'a↵b↵c d'],
  ['abcdef', 4, 'abc…'],
  ['abcd', 4, 'abcd'],
  ['ab😀😀', 4, 'ab…'],
])('%j on one line of %s is %j', (text, length, shown) => expect(oneLine(text, length)).toBe(shown));

test('a table lines up whatever the styles', () => {
  expect(
    printed(() =>
      printTable([
        [bold('a'), 'b'],
        ['ccc', 'd'],
      ]),
    ),
  ).toBe('a    b\nccc  d\n');
});
