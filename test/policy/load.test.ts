import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { encodePolicy } from '../../src/policy/compiled/encode.ts';
import { openPolicy } from '../../src/policy/compiled/format.ts';
import { shippedPacks } from '../../src/policy/extends.ts';
import { loadPolicy } from '../../src/policy/load.ts';
import { PolicyError } from '../../src/policy/problems.ts';
import { compiledFrom, withFiles } from '../support/policy.ts';

const ruleNamed = (id, rest = '') => `rules: [{ id: ${id}, command: ${id}, decision: ask }]\n${rest}`;
const load = (files) => withFiles(files, (root) => loadPolicy(join(root, 'policies')));
const idsIn = (files) =>
  load(files)
    .rules.map(({ id }) => id)
    .sort();

test('every file of the folder is loaded, but for what editors and archivers leave', () => {
  const files = {
    'policies/a.yaml': ruleNamed('a'),
    'policies/B.YML': ruleNamed('b'),
    'policies/team/c.yml': ruleNamed('c'),
    'policies/.d.yaml': ruleNamed('d'),
  };
  expect(idsIn({ ...files, 'policies/._a.yaml': '\0', 'policies/empty.yaml': '# later' })).toEqual([
    'a',
    'b',
    'c',
    'd',
  ]);
});

test("an extended folder's hidden files are not loaded", () => {
  const files = { 'policies/a.yaml': 'extends: ../team', 'team/b.yaml': ruleNamed('b'), 'team/.ci.yml': 'jobs: []' };
  expect(idsIn(files)).toEqual(['b']);
});

test('a linked folder is loaded, and a link in a circle does no harm', () => {
  const { rules } = withFiles({ 'policies/a.yaml': ruleNamed('a'), 'shared/b.yaml': ruleNamed('b') }, (root) => {
    symlinkSync('../shared', join(root, 'policies/team'));
    symlinkSync('../policies', join(root, 'shared/back'));
    return loadPolicy(join(root, 'policies'));
  });
  expect(rules.map(({ id }) => id)).toEqual(['a', 'b']);
});

test('extends takes files, folders and npm packages, each once, even in a circle', () => {
  const files = {
    'policies/a.yaml': ruleNamed('a', 'extends: [../base.yaml, ../checkout, "@acme/policy", plain/extra.yaml]'),
    'base.yaml': ruleNamed('base', 'extends: [./policies/a.yaml, plain]'),
    'checkout/x.yaml': ruleNamed('checkout'),
    'node_modules/@acme/policy/package.json': '{ "hookrail": "rules" }',
    'node_modules/@acme/policy/rules/x.yaml': ruleNamed('acme'),
    'node_modules/plain/package.json': '{}',
    'node_modules/plain/policy.yaml': ruleNamed('plain'),
    'node_modules/plain/extra.yaml': ruleNamed('extra'),
  };
  expect(idsIn(files)).toEqual(['a', 'acme', 'base', 'checkout', 'extra', 'plain']);
});

test('the strictest setting wins, lists are joined, and an audited file sets nothing', () => {
  const { settings, lists, rules } = load({
    'policies/a.yaml': 'default: ask\nunreadable: pass\ntrustLower: [allow, rewrite]\nlists: { l: [a] }',
    'policies/b.yaml':
      'default: pass\ntrustLower: [rewrite]\nlists: { l: [b] }\nextends: [{ from: ../c.yaml, audit: true }]',
    'c.yaml': ruleNamed('c', 'default: deny'),
  });
  expect({ settings, lists, audit: rules[0].audit }).toEqual({
    settings: { default: 'ask', unreadable: 'pass', trustLower: ['rewrite'], log: true },
    lists: { l: ['a', 'b'] },
    audit: true,
  });
});

const SAMPLE = `version: 1
lists:
  hosts: [a.example, "*.b.example"]
rules:
  - id: push
    command: git push|pull --force
    when: $glob(git.branch, ["main"])
    decision: deny
    reason: Not on {{ git.branch }}.
  - id: hosts
    connects: "*"
    from: { reads: "**/*.{pem,key}" }
    except: [{ connects: lists.hosts }]
    decision: ask
  - id: pnpm
    command: npm install
    rewrite: { program: pnpm, replace: { install: add } }
exceptions:
  - { rule: push, vars: A=1, expires: 2027-06-30 }
programs:
  with-creds: { wraps: command, options: { --profile: value } }
`;

test('a byte order mark and CRLF compile to the same bytes', () => {
  const saved = `\uFEFF${SAMPLE.replaceAll('\n', '\r\n')}`;
  expect(encodePolicy(compiledFrom(saved))).toBe(encodePolicy(compiledFrom(SAMPLE)));
});

test('the compiled policy is plain JSON, and opens to the rules that went in', () => {
  const compiled = compiledFrom(SAMPLE);
  const text = encodePolicy(compiled);
  expect(JSON.parse(text).format).toBe(1);
  expect(openPolicy(Buffer.from(text)).allRules()).toEqual(compiled.rules);
});

test('the packs compile to the same rules ahead of time as with a policy of its own programs', () => {
  const packs = `extends: [${shippedPacks()}]`;
  const [ahead, now] = [packs, `${packs}\nprograms: { frobnicate: { wraps: command } }`].map(compiledFrom);
  expect([ahead.rules, ahead.exceptions]).toEqual([now.rules, now.exceptions]);
});

test('a mangled policy compiles or gives positioned errors, and never crashes the loader', () => {
  const pieces = fc.constantFrom(
    ...'\n:-[]{}"\'*&!|#, \t$(\\',
    '',
    'null',
    '<<',
    '__proto__',
    'constructor',
    '\n  - ',
    '&a ',
    '*a ',
    '1',
  );
  const edits = fc.array(fc.tuple(fc.nat(SAMPLE.length), fc.nat(12), pieces), { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(edits, (changes) => {
      const yaml = changes.reduce((text, [at, cut, piece]) => text.slice(0, at) + piece + text.slice(at + cut), SAMPLE);
      try {
        expect(compiledFrom(yaml).rules.every(({ id }) => id !== '')).toBe(true);
      } catch (error) {
        expect(error).toBeInstanceOf(PolicyError);
        expect(error.problems.every(({ line, column }) => line >= 1 && column >= 1)).toBe(true);
      }
    }),
    { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 500) },
  );
}, 3_600_000);
