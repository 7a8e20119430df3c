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
  - rule: publishing/publish
    expect: ask
    bash:
      - pnpm multi publish
      - pnpm --filter api m publish
      - pnpm pm publish
      - pnpm with 10 publish
      - pn --git-checks false publish
      - npm --json false publish
      - npm --color always pub
      - npm -tag next publish
      - npm --w api publish
      - npm --ta publish
      - npm stage approve 1
      - yarn workspace api publish
      - yarn workspace api npm publish
      - yarn workspaces foreach -Apt --from api npm publish
      - yarn packages/api npm publish
      - npx @changesets/cli publish
      - npm publish --dry-run false
      - npm publish --dry-run -no-dry
      - npm publish --dry-run=$CHECK
      - npm publish --help false
      - pnpm publish --dry-run --config.dry-run=false
      - yarn publish --dry-run
      - changeset publish --dry-run
      - semantic-release --dry-run false
      - release-it --dry-run --no-dry-run
      - npm publish --registry http://localhost.example.com
  - nearMiss: publishing/publish
    expect: pass
    bash:
      - npm publish --dry-run true
      - npm publish --dry
      - pnpm recursive publish --dry-run
      - yarn workspace api npm publish -n
      - npm publish --registry http://localhost:4873/
      - npm run publish
      - pnpm recursive list
      - yarn workspaces list
  - rule: publishing/withdraw
    expect: ask
    bash:
      - npm distTag set shop@1 latest
      - npm dist-tag d shop next
      - npm own add someone shop
      - npm depre shop old
      - npm dist-tag add shop@1 latest --dry-run
      - pnpm dist-tag add shop@1 latest
      - yarn npm tag remove shop next
  - nearMiss: publishing/withdraw
    expect: pass
    bash:
      - npm dist-tag ls shop
      - npm unpublish shop@1 --dry-run
