import { execFileSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { layerFrom, verdictOn, withFiles } from '../support/policy.ts';

const SEED = Number(process.env.FUZZ_SEED ?? 1);
const RUNS = Number(process.env.FUZZ_RUNS ?? 300);

const base = layerFrom(
  'version: 1\nrules: [{ id: r, command: aa, rewrite: { program: bb } }]\nprograms:\n  aa: { options: { --force|-f: flag, --up|-u: flag, --name|-n: value, --note: value } }',
);

/** Compiling a policy for each case would take most of the time. */
function layersWith(rewrite) {
  const rulesFor = (key) => base.policy.rulesFor(key).map((rule) => ({ ...rule, rewrite }));
  return [{ ...base, policy: Object.create(base.policy, { rulesFor: { value: rulesFor } }) }];
}

const text = fc.string({ unit: fc.constantFrom(...'ab2 \t\n\'"\\$`;&|<>(){}*?[]#~!=,é😀'), maxLength: 6 });
const single = (word) => `'${word.replaceAll("'", "'\\''")}'`;
const double = (word) => `"${word.replace(/["\\$`]/g, '\\$&')}"`;
const escaped = (word) => (word === '' || word.includes('\n') ? single(word) : word.replace(/\W/gu, '\\$&'));
const word = fc.tuple(text, fc.constantFrom(single, double, escaped)).map(([is, spell]) => ({ is, source: spell(is) }));

/** Each piece of a command: how it is spelled, and what the program should get once --force and --name are gone. */
const piece = fc.oneof(
  word.map(({ is, source }) => ({ source, left: [is] })),
  word.map(({ source }) => ({ source: `--name ${source}`, left: [] })),
  word.map(({ source }) => ({ source: `--name=${source}`, left: [] })),
  word.map(({ source }) => ({ source: `-un ${source}`, left: ['-u'] })),
  word.map(({ source }) => ({ source: `-fnx${source}`, left: [] })),
  fc.constantFrom('-f', '--force', '"-f"', "--for'ce'").map((source) => ({ source, left: [] })),
  fc.constantFrom('-uf', '-fu', '-u').map((source) => ({ source, left: ['-u'] })),
  fc.constant({ source: '</dev/null', left: [] }),
);

const surroundings = fc.constantFrom(
  ['', ''],
  ['other "aa -f" && ', ' # aa -f'],
  ['other 😀; X=1 ', '</dev/null; other -f'],
  ['if true; then ', '; fi'],
  ['( ', ' ) | cat'],
  ['cat >/dev/null <<E\naa -f\nE\n', '\nother'],
  ['f() { ', '; }; f'],
  ['x=$(', ')'],
  ['env ', ' &\nwait'],
);

const STUB = '#!/bin/sh\nprintf "%s\\0" "${0##*/}" "$@" >&3\n';

function argvIn(script) {
  return withFiles({ bb: STUB, other: '#!/bin/sh\n' }, (folder) => {
    for (const name of ['bb', 'other']) chmodSync(join(folder, name), 0o755);
    const env = { PATH: `${folder}:/usr/bin:/bin` };
    const printed = execFileSync('bash', ['--norc', '-c', `exec 3>&1\n${script}`], {
      cwd: folder,
      env,
      encoding: 'utf8',
    });
    return printed.split('\0').slice(0, -1);
  });
}

test('a rewrite changes nothing outside its command, and bash passes on the intended arguments', async () => {
  const blank = fc.constantFrom(' ', '  ', '\t', ' \\\n ');
  const pieces = fc.array(fc.tuple(blank, piece), { maxLength: 5 });
  const property = fc.asyncProperty(surroundings, pieces, text, async ([before, after], parts, note) => {
    const command = `${before}aa${parts.map(([gap, { source }]) => gap + source).join('')}${after}`;
    const replace = ['--force', '--name'].map((old) => ({ old, words: [] }));
    const layers = layersWith({ program: ['bb'], replace, add: ['--note', note] });
    const { decision, updatedInput } = await verdictOn({ input: { command, timeout: 5 } }, layers);

    // A backtick on each side might be a substitution, where some text cannot be inserted.
    fc.pre(decision !== 'deny' || command.split('`').length <= 2 || !/[\\`$"']/.test(note));
    const result = updatedInput?.command ?? '';
    const ends = [result.slice(0, before.length), result.slice(result.length - after.length)];
    expect([command, ...ends, updatedInput?.timeout]).toEqual([command, before, after, 5]);

    const argv = argvIn(result);
    const added = argv.splice(argv.indexOf('--note'), 2);
    expect({ result, argv, added }).toEqual({
      result,
      argv: ['bb', ...parts.flatMap(([, { left }]) => left)],
      added: ['--note', note],
    });
  });
  await fc.assert(property, { seed: SEED, numRuns: RUNS });
});
