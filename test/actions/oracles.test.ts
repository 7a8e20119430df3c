import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { mayMatch, needsOf } from '../../src/actions/search/pattern.ts';
import { quoted } from '../../src/actions/words.ts';
import { shown, stepsOfBash } from './summary.ts';

const FILES = ['a.ts', 'B.ts', '.env', 'src/a.js', 'src/lib/a.ts', 'src/lib/c', 'lib/d.js'];
const folder = mkdtempSync(join(tmpdir(), 'hookrail-find-'));
for (const file of FILES) {
  mkdirSync(dirname(join(folder, 'top', file)), { recursive: true });
  writeFileSync(join(folder, 'top', file), '');
}
afterAll(() => rmSync(folder, { recursive: true }));

const linesFrom = (program: string, args: string[], input = '') =>
  spawnSync(program, args, { cwd: folder, input, encoding: 'utf8' }).stdout.split('\n').filter(Boolean);

test.skipIf(process.platform === 'win32')(
  'find selects the files that the real one prints',
  async () => {
    const tests = [
      '-name *.ts',
      '-iname b*',
      '-name lib',
      '-name ?',
      '-path */lib/*',
      '-type f',
      '-type d',
      '-name src -prune',
    ];
    const { expression } = fc.letrec((tie) => ({
      expression: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom(...tests),
        fc
          .tuple(tie('expression'), fc.constantFrom(' ', ' -a ', ' -o '), tie('expression'))
          .map((parts) => parts.join('')),
        tie('expression').map((inner) => `! ( ${inner} )`),
      ),
    }));
    const depth = fc.constantFrom('-maxdepth 9', '-maxdepth 2', '-mindepth 2 -maxdepth 9');
    const property = fc.asyncProperty(
      depth,
      expression,
      fc.constantFrom('', ' -print', ' -o -print'),
      async (...parts) => {
        const args = `top ${parts[0]} ${parts[1]}${parts[2]}`.split(' ');
        const steps = await stepsOfBash(`find ${args.map(quoted).join(' ')} | xargs cat`, {
          files: FILES.map((file) => `top/${file}`),
        });
        const found = steps.flatMap(({ files }) =>
          files.filter(({ absent }) => !absent).map(({ path }) => shown(path)),
        );
        expect(found.sort()).toEqual(linesFrom('find', args).sort());
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 200 });
  },
  60_000,
);

test.skipIf(process.platform !== 'linux').each([
  ['-G', 'basic-regex'],
  ['-E', 'extended-regex'],
])(
  'a search with grep %s may match every line that the real one shows',
  (flag, syntax) => {
    const pieces =
      'a b ab . * + ? | ( ) \\( \\) \\| \\+ \\? {0,2} \\{0,2\\} [ab] [^a] [[:alpha:]] ^ $ \\. \\b \\w \\\\ \\*'.split(
        ' ',
      );
    const lines = fc.sample(fc.string({ unit: fc.constantFrom(...'aaabb.+(|*\\'), minLength: 1, maxLength: 5 }), {
      seed: 1,
      numRuns: 300,
    });
    const property = fc.property(fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 6 }), (parts) => {
      const needs = needsOf([parts.join('')], syntax, false);
      expect(
        linesFrom('grep', [flag, '-e', parts.join('')], lines.join('\n')).filter((line) => !mayMatch(needs, line)),
      ).toEqual([]);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  },
  120_000,
);
