import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { realStakes } from '../../src/machine/stakes.ts';
import { withFiles } from '../support/policy.ts';

const rebuildable = (path, ignored) => path.endsWith('/node_modules') || (ignored && path.endsWith('/dist'));

const START = `
  save() { git add -A; git commit -qm "$1"; }
  put() { for file; do mkdir -p "$(dirname -- "$file")"; echo "$file" >> "./$file"; done; }
`;

/** Runs the script in a new repository, `repo`, whose one commit has a, b and src/c. */
function after(script, check) {
  withFiles({ '.gitconfig': '[user]\nname=Test\nemail=test@example.com\n[init]\ndefaultBranch=main\n' }, (folder) => {
    const home = realpathSync(folder);
    const root = `${home}/repo`;
    const env = { PATH: process.env.PATH, HOME: home, GIT_CONFIG_NOSYSTEM: '1' };
    const sh = (text) => execFileSync('bash', ['-ec', START + text], { cwd: root, env, stdio: 'pipe' }).toString();
    mkdirSync(root);
    sh(`git init -q; put a b src/c; printf '%s\\n' dist/ data/ '*.log' > .git/info/exclude; save first; ${script}`);
    const stakesWith = (more) => realStakes('posix', { ...env, ...more });
    const stakes = stakesWith({});
    const files = (paths = ['.'], from = stakes) => {
      const absolute = paths.map((path) => (path === '.' ? root : `${root}/${path}`));
      const found = from.files(absolute, rebuildable, 1000);
      const listed = found.files.map(
        ({ path, state }) => `${state} ${path.replace(`${root}/`, '').replace(home, '~')}`,
      );
      return [...listed.sort(), ...(found.unknown ? ['unknown'] : [])];
    };
    const lost = (refs, movedTo) =>
      stakes.commits(root, refs, movedTo)?.map(({ kind, name, count }) => `${kind} ${name} ${count}`);
    check({ home, root, sh, stakes, stakesWith, files, lost });
  });
}

