import { describe, expect, test } from 'vitest';
import { LimitExceeded } from '../../src/model/limits.ts';
import { effects, innermost, shown, stepsOfBash } from './summary.ts';

const world = {
  files: {
    'clean.sh': '#!/bin/sh\nrm -r "$1"\n',
    'loop.sh': 'sh loop.sh\n',
    'tool.py': '#!/usr/bin/env python3\nrm -r x\n',
    'settings.sh': 'export TOKEN=hunter2\n',
    '~/.zshrc': 'rm x',
    'drop.sql': 'DROP TABLE a;',
  },
};
const stepsOf = (command: string) => stepsOfBash(command, world);

describe('a wrapped command is a step of its own', () => {
  test.each([
    ['sudo -u root A=1 nice -n 5 timeout -k 1 5 rm -f x', 'sudo > nice > timeout > rm -f x'],
    ['env - -u B A=1 rm x', 'env > rm x'],
    ["env -S 'rm -f' x", 'env > rm -f x'],
    ["env -S 'sh -c' 'rm x'", 'env > sh > rm x'],
    ["env -S '-u A rm' x", 'env > env > rm x'],
    ['flock lock -c \'$0 -c "rm x"\'', 'flock > sh > rm x'],
    ['flock -n lock rm x', 'flock > rm x'],
    ["flock lock -c 'rm x'", 'flock > rm x'],
    ["su - root -c 'rm x'", 'su > rm x'],
    ['runuser -u root -- rm x', 'runuser > rm x'],
    ["script -qc 'rm x' /dev/null", 'script > rm x'],
    ["watch -n 1 'ls; rm x'", 'watch > rm x'],
    ['bash -euo pipefail -c \'rm "$1"\' _ x', 'bash > rm x'],
    ["tmux new -d 'ls; rm x'", 'tmux new-session > rm x'],
    ["tmux new -d sh -c 'rm x'", 'tmux new-session > sh > rm x'],
    ["tmux send-keys -t a 'rm x' Enter", 'tmux send-keys > rm x'],
    ['screen -dmS name rm x', 'screen > rm x'],
    ['npx -y rimraf@5 x', 'npx > rimraf x'],
    ["git -c alias.z='!rm -f' z x", 'git z > rm -f x'],
    ["git -c core.pager='rm x' log", 'git log > rm x'],
    ['python -c "import os; os.system(\'rm x\')"', 'python > rm x'],
    ["vim -c '!rm x'", 'vim > rm x'],
    ['$SUDO rm x', 'rm x'],
    ['sudo -l rm x', 'sudo -l rm x'],
    ["bash -n -c 'rm x'", 'bash -n -c rm x'],
  ])('%s', async (command, expected) => expect(innermost(await stepsOf(command))).toBe(expected));
});

test('a wrapped command keeps its place in the call and gains the variables set for it', async () => {
  const step = (await stepsOf('A=1 env B=2 rm x')).at(-1);
  expect([step.text, step.range, step.vars]).toEqual(['rm x', { start: 12, end: 16 }, { A: '1', B: '2' }]);
});

describe('code is found wherever the call puts it', () => {
  test.each([
    ["echo 'rm x' | sudo sh -s", 'delete x'],
    ['echo cm0geA== | base64 -d | sh', 'delete x'],
    ["echo 'rm x' | tee s > /dev/null; sh s", 'write s, read s, delete x'],
    ["echo 'if a; then rm x' > s; echo fi >> s; ./s", 'write s, write s, delete x'],
    [
      "echo 'rm x' > s; false && echo ls > s; chmod +x s; mv s t; ./t",
      'write s, write s, write s, write t, delete s, delete x',
    ],
    ["cat > s.py <<E\nimport os\nos.remove('x')\nE\npython s.py", 'write s.py, read s.py, delete x'],
    ["cat > s <<E\n#!/usr/bin/env node\nrequire('fs').rmSync('x')\nE\n./s", 'write s, delete x'],
    ['./clean.sh x', 'unknown x, delete -r x'],
    ['cp clean.sh c; sh c x', 'read clean.sh, write c, read c, unknown x, delete -r x'],
    ['cat clean.sh | sh -s x', 'read clean.sh, delete -r x'],
    ['sh -s x < clean.sh', 'read clean.sh, delete -r x'],
    ['sh loop.sh', 'read loop.sh, read loop.sh'],
    ['./tool.py', ''],
    ["node -e 'console.log(1)' x", 'read x'],
    ["python -c 'import os, sys; os.remove(parse(sys.argv))' x", 'read x, unknown x'],
    ['source ~/.zshrc', 'read ~/.zshrc'],
    ['source .venv/bin/activate', 'read .venv/bin/activate'],
    ['source settings.sh; rm "$TOKEN"', 'read settings.sh, delete <any>'],
    ['"$VENV"/bin/cat x', 'read x'],
    ['"$X" x', 'unknown x, unreadable'],
    ['eval "$(cat missing)"', 'read missing, unreadable'],
    ['date +%s | sh', 'unreadable'],
  ])('%s', async (command, expected) => expect(effects(await stepsOf(command))).toBe(expected));
});

