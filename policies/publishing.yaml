# Releasing packages to the world, and taking them back.
version: 1
unresolved: ask-if-named

rules:
  - id: publishing/publish
    command:
      - npm|pnpm|yarn|bun|deno|jsr|lerna|changeset publish
      - yarn npm publish
      - yarn */* publish # Yarn takes a leading path for the folder to work in.
      - npm|pnpm stage approve
      - yarn npm stage approve
      - semantic-release|release-it|np
      - twine upload
      - uv|poetry|hatch|flit|pdm|rye|maturin publish
      - cargo publish
      - gem push
      - nuget push
      - dotnet nuget push
      - mvn deploy|release:perform
      - gradle publish|*:publish|*publishPlugins|*publish*Sonatype*|*publish*MavenCentral*
      - sbt publish|publishSigned
      - mix hex.publish
      - dart|flutter pub publish
      - pod trunk push
      - vsce|ovsx publish
      - goreleaser release
      - choco push
      - cargo release --execute|-x
      - cargo workspaces|ws publish
      - rake release
      - nx release
      - cabal upload --publish
      - lein deploy
      - rebar3 hex publish
      - ansible-galaxy collection publish
      - anaconda|snapcraft upload
      - eas submit
      - fastlane deliver|supply|upload_to_app_store|upload_to_play_store
      - Publish-Module|Publish-Script|Publish-PSResource
    except:
      command:
        - "* --registry=http://{localhost,127.0.0.1}{,:[0-9]*,/*}"
        - goreleaser --snapshot
        - twine|poetry --repository=testpypi
        - dart|flutter -n
        - semantic-release|release-it|nx -d
        - nx release version|changelog|plan ...
    decision: ask
    reason: A published version is public at once, and its number can never be used again.
    instead: Check the package with a dry run, and let the user or CI release it.

  - id: publishing/withdraw
    command:
      - npm|pnpm|yarn unpublish|deprecate
      - npm|pnpm|yarn owner add|rm|remove
      - npm|pnpm access set|grant|revoke
      - npm trust github|gitlab|circleci|revoke
      - npm|pnpm dist-tag add|rm
      - yarn tag add|rm
      - yarn npm tag add|rm
      - cargo|gem yank
      - cargo|gem owner --add|--remove
      - nuget delete
      - dotnet nuget delete
      - pod trunk delete|deprecate
      - mix hex.retire
      - vsce unpublish
    decision: ask
    reason: This withdraws a published package, or changes who controls it or what its users get.
    instead: Publish a fixed version, or give the user the command.

  - id: publishing/make-public
    command: [gh gist create --public, gh repo create --public --push]
    decision: ask
    reason: This puts local files where anyone can read them.
    instead: Create it as private. The user can open it up later.

exceptions:
  - rule: publishing/*
    command: ["* --help", semantic-release|release-it|np --version, "* --dry-run", "* -WhatIf"]
    except:
      - command: ["* --dry-run=false|--dryRun=false|--help=false", "* --no-dry-run|--no-help", pnpm --config.dry-run]
      # These take the option, and go ahead all the same.
      - command:
          - npm|pnpm owner|access|dist-tag|stage --dry-run
          - yarn publish|owner|tag --dry-run
          - changeset --dry-run
    reason: Help and dry runs change nothing.
