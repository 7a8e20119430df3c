# Changes that go on running commands, or letting people in, after the task is over.
version: 1
unresolved: ask-if-named

lists:
  startup-files:
    - ~/.{bashrc,bash_profile,bash_login,bash_logout,bash_aliases,profile}
    - ~/.{zshrc,zshenv,zprofile,zlogin,zlogout,kshrc,cshrc,tcshrc,xinitrc,xprofile,pam_environment}
    - ~/{.bashrc.d,.config/environment.d,.config/fish/conf.d,.config/fish/functions}/**
    - ~/{.zshrc.local,.bashrc.local,.oh-my-zsh/custom/*.zsh}
    - ~/.config/{fish/config.fish,nushell/*.nu,zsh/.z*,powershell/*profile.ps1}
    - ~/{Documents,OneDrive/Documents}/{PowerShell,WindowsPowerShell}/*profile.ps1
    - //etc/{profile,profile.d/**,bash.bashrc,bashrc,zshrc,zshenv,zprofile,zsh/**,environment,ld.so.preload}

  autostart-folders:
    - ~/{.config/autostart,.config/systemd,.local/share/systemd,Library/LaunchAgents}/*/**
    - ~/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Startup/*/**
    - //ProgramData/Microsoft/Windows/Start Menu/Programs/Startup/*/**
    - //Library/{LaunchAgents,LaunchDaemons}/**
    - //etc/{crontab,cron.*/**,anacrontab,systemd/**,init.d/**,rc.local}
    - //var/spool/cron/**

rules:
  - id: persistence/shell-startup
    writes: lists.startup-files
    decision: ask
    reason: "{{ file.path }} runs in every shell that the user opens from now on."
    instead: Set it for this command only, or show the user the line to add.

  - id: persistence/environment
    command:
      - setx
      - System.Environment::SetEnvironmentVariable User|Machine|*::User|*::Machine
      - launchctl setenv
    decision: ask
    reason: This sets a variable for every program that starts from now on, and the old value is lost.
    instead: Set it for this session only.

  - id: persistence/autostart
    writes: lists.autostart-folders
    decision: ask
    reason: "{{ file.path }} starts programs on its own, long after this task."
    instead: Keep the file in the project, and tell the user how to install it.

  - id: persistence/schedule
    command:
      - crontab|at|batch
      - systemctl enable|link|edit
      - systemd-run --on-*
      - pm2 startup
      - launchctl load|bootstrap|enable|submit
      - schtasks /create|/change|/delete
      - sc create|config|delete
      - Register-ScheduledTask|Set-ScheduledTask|Unregister-ScheduledTask|Register-ScheduledJob|New-Service
      - reg add *CurrentVersion?Run*|*Winlogon*
      - Set-ItemProperty|New-ItemProperty|Microsoft.Win32.Registry::SetValue *CurrentVersion?Run*|*Winlogon*
    except:
      command: [crontab|at -l, "* --help", "* -WhatIf"]
    decision: ask
    reason: This changes what the machine runs on a schedule or at start-up.
    instead: Keep the job's definition in the project, and tell the user how to install it.

  - id: persistence/ssh-access
    writes: ["**/.ssh/authorized_keys{,2}", "~/.ssh/{authorized_keys,config,rc,environment}", //etc/ssh/**]
    except:
      - writes: [./**, $TMP/**]
      - command: chmod 600|644|700|0600|0644|0700 *
        when: $not(file.redirect)
    decision: ask
    reason: "{{ file.path }} decides who can log in, or what runs when ssh does."
    instead: Show the user the lines to add.

  - id: persistence/privileges
    writes: //{etc,private/etc}/{sudoers,sudoers.d/**,doas.conf,passwd,shadow,group,gshadow,pam.d/**}
    decision: deny
    reason: "{{ file.path }} decides who controls the machine, and one wrong line locks everyone out."
    instead: Give the user the command, with visudo or usermod.

  - id: persistence/account-access
    command: [gh|glab ssh-key add, gh repo deploy-key add, npm token create, gcloud service-accounts keys create]
    except:
      command: "* --help"
    decision: ask
    reason: This makes a key that opens the account until someone revokes it.
    instead: Use the sign-in that is already there, or give the user the command.

  - id: persistence/git-hooks
    writes: [./.git/hooks/**, ./.git/config, ~/.gitconfig, ~/.config/git/config]
    except:
      - writes: ./.git/hooks/*.sample
      - command: [mkdir, chown|chgrp, chmod -R u+*|ug+*|g+*|a+*|+*|7?? .]
        when: $not(file.redirect)
      - command: chmod 644|664|755|775 *
        via: find
        writes: [./.git/config, ./.git/hooks]
        when: $not(file.redirect)
    decision: ask
    reason: Git runs what {{ file.path }} names, and no review ever sees that file.
    instead: Keep hooks in a tracked folder, and change settings with git config.

  - id: persistence/git-config
    command:
      - git config core.[hH]ooks[pP]ath|core.fsmonitor|core.ssh[cC]ommand|credential*.helper|init.template[dD]ir *
      - git config include.path|include[iI]f.*|url.*[iI]nstead[oO]f|filter.*.clean|filter.*.smudge *
      - git config alias.* \!*
      - git config http.ssl[vV]erify false
    except:
      command: git config --get|--get-all|--get-regexp
    decision: ask
    reason: This setting makes later git commands run another program, or trust another server.
    instead: Show the user the setting.