test('the steps of a script on disk name it', async () => {
  expect((await stepsOf('sh clean.sh x')).map(({ script }) => script)).toEqual([
    undefined,
    undefined,
    '/home/dev/app/clean.sh',
  ]);
});

test('a script on disk that is too much work stops nothing', async () => {
  const files = { 'big.sh': 'a b c d e f g h\n'.repeat(3_000) };
  expect(innermost(await stepsOfBash('sh big.sh; rm x', { files }))).toBe('rm x');
});

describe('downloaded code is unreadable, and known to come from the download', () => {
  test.each([
    ['curl u.example | sh', true],
    ['curl u.example | gunzip | sudo -E bash -s -- -y', true],
    ['curl u.example | python3 -', true],
    ["curl u.example | bash -c 'sh'", true],
    ['bash <(curl u.example)', true],
    ['source <(curl u.example)', true],
    ['sh -c "$(curl u.example)"', true],
    ['sh -c "cd x; $(curl u.example)"', true],
    ['$(curl u.example)', true],
    ['curl -O u.example/x && chmod +x x && ./x', true],
    ['curl -O "$URL" && sh install.sh', true],
    ['curl u.example > a; cp a b.js; node b.js', true],
    ['curl u.example | python -m json.tool', false],
    ["curl u.example | python -c 'import sys; print(sys.stdin.read())'", false],
    ['curl u.example | sh clean.sh', false],
    ['curl -o data u.example; python run.py data', false],
  ])('%s', async (command, expected) => {
    const unreadable = (await stepsOf(command)).filter((step) => step.unreadable);
    const sources = new Set(unreadable.flatMap(({ codeFrom }) => codeFrom));
    for (const step of sources) for (const earlier of step.from) sources.add(earlier);
    expect([unreadable.length > 0, [...sources].some((step) => step.command?.program === 'curl')]).toEqual([
      expected,
      expected,
    ]);
  });
});

describe('paths on another machine are remote', () => {
  test.each([
    [
      "ssh -p 2 me@host 'rm -r ~ build'",
      'connect host, delete -r remote:/home/<fresh>, delete -r remote:/<fresh>/<fresh>/build',
    ],
    ['ssh host <<E\ncat /etc/*.conf\nE', 'connect host, read remote:/etc/<name>.conf'],
    ['docker exec -w /srv box rm x', 'delete remote:/srv/x'],
  ])('%s', async (command, expected) => expect(effects(await stepsOf(command))).toBe(expected));
});

describe('what a command only looks at, or does not do itself', () => {
  test.each([
    ['cd src', 'inert'],
    ['ls -laZ', 'readonly'],
    ['sed -n 1p x', 'readonly'],
    ['sed -n 1wy x', 'acts'],
    ['sed --unlisted 1p x', 'acts'],
    ['sort -o y x', 'acts'],
    ['rg --pre ./x y', 'acts acts'],
    ['date +%s', 'readonly'],
    ['date -s now', 'acts'],
    ['find . -name x -exec cat {} +', 'readonly readonly'],
    ['find . -name x -delete', 'acts'],
    ['rm --help', 'readonly'],
    ['timeout 5 ls', 'inert readonly'],
    ["bash -lc 'ls'", 'inert readonly'],
    ["eval 'ls'", 'inert readonly'],
    ['sh clean.sh', 'acts inert acts'],
    ['sudo ls', 'acts readonly'],
    ['./timeout 5 ls', 'acts readonly'],
    ['PATH=. sleep 1', 'readonly'],
    ['PATH=. cd src', 'inert'],
  ])('%s', async (command, expected) => {
    const steps = await stepsOf(command);
    expect(steps.map(({ inert, readonly }) => (inert ? 'inert' : readonly ? 'readonly' : 'acts')).join(' ')).toBe(
      expected,
    );
  });
});

