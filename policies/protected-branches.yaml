# Changes reach the main branches through pull requests. Add branches to the list `protected-branches`.
version: 1
unresolved: ask-if-named

lists:
  protected-branches: [main, master, trunk, develop, production, release/*]

rules:
  - id: protected-branches/commit
    command: git commit|merge|cherry-pick|revert|am|rebase
    when: $glob(git.branch, lists.`protected-branches`)
    except:
      command: ["git --abort|--quit|--dry-run|--help", git merge --ff-only]
    decision: deny
    reason: "{{ git.branch }} is protected, and changes only through pull requests."
    instead: Start a branch with git switch -c NAME, and commit there.

  - id: protected-branches/push
    command: git push
    when: $glob(git.pushTargets, lists.`protected-branches`)
    except:
      command: git push --dry-run
    decision: deny
    reason: This pushes to a protected branch, which changes only through pull requests.
    instead: Push a branch of your own, and open a pull request.

  - id: protected-branches/push-all
    command: git push --all
    except:
      command: git push --dry-run
    decision: deny
    reason: This pushes every branch, the protected ones included.
    instead: Name the branch to push.
