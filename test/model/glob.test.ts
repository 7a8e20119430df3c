import fc from 'fast-check';
import picomatch from 'picomatch';
import { expect, test } from 'vitest';
import { expandBraces, matchesGlob, mayMatchGlob } from '../../src/model/glob.ts';
import { ANY, BELOW, FRESH, NAME } from '../../src/model/text.ts';

const paths = { paths: true };

test.each([
  ['a/**', 'a', true],
  ['a/**', 'ab', false],
  ['**/x', '/a/b/x', true],
  ['a/**/b', 'a/b', true],
  ['a/*', 'a/.b', true],
  ['a/*', 'a/b/c', false],
  ['[!a-c]', 'd', true],
  ['[]x]', ']', true],
  ['[a', '[a', true],
  ['\\*', 'a', false],
  ['/tmp/*', `/tmp/${FRESH}`, true],
  ['/tmp/*', `/tmp/${NAME}`, true],
  ['/tmp/*', `/tmp/${BELOW}`, false],
  ['/tmp/**', `/tmp/${BELOW}`, true],
  ['**/*.pyc', `/a/${BELOW}.pyc`, true],
  ['**/.env', `${ANY}/.env`, true],
  ['?', NAME, false],
])('%s certainly matches %j: %s', (glob, text, expected) => {
  expect(matchesGlob(glob, text, paths)).toBe(expected);
});

test.each([
  ['/a/.env', ANY, true, false],
  ['/a/.env', `/a/.en${NAME}`, true, true],
  ['/a/.env', `/a/${NAME}v`, true, false],
  ['/a/b/c', `/a/${NAME}`, false, false],
  ['/a/b/c', `/a/${BELOW}`, true, false],
  ['/a/.env', `/a/${FRESH}`, false, false],
  ['/a/.env', `/b/${ANY}`, false, false],
])('%s against %j: may match %s, is named %s', (glob, text, may, named) => {
  expect([mayMatchGlob(glob, text, paths), mayMatchGlob(glob, text, paths, 3)]).toEqual([may, named]);
});

test('braces expand, nested ones too, and one with no comma is text', () => {
  expect(expandBraces('a{b,c{d,e}}').sort()).toEqual(['ab', 'acd', 'ace']);
  expect(expandBraces('stash@{0}')).toEqual(['stash@{0}']);
  expect(() => expandBraces('{a,b}'.repeat(20))).toThrow(RangeError);
});

const joined = (...names) =>
  fc.array(fc.constantFrom(...names), { minLength: 1, maxLength: 4 }).map((each) => each.join('/'));
const globs = joined('a', 'b', '*', '**', 'a*', '?b', '[ab]', '*.x');
const texts = joined('a', 'b', 'ab', '.b', 'a.x');

test('known paths match as picomatch has it, and a folder is part of what is below it', () => {
  fc.assert(
    fc.property(globs, texts, (glob, text) => {
      const forms = [glob, glob.replace(/(?:\/\*\*)+$/, '')];
      expect(matchesGlob(glob, text, paths)).toBe(picomatch.isMatch(text, forms, { dot: true }));
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test('a hole that is filled never contradicts what was said of it', () => {
  fc.assert(
    fc.property(globs, texts, texts, (glob, start, filling) => {
      const filled = matchesGlob(glob, `${start}/${filling}`, paths);
      if (matchesGlob(glob, `${start}/${BELOW}`, paths)) expect(filled).toBe(true);
      if (filled) expect(mayMatchGlob(glob, `${start}/${BELOW}`, paths)).toBe(true);
    }),
    { seed: 1, numRuns: 3000 },
  );
});
