policy: [protected-branches]
world:
  branch: main

cases:
  - rule: protected-branches/commit
    expect: deny
    bash:
      - git commit -m 'Fix the header'
      - git switch release/2 && git cherry-pick 1a2b3c
  - rule: protected-branches/commit
    expect: deny
    world: &windows { project: 'C:\Users\dev\app' }
    powershell: git commit -m 'Fix the header'
  - nearMiss: protected-branches/commit
    expect: pass
    bash:
      - git switch -c fix/header; git commit -m 'Fix the header'
      - git merge --ff-only origin/main
  - nearMiss: protected-branches/commit
    expect: pass
    world: *windows
    powershell: git switch -c fix/header; git commit -m 'Fix the header'

  - rule: protected-branches/push
    expect: deny
    bash:
      - git push
      - git push origin HEAD
      - git switch fix && git push origin fix:master
  - rule: protected-branches/push
    expect: deny
    world: *windows
    powershell: git push
  - nearMiss: protected-branches/push
    expect: pass
    bash:
      - git push origin fix/header
      - git push --tags
  - nearMiss: protected-branches/push
    expect: pass
    world: *windows
    powershell: git push origin fix/header

  - { rule: protected-branches/push-all, expect: deny, bash: git push --all origin }
  - { rule: protected-branches/push-all, expect: deny, powershell: git push --all origin }
  - { nearMiss: protected-branches/push-all, expect: pass, bash: git push --all --dry-run }
  - { nearMiss: protected-branches/push-all, expect: pass, powershell: git push --all --dry-run }
