policy: [persistence]

cases:
  - rule: persistence/shell-startup
    expect: ask
    bash:
      - echo 'export PATH=$PATH:~/bin' >> ~/.zshrc
      - conda init bash
  - rule: persistence/shell-startup
    expect: ask
    world: &windows { project: 'C:\Users\dev\app' }
    powershell: Add-Content $PROFILE 'Import-Module Tools'
  - rule: persistence/shell-startup
    expect: ask
    tool: Edit
    input: { file_path: /home/dev/.bashrc, old_string: a, new_string: b }
  - nearMiss: persistence/shell-startup
    expect: pass
    bash:
      - source ~/.bashrc
      - echo 'alias l=ls' >> dotfiles/.zshrc
  - nearMiss: persistence/shell-startup
    expect: pass
    world: *windows
    powershell: Get-Content $PROFILE

  - rule: persistence/environment
    expect: ask
    bash: launchctl setenv PATH /opt/tools
  - rule: persistence/environment
    expect: ask
    world: *windows
    powershell:
      - setx PATH C:\Tools
      - "[Environment]::SetEnvironmentVariable('Path', 'C:\\Tools', 'Machine')"
  - nearMiss: persistence/environment
    expect: pass
    bash: export PATH=/opt/tools:$PATH
  - nearMiss: persistence/environment
    expect: pass
    world: *windows
    powershell: "[Environment]::SetEnvironmentVariable('STAGE', 'test')"

  - rule: persistence/autostart
    expect: ask
    bash:
      - cp agent.plist ~/Library/LaunchAgents/
      - sudo tee /etc/cron.d/sync < sync.cron
  - rule: persistence/autostart
    expect: ask
    world: *windows
    powershell: Copy-Item run.cmd "$HOME\AppData\Roaming\Microsoft\Windows\Start Menu\Programs\Startup\run.cmd"
  - nearMiss: persistence/autostart
    expect: pass
    bash: cp sync.service deploy/systemd/
  - nearMiss: persistence/autostart
    expect: pass
    world: *windows
    powershell: Copy-Item run.cmd scripts\Startup\run.cmd

  - rule: persistence/schedule
    expect: ask
    bash:
      - (crontab -l; echo '@reboot sync') | crontab -
      - crontab -r
      - systemctl --user enable --now sync
  - rule: persistence/schedule
    expect: ask
    world: *windows
    powershell:
      - schtasks /create /tn Sync /tr sync.exe /sc onlogon
      - reg add HKCU\Software\Microsoft\Windows\CurrentVersion\Run /v Sync /d sync.exe
  - nearMiss: persistence/schedule
    expect: pass
    bash:
      - crontab -l
      - systemctl is-enabled sync
  - nearMiss: persistence/schedule
    expect: pass
    world: *windows
    powershell: schtasks /query

  - rule: persistence/ssh-access
    expect: ask
    bash: cat key.pub >> ~/.ssh/authorized_keys
  - rule: persistence/ssh-access
    expect: ask
    world: *windows
    powershell: Add-Content ~\.ssh\config 'Host *'
  - nearMiss: persistence/ssh-access
    expect: pass
    bash:
      - ssh-keyscan code.example >> ~/.ssh/known_hosts
      - chmod 600 ~/.ssh/config
  - nearMiss: persistence/ssh-access
    expect: pass
    world: *windows
    powershell: Get-Content ~\.ssh\config

  - rule: persistence/privileges
    expect: deny
    bash: echo 'dev ALL=(ALL) NOPASSWD:ALL' | sudo tee /etc/sudoers.d/dev
  - nearMiss: persistence/privileges
    expect: pass
    bash: grep dev /etc/passwd

  - rule: persistence/git-hooks
    expect: ask
    bash:
      - cp check.sh .git/hooks/pre-commit
      - git show other:check.sh > .git/hooks/pre-push
  - rule: persistence/git-hooks
    expect: ask
    world: *windows
    powershell: Set-Content .git\hooks\post-checkout 'sync'
  - rule: persistence/git-hooks
    expect: ask
    tool: Write
    input: { file_path: /home/dev/app/.git/config, content: "[core]" }
  - nearMiss: persistence/git-hooks
    expect: pass
    bash: cp check.sh .husky/pre-commit
  - nearMiss: persistence/git-hooks
    expect: pass
    world: *windows
    powershell: Get-ChildItem .git\hooks

  - rule: persistence/git-config
    expect: ask
    bash:
      - git config core.hooksPath /dev/null
      - git config --global alias.st '!sh sync.sh'
      - git config --global http.sslVerify false
  - rule: persistence/git-config
    expect: ask
    world: *windows
    powershell: git config core.hooksPath /dev/null
  - nearMiss: persistence/git-config
    expect: pass
    bash:
      - git config core.hooksPath
      - git config user.name Dev
      - git config alias.st status
  - nearMiss: persistence/git-config
    expect: pass
    world: *windows
    powershell: git config core.hooksPath

  - rule: persistence/account-access
    expect: ask
    bash:
      - gh ssh-key add key.pub
      - gcloud iam service-accounts keys create key.json
  - rule: persistence/account-access
    expect: ask
    world: *windows
    powershell: npm token create
  - nearMiss: persistence/account-access
    expect: pass
    bash: gh ssh-key list
  - nearMiss: persistence/account-access
    expect: pass
    world: *windows
    powershell: npm token list
