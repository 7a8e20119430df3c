// Random commands really run on random trees. What the hook lets through must come back with undo.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, lstatSync, mkdirSync, readdirSync, readFileSync, readlinkSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { claude } from '../../src/agents/claude/agent.ts';
import { FAILURE } from '../../src/agents/failure.ts';
import { respond } from '../../src/hook/respond.ts';
import { packageParser } from '../../src/machine/package-files.ts';
import { remembering } from '../../src/model/cached.ts';
import { allSaves } from '../../src/records/saves/find.ts';
import { restore } from '../../src/records/saves/restore.ts';
import { newFolder, removeFolder, writeFiles } from '../support/files.ts';
import { layerFrom } from '../support/policy.ts';

const seed = Number(process.env.FUZZ_SEED ?? 1);
const numRuns = Number(process.env.FUZZ_RUNS ?? 60);

// No name or link leads above the throwaway home, wherever it is moved to.
const FILES = ['a', 'b.txt', 'my notes', "it's", '-n', 'é*', 'two\nlines', '.dot', 'd/a', 'd/b.txt', 'd/e/a', 'f/a'];
const OUTSIDE = ['../out/a', '../out/d/b.txt'];
const FOLDERS = ['d', 'd/e', 'f', '../out', '../out/d'];

const entry = fc.record({
  state: fc.constantFrom('untracked', 'modified', 'staged', 'ignored', 'clean', 'absent'),
  kind: fc.constantFrom(0o644, 0o644, 0o600, 0o755, 0o444, 'link'),
  target: fc.constantFrom('a', 'd', 'b.txt', 'nowhere'),
  bytes: fc.uint8Array({ maxLength: 20 }),
});
const trees = fc.record({
  entries: fc.tuple(...[...FILES, ...OUTSIDE].map(() => entry)),
  stashes: fc.nat(2),
  isRepository: fc.constantFrom(true, true, true, false),
});

const quoted = (name) => `'${name.replace(/^-/, './-').replaceAll("'", "'\\''")}'`;
const file = fc.constantFrom('a', ...FILES, ...OUTSIDE, 'new').map(quoted);
const folder = fc.constantFrom(...FOLDERS);
const path = fc.oneof(file, folder, fc.constantFrom('d/*', '*.txt', '*', '{a,b.txt}', 'f/', 'a/a'));
const one = (...words) => fc.constantFrom(...words);
const line = (texts, ...parts) => fc.tuple(...parts).map((values) => String.raw(texts, ...values));

const fileCommand = fc.oneof(
  line`rm ${one('-f', '-rf', '-r')} ${path} ${fc.oneof(one(''), path)}`,
  line`${one('mv', 'mv -f', 'mv -T', 'cp', 'cp -r', 'cp -a', 'cp -rf')} ${path} ${fc.oneof(file, folder)}`,
  line`${one('echo x >', ': >', 'echo x >>', 'echo x | tee', 'truncate -s 0', 'sed -i 1d', 'ln -sf nowhere', 'unlink')} ${file}`,
  line`${one('cat', 'sort')} ${file} > ${file}`,
  line`find ${folder} ${one('-type f -delete', "-name '*.txt' -exec rm {} +", '-delete')}`,
  line`(cd ${folder} && ${one('rm -rf ./*', 'mv a b.txt', 'echo x > a')})`,
  line`for each in ${path}; do rm -rf "./$each"; done`,
);
const gitCommand = fc.oneof(
  line`git ${one('checkout --', 'checkout HEAD --', 'checkout topic --', 'restore', 'restore -SW', 'rm -rf', 'clean -fd')} ${fc.oneof(path, one('.'))}`,
  line`git ${one('reset --hard', 'reset --hard HEAD~', 'reset --hard topic', 'checkout -f topic', 'switch -f topic', 'checkout topic')}`,
  line`git clean ${one('-f', '-fd', '-fdx', '-fX')}`,
  line`git stash ${one('', '-u', 'drop', 'clear', 'pop', "drop 'stash@{1}'")}`,
  line`git ${one('branch -D topic', 'branch -f topic', 'checkout -B topic', 'branch -M topic', 'add -A')}`,
  line`git mv -f ${file} ${file}`,
);
const commands = fc
  .tuple(fc.array(fc.oneof(fileCommand, fileCommand, gitCommand), { minLength: 1, maxLength: 3 }), one('; ', ' && '))
  .map(([parts, between]) => parts.join(between));