describe('files', () => {
  const CONFLICT = 'git switch -qc x; put a; save x; git switch -q main; echo 2 >> a; save y; git merge x || :';
  const SUBMODULE = 'git clone -q . ../lib; git -c protocol.file.allow=always submodule -q add ../lib lib; save lib';
  test.each([
    ['a clean tree', 'touch a', ['.'], []],
    ['each state', 'put a b n x.log; git add b', ['.'], ['ignored x.log', 'modified a', 'staged b', 'untracked n']],
    ['only what is named', 'put a src/c src/d srcs', ['src', 'b', 'missing'], ['modified src/c', 'untracked src/d']],
    ['a deleted file', 'rm a; git rm -q b', ['.'], []],
    ['a rename', 'git mv a z', ['.'], ['staged z']],
    ['a file taken from the index', 'git rm -q --cached a', ['.'], ['modified a']],
    ['a file that became a folder', 'rm a; put a/x', ['a'], ['untracked a/x']],
    ['a conflict', CONFLICT, ['.'], ['modified a']],
    ['no commit yet', 'rm -rf .git src; git init -q; git add a', ['.'], ['staged a', 'untracked b']],
    [
      'names like patterns',
      "put '*' ':!a' -n other",
      ['*', ':!a', '-n'],
      ['untracked *', 'untracked -n', 'untracked :!a'],
    ],
    ['odd names', "put 'é \"' $'x\\ny'", ['.'], ['untracked x\ny', 'untracked é "']],
    ['a name that is not text', "put $'\\xff'", ['.'], ['unknown']],
    ['assume-unchanged', 'git update-index --assume-unchanged a; put a', ['.'], ['modified a']],
    ['skip-worktree', 'git update-index --skip-worktree a b; put a; rm b', ['.'], ['modified a']],
    ['settings that hide files', 'git config status.showUntrackedFiles no; put n', ['.'], ['untracked n']],
    ['another working tree', 'cp -r . ../copy; git config core.worktree ~/copy; put a', ['.'], ['modified a']],
    ['what can be rebuilt', 'put dist/x node_modules/p/x data/node_modules/x data/y', ['.'], ['ignored data/y']],
    ['a part of an ignored folder', 'put data/p/x data/p/y dist/p/x', ['data/p/x', 'dist/p/x'], ['ignored data/p/x']],
    ['a build folder that is not ignored', ': > .git/info/exclude; put dist/x', ['dist'], ['untracked dist/x']],
    [
      'an ignored file in a tracked build folder',
      'put dist/x; git add -f dist; save x; echo y > .git/info/exclude; put dist/y',
      ['.'],
      ['ignored dist/y'],
    ],
    ['a link, not its target', 'put src/n; ln -s src link', ['link'], ['untracked link']],
    ['through a linked folder', 'put src/n; ln -s src link', ['link/n', 'link/c'], ['untracked src/n']],
    ['out of the repository', 'put ../o/x ../o/node_modules/x; ln -s .. up', ['up/o'], ['outside ~/o/x']],
    ['a submodule', `${SUBMODULE}; put lib/a lib/n`, ['.'], ['modified lib/a', 'untracked lib/n']],
    [
      'a submodule not checked out',
      `${SUBMODULE}; git submodule -q deinit lib; put lib/n`,
      ['lib/n'],
      ['untracked lib/n'],
    ],
    ['a clone', 'git clone -q . data/lib; put data/lib/a', ['.'], ['ignored data/lib/a']],
    ['a pushed history', 'git clone -q . lib', ['lib', 'lib/.git'], []],
    ['a linked worktree', 'git worktree add -q wt; put wt/a', ['wt', 'wt/.git'], ['modified wt/a']],
  ])('%s', (_, script, paths, expected) => after(script, ({ files }) => expect(files(paths)).toEqual(expected)));

  test('a history that is not pushed counts when it is named, or lies below a path', () => {
    after('git clone -q . in/lib; cd in/lib; put a; save more', ({ files }) => {
      expect(files(['in'])).toContain('untracked in/lib/.git/refs/heads/main');
      expect(files(['in/lib/.git'])).toContain('outside in/lib/.git/refs/heads/main');
      expect(files(['in/lib'])).toEqual([]);
    });
  });

  test('more paths than a command can take', () => {
    after('put a', ({ root, files }) => {
      const names = Array.from({ length: 900 }, (_, at) => `${at}`.padEnd(200, 'x'));
      for (const name of names) writeFileSync(`${root}/${name}`, '');
      expect(files(names)).toEqual(names.map((name) => `untracked ${name}`).sort());
    });
  });

  test('the limit leaves out ignored files first', () => {
    after('put data/1 data/2 y z', ({ root, stakes }) => {
      const { files, tooMany } = stakes.files([root], rebuildable, 3);
      expect([files.map(({ state }) => state), tooMany]).toEqual([['untracked', 'untracked', 'ignored'], true]);
      expect(stakes.files([root], rebuildable, 4).tooMany).toBe(false);
    });
  });

  test('inherited variables do not mislead', () => {
    after('put a; cp -r . ../other; cd ../other; save other', ({ home, files, stakesWith }) => {
      const other = {
        GIT_DIR: `${home}/other/.git`,
        GIT_INDEX_FILE: `${home}/other/.git/index`,
        GIT_GLOB_PATHSPECS: '1',
      };
      expect(files(['a'], stakesWith(other))).toEqual(['modified a']);
    });
  });

  test('without git, only what is in a repository and cannot be rebuilt is unknown', () => {
    after('put ../x node_modules/x', ({ root, files, stakesWith }) => {
      const blind = stakesWith({ PATH: '/nonexistent' });
      expect(files(['.'], blind)).toEqual(['outside a', 'outside b', 'outside src/c', 'unknown']);
      expect(files(['../x', 'node_modules'], blind)).toEqual(['outside ~/x']);
      expect([blind.stashes(root), blind.commits(root, ['HEAD'])]).toEqual([undefined, undefined]);
    });
  });

  test('a git that refuses is unknown', () => {
    after('git config core.repositoryFormatVersion 99', ({ files, lost }) => {
      expect([files(['a']), lost(['HEAD'])]).toEqual([['outside a', 'unknown'], undefined]);
    });
  });
});

