# Lockfiles are written by their package managers, never by hand.
version: 1
unresolved: ask-if-named

lists:
  lockfiles:
    - "{package-lock.json,npm-shrinkwrap.json,pnpm-lock.yaml,yarn.lock,bun.lock,bun.lockb,deno.lock}"
    - "{uv,poetry,pdm,pixi,Pipfile,Cargo,Gemfile,composer,mix,pubspec,Podfile,flake}.lock"
    - "{go.sum,packages.lock.json,gradle.lockfile,Package.resolved,.terraform.lock.hcl}"

rules:
  - id: lockfiles/edit
    writes: lists.lockfiles
    except:
      - deletes: lists.lockfiles
      - writes: $TMP/**
      - command: git|npm|pnpm|yarn|bun|deno|uv|poetry|pdm|pixi|pipenv|cargo|bundle|composer|mix|go|dotnet|terraform
        when: $not(file.redirect)
    decision: deny
    unresolved: pass
    reason: "{{ file.name }} is generated, and an edit by hand leaves it out of step with its manifest."
    instead: Change the manifest, and let the package manager update the lockfile.

  - id: lockfiles/delete
    deletes: lists.lockfiles
    except:
      deletes: [$TMP/**, "**/node_modules/**"]
    decision: ask
    unresolved: pass
    reason: Without {{ file.name }}, the next install upgrades every dependency at once.
    instead: Update only the package that needs it.