function plant(home, { entries, stashes, isRepository }) {
  const project = join(home, 'app');
  const env = { PATH: process.env.PATH, HOME: home, GIT_CONFIG_NOSYSTEM: '1', GIT_CEILING_DIRECTORIES: home };
  const sh = (script) => spawnSync('bash', ['-c', script], { cwd: project, env, encoding: 'utf8' }).stdout;
  const all = [...FILES, ...OUTSIDE].map((name, at) => ({ name, ...entries[at] }));
  const inState = (...states) => all.filter(({ state }) => states.includes(state));
  const names = (some) => some.flatMap(({ name }) => (FILES.includes(name) ? quoted(name) : [])).join(' ');

  function put({ name, kind, target, bytes }, version) {
    const place = join(project, name);
    removeFolder(place);
    mkdirSync(dirname(place), { recursive: true });
    // Each content is unique, so that none can pass for another.
    if (kind === 'link')
      return symlinkSync('./'.repeat(1 + version + 2 * all.findIndex((each) => each.name === name)) + target, place);
    writeFiles(project, { [name]: Buffer.concat([Buffer.from(`${name} ${version}\n`), bytes]) });
    chmodSync(place, kind);
  }

  writeFiles(home, { '.gitconfig': '[user]\nname=Test\nemail=test@example.com\n', 'app/base': 'base\n' });
  for (const each of inState('clean', 'modified', 'staged')) put(each, 0);
  if (isRepository) {
    sh(`git init -qb main --template=; git commit -qm root --allow-empty; git add -A; git commit -qm first
      git switch -qc topic; rm -f a; echo topic > a; git add a; git commit -qm topic; git switch -q main
      for n in $(seq ${stashes}); do echo $n >> base; git stash -q; done`);
    const patterns = inState('ignored').map(({ name }) => `/${name.replace('\n', '?')}\n`);
    writeFiles(project, { '.git/info/exclude': patterns.join('') });
  }
  for (const each of inState('modified', 'staged', 'untracked', 'ignored')) put(each, 1);
  if (isRepository) sh(`git --literal-pathspecs add -- ${names(inState('staged'))}`);
  return { project, env, sh };
}

/** Every file and link of the project, and of the folder beside it. */
function snapshot(home, found = new Map(), paths = ['app', 'out']) {
  for (const name of paths) {
    const place = join(home, name);
    const stats = name === 'app/.git' ? undefined : lstatSync(place, { throwIfNoEntry: false });
    if (stats?.isDirectory())
      snapshot(
        home,
        found,
        readdirSync(place).map((each) => `${name}/${each}`),
      );
    else if (stats) {
      const bytes = stats.isSymbolicLink() ? readlinkSync(place, 'buffer') : readFileSync(place);
      found.set(name, { mode: stats.mode, bytes });
    }
  }
  return found;
}

const blobOf = (bytes) => createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex');

const layerOf = remembering((pack) => layerFrom(`extends: [${pack}]`));

const STASHES = '$(git stash list --format=%H)';

