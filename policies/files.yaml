# Deleting or moving what cannot be made again. Work inside the project and in temporary folders passes.
version: 1
# What cannot be known is left to files/delete-outside-project, which asks.
unresolved: pass

lists:
  personal-folders:
    - ~/{Documents,Desktop,Pictures,Movies,Videos,Music}/**
    - ~/{Dropbox,OneDrive*,Google Drive,Library/Mobile Documents,Library/CloudStorage}/**

  # Outside the project, and still safe to delete: tools fill these again.
  disposable-folders:
    - $TMP/*/**
    - //{dev/shm,private/tmp}/*/**
    - //{,private/}var/folders/*/*/T/*/**
    - "**/AppData/Local/Temp/*/**"
    - ~/{.cache,Library/Caches,.m2/repository,.nuget/packages}/*/**
    - ~/{.cargo/registry,.gradle/caches,Library/Developer/Xcode/DerivedData}/**
    - ~/{.pnpm-store,.local/share/pnpm/store,.bun/install/cache,.yarn/berry/cache,.pub-cache,go/pkg/mod}/**
    - ~/{.npm,.gradle/daemon,.gradle/wrapper/dists,.cargo/git,.ivy2/cache,.composer/cache,.cocoapods/repos,.node-gyp}/**
    - ~/AppData/Local/{npm-cache,pip/Cache,NuGet/v3-cache,Yarn/Cache,go-build}/**
    - //var/{lib/apt/lists,cache/apt,cache/apk}/**

  moves: [mv|Move-Item|Rename-Item]

  containers: [docker, podman, nerdctl, docker-compose, podman-compose]

rules:
  - id: files/delete-home
    deletes:
      - "~"
      - ~/{Documents,Desktop,Downloads,Pictures,Library,AppData}
      - //{home,Users,mnt/?/Users}/*
      - //root
    decision: deny
    reason: This removes a home folder, or one of its main folders.
    instead: Name the files that should go.

  - id: files/delete-system
    deletes:
      - //
      - //{bin,boot,dev,etc,lib,lib32,lib64,media,mnt,nix,opt,proc,run,sbin,snap,srv,sys,usr,var}
      - //usr/{bin,include,lib,lib64,libexec,local,sbin,share}
      - //{var/lib,mnt/?}
      - //{Applications,Library,System,Volumes/*,private/etc,private/var}
      - //{Windows,Windows/System32,Program Files,Program Files (x86),ProgramData}
    decision: deny
    reason: This removes a drive or a folder that the operating system needs.
    instead: Name the files that should go, or remove software with its package manager.

  - id: files/delete-project
    deletes: .
    decision: deny
    reason: This removes the whole project, with all that was never pushed.
    instead: Name the files that should go. For a worktree, use git worktree remove.

  - id: files/delete-repository
    deletes: ./.git/{objects,refs}
    decision: deny
    reason: This removes the project's git history, with every local branch and stash.
    instead: To start a new history, use git switch --orphan.

  - id: files/empty-project
    command:
      - rm|rimraf|Remove-Item|cmd:del|trash [*]|.[*]|[*].[*]|.[[]*|.[?][?][*]|../[*]|/*/[*]|.[\\][*]|.[\\][*].[*]
    deletes: ./*
    # In rm /tmp/cache/* build, the wildcard is not what takes build.
    when: $not($glob(command.operands, [file.name, file.name & '/', '*/' & file.name, '*/' & file.name & '/']))
    # With too many files to list, their names are not known.
    unresolved: ask-if-named
    decision: ask
    reason: This wildcard takes everything at the top of the project, untracked files included.
    instead: Name the files that should go.

  - id: files/sweep-project
    command: rm|rimraf|trash
    via: project-sweep
    decision: ask
    reason: This goes through everything at the top of the project and deletes it, untracked files included.
    instead: Name the files that should go.

  - id: files/delete-outside-project
    deletes: //**
    when: file.recursive
    except: &disposable
      - deletes: [./**, lists.disposable-folders]
      - { deletes: //tmp/*/**, via: [ssh, wsl, kubectl] }
      - command: [lists.moves, git]
      - via: lists.containers
    decision: ask
    unresolved: ask
    reason: This deletes {{ file.path }} and all below it, which may lie outside the project.
    instead: Spell out a path inside the project or a temporary folder.

  - id: files/sweep-outside-project
    command: find|rm|Remove-Item|cmd:del
    deletes: //**
    when: >-
      $not(file.recursive) and
      ('find' in $append(command.via, command.program) or $contains('/' & $replace(file.spelled, '\\', '/'), '/*'))
    except: *disposable
    decision: ask
    unresolved: ask-if-named
    reason: This deletes whatever a search or a wildcard finds outside the project, such as {{ file.path }}.
    instead: List the files first, and name those that should go.

  - id: files/move-outside-project
    command: lists.moves
    deletes: //**
    when: file.folder
    except:
      deletes: [./**, ~/Downloads/*/**, lists.disposable-folders]
    decision: ask
    reason: This moves the folder {{ file.path }}, which is not part of the project.
    instead: Copy it, and leave the original where other programs expect it.

  - id: files/delete-personal
    deletes: lists.personal-folders
    except:
      - deletes: ./**
      - command: lists.moves
    decision: ask
    reason: "{{ file.path }} is a personal file outside the project, and deleting skips the trash."
    instead: Tell the user which files can go.

  - id: files/shred
    command: [shred|srm|wipe|sdelete|sdelete64, cipher /w*, mv /dev/null]
    except:
      - touches: $TMP/*/**
      - command: "* --help"
    decision: ask
    reason: This overwrites data so that no tool can recover it.
    instead: Delete the file in the ordinary way.
