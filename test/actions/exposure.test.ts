import { describe, expect, test } from 'vitest';
import { shown, stepsOfBash } from './summary.ts';

const world = { files: { '.env': 'A=1', 'run.sh': 'source .env', 'outer.sh': 'bash run.sh' } };

/** Whether what `gh auth token` prints reaches the conversation. */
async function showsToken(command) {
  const steps = await stepsOfBash(command, world);
  const tokens = steps.filter((step) => step.command?.program === 'gh');
  expect(tokens).not.toEqual([]);
  return tokens.some(({ unseen }) => !unseen);
}

describe('captured output is shown', () => {
  test.each([
    `python -c 'import subprocess; subprocess.run(["gh", "auth", "token"])' | head`,
    'bun gh auth token | head',
    'T=$(gh auth token | tee /dev/stderr)',
    'T=$(gh auth token); declare -p T',
    'T=$(gh auth token); set',
    'export T=$(gh auth token); printenv T',
    'env T=$(gh auth token) printenv T',
    `T=$(gh auth token) sh -c 'sh -c "echo \\$T"'`,
    `T=$(gh auth token) python -c 'import os; print(os.environ["T"])'`,
    'set -x; T=$(gh auth token)',
    'T=$(gh auth token); bash -xc "deploy $T"',
    'T=$(gh auth token); bash -c "echo $T"',
    'T=$(gh auth token); timeout 5 echo "$T"',
    `T=$(gh auth token); pwsh -c "'$T'"`,
  ])('by %s', async (command) => expect(await showsToken(command)).toBe(true));

  test.each([
    `T=$(python -c 'import subprocess; subprocess.run(["gh", "auth", "token"])')`,
    'T=$(gh auth token); U=1; declare -p U',
    'export T=$(gh auth token); printenv PATH; printenv T | wc -c',
    'env T=$(gh auth token) npm run release',
    `T=$(gh auth token) sh -c 'deploy "$T"; echo done'`,
    'T=$(gh auth token); timeout 5 deploy "$T"',
    'T=$(gh auth token); bash -c "deploy $T"',
    'set -x; gh auth token | docker login --password-stdin',
    'set -x; set +x; T=$(gh auth token)',
  ])('but not by %s', async (command) => expect(await showsToken(command)).toBe(false));
});

test.each([
  ['set -eux; . ./.env', ['cat ./.env']],
  ['bash -x run.sh', ['cat .env']],
  ['bash run.sh', []],
  ['bash -x outer.sh', []],
  ['set -x; source .env.missing', []],
])('a trace prints the file that is sourced: %s', async (command, expected) =>
  expect(await wordsOf('cat', command)).toEqual(expected),
);

async function wordsOf(program, command) {
  const commands = (await stepsOfBash(command, world)).flatMap((step) => step.command ?? []);
  return commands
    .filter((each) => each.program === program)
    .map(({ words }) => words.map(({ text }) => shown(text)).join(' '));
}

describe('inline code that prints the environment is printenv', () => {
  test.each([
    [`python -c 'import os; print(os.environ)'`, 'printenv'],
    [`python -c 'import os, json; print(json.dumps(dict(os.environ)))'`, 'printenv'],
    [`python -c 'import os; k = os.getenv("K", "none"); print(f"k={k}")'`, 'printenv K'],
    [`python -c 'import os; print("%s" % os.environ["K"], "{}".format(os.environ["L"]))'`, 'printenv K', 'printenv L'],
    [`node -e 'const { K } = process.env; console.log({ K })'`, 'printenv K'],
    ['node -p process.env', 'printenv'],
    [`ruby -e 'puts ENV.fetch("K")'`, 'printenv K'],
    [`perl -e 'print "k=$ENV{K}"'`, 'printenv K'],
    [`python -c 'import os; print(sorted(os.environ), "K" in os.environ)'`],
    [`python -c 'import os; k = os.getenv("K"); print(bool(k), len(k), k[:4], k and "set")'`],
    [`python -c 'import os; print(os.getenv("K"), file=open("out", "w"))'`],
    [`python -c 'import os; print(Client(os.environ["K"]).models())'`],
    [`K=test python -c 'import os; print(os.getenv("K"))'`],
    [`node -e 'console.log(process.env.K ? "set" : "unset", process.env.K.length)'`],
    ['node -e process.env.K'],
    [`ruby -e 'puts ENV["K"] ? "set" : "unset"'`],
  ])('%s', async (command, ...expected) => expect(await wordsOf('printenv', command)).toEqual(expected));
});