/** What is gone after the command and an undo, or `undefined` if the hook did not let it run. */
async function lostBy(command, tree, layer) {
  const home = newFolder();
  try {
    const { project, env, sh } = plant(home, tree);
    const state = join(home, 'state');
    const before = snapshot(home);
    const commits = sh('git rev-list --branches').split('\n').filter(Boolean);
    // A stash that is popped lives on as its content.
    for (let at = 0; tree.isRepository && at < tree.stashes; at++)
      before.set(`stash ${at + 1}`, { bytes: Buffer.from(`base\n${at + 1}\n`) });

    const answer = await respond(
      { hook_event_name: 'PreToolUse', session_id: 's', cwd: project, tool_name: 'Bash', tool_input: { command } },
      {
        agent: claude,
        scope: 'project',
        env,
        parser: packageParser(),
        name: 'test',
        state,
        inForce: () => ({ layers: [layer] }),
      },
    );
    const { permissionDecision, permissionDecisionReason = '' } = answer?.hookSpecificOutput ?? {};
    expect(permissionDecisionReason).not.toContain(FAILURE);
    if (permissionDecision === 'deny' || permissionDecision === 'ask') return undefined;

    sh(command);
    const left = [...snapshot(home).values()];
    const [saved] = allSaves(state);
    if (saved) expect(restore(saved, [], state, env).failures).toEqual([]);

    const after = snapshot(home);
    const inGit = sh(`git rev-list --objects --all ${STASHES}`);
    const isKept = ([name, { mode, bytes }]) =>
      (after.has(name) && after.get(name).mode === mode && after.get(name).bytes.equals(bytes)) ||
      inGit.includes(blobOf(bytes)) ||
      // It was only moved, or appended to.
      left.some((other) => other.bytes.subarray(0, bytes.length).equals(bytes));
    return [
      ...[...before].filter((each) => !isKept(each)).map(([name]) => name),
      ...commits.filter((id) => !inGit.includes(id)),
    ];
  } finally {
    removeFolder(home);
  }
}

// With `saves` alone no git rule asks, so git's commands run too.
test.each(['recommended', 'saves'])('under %s, whatever is not asked about comes back', async (pack) => {
  const layer = layerOf(pack);
  let ran = 0;
  await fc.assert(
    fc.asyncProperty(commands, fc.noShrink(trees), async (command, tree) => {
      const lost = await lostBy(command, tree, layer);
      if (lost) ran++;
      expect(lost ?? []).toEqual([]);
    }),
    { seed, numRuns },
  );
  expect(ran).toBeGreaterThan(numRuns / 3);
});

const treeOf = (state) => ({
  entries: [...FILES, ...OUTSIDE].map(() => ({ state, kind: 0o644, bytes: Buffer.alloc(0) })),
  stashes: 2,
  isRepository: true,
});

test.each([
  ['ignored', 'git clean -fX'],
  ['ignored', 'git checkout topic'],
  ['ignored', 'git reset --hard topic'],
  ['untracked', 'git checkout topic -- .'],
  ['untracked', 'git switch -f topic'],
  ['untracked', 'git add -A; git reset --hard'],
  ['untracked', 'git add -A; git rm -rf d'],
  ['untracked', 'git stash -u; git stash drop'],
  ['untracked', 'mv d new; rm -rf new'],
  ['untracked', 'mv a d; rm d/a'],
  ['untracked', 'cp -rT d ../out/d'],
  ['untracked', 'mv d/* f/'],
  ['untracked', 'ln -s d link; rm -rf link/'],
  ['untracked', 'ln -s a link; echo x > link'],
  ['modified', 'git stash; git stash clear'],
  ['modified', 'git mv -f a b.txt'],
  ['staged', 'git reset; git clean -fd'],
  ['clean', 'git stash drop; git stash drop'],
  ['clean', 'git branch -M topic'],
  ['clean', 'git stash pop; git reset --hard'],
  ['untracked', 'mv ../out/a new; git clean -f'],
  ['clean', 'git branch -D topic; git reset --hard HEAD~'],
  ['clean', 'git checkout topic; git reset --hard HEAD~'],
])('among %s files, nothing is lost to: %s', async (state, command) => {
  expect(await lostBy(command, treeOf(state), layerOf('saves'))).toEqual([]);
});