test.each([0, 300])('a revision replaces files at its paths, and in place of its files (among %i others)', (others) => {
  after('', ({ root, stakes }) => {
    const absolute = (names) => names.map((name) => `${root}/${name}`);
    const paths = absolute(['a', 'b/x', 'n', 'src', 'src/c', 'src/n', ...Array(others).keys()]);
    expect(stakes.inRevision(root, 'HEAD', paths)).toEqual(absolute(['a', 'b/x', 'src', 'src/c']));
    expect(stakes.inRevision(root, 'none', paths)).toBeUndefined();
  });
});

describe('commits', () => {
  const TOPIC =
    'seq 30 > n; save n; git switch -qc topic; sed -i s/^20$/x/ n; save one; put t; save two; git switch -q main';
  const MOVE_ON = "sed -i -e '1i top' -e s/^18$/y/ n; save near";
  const SQUASH = 'git merge -q --squash topic; save squashed';
  const onTopic = (script) => `git switch -q topic; ${script}; git switch -q main`;
  const PUSH_ONE = 'git update-ref refs/remotes/origin/topic topic~';
  test.each([
    ['unmerged', '', 2],
    ['merged', 'git merge -q topic', 0],
    ['pushed', 'git update-ref refs/remotes/origin/topic topic', 0],
    ['partly pushed', PUSH_ONE, 1],
    ['tagged', 'git tag v1 topic', 0],
    ['held only by a stash', onTopic('put a; git stash -q'), 2],
    ['squashed', SQUASH, 0],
    ['squashed between other changes', `${MOVE_ON}; ${SQUASH}; sed -i s/x/z/ n; put t; save later`, 0],
    ['squashed after it took in its target', `${MOVE_ON}; ${onTopic('git merge -q main')}; ${SQUASH}`, 0],
    ['squashed, and partly pushed', `${onTopic('put u; save three')}; ${PUSH_ONE}; ${SQUASH}`, 0],
    ['squashed, then indented', `${SQUASH}; ${onTopic("sed -i 's/^/ /' t; save three")}`, 3],
    ['rebased', `${MOVE_ON}; git cherry-pick topic~ topic`, 0],
    ['partly picked', `${MOVE_ON}; git cherry-pick topic`, 1],
    [
      'another binary file',
      `git merge -q topic; ${onTopic("printf '\\0a' > z; save z")}; printf '\\0b' > z; save z`,
      1,
    ],
  ])('a branch that is %s', (_, script, count) => {
    after(`${TOPIC}; ${script}`, ({ lost }) =>
      expect(lost(['refs/heads/topic'])).toEqual(count ? [`branch topic ${count}`] : []),
    );
  });

  test('refs that go together do not hold each other', () => {
    after(`${TOPIC}; git tag -am v1 v1 topic`, ({ lost }) => {
      expect(lost(['refs/heads/topic', 'refs/tags/v1', 'refs/heads/none'])).toEqual(['branch topic 2', 'tag v1 2']);
    });
  });

  test('HEAD is its branch, or itself when detached, or nothing before the first commit', () => {
    after('put a; save two; put a; save three', ({ sh, lost }) => {
      expect([lost(['HEAD'], 'HEAD~2'), lost(['HEAD'], 'HEAD')]).toEqual([['branch main 2'], []]);
      expect(lost(['HEAD'], '--all')).toBeUndefined();
      sh('git switch -q --detach; put a; save four');
      expect(lost(['HEAD'], 'main')).toEqual(['head HEAD 1']);
      sh('git switch -q --orphan new');
      expect(lost(['HEAD'])).toEqual([]);
    });
  });

  test('stashes come newest first', () => {
    after('', ({ root, sh, stakes }) => {
      expect(stakes.stashes(root)).toEqual([]);
      const ids = sh('for m in old new; do put a; git stash -qm $m; git rev-parse stash; done').split('\n');
      const stash = { repository: root, kind: 'stash', count: 1 };
      expect(stakes.stashes(`${root}/src`)).toEqual([
        { ...stash, name: 'stash@{0}', commit: ids[1], subject: 'On main: new' },
        { ...stash, name: 'stash@{1}', commit: ids[0], subject: 'On main: old' },
      ]);
    });
  });
});

