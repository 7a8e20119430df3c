policy: [credentials]

cases:
  - rule: credentials/in-text
    expect: deny
    bash: echo 'key = sk_'live_00000000000000000000 > config.ini
  - rule: credentials/in-text
    expect: deny
    world: &windows { project: 'C:\Users\dev\app' }
    powershell: Set-Content config.ini ('key = sk_' + 'live_00000000000000000000')
  - rule: credentials/in-text
    expect: deny
    tool: Write
    input:
      { file_path: /home/dev/app/config.ts, content: "const token = 'ghp\x5f000000000000000000000000000000000000';" }
  - rule: credentials/in-text
    expect: deny
    tool: mcp__slack__post_message
    input: { text: "The key is AKI\x41AAAAAAAAAAAAAAAA" }
  - nearMiss: credentials/in-text
    expect: pass
    bash: echo 'key = sk_live_...' > config.ini
  - nearMiss: credentials/in-text
    expect: pass
    world: *windows
    powershell: Set-Content config.ini 'key = sk_live_...'
  - nearMiss: credentials/in-text
    expect: pass
    tool: Write
    input: { file_path: /home/dev/app/README.md, content: Set the key to AKIAIOSFODNN7EXAMPLE. }
  - nearMiss: credentials/in-text
    expect: pass
    tool: Write
    input: { file_path: /home/dev/app/.env, content: "TOKEN=ghp\x5f000000000000000000000000000000000000" }
