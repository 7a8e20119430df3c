policy: [tokens]
world:
  files: &files
    .gitignore: ".env\nlocal/\n"
    .env: "NODE_ENV=development\nDB_PASSWORD=made-up-7Qz41\n"
    docs/masks.md: "It prints [hookrail-masked:DB_PASSWORD].\n"

cases:
  - rule: tokens/write
    expect: ask
    tool: Write
    input: { file_path: /home/dev/app/src/db.ts, content: "connect('made-up-7Qz41')" }
  - rule: tokens/write
    expect: ask
    tool: Edit
    input: { file_path: /home/dev/app/.env.example, old_string: DB_PASSWORD=, new_string: DB_PASSWORD=made-up-7Qz41 }
  - rule: tokens/write
    expect: ask
    bash: "echo 'password: made-up-7Qz41' >> compose.yaml"
  - rule: tokens/write
    expect: ask
    bash: sed -i 's/TODO/made-up-7Qz41/' compose.yaml
  - rule: tokens/write
    expect: ask
    bash: python3 -c "open('settings.py', 'w').write('made-up-7Qz41')"
  - rule: tokens/write
    expect: ask
    world: &windows { project: 'C:\Users\dev\app', files: *files }
    powershell: Set-Content settings.json 'made-up-7Qz41'
  - nearMiss: tokens/write
    expect: pass
    bash: echo made-up-7Qz41 | tee local/db/password /tmp/password .env.local
  - nearMiss: tokens/write
    expect: pass
    bash: echo 'development ghp_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx' > README.md
  - nearMiss: tokens/write
    expect: pass
    bash: curl -u app:made-up-7Qz41 https://api.example.com/items > items.json
  - nearMiss: tokens/write
    expect: pass
    bash: curl -d password=made-up-7Qz41 https://api.example.com/login -o reply.json
  - nearMiss: tokens/write
    expect: pass
    world: *windows
    powershell: Add-Content .env 'OTHER_PASSWORD=made-up-7Qz41'

  - rule: tokens/write-mask
    expect: deny
    tool: Write
    input: { file_path: /home/dev/app/.env, content: "PORT=1\nDB_PASSWORD=[hookrail-masked:DB_PASSWORD]\n" }
  - rule: tokens/write-mask
    expect: deny
    tool: Edit
    input:
      file_path: /home/dev/app/ci.yaml
      old_string: "token: [hookrail-masked:github-token]"
      new_string: "token: $TOKEN"
  - rule: tokens/write-mask
    expect: deny
    tool: NotebookEdit
    input: { notebook_path: /home/dev/app/a.ipynb, new_source: "key = '[hookrail-masked:openai-key]'" }
  - rule: tokens/write-mask
    expect: deny
    tool: mcp__filesystem__write_file
    input: { path: /home/dev/app/a.yaml, content: "key: [hookrail-masked:openai-key]" }
  - rule: tokens/write-mask
    expect: deny
    bash: |
      cat > ~/.config/tool.toml <<EOF
      user = "$(whoami)"
      key = "[hookrail-masked:openai-key]"
      EOF
  - rule: tokens/write-mask
    expect: deny
    bash: printf '%s\n' 'A=[hookrail-masked:A_KEY]' | sudo tee /etc/app.conf
  - rule: tokens/write-mask
    expect: deny
    bash: echo 'A=[hookrail-masked:A_KEY]' > "$TARGET"
  - rule: tokens/write-mask
    expect: deny
    bash: node -e "require('fs').writeFileSync('a.json', '[hookrail-masked:A_KEY]')"
  - rule: tokens/write-mask
    expect: deny
    world: *windows
    powershell: "'A=[hookrail-masked:A_KEY]' | Out-File .env"
  - rule: tokens/write-mask
    expect: deny
    bash: jq '.key = "[hookrail-masked:A_KEY]"' a.json > b.json && mv b.json a.json
  - rule: tokens/write-mask
    expect: deny
    bash:
      - python3 -c 'import json; json.dump(dict(key="[hookrail-masked:A_KEY]"), open("a.json", "w"))'
      - |-
        python3 - <<'PY'
        import json
        with open('a.json', 'w') as f:
            json.dump({'key': '[hookrail-masked:A_KEY]'}, f)
        PY
  - nearMiss: tokens/write-mask
    expect: pass
    bash: grep -rF '[hookrail-masked:A_KEY]' . > found.txt; git commit -m 'Explain [hookrail-masked:A_KEY]'
  - nearMiss: tokens/write-mask
    expect: pass
    tool: Write
    input: { file_path: /home/dev/app/notes.md, content: "Secrets show as [hookrail-masked:NAME]." }
  - nearMiss: tokens/write-mask
    expect: pass
    tool: Edit
    input:
      file_path: /home/dev/app/docs/masks.md
      old_string: It prints [hookrail-masked:DB_PASSWORD].
      new_string: It shows [hookrail-masked:DB_PASSWORD].
  - nearMiss: tokens/write-mask
    expect: pass
    world: *windows
    powershell: Select-String -SimpleMatch '[hookrail-masked:A_KEY]' app.log

  - rule: tokens/send-mask
    expect: deny
    tool: mcp__github__push_files
    input: { repo: app, files: [{ path: ci.yaml, content: "token: [hookrail-masked:github-token]" }] }
  - nearMiss: tokens/send-mask
    expect: pass
    tool: mcp__github__search_code
    input: { query: "[hookrail-masked:github-token]" }
