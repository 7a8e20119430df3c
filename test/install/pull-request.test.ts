// What a team sees of hookrail in its repository.
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { adopted, cloneOf, repository } from '../support/repository.ts';

const [POLICY, TESTS] = ['.claude/policies/policy.yaml', '.claude/rules-tests/policy.yaml'];
const [LOADER, ARCHIVE] = ['.claude/hooks/policy/hook.cjs', '.claude/hooks/policy/hookrail.tar.br'];

const rule = (name) => `  - id: ${name}\n    command: ${name}\n    decision: deny\n    reason: Not here.\n`;
const testCase = (name) => `  - bash: ${name}\n    expect: deny\n    rule: ${name}\n`;
const topic = (name, file = name) => ({
  [`.claude/policies/${file}.yaml`]: `rules:\n${rule(name)}`,
  [`.claude/rules-tests/${file}.yaml`]: `cases:\n${testCase(name)}`,
});
const changes = (repo) => repo.git('status', '--porcelain', '--untracked-files=all').split('\n').filter(Boolean);

test('init adds at most 10 files and 2 MB, which give a teammate the hook and the CLI', () => {
  const repo = adopted();
  expect(repo.tracked().length).toBeLessThanOrEqual(10);
  expect(repo.tracked().reduce((sum, name) => sum + statSync(join(repo.project, name)).size, 0)).toBeLessThan(2e6);

  const clone = cloneOf(repo);
  expect([clone.deniedBy('git push -f'), clone.deniedBy('git status')]).toEqual(['git/force-push', undefined]);
  for (const command of [['test', '--strict'], ['compile', '--check'], ['compile']]) clone.node(LOADER, ...command);
  clone.policy('init', '--yes');
  expect(changes(clone)).toEqual([]);
});

test('a new rule changes only YAML and golden files, and a personal one changes nothing', () => {
  const repo = adopted();
  const secret = 'rules: [{ id: diary, reads: diary.txt, decision: deny, reason: Mine. }]\n';
  repo.write({ ...topic('mine', 'me.local'), '.claude/policies/diary.local.yml': secret });
  repo.policy('test', '--update');
  repo.policy('compile');
  expect([repo.deniedBy('mine'), changes(repo)]).toEqual(['mine', []]);

  repo.write({
    [POLICY]: `${repo.read(POLICY)}rules:\n${rule('shipit')}`,
    [TESTS]: repo.read(TESTS) + testCase('shipit'),
  });
  expect(repo.deniedBy('shipit')).toBe('shipit');
  repo.policy('test', '--update');
  repo.policy('compile');
  expect(changes(repo)).toEqual([` M ${POLICY}`, ' M .claude/rules-tests/policy.golden.json', ` M ${TESTS}`]);
});

const inOneFile = (name, repo) => {
  const add = (file, list, entry) =>
    name === 'first' ? repo.read(file).replace(`\n${list}:\n`, `$&${entry}`) : repo.read(file) + entry;
  return { [POLICY]: add(POLICY, 'rules', rule(name)), [TESTS]: add(TESTS, 'cases', testCase(name)) };
};

test.each([
  ['in files of their own', (name) => topic(name)],
  ['in the same files', inOneFile],
])('two branches that each add a rule %s merge cleanly, and both rules hold', (_, edit) => {
  const repo = adopted();
  repo.write({ [POLICY]: `${repo.read(POLICY)}rules:\n${rule('earlier')}` });
  repo.commit();
  for (const name of ['first', 'second']) {
    repo.git('switch', '--create', name, 'main');
    repo.write(edit(name, repo));
    repo.policy('test', '--update');
    repo.commit();
  }
  expect(repo.deniedBy('first')).toBeUndefined();
  repo.git('merge', 'first');
  expect([repo.deniedBy('first'), repo.deniedBy('second')]).toEqual(['first', 'second']);
  repo.policy('test', '--update');
  repo.policy('compile', '--check');
  expect(changes(repo)).toEqual([]);
});

test("a clone gets the hook byte for byte, whatever the repository's ignore lines, filters and line endings", () => {
  const repo = repository({
    '.gitignore': '*.cjs\n*.br\n*.tar*\n',
    '.gitattributes': '* text eol=crlf\n*.br filter=lfs\n',
    '.claude/.gitignore': 'notes',
  });
  repo.git('config', 'filter.lfs.clean', 'cksum');
  repo.policy('init', '--yes');
  repo.commit();
  expect(repo.read('.claude/.gitignore')).toMatch(/^notes\n#/);

  const clone = cloneOf(repo, '--config', 'core.autocrlf=true');
  for (const name of [LOADER, ARCHIVE])
    expect(readFileSync(join(clone.project, name)).equals(readFileSync(join(repo.project, name)))).toBe(true);
  expect(clone.deniedBy('git push -f')).toBe('git/force-push');
  for (const command of [['test', '--strict', '--update'], ['compile', '--check'], ['compile']])
    clone.policy(...command);
  expect(changes(clone)).toEqual([]);
});

test('init starts with the packs of the lockfiles that it sees, says why, and its tests pass', () => {
  const repo = repository({ 'pnpm-lock.yaml': '', 'uv.lock': '' });
  expect(repo.policy('init', '--yes')).toMatch(/pnpm-lock\.yaml.*uv\.lock/s);
  repo.policy('test', '--strict');
  expect([repo.deniedBy('yarn add zod'), repo.deniedBy('pip install rich')]).toEqual(['pnpm/install', 'uv/install']);
});
