import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { escapeGlob, mayMatchGlob } from '../../src/model/glob.ts';
import { ANY, FRESH, isLiteral } from '../../src/model/text.ts';
import { withHoles } from '../../src/shell/bash/expand/globs.ts';
import { programsIn, readWithBareHost } from '../support/bash-host.ts';
import { PRELUDE, scripts } from '../support/bash-scripts.ts';

const numRuns = Number(process.env.FUZZ_RUNS ?? 200);
const seed = Number(process.env.FUZZ_SEED ?? 1);

const where = (program) => execFileSync('sh', ['-c', `command -v ${program} || :`], { encoding: 'utf8' }).trim();
const bash = process.platform === 'win32' ? '' : where('bash');
const isRecent =
  bash !== '' && spawnSync(bash, ['-c', '((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 502))']).status === 0;

const root = realpathSync(mkdtempSync(join(tmpdir(), 'hookrail-oracle-')));
const [bin, home] = ['bin', 'home'].map((name) => join(root, name));
afterAll(() => rmSync(root, { recursive: true, force: true }));

/** The only programs on the path are `cat` and stubs that note their folder and arguments. */
function installStubs() {
  mkdirSync(bin);
  mkdirSync(join(home, 'sub'), { recursive: true });
  symlinkSync(where('cat'), join(bin, 'cat'));
  for (const name of ['aa', 'bb', 'no', 'never']) {
    const note = `line="$PWD\x01${name}"; for word; do line="$line\x01$word"; done; printf '%s\x02' "$line" >>"$LOG"`;
    writeFileSync(join(bin, name), `#!/bin/sh\n${note}\necho out\nexit ${name === 'no' ? 1 : 0}\n`, { mode: 0o755 });
  }
}

let runs = 0;

function runInBash(script) {
  // A process substitution may outlive its script, so each script has a log of its own.
  const log = join(root, `${++runs}.log`);
  writeFileSync(log, '');
  spawnSync(bash, ['--norc', '-c', script], {
    cwd: home,
    env: { PATH: bin, HOME: home, LOG: log, LC_ALL: 'C.UTF-8' },
    stdio: ['ignore', 'pipe', 'pipe'],
    timeout: 20_000,
  });
  return readFileSync(log, 'utf8')
    .split('\x02')
    .slice(0, -1)
    .map((line) => line.split('\x01'));
}

/** Bash numbers the descriptors of process substitutions by what happens to be open. */
const unnumbered = (text) => text.replace(/\/dev\/fd\/\d+/g, '/dev/fd/63');

const mayBe = (text, actual) => mayMatchGlob(escapeGlob(unnumbered(actual)), unnumbered(text).replaceAll(FRESH, ANY));

/** Whether the words may stand for exactly these arguments. */
function covers([word, ...words], argv) {
  if (!word) return argv.length === 0;
  const text = word.glob === undefined ? word.text : withHoles(word.glob);
  if (!word.spreads && word.glob === undefined)
    return argv.length > 0 && mayBe(text, argv[0]) && covers(words, argv.slice(1));
  const counts = Array.from({ length: argv.length + 1 }, (_, count) => count);
  return counts.some(
    (count) =>
      (word.spreads ||
        (count > 0 && argv.slice(0, count).every((actual) => actual === word.text || mayBe(text, actual)))) &&
      covers(words, argv.slice(count)),
  );
}

test.skipIf(!isRecent)(
  'whatever Bash runs is found, with its arguments and folder, and what is only mentioned is not',
  { timeout: 3_600_000 },
  async () => {
    installStubs();
    const tally = { ran: 0, exact: 0 };
    const property = fc.asyncProperty(scripts, async (script) => {
      const reading = await readWithBareHost(PRELUDE + script, {
        world: { project: home, home, files: ['sub/'] },
        prints: (program) => (['aa', 'bb', 'no'].includes(program) ? 'out\n' : undefined),
      });
      const found = programsIn(reading);
      const ran = runInBash(PRELUDE + script);
      const missed = ran.filter(
        ([cwd, ...argv]) => !found.some((each) => mayBe(each.cwd, cwd) && covers(each.words, argv)),
      );
      const mentioned = found.filter(({ words }) => words[0].text === 'never').map(({ text }) => text);
      const syntax = reading.unreadable.filter((why) => !why.endsWith('is unknown'));
      expect({ missed, mentioned, syntax }).toEqual({ missed: [], mentioned: [], syntax: [] });

      const exact = new Set(
        found
          .filter(({ words }) => words.every(({ text }) => isLiteral(text)))
          .map(({ words }) => words.map(({ text }) => text).join('\x01')),
      );
      tally.ran += ran.length;
      tally.exact += ran.filter(([, ...argv]) => exact.has(argv.join('\x01'))).length;
    });
    await fc.assert(property, { numRuns, seed });
    // Holes cover anything, so a reader that knew nothing would pass without this.
    expect(tally.exact / tally.ran).toBeGreaterThan(0.85);
  },
);
