policy: [files]
world:
  files:
    - src/index.ts
    - package.json
    - dist/main.js
    - ~/Documents/taxes.pdf
    - ~/Downloads/logo.png
    - ~/other/main.go

cases:
  - rule: files/delete-home
    expect: deny
    bash:
      - rm -rf ~/
      - make clean && rm -r "${HOME}"
      - cd .. && cd .. && rm -rf dev
      - mv ~ /tmp/old-home
      - sudo rm -rf /Users/alex
      - rm -rf ~/Documents
  - rule: files/delete-home
    expect: deny
    world: &windows { project: 'C:\Users\dev\app' }
    powershell:
      - Remove-Item -Recurse -Force $env:USERPROFILE
      - ri ~ -r
  - nearMiss: files/delete-home
    expect: pass
    bash:
      - rm -rf ./~
      - echo 'rm -rf ~'
  - nearMiss: files/delete-home
    expect: pass
    world: *windows
    powershell: Remove-Item -Recurse -Force $HOME -WhatIf

  - rule: files/delete-system
    expect: deny
    bash:
      - rm --no-preserve-root -fr /
      - sudo rm -r /usr/lib
      - mv /etc /etc.old
      - rm -rf /mnt/c
  - rule: files/delete-system
    expect: deny
    world: *windows
    powershell:
      - Remove-Item C:\Windows -Recurse
      - cmd /c rd /s /q D:\
  - nearMiss: files/delete-system
    expect: pass
    bash: rm -rf etc usr
  - nearMiss: files/delete-system
    expect: pass
    world: *windows
    powershell: Remove-Item .\Windows -Recurse

  - rule: files/delete-project
    expect: deny
    bash:
      - rm -rf "$PWD"
      - cd .. && rm -rf app
  - rule: files/delete-project
    expect: deny
    world: *windows
    powershell: Remove-Item -Recurse ..\app
  - nearMiss: files/delete-project
    expect: pass
    bash:
      - rm -rf dist node_modules
      - some-linter .
      - find . -name '*.pyc' -delete
  - nearMiss: files/delete-project
    expect: pass
    world: *windows
    powershell: Remove-Item -Recurse -Force dist

  - rule: files/delete-repository
    expect: deny
    bash:
      - rm -rf .git
      - mv .git /tmp/history
  - rule: files/delete-repository
    expect: deny
    world: *windows
    powershell: Remove-Item -Recurse -Force .git
  - nearMiss: files/delete-repository
    expect: pass
    bash:
      - rm -f .git/index.lock
      - rm -rf .github
  - nearMiss: files/delete-repository
    expect: pass
    world: *windows
    powershell: Remove-Item .git\index.lock

  - rule: files/empty-project
    expect: ask
    bash:
      - rm -rf *
      - rm -r ./*
      - rm -rf build "$PWD"/*
  - rule: files/empty-project
    expect: ask
    world: *windows
    powershell: Remove-Item .\*.* -Exclude *.md
  - nearMiss: files/empty-project
    expect: pass
    bash:
      - cd dist && rm -rf *
      - rm -f *.log
      - rm -rf /tmp/cache/* "$PWD"/dist/* build/ notes.txt
  - nearMiss: files/empty-project
    expect: pass
    world: *windows
    powershell: Remove-Item dist\* -Recurse

  - rule: files/delete-outside-project
    expect: ask
    bash:
      - rm -rf ../other
      - cp -r notes /mnt/e/Archive/ && rm -rf /mnt/e/archive
      - rm -rf "$TARGET"
      - rm -rf /tmp
      - python3 -c "import shutil; shutil.rmtree('/srv/uploads')"
      - ssh web1 'rm -rf /srv/site'
  - rule: files/delete-outside-project
    expect: ask
    world: *windows
    powershell:
      - Remove-Item -Recurse D:\Archive
      - cmd /c rmdir /s /q "E:\$Previous"
  - nearMiss: files/delete-outside-project
    expect: pass
    bash:
      - rm -rf /tmp/build-1
      - d=$(mktemp -d); rm -rf "$d"
      - rm -rf ~/.cache/pip
      - rm "$file"
      - rm ../other/debug.log
      - ssh web1 'rm -rf /tmp/release'
      - docker exec web rm -rf /app/tmp/cache
      - rm -rf ~/.npm ~/.gradle/daemon
  - nearMiss: files/delete-outside-project
    expect: pass
    world: *windows
    powershell:
      - Remove-Item -Recurse $env:TEMP\build-1
      - Remove-Item .\out.log; & "C:\Program Files\Git\bin\git.exe" status

  - rule: files/sweep-outside-project
    expect: ask
    bash:
      - find ~/other -name '*.go' -delete
      - find ~ -name '*.pdf' -exec rm {} +
      - rm ../other/*
      - find /var/www -name '*.log' -delete
  - rule: files/sweep-outside-project
    expect: ask
    world: *windows
    powershell: Remove-Item ..\other\*.go
  - nearMiss: files/sweep-outside-project
    expect: pass
    bash:
      - find /tmp -name 'build-*' -delete
      - rm -f "$out"/*.png
  - nearMiss: files/sweep-outside-project
    expect: pass
    world: *windows
    powershell: Remove-Item dist\*.js

  - rule: files/move-outside-project
    expect: ask
    bash: mv ../other ../other-old
  - rule: files/move-outside-project
    expect: ask
    world: *windows
    powershell: Move-Item ..\other ..\other-old
  - nearMiss: files/move-outside-project
    expect: pass
    bash:
      - mv ~/Downloads/logo.png src/
      - mv "$from" "$to"
  - nearMiss: files/move-outside-project
    expect: pass
    world: *windows
    powershell: Move-Item src lib

  - rule: files/delete-personal
    expect: ask
    bash: rm ~/Documents/taxes.pdf
  - rule: files/delete-personal
    expect: ask
    world: *windows
    powershell: Remove-Item ~\Documents\taxes.pdf
  - nearMiss: files/delete-personal
    expect: pass
    bash: rm docs/taxes.pdf
  - nearMiss: files/delete-personal
    expect: pass
    world: *windows
    powershell: Remove-Item docs\taxes.pdf

  - rule: files/shred
    expect: ask
    bash: shred -u notes.txt
  - rule: files/shred
    expect: ask
    world: *windows
    powershell: sdelete -p 3 notes.txt
  - nearMiss: files/shred
    expect: pass
    bash: shred -u /tmp/token
  - nearMiss: files/shred
    expect: pass
    world: *windows
    powershell: cipher /c notes.txt

  - rule: files/sweep-project
    expect: ask
    bash:
      - for f in *; do rm -rf "$f"; done
      - ls | xargs rm -r
      - shopt -s extglob; rm -rf !(README.md)
  - nearMiss: files/sweep-project
    expect: pass
    bash:
      - for f in dist/*; do rm -rf "$f"; done
      - for f in *; do rm -rf "$f/tmp"; done

  - rule: files/delete-home
    expect: deny
    bash:
      - docker run -v ~:/mnt/h alpine rm -rf /mnt/h
      - su root -- -c 'rm -rf /home/dev'
      - php -r 'system("rm -rf ~");'
  - nearMiss: files/delete-home
    expect: pass
    bash:
      - docker run -v ~:/h:ro alpine rm -rf /h
      - docker run -v cache:/h alpine rm -rf /h
