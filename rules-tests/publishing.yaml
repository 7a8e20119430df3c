policy: [publishing]

cases:
  - rule: publishing/publish
    expect: ask
    bash:
      - npm publish --access public
      - pnpm -r publish
      - python -m twine upload dist/*
      - cargo publish
      - ./gradlew publish
      - ./gradlew :core:publishAndReleaseToMavenCentral
      - bundle exec rake release
      - cargo release patch --execute
      - eas submit -p ios
  - rule: publishing/publish
    expect: ask
    world: &windows { project: 'C:\Users\dev\app' }
    powershell: npm publish --access public
  - nearMiss: publishing/publish
    expect: pass
    bash:
      - npm publish --dry-run
      - npm pack
      - ./gradlew publishToMavenLocal
      - cargo release patch
      - flutter pub publish -n
      - twine upload -r testpypi dist/*
  - nearMiss: publishing/publish
    expect: pass
    world: *windows
    powershell:
      - npm publish --dry-run
      - Publish-Module -Name Shop -WhatIf

  - rule: publishing/withdraw
    expect: ask
    bash:
      - npm unpublish shop@1.0.0
      - cargo yank --version 1.0.0
  - rule: publishing/withdraw
    expect: ask
    world: *windows
    powershell: npm unpublish shop@1.0.0
  - nearMiss: publishing/withdraw
    expect: pass
    bash: npm owner ls shop
  - nearMiss: publishing/withdraw
    expect: pass
    world: *windows
    powershell: npm owner ls shop

  - rule: publishing/make-public
    expect: ask
    bash: gh gist create --public notes.txt
  - rule: publishing/make-public
    expect: ask
    world: *windows
    powershell: gh gist create --public notes.txt
  - nearMiss: publishing/make-public
    expect: pass
    bash: gh repo create shop --private --source . --push
  - nearMiss: publishing/make-public
    expect: pass
    world: *windows
    powershell: gh repo create shop --private --source . --push
