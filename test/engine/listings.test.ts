import { expect, test } from 'vitest';
import { layerFrom, verdictOn } from '../support/policy.ts';

const layer = layerFrom(
  `rules: [{ id: r, reads: ["*.pem", "**/vault/*", "**/keys/[ke]"], decision: deny, reason: No. }]`,
);

const decisionOn = async (command, files) => (await verdictOn(command, [layer], { files })).decision;

const BUILT = {
  ...Object.fromEntries(Array.from({ length: 50_001 }, (_, at) => [`target/${at}.o`, ''])),
  '.gitignore': 'target\n',
  'target/deps/a.o': '',
  'src/a.rs': 'word',
};

test.each([
  ['grep -r word .', 'pass'],
  ['rg --no-ignore word', 'pass'],
  ['rg word', 'pass'],
  ['git grep word', 'pass'],
  ['grep -r --exclude-dir=target word .', 'pass'],
])('with 50,000 built files, %s gives %s', async (command, decision) => {
  expect(await decisionOn(command, BUILT)).toBe(decision);
});

test.each([
  ['a/b/Site.pem', 'deny'],
  ['a/vault/anything', 'deny'],
  ['a/keys/k', 'deny'],
  ['a/old.pem/notes', 'pass'],
  ['a/vaults/anything', 'pass'],
])('a search that would show a line of %s gives %s', async (file, decision) => {
  expect(await decisionOn('rg word', { [file]: 'word' })).toBe(decision);
});

test('a wildcard empties the project even if its files are too many to list', async () => {
  const files = Array.from({ length: 1_500 }, (_, at) => `f${at}`);
  const { findings } = await verdictOn('rm -rf *', [layerFrom('extends: [files]')], { files });
  expect(findings.map(({ rule, decision }) => `${decision} ${rule}`)).toEqual(['ask files/empty-project']);
});
