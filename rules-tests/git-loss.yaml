# The git rules where the repository's state is known. git.yaml has the cases where it is not.
policy: [git]
world:
  files: [src/index.ts, README.md]
  git: {}

cases:
  - name: clean
    expect: pass
    bash:
      - git reset --hard
      - git reset --merge
      - git fetch && git reset --hard origin/main
      - git status; git checkout main && git pull && git reset --hard HEAD~1
      - cd src && git checkout -- .
      - git restore README.md
      - git switch --discard-changes main
      - git rm -f README.md
      - git clean -fdx
      - git stash clear
      - git branch -D merged
      - git branch -M old new
      - git checkout -B main origin/main
      - git tag -d v1
      - git update-ref -d refs/heads/merged
      - git show HEAD:README.md > README.md
      - git diff | git apply -R
      - rm -rf node_modules && git reset --hard
      - git log > /tmp/log.txt; git reset --hard
      - npm run format && git stash -u && git reset --hard
      - bash -c 'git reset --hard'
  - name: clean, but unknown by then
    expect: ask
    bash:
      - echo x >> README.md && git reset --hard
      - npm run format && git checkout .
      - git stash pop && git reset --hard
      - git reset HEAD~1 && git restore .
      - touch new.txt; git clean -f
      - git commit --allow-empty -m x && git reset --hard HEAD~1
      - git stash && git stash drop
      - cd "$dir" && git reset --hard
      - git -C ../other reset --hard
      - git --git-dir=../other.git reset --hard
      - GIT_WORK_TREE=.. git clean -fd
      - git restore "$file"
      - git branch -D "$name"
      - git reset --hard "$revision"
      - git clean -ffd
      - ssh build git reset --hard
      - ssh build git checkout -- .
      - git submodule foreach git reset --hard
      - find . -name .git -execdir git reset --hard \;
      - pnpm -r exec git clean -fd
      - rm .gitignore && git clean -fd
      - git reset "$mode" --hard
      - gh pr checkout 7 --force

  - name: changed
    world: &changed { git: { modified: [src/a.ts, src/b.ts], staged: [c.ts] } }
    expect: ask
    bash:
      - git reset --hard
      - git -C src reset --hard
      - git checkout -- src/a.ts
      - git checkout HEAD -- c.ts
      - git restore '*.ts'
      - git restore src/*.ts
      - git restore --staged --worktree c.ts
      - cd src && git restore :/
      - git checkout -f main
      - git switch -f main
      - git rm -rf src
      - git show HEAD:src/a.ts > src/a.ts
      - git diff | patch -R -p1
      - git commit -m x && git reset --hard
      - git commit -am x; git reset --hard
      - git commit -am x || git reset --hard
      - git commit -am x | tail -1 && git reset --hard
      - test -f x && git stash; git reset --hard
      - git stash push src/a.ts && git reset --hard
      - git reset && git checkout -- c.ts
  - name: changed
    world: *changed
    expect: pass
    bash:
      - git checkout -- README.md
      - git restore c.ts
      - git restore '*.md'
      - git clean -fd
      - git stash && git reset --hard
      - git stash; git reset --hard
      - git stash -q 2>/dev/null && git fetch && git reset --hard origin/main
      - git add -A && git commit -m x && git reset --hard
      - git commit -am "$(date)" && git checkout .
  - name: changed
    world: { <<: *changed, project: 'C:\Users\dev\app' }
    expect: ask
    powershell: git restore src\a.ts

  - name: untracked
    world: &untracked { git: { untracked: [notes.md], ignored: [.env, dist/app.js, node_modules/a/index.js] } }
    expect: ask
    bash:
      - git clean -f
      - git clean -fdx
      - git clean -fdX
      - git stash; git clean -fd
      - git stash -u && git clean -fdx
      - git add -A && git reset --hard
  - name: untracked
    world: *untracked
    expect: pass
    bash:
      - git reset --hard
      - git clean -fd src
      - cd src && git clean -fdx
      - git clean -fdx dist node_modules
      - git clean -fdx -e .env -e '*.md'
      - git stash -u && git clean -fd

  - name: a file that only a changed .gitignore hides
    world: { git: { modified: [.gitignore], ignored: [data.db] } }
    expect: ask
    bash: git stash && git clean -fd

  - name: commits
    world: &commits { git: { stashes: 2, unmerged: [feature, topic, main, v1] } }
    expect: ask
    bash:
      - git stash drop
      - git stash drop 'stash@{1}'
      - git stash clear
      - git branch -D merged topic
      - git branch -f topic main
      - git branch -M merged topic
      - git checkout -B main origin/main
      - git fetch origin +main:main
      - git tag -d v1
      - git update-ref -d refs/heads/topic
      - git reset --hard HEAD~1
      - git switch topic && git reset --hard origin/topic
      - git merge topic; git branch -D topic
  - name: commits
    world: *commits
    expect: pass
    bash:
      - git reset --hard HEAD
      - git branch backup && git reset --hard HEAD~1
      - git merge topic && git branch -D topic

  - name: a worktree with work in it
    world: { worktrees: [../try], git: { untracked: [../try/notes.md] } }
    rule: git/remove-worktree
    expect: ask
    bash: git worktree remove --force ../try
  - name: a clean worktree
    world: { worktrees: [../try], git: { modified: [README.md] } }
    nearMiss: git/remove-worktree
    expect: pass
    bash: git worktree remove --force ../try
