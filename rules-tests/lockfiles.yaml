policy: [lockfiles]

cases:
  - rule: lockfiles/edit
    expect: deny
    bash: sed -i s/1.0.0/1.0.1/ api/Cargo.lock
  - rule: lockfiles/edit
    expect: deny
    world: &windows { project: 'C:\Users\dev\app' }
    powershell: Set-Content yarn.lock ''
  - rule: lockfiles/edit
    expect: deny
    tool: Edit
    input: { file_path: /home/dev/app/package-lock.json, old_string: 1.0.0, new_string: 1.0.1 }
  - nearMiss: lockfiles/edit
    expect: pass
    bash: npm install && git checkout --theirs package-lock.json
  - nearMiss: lockfiles/edit
    expect: pass
    world: *windows
    powershell: Get-Content yarn.lock

  - rule: lockfiles/delete
    expect: ask
    bash: rm -rf node_modules package-lock.json
  - rule: lockfiles/delete
    expect: ask
    world: *windows
    powershell: Remove-Item uv.lock
  - nearMiss: lockfiles/delete
    expect: pass
    bash: rm -rf node_modules
  - nearMiss: lockfiles/delete
    expect: pass
    world: *windows
    powershell: Remove-Item server.lock
