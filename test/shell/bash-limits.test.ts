import fc from 'fast-check';
import { expect, test } from 'vitest';
import { packageParser } from '../../src/machine/package-files.ts';
import { LimitExceeded } from '../../src/model/limits.ts';
import { ANY } from '../../src/model/text.ts';
import { readWithBareHost } from '../support/bash-host.ts';
import { scraps, scripts } from '../support/bash-scripts.ts';

const numRuns = Number(process.env.FUZZ_RUNS ?? 500);
const seed = Number(process.env.FUZZ_SEED ?? 1);
const slow = { timeout: 3_600_000 };

const numbered = (count, each) => Array.from({ length: count }, (_, index) => each(index)).join('');

test.each([
  ['10,000 chained commands', `${'a x && '.repeat(10_000)}last`],
  ['10,000 chained assignments', `${numbered(10_000, (n) => `v${n}=${n} && `)}last`],
  ['a pipeline of 10,000 stages', `${'a | '.repeat(10_000)}last`],
  ['a long pipeline that dangles', `${'a | '.repeat(25_000)}last |`],
  ['a heredoc of 500 KB', `last <<X\n${'some ordinary text\n'.repeat(27_000)}X`],
  ['a heredoc line of 100 KB of variables', `last <<X\n${'$x '.repeat(33_000)}\nX`],
  ['a string of 5 MB', `last '${'x'.repeat(5_000_000)}'`],
  ['braces that multiply', `last ${'{a,b}'.repeat(40)} {1..99999999}`],
  ['values that multiply', `${numbered(200, (n) => `a && x=\${x}${n}; `)}last $x`],
  ['loops that multiply', `${'for i in 1 2 3 4 5; do '.repeat(12)}last $i${'; done'.repeat(12)}`],
  ['a function that recurses five ways', 'f() { f; f; f; f a$1; f b$1; }; f; last'],
  ['20,000 lines for read', `while read l; do last $l; done <<X\n${numbered(20_000, (n) => `line${n}\n`)}X`],
  ['20,000 brackets in arithmetic', `last $((${'('.repeat(20_000)}1${')'.repeat(20_000)}))`],
])('%s can be read to the end', slow, async (_, script) => {
  expect((await readWithBareHost(script)).invocations.some(({ words }) => words[0]?.text === 'last')).toBe(true);
});

test.each([
  ['substitutions nested 20,000 deep', '$('.repeat(20_000)],
  ['groups nested 20,000 deep', '{ '.repeat(20_000)],
  ['a command of 20 MB', 'a b c d\n'.repeat(2_500_000)],
  ['a variable that doubles', `x=ab; ${'x=$x$x; '.repeat(60)}`],
  ['an array that doubles', `a=(1); ${'a=("${a[@]}" "${a[@]}"); '.repeat(40)}`],
  ['an eval of itself', 'x=\'eval "$x"\'; eval "$x"'],
  ['calls that double', `f0() { a; }; ${numbered(30, (n) => `f${n + 1}() { f${n}; f${n}; }; `)}f30`],
  ['arithmetic that doubles', 'a=b+b; b=a+a; : $((a))'],
])('%s stops at a limit', slow, async (_, script) => {
  await expect(readWithBareHost(script)).rejects.toThrow(LimitExceeded);
});

test('past the number of combinations that are followed, the rest stand as holes', async () => {
  const { invocations } = await readWithBareHost(
    `${numbered(9, (n) => `v${n}=a; b && v${n}=/; `)}last ${numbered(9, (n) => `"$v${n}" `)}`,
  );
  expect(invocations.at(-1).words.map(({ text }) => text)).toEqual(['last', ...Array(9).fill(ANY)]);
});

const damaged = fc
  .tuple(scripts, fc.nat(), fc.nat(8), scraps)
  .map(
    ([script, place, length, scrap]) =>
      script.slice(0, place % script.length) + scrap.slice(0, 6) + script.slice((place % script.length) + length),
  );

test('no text crashes the reader, and both bindings of the parser read it alike', slow, async () => {
  const parsers = [true, false].map((native) => packageParser({ native, lifetime: 'long' }));
  const read = (script, parser) =>
    readWithBareHost(script, { parser }).then(
      ({ invocations, unreadable }) => [
        unreadable,
        invocations.map(({ words, cwd, range }) => [cwd, range, words.map(({ text }) => text)]),
      ],
      (error) => (error instanceof LimitExceeded ? error.message : Promise.reject(error)),
    );
  const property = fc.asyncProperty(fc.oneof(scraps, damaged), async (script) => {
    expect(await read(script, parsers[0])).toEqual(await read(script, parsers[1]));
  });
  await fc.assert(property, { numRuns, seed });
});
