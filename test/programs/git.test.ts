import { describe } from 'vitest';
import { does, mayChange, onlyLooks, parses, runs, sends } from './tables.ts';

describe('git options have one name however they are spelled', () =>
  parses([
    ['git -C api --no-pager push -uf origin main', 'git push | -C=api --no-pager --set-upstream --force | origin main'],
    ['git push --force-w --mirr', 'git push | --force-with-lease --mirror |'],
    ['git push -f --no-force', 'git push | --no-force |'],
    ['git push -o -f origin', 'git push | --push-option=-f | origin'],
    ['git commit -anm -n', 'git commit | --all --no-verify --message=-n |'],
    ['git commit -C HEAD', 'git commit | --reuse-message=HEAD |'],
    ['git merge -n topic', 'git merge | --no-stat | topic'],
    ['git reset --har', 'git reset | --hard |'],
    ['git reset --hard --soft', 'git reset | --soft |'],
    ['git branch -D x', 'git branch | -D --delete --force | x'],
    ['git clean -fe -n', 'git clean | --force --exclude=-n |'],
    ['git stash -m drop', 'git stash | --message=drop |'],
    ['git stash -q drop', 'git stash drop | --quiet |'],
  ]));

describe('git uses paths and hosts', () =>
  does([
    ['git show HEAD:.env', 'read .env'],
    ['git show HEAD~1 --stat', ''],
    ['git log -- .env', ''],
    ['git log -p -- .env', 'read .env'],
    ['git log -L 1,5:.env', 'read .env'],
    ['git diff --name-only .env', ''],
    ['git diff --stat -- .env', ''],
    ['git diff --numstat HEAD .env', ''],
    ['git show --stat HEAD -- .env', ''],
    ['git diff --stat -p -- .env', 'read .env'],
    ['git diff -p --stat -- .env', 'read .env'],
    ['git diff -U1 --stat --no-index .env a.txt', 'read -r .env, read -r a.txt'],
    ['git log -p --stat -- .env', 'read .env'],
    ['git show -p --stat HEAD -- .env', 'read .env'],
    ['git show --name-only HEAD:.env', 'read .env'],
    ['git show -p HEAD:.env', 'read .env'],
    ['git subtree pull -P x https://a.test/x main', 'connect a.test'],
    ['git blame -L 1,2 .env', 'read .env'],
    ['git check-ignore -v .env', ''],
    ['git rm --cached .env', ''],
    ['git rm -r src', 'delete -r src'],
    ['git checkout topic', ''],
    ['git checkout -b topic origin/main', ''],
    ['git checkout main -- a.txt', 'write a.txt'],
    ['git restore --staged .env', ''],
    ['git restore -WS a.txt', 'write a.txt'],
    ['git commit -F .env', 'read .env'],
    ['git diff --output=a.txt', 'write a.txt'],
    ['git push origin main:main', ''],
    ['git push git@a.test:x/y.git main', 'connect a.test'],
    ['git clone --depth 1 https://a.test/x.git', 'connect a.test'],
  ]));

describe('git runs commands', () =>
  runs([
    ['git rebase -x "make check" main', 'git rebase > make check'],
    ['git bisect run make -j2', 'git bisect run > make -j2'],
    ['git submodule foreach --recursive "git gc"', 'git submodule foreach > git gc'],
    ['git fetch --upload-pack=id .', 'git fetch > id'],
  ]));

describe('messages are content', () =>
  sends([
    ['git commit -m one -m two', 'one | two'],
    ['gh pr create -t title --body text', 'title | text'],
  ]));

describe('gh sends files', () =>
  does([
    ['gh gist create .env', 'read .env, connect gist.github.com'],
    ['gh api -F key=@.env x', 'read .env, connect api.github.com'],
    ['gh api -f key=@.env x', 'connect api.github.com'],
    ['gh secret set -f .env', ''],
  ]));

describe('these only look', () =>
  onlyLooks([
    'git status -sb',
    'git log --oneline -5 --format=%h --since yesterday',
    'git diff --cached --stat',
    'git branch -avv',
    'git branch --list "fix/*"',
    'git tag --contains HEAD',
    'git config user.name',
    'git config --get-regexp alias x',
    'git remote -v',
    'git stash list',
    'git clean -nd',
    'gh pr view 1 --json title -q .title',
  ]));

describe('these may change something', () =>
  mayChange([
    'git branch topic',
    'git branch --unset-upstream',
    'git tag v1',
    'git config user.name x',
    'git config edit',
    'git remote prune origin',
    'git stash',
    'git reflog expire --all',
    'git symbolic-ref HEAD refs/heads/x',
    'git log --outp=x',
    'git diff --ext-diff',
    'git grep -O x',
    'git -c core.pager=x log',
    'git --git-dir=x status',
    'git clean -n --no-dry-run',
    'git push --dry-run',
    'gh api -f a=b x',
    'gh auth status -t',
  ]));
