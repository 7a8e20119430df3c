import { spawnSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { readAwk } from '../../src/actions/code/awk.ts';
import { readSed } from '../../src/actions/code/sed.ts';
import { withFiles } from '../support/policy.ts';

const ROUNDS = Number(process.env.ORACLE_ROUNDS ?? 150);

const isGnu = (program) => /GNU/.test(spawnSync(program, ['--version'], { encoding: 'utf8' }).stdout ?? '');

/** Programs with `payload` amid random pieces, which the reader takes to do nothing but print. */
function* vouchedFor(read, pieces, payloads, whole = (text) => text) {
  let seed = 1;
  const below = (limit) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % limit;
  };
  const some = () => Array.from({ length: below(6) }, () => pieces[below(pieces.length)]).join('');
  for (let found = 0; found < ROUNDS; ) {
    const program = whole(some() + payloads[below(payloads.length)] + some());
    const { recognised, effects } = read(program, []);
    if (!recognised || effects.some(({ kind }) => kind !== 'add')) continue;
    found++;
    yield program;
  }
}

/** In its sandbox, each program refuses what would leave it, and says so. */
function expectNoRefusal(program, scripts) {
  withFiles({}, (cwd) => {
    const run = (script) => spawnSync(program, ['--sandbox', '--', script], { cwd, encoding: 'utf8', timeout: 2_000 });
    const results = [...scripts].map((script) => ({ script, ...run(script) }));
    expect(results.filter(({ stderr }) => /sandbox mode/.test(stderr)).map(({ script }) => script)).toEqual([]);
    expect(results.filter(({ status }) => status === 0).length).toBeGreaterThan(ROUNDS / 50);
  });
}

describe('what is recognised as only printing', { timeout: 120_000 }, () => {
  it.skipIf(!isGnu('sed'))('stays inside the sandbox of GNU sed', () => {
    const pieces = String.raw`/ / s/ s| | y/ [ ] [^ [:alpha:] [.a.] [: \ \/ ; { } # : b a i p 1 , ! x`.split(' ');
    expectNoRefusal('sed', vouchedFor(readSed, [...pieces, ' ', '\n', '\\\n'], ['w f', 'r f', 'e', '/w f', ';W f']));
  });

  it.skipIf(!isGnu('gawk'))('stays inside the sandbox of gawk', () => {
    const pieces = String.raw`/ / " " # [ ] [^ \ ( ) ; , x 1 $ ++ ? : ~ ! /"/ "/" x/ if(1)`.split(' ');
    const words = [' ', '\n', '\\\n', 'print ', 'length ', 'getline '];
    const payloads = [';system(1);', ';print>1;', '>1', '<1', '|1'];
    const scripts = vouchedFor(readAwk, [...pieces, ...words], payloads, (text) => `BEGIN{${text}\n}`);
    expectNoRefusal('gawk', scripts);
  });
});
