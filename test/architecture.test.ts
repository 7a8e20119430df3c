import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../src/machine/package-files.ts';

const SOURCE = join(PACKAGE_ROOT, 'src');

/** A folder may import from its own rank and from those before it. */
const RANKS = [
  ['model'],
  ['shell'],
  ['actions'],
  ['engine'],
  ['runtime'],
  ['hook', 'policy'],
  ['testing', 'replay', 'library'],
  ['install', 'index.ts'],
  ['cli'],
];
const rankOf = (file) => RANKS.findIndex((folders) => folders.includes(file.split('/')[0]));

const imports = readdirSync(SOURCE, { recursive: true })
  .filter((file) => file.endsWith('.ts'))
  .flatMap((file) =>
    [...readFileSync(join(SOURCE, file), 'utf8').matchAll(/^(?:import|export|\})[^'\n]* from '([^']+)';$/gm)].map(
      ([, from]) => ({ file, from }),
    ),
  );

test('imports run one way', () => {
  const upward = imports.filter(
    ({ file, from }) => from.startsWith('.') && (rankOf(file) < 0 || rankOf(join(dirname(file), from)) > rankOf(file)),
  );
  expect(upward).toEqual([]);
});

test('the core reaches the machine only through World', () => {
  expect(imports.filter(({ file, from }) => rankOf(file) <= rankOf('engine') && from.startsWith('node:'))).toEqual([]);
});
