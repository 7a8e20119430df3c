import { expect, test } from 'vitest';
import { detectPacks } from '../../src/install/detect-packs.ts';
import { tempFolder } from '../support/files.ts';

const packsFor = (files, scope = 'project') =>
  detectPacks({ scope, project: tempFolder(files) }).map(({ pack }) => pack);

test.each([
  [{}, []],
  [{ 'package-lock.json': '' }, []],
  [{ 'pnpm-lock.yaml': '', 'package.json': 'not JSON' }, ['pnpm']],
  [{ 'pnpm-lock.yaml': '', 'yarn.lock': '' }, []],
  [{ 'package-lock.json': '', 'package.json': '{ "packageManager": "pnpm@10.0.0" }' }, ['pnpm']],
  [{ 'pnpm-lock.yaml': '', 'package.json': '{ "packageManager": "yarn@4.0.0" }' }, []],
  [{ 'uv.lock': '', 'package-lock.json': '' }, ['uv']],
  [{ 'uv.lock': '', 'poetry.lock': '' }, []],
])('%j gives %j', (files, packs) => expect(packsFor(files)).toEqual(packs));

test("one project's lockfile does not shape the user's policy", () => {
  expect(packsFor({ 'uv.lock': '' }, 'user')).toEqual([]);
});
