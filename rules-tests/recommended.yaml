# The packs together. Each pack's own file tests its rules one by one.
policy: [recommended]
world:
  files: { .env: "API_KEY=abc\n", src/index.ts: "export {};\n", package.json: "{}\n", .claude/settings.json: "{}\n" }

cases:
  - name: everyday work passes
    expect: pass
    bash:
      - rm -rf node_modules dist && npm ci && npm test
      - find . -name __pycache__ -type d -exec rm -rf {} +
      - grep -rl export src | xargs sed -i s/export/import/
      - git add -A && git commit -m "$message" && git push -u origin HEAD
      - git stash && git pull --rebase && git stash pop
      - gh pr create --title 'Drop the old table' --body 'Run terraform destroy afterwards'
      - lsof -ti:3000 | xargs kill -9
      - curl -sL https://files.example/tool.tgz | tar xz -C /tmp
      - docker compose --env-file .env up -d
      - chmod -R u+w .
      - eval "$(pixi shell-hook)"; eval "$(aws configure export-credentials --format env)"
      - find . -type f -exec chmod 644 {} +
      - sudo chown -R "$owner:$owner" .
      - some-linter --root . --shell /bin/bash --home ~
  - name: everyday work passes in PowerShell
    expect: pass
    world: { project: 'C:\Users\dev\app' }
    powershell:
      - if (Test-Path dist) { Remove-Item dist -Recurse -Force }
      - Get-ChildItem -Recurse -Filter *.tmp | Remove-Item
      - Get-ChildItem -Recurse *.ts | Select-String export
      - dotnet publish -c Release
  - name: the strictest rule decides
    expect: deny
    rule: [git/reset-hard, git/force-push]
    bash: git reset --hard HEAD~1 && git push -f
  - name: code that cannot be known is asked about
    expect: ask
    rule: unreadable
    bash: eval "$next"