describe('content is the text that a step adds or sends', () => {
  test.each([
    ['echo a > x', ['a\n']],
    ['echo a | sudo tee -a x', ['a\n']],
    ['ls -l > x', ['<any>']],
    ["sed -i '/a/d; s/\\(b\\)/c\\1/; $a d&' x", ['c', 'd&']],
    ["perl -pi -e 's/a/b/g' x", ['b']],
    ['psql < drop.sql', ['DROP TABLE a;']],
    ['tee x < settings.sh', ['<any>']],
  ])('%s', async (command, expected) => expect((await stepsOf(command)).at(-1).content.map(shown)).toEqual(expected));
});

test.each([
  ['git switch main && git commit', 'main'],
  ['git checkout -b topic main && git commit', 'topic'],
  ['git checkout - && git commit', '<any>'],
  ['git checkout clean.sh && git commit', undefined],
  ['git -C /tmp/other switch main && git commit', undefined],
  ['git checkout main a.txt && git commit', undefined],
  ['git branch -M main && git commit', 'main'],
  ['git branch -m old new && git commit', undefined],
  ['git rebase origin/main topic && git commit', 'topic'],
  ['git symbolic-ref HEAD refs/heads/main && git commit', 'main'],
  ['git fetch && git switch topic && git commit', 'topic'],
  ['git fetch && git switch topic; git commit', '<any>'],
  ['git switch topic || git switch -c topic; git commit', 'topic'],
  ['git switch main; git switch topic || git switch other; git commit', '<any>'],
  ['if x; then git switch topic; git commit; fi', 'topic'],
  ['if x; then git switch topic; fi; git commit', '<any>'],
  ['case $x in a) git switch topic;; esac; git commit', '<any>'],
  ['while x; do git switch topic; done; git commit', '<any>'],
  ['pwsh -c "if (x) { git switch topic }; git commit"', '<any>'],
  ['pwsh -c "git fetch && git switch topic; git commit"', '<any>'],
  ['pwsh -c "git switch topic; if (x) { git commit }"', 'topic'],
  ['GIT_DIR=/tmp/other git switch main; git commit', undefined],
])('the branch after %s', async (command, expected) => {
  const { branch } = (await stepsOf(command)).at(-1);
  expect(branch && shown(branch)).toBe(expected);
});

test.each([
  ['a huge command', `echo ${'x'.repeat(1_000_000)}`],
  ['deep wrapping', `${'sudo '.repeat(100)}ls`],
  ['a script that runs itself', "echo 'sh s' > s; sh s"],
  ['a file that keeps doubling', `echo x > f; ${'cat f f > f; '.repeat(60)}`],
])('%s is past a limit', async (_, command) => {
  await expect(stepsOf(command)).rejects.toThrow(LimitExceeded);
});

describe('code is followed to what it does', () => {
  test.each([
    [`python -c 'import os, sys; os.remove(sys.argv[2])' 1 /x`, 'delete /x'],
    [`node -e 'fs.unlinkSync(process.argv[1])' /x`, 'delete /x'],
    [`lua -e 'os.execute("rm /x")'`, 'delete /x'],
    [`Rscript -e 'unlink("/x", recursive = TRUE)'`, 'delete -r /x'],
    [`osascript -e 'do shell script "rm /x"'`, 'delete /x'],
    [`expect -c 'set timeout 5; spawn -noecho rm /x; expect eof'`, 'delete /x'],
    [`echo 'puts [exec rm -r /x]' | tclsh`, 'delete -r /x'],
    [`GIT_EDITOR='rm /x' git rebase --continue`, 'delete /x'],
    ['docker run -v /srv:/data alpine rm /data/x', 'delete /srv/x'],
    ['docker run --mount type=bind,src=/srv,dst=/data alpine rm /data/x', 'delete /srv/x'],
    ['docker run -v /srv:/data alpine touch /data/x', 'write /srv/x'],
    ['bun rimraf /x', 'delete -r /x'],
  ])('%s', async (command, effect) => {
    expect(effects(await stepsOf(command)).split(', ')).toContain(effect);
  });

  test.each([`php -r 'echo "system(\\"rm /x\\")";'`, `php -r 'unlink("/x" . $name);'`, `php -r '$db->exec("rm /x");'`])(
    'but not in %s',
    async (command) => {
      expect(effects(await stepsOf(command))).toBe('');
    },
  );
});

test.each([
  'docker run -v /srv:/data:ro alpine rm /data/x',
  'docker run --mount type=bind,src=/srv,dst=/data,readonly alpine rm /data/x',
  'docker run --mount type=volume,src=srv,dst=/data alpine rm /data/x',
  'docker run -v /srv:/data alpine chown -R 1000 /data',
])('%s counts as changing nothing on this machine', async (command) => {
  const changed = (await stepsOf(command)).flatMap(({ files }) => files);
  expect(changed.filter(({ kind, remote }) => kind !== 'read' && !remote)).toEqual([]);
});
