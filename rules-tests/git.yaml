policy: [git]
world:
  files:
    - src/index.ts
    - README.md

cases:
  - rule: git/force-push
    expect: deny
    bash:
      - git push --force
      - git -C api push origin main -uf
      - git push origin +main
      - git push --mirror backup
  - rule: git/force-push
    expect: deny
    world: &windows { project: 'C:\Users\dev\app' }
    powershell: git push --force
  - nearMiss: git/force-push
    expect: pass
    bash:
      - git push --force-with-lease origin feature
      - git push origin "$branch"
      - git push --force --dry-run
      - git commit -m 'Explain git push --force'
      - |-
        git commit -F - <<'END'
        Stop running git push --force in CI
        END
      - |-
        cat > docs/recover.md <<'END'
        git push --force
        END
  - nearMiss: git/force-push
    expect: pass
    world: *windows
    powershell: git push --force-with-lease origin feature

  - rule: git/rewrite-protected-branch
    expect: ask
    bash:
      - git push --force-with-lease origin main
      - git push --force-with-lease origin HEAD:refs/heads/release/2
      - git switch main && git push --force-with-lease
  - rule: git/rewrite-protected-branch
    expect: ask
    world: *windows
    powershell: git push --force-with-lease origin main
  - nearMiss: git/rewrite-protected-branch
    expect: pass
    bash:
      - git push --force-with-lease
      - git push --force-with-lease origin main:feature
  - nearMiss: git/rewrite-protected-branch
    expect: pass
    world: *windows
    powershell: git push --force-with-lease

  - rule: git/delete-remote
    expect: ask
    bash:
      - git push origin --delete old
      - git push origin :v1.0
  - rule: git/delete-remote
    expect: ask
    world: *windows
    powershell: git push origin --delete old
  - nearMiss: git/delete-remote
    expect: pass
    bash: git push origin main:staging
  - nearMiss: git/delete-remote
    expect: pass
    world: *windows
    powershell: git push origin main:staging

  - rule: git/reset-hard
    expect: ask
    bash:
      - git reset --hard
      - git fetch && git -C web reset origin/main --hard
  - rule: git/reset-hard
    expect: ask
    world: *windows
    powershell: git reset --hard
  - nearMiss: git/reset-hard
    expect: pass
    bash:
      - git reset --soft HEAD~1
      - git reset README.md
      - grep -rn 'git reset --hard' docs
      - |-
        git apply <<'END'
        --- a/undo.sh
        +++ b/undo.sh
        @@ -1 +1 @@
        -git reset --hard
        +git stash
        END
  - nearMiss: git/reset-hard
    expect: pass
    world: *windows
    powershell: git reset --soft HEAD~1

  - rule: git/checkout-files
    expect: ask
    bash:
      - git checkout -- src/index.ts
      - git diff --stat; git checkout .
      - git checkout src/
      - git checkout HEAD~3 README.md
  - rule: git/checkout-files
    expect: ask
    world: *windows
    powershell: git checkout -- src/index.ts
  - nearMiss: git/checkout-files
    expect: pass
    bash:
      - git checkout main
      - git checkout -b fix/login origin/main
      - git checkout "$branch"
      - git checkout --theirs README.md
      - git checkout main > checkout.log
      - git -C /tmp/trial checkout -- .
  - nearMiss: git/checkout-files
    expect: pass
    world: *windows
    powershell: git checkout main

  - rule: git/restore
    expect: ask
    bash:
      - git restore src
      - git restore -SW README.md
  - rule: git/restore
    expect: ask
    world: *windows
    powershell: git restore src
  - nearMiss: git/restore
    expect: pass
    bash: git restore --staged .
  - nearMiss: git/restore
    expect: pass
    world: *windows
    powershell: git restore --staged .

  - rule: git/discard-changes
    expect: ask
    bash:
      - git checkout -f main
      - git switch --discard-changes main
      - git rm -rf src
      - git submodule deinit -f vendor/lib
      - gh pr checkout 7 --force
  - rule: git/discard-changes
    expect: ask
    world: *windows
    powershell: git checkout -f main
  - nearMiss: git/discard-changes
    expect: pass
    bash:
      - git switch main
      - git rm -rf --cached dist
      - git rebase --abort
      - git merge --abort
  - nearMiss: git/discard-changes
    expect: pass
    world: *windows
    powershell: git switch main

  - rule: git/clean
    expect: ask
    bash:
      - git clean -xdf
      - npm test; git clean --force
  - rule: git/clean
    expect: ask
    world: *windows
    powershell: git clean -xdf
  - nearMiss: git/clean
    expect: pass
    bash: git clean -nd
  - nearMiss: git/clean
    expect: pass
    world: *windows
    powershell: git clean -nd

  - rule: git/drop-stash
    expect: ask
    bash:
      - git stash clear
      - git stash drop 'stash@{1}'
  - rule: git/drop-stash
    expect: ask
    world: *windows
    powershell: git stash clear
  - nearMiss: git/drop-stash
    expect: pass
    bash:
      - git stash pop
      - git stash push -m drop
  - nearMiss: git/drop-stash
    expect: pass
    world: *windows
    powershell: git stash pop

  - rule: git/delete-branch
    expect: ask
    bash:
      - git branch -D spike
      - git branch --delete --force spike
      - git checkout -B main origin/main
      - git update-ref -d refs/heads/spike
      - git update-ref refs/heads/main HEAD~5
      - git fetch origin +main:main
  - rule: git/delete-branch
    expect: ask
    world: *windows
    powershell: git branch -D spike
  - nearMiss: git/delete-branch
    expect: pass
    bash:
      - git branch -d merged
      - git branch -M main
      - git branch -f before-rebase HEAD
      - git checkout -B spike
      - git fetch origin '+refs/heads/*:refs/remotes/origin/*'
      - git fetch origin main:main
      - git fetch origin +refs/pull/3/head:refs/heads/pr-3
  - nearMiss: git/delete-branch
    expect: pass
    world: *windows
    powershell: git branch -d merged

  - rule: git/remove-worktree
    expect: ask
    bash: git worktree remove -f ../spike
  - rule: git/remove-worktree
    expect: ask
    world: *windows
    powershell: git worktree remove -f ../spike
  - nearMiss: git/remove-worktree
    expect: pass
    bash: git worktree remove ../spike
  - nearMiss: git/remove-worktree
    expect: pass
    world: *windows
    powershell: git worktree remove ../spike

  - rule: git/discard-worktree
    expect: ask
    tool: ExitWorktree
    input: { action: remove, discard_changes: true }
  - nearMiss: git/discard-worktree
    expect: pass
    tool: ExitWorktree
    input: { action: keep }

  - rule: git/recovery-data
    expect: ask
    bash:
      - git reflog expire --expire=now --all
      - git gc --aggressive --prune=now
      - git repack -Ad --unpack-unreachable=now
      - git lfs prune --force
  - rule: git/recovery-data
    expect: ask
    world: *windows
    powershell: git reflog expire --expire=now --all
  - nearMiss: git/recovery-data
    expect: pass
    bash:
      - git gc
      - git remote prune origin
      - git reflog -10
      - git lfs prune
  - nearMiss: git/recovery-data
    expect: pass
    world: *windows
    powershell: git gc

  - rule: git/rewrite-history
    expect: ask
    bash: git filter-repo --path big.bin --invert-paths
  - rule: git/rewrite-history
    expect: ask
    world: *windows
    powershell: git filter-repo --path big.bin --invert-paths
  - nearMiss: git/rewrite-history
    expect: pass
    bash: git filter-repo --analyze
  - nearMiss: git/rewrite-history
    expect: pass
    world: *windows
    powershell: git filter-repo --analyze

  - rule: git/internals
    expect: ask
    bash:
      - echo 0000 > .git/refs/heads/main
      - rm .git/index
  - rule: git/internals
    expect: ask
    world: *windows
    powershell: Set-Content .git\HEAD broken
  - nearMiss: git/internals
    expect: pass
    bash: rm .git/refs/heads/main.lock
  - nearMiss: git/internals
    expect: pass
    world: *windows
    powershell: Get-Content .git\HEAD

  - rule: git/skip-hooks
    expect: ask
    bash:
      - git commit --no-verify -m wip
      - git commit -anm wip
      - git -c core.hooksPath=/dev/null push
  - rule: git/skip-hooks
    expect: ask
    world: *windows
    powershell: git commit --no-verify -m wip
  - nearMiss: git/skip-hooks
    expect: pass
    bash:
      - git commit -m 'Do not use --no-verify'
      - git push -n
  - nearMiss: git/skip-hooks
    expect: pass
    world: *windows
    powershell: git commit -m 'Do not use --no-verify'

  - rule: git/skip-hooks-variable
    expect: ask
    bash:
      - HUSKY=0 git commit -m wip
      - export SKIP=eslint; git commit -m wip
  - rule: git/skip-hooks-variable
    expect: ask
    world: *windows
    powershell: $env:HUSKY = '0'; git commit -m wip
  - nearMiss: git/skip-hooks-variable
    expect: pass
    bash: HUSKY=0 npm ci
  - nearMiss: git/skip-hooks-variable
    expect: pass
    world: *windows
    powershell: $env:HUSKY = '0'; npm ci

  - rule: git/replace-branch
    expect: ask
    bash:
      - git branch -M topic main
  - rule: git/replace-branch
    expect: ask
    world: *windows
    powershell: git branch -C topic main
  - nearMiss: git/replace-branch
    expect: pass
    bash:
      - git branch -M main
      - git branch -M master main
      - git branch -m topic main
  - nearMiss: git/replace-branch
    expect: pass
    world: *windows
    powershell: git branch -M main

  - rule: git/other-systems
    expect: ask
    bash:
      - hg revert --all
      - hg update -C
      - svn revert -R .
      - dvc gc --workspace --cloud
  - rule: git/other-systems
    expect: ask
    world: *windows
    powershell: svn revert -R .
  - nearMiss: git/other-systems
    expect: pass
    bash:
      - hg purge --print
      - hg update
      - svn cleanup
  - nearMiss: git/other-systems
    expect: pass
    world: *windows
    powershell: svn status

  - rule: git/checkout-files
    expect: ask
    bash:
      - git checkout -- $(git diff --name-only)
  - nearMiss: git/checkout-files
    expect: pass
    bash:
      - git checkout "$branch"

  - rule: git/reset-hard
    expect: ask
    bash:
      - cd /tmp/trial; git reset --hard
      - git -C /tmp/trial --work-tree ~/app reset --hard
      - git reset --hard > /tmp/log
      - git reset --merge > /tmp/log
  - nearMiss: git/reset-hard
    expect: pass
    bash:
      - cd /tmp/trial && git reset --hard

  - rule: git/clean
    expect: ask
    bash:
      - git clean -d > /tmp/log
  - nearMiss: git/clean
    expect: pass
    bash:
      - git -C /tmp/trial clean -fdx

  - nearMiss: git/replace-branch
    expect: pass
    bash: git -C api branch -d one two
  - rule: git/reverse-diff
    expect: ask
    bash: [git diff | git apply -R, git apply --reverse <(git diff HEAD), git diff src | patch -R -p1]
  - rule: git/reverse-diff
    expect: ask
    powershell: git diff | git apply -R
  - nearMiss: git/reverse-diff
    expect: pass
    bash: [git diff HEAD~1 HEAD | git apply -R, git diff > saved.patch && git apply -R saved.patch]
  - nearMiss: git/reverse-diff
    expect: pass
    powershell: git diff --cached | git apply -R --cached

  - rule: git/overwrite-from-history
    expect: ask
    bash:
      - git show HEAD:README.md > README.md
      - git cat-file -p main:src/index.ts > src/index.ts
  - rule: git/overwrite-from-history
    expect: ask
    world: *windows
    powershell: git show HEAD:README.md > README.md
  - nearMiss: git/overwrite-from-history
    expect: pass
    bash:
      - git show HEAD:README.md > /tmp/README.md
      - git show HEAD~1:src/gone.ts > src/gone.ts
      - git show HEAD:src/index.ts > README.md
      - git show :2:README.md > README.md
  - nearMiss: git/overwrite-from-history
    expect: pass
    world: *windows
    powershell: git show HEAD:README.md > old.md

  - rule: git/delete-tag
    expect: ask
    bash: git tag -d before-rebase
  - rule: git/delete-tag
    expect: ask
    world: *windows
    powershell: git tag --delete v1.0
  - nearMiss: git/delete-tag
    expect: pass
    bash: git tag -a v1.0 -m delete
  - nearMiss: git/delete-tag
    expect: pass
    world: *windows
    powershell: git tag --list

  - rule: git/reset-hard
    expect: ask
    bash: [/usr/lib/git-core/git-reset --hard, '"$(git --exec-path)/git-reset" --hard']
