policy: [saves]
world:
  files: [README.md, /tmp/work/result.csv]
  git: { modified: [src/a.ts], untracked: [drafts/plan.md], ignored: [node_modules/a/index.js] }

cases:
  - rule: saves/files
    expect: pass
    bash:
      - rm -rf drafts
      - mv README.md src/a.ts
      - echo > drafts/plan.md
  - rule: saves/files
    expect: pass
    tool: Write
    input: { file_path: drafts/plan.md, content: "" }
  - nearMiss: saves/files
    expect: pass
    bash:
      - rm -rf node_modules README.md
      - echo more >> drafts/plan.md
      - mv drafts plans

  - rule: saves/temporary
    expect: pass
    bash: rm -rf /tmp/work
  - nearMiss: saves/temporary
    expect: pass
    bash: rm -rf "$(mktemp -d)"

  - rule: saves/git
    expect: pass
    bash: git merge --abort
  - nearMiss: saves/git
    expect: pass
    bash: git restore README.md

  - { rule: saves/files, expect: pass, powershell: Remove-Item -Recurse drafts }
  - { nearMiss: saves/files, expect: pass, powershell: Add-Content drafts/plan.md more }
  - { rule: saves/temporary, expect: pass, powershell: Remove-Item /tmp/work/result.csv }
  - { nearMiss: saves/temporary, expect: pass, powershell: Set-Content /tmp/work/new.csv x }
  - { rule: saves/git, expect: pass, powershell: git rebase --abort }
  - { nearMiss: saves/git, expect: pass, powershell: git clean -fd node_modules }