describe('the repository is only read', () => {
  const HISTORY = `
    git clone -q . ../lib; git -c protocol.file.allow=always submodule -q add ../lib lib; save lib
    git switch -qc topic; put a; save one
    signed=$(git cat-file commit HEAD | sed '/^committer/a gpgsig -----BEGIN PGP SIGNATURE-----\\n x\\n -----END PGP SIGNATURE-----' | git hash-object -wt commit --stdin)
    git reset -q $signed; git update-ref --create-reflog refs/stash $signed
    git switch -q main; echo other >> a; save two
    echo '* filter=x diff=x merge=x' | tee .git/info/attributes > .git/modules/lib/info/attributes
    touch -d 2001-01-01 a lib/a
    printf '#!/bin/sh\\necho ran >> "$HOME/marker"\\nexit 1\\n' > ~/stub; chmod +x ~/stub`;
  const STATE = 'find .git -type f -exec cksum {} + | sort';

  // The last command shows that plain git does run the stub.
  test.each([
    ['fsmonitor', 'git config core.fsmonitor ~/stub', 'git status'],
    ['a clean filter', 'git config filter.x.clean ~/stub; git config filter.x.required true', 'git status'],
    ['a process filter', 'git config filter.x.process ~/stub', 'git status'],
    ['an included filter', 'git config -f ~/more filter.x.clean ~/stub; git config include.path ~/more', 'git status'],
    ["a submodule's filter", 'git -C lib config filter.x.clean ~/stub', 'git status'],
    ["a submodule's fsmonitor", 'git -C lib config core.fsmonitor ~/stub', 'git status'],
    ['a hook', 'cp ~/stub .git/hooks/post-index-change', 'git status'],
    ['textconv', 'git config diff.x.textconv ~/stub', 'git show topic'],
    ['an external diff', 'git config diff.external ~/stub; git config diff.x.command ~/stub', 'git diff topic'],
    ['a merge driver', 'git config merge.x.driver ~/stub', 'git merge topic'],
    ['gpg', 'git config gpg.program ~/stub; git config log.showSignature true', 'git log topic'],
    ['a pager', 'git config core.pager ~/stub; git config pager.status ~/stub', '$(git var GIT_PAGER)'],
  ])('%s is not run', (_, setting, plain) => {
    after(`${HISTORY}; ${setting}`, ({ home, root, sh, stakesWith, stakes, files, lost }) => {
      const before = sh(STATE);
      expect(files(['.'], stakesWith({ GIT_CONFIG: '/dev/null' }))).toEqual([]);
      expect([lost(['refs/heads/topic']), stakes.stashes(root).length]).toEqual([['branch topic 1'], 1]);
      expect([existsSync(`${home}/marker`), sh(STATE)]).toEqual([false, before]);
      sh(`${plain} || :`);
      expect(readFileSync(`${home}/marker`, 'utf8')).toContain('ran');
    });
  });

  test('a filter that cannot be switched off makes the state unknown', () => {
    after(
      `${HISTORY}; echo '* filter=x=y' > .git/info/attributes; git config filter.x=y.clean ~/stub`,
      ({ home, files }) => {
        expect([files(['a']), existsSync(`${home}/marker`)]).toEqual([['outside a', 'unknown'], false]);
      },
    );
  });
});
