# Git commands that lose work, rewrite what others have, or skip the repository's checks.
version: 1
extends: [rebuildable]
unresolved: ask-if-named

lists:
  protected-branches: [main, master, trunk, develop, production, release/*]

rules:
  - id: git/force-push
    command: [git push --force, git push --mirror, git push +*]
    except:
      command: git push --dry-run
    decision: deny
    reason: Force pushes overwrite other people's work.
    instead: Use --force-with-lease.

  - id: git/rewrite-protected-branch
    command: git push --force-with-lease
    when: $glob(git.pushTargets, lists.`protected-branches`)
    except:
      command: git push --dry-run
    decision: ask
    unresolved: pass
    reason: This rewrites a branch that other people build on.
    instead: Undo commits with git revert, or push to a branch of your own.

  - id: git/delete-remote
    command: [git push --delete, git push --prune, "git push :?*"]
    except:
      command: git push --dry-run
    decision: ask
    reason: This deletes branches or tags on the remote, for everyone.
    instead: Check that they are merged, or let the user delete them.

  - id: git/reset-hard
    command: git reset --hard|--merge
    when: loss.possible
    decision: ask
    reason: >-
      This discards {{ loss.summary }}.
      {{ else }} This discards uncommitted changes for good.
    instead: Run git stash first, or use git reset --keep.

  - id: git/checkout-files
    command: git checkout
    writes: //**
    when: $not(file.redirect) and loss.possible
    except:
      - command: git checkout --ours|--theirs
      - writes: $TMP/*/**
    decision: ask
    unresolved: ask
    reason: >-
      This discards {{ loss.summary }}.
      {{ else }} This overwrites uncommitted changes to {{ file.path }}.
    instead: Set them aside with git stash push.

  - id: git/restore
    command: git restore
    when: loss.possible
    except:
      - command: git restore --staged
        except: { command: git restore --worktree }
      - command: git restore --ours|--theirs
      - writes: $TMP/*/**
    decision: ask
    reason: >-
      This discards {{ loss.summary }}.
      {{ else }} This overwrites uncommitted changes.
    instead: Set them aside with git stash push. To unstage, use git restore --staged.

  - id: git/discard-changes
    command:
      - git checkout --force|--patch|--pathspec-from-file
      - git switch --force|--discard-changes
      - git rm --force
      - git checkout-index --force
      - git read-tree -u --reset
      - git submodule deinit|update --force
      - gh pr checkout --force
    when: loss.possible
    except:
      command: [git rm --cached, git rm --dry-run]
    decision: ask
    reason: >-
      This discards {{ loss.summary }}.
      {{ else }} Forcing this discards uncommitted changes.
    instead: Commit or stash them, then run it without force.

  - id: git/reverse-diff
    command: [git apply --reverse, patch --reverse]
    from:
      command: git diff
      except: { command: "git diff *..*|*~*|*^* ..." }
    when: loss.possible
    except:
      - command: [git apply --cached|--check|--stat, patch --dry-run]
      # A patch that is kept in a file can be applied again.
      - reads: //**
    decision: ask
    unresolved: pass
    reason: >-
      This discards {{ loss.summary }}.
      {{ else }} Applying the working diff in reverse discards uncommitted changes.
    instead: Set them aside with git stash push.

  - id: git/overwrite-from-history
    command: git show|cat-file *:*
    writes: ./**
    when: file.exists and $glob(command.operands, ['*:' & file.name, '*:*/' & file.name]) and loss.possible
    except:
      # One side of a conflict, as with git checkout --ours.
      command: git show :[123]:*
    decision: ask
    unresolved: pass
    reason: >-
      This discards {{ loss.summary }}.
      {{ else }} Writing a committed version over {{ file.path }} discards its uncommitted changes.
    instead: Set them aside with git stash push, or write the old version to a temporary file.

  - id: git/clean
    command: git clean
    when: loss.possible
    except:
      command: git clean --dry-run
    decision: ask
    reason: >-
      This discards {{ loss.summary }}.
      {{ else }} This deletes untracked files, which git cannot bring back.
    instead: See the list with git clean -n, then delete by name or use git stash -u.

  - id: git/drop-stash
    command: git stash drop|clear
    when: loss.possible
    decision: ask
    reason: >-
      This discards {{ loss.summary }}.
      {{ else }} A stash is often the only copy of that work.
    instead: Use git stash pop, or keep it with git stash branch.

  - id: git/delete-branch
    command:
      - git branch --force
      - git checkout -B main|master|trunk|develop
      - git switch -C main|master|trunk|develop
      - git update-ref -d
      - git update-ref refs/heads/main|refs/heads/master|refs/heads/trunk|refs/heads/develop
      - git fetch +*:main|+*:master|+*:trunk|+*:develop|+*:refs/heads/main|+*:refs/heads/master|+*:refs/heads/[*]
    when: loss.possible
    except:
      # This bookmarks the present commit, most often as a backup.
      - command: git branch --force * HEAD
        except: { command: git branch --delete }
      - command: git branch --move|--copy
    decision: ask
    reason: >-
      This discards {{ loss.summary }}.
      {{ else }} This deletes or moves a branch even if its commits exist nowhere else.
    instead: Use git branch -d, which refuses when commits would be lost.

  - id: git/replace-branch
    command: git branch --move|--copy --force
    # With one name this is how a new repository's first branch is named, and so is master to main.
    when: $count(command.operands) > 1 and command.operands != ['master', 'main'] and loss.possible
    decision: ask
    reason: >-
      This discards {{ loss.summary }}.
      {{ else }} This replaces any branch of the new name, even if its commits exist nowhere else.
    instead: Use git branch -m, which refuses when the name is taken.

  - id: git/delete-tag
    command: git tag --delete
    when: loss.possible
    decision: ask
    reason: >-
      This discards {{ loss.summary }}.
      {{ else }} Git keeps no log of tags, and a tag may be all that holds on to its commits.
    instead: Check with git ls-remote --tags that the remote has it, or let the user delete it.

  - id: git/other-systems
    command:
      - hg|sl revert|purge|clean|strip|rollback
      - hg|sl update|up|checkout|co|goto --clean|-C
      - svn|p4|bzr|fossil revert
      - svn cleanup --remove-unversioned|--remove-ignored
      - jj op|operation abandon
      - dvc gc|destroy
    except:
      command: ["* --dry-run", "* --help", hg|sl --print, hg|sl|p4 -n, dvc --dry]
    decision: ask
    reason: This discards uncommitted changes, untracked files or commits.
    instead: Save a diff first, or shelve the changes.

  - id: git/remove-worktree
    command: git worktree remove --force
    when: loss.possible
    decision: ask
    reason: >-
      This discards {{ loss.summary }}.
      {{ else }} This deletes a worktree with its uncommitted changes.
    instead: Run it without --force, which refuses when changes would be lost.

  - id: git/discard-worktree
    tool: ExitWorktree
    when: input.discard_changes = true
    decision: ask
    reason: This deletes the worktree with its uncommitted changes and unmerged commits.
    instead: Keep the worktree, or commit and merge its work first.

  - id: git/recovery-data
    command:
      - git reflog expire|delete|drop
      - git gc --prune=now|all|0|*second*|*minute*|*hour*
      - git -c gc.*[eE]xpire*=* gc
      - git config gc.*[eE]xpire* now|all|0
      - git prune
      - git repack --unpack-unreachable=now|all|0
      - git repack --cruft-expiration=now|all|0
      - git lfs prune --force|-f
    except:
      command: [git prune --dry-run, git reflog expire|delete --dry-run]
    decision: ask
    reason: This removes the data from which lost commits are recovered.
    instead: Run plain git gc, which keeps recent data.

  - id: git/rewrite-history
    command: [git filter-branch|filter-repo, git-filter-repo, bfg, git lfs migrate import|export]
    except:
      command: ["* --analyze", "* --dry-run"]
    decision: ask
    reason: This rewrites every commit, so all other clones stop matching.
    instead: Try it in a fresh clone first.

  - id: git/internals
    writes:
      - ./.git/{HEAD,index,packed-refs}
      - ./.git/{objects,refs,logs,modules}/**
      - ./.git/worktrees
      - "**/?*.git/{objects,refs}"
    except:
      - writes: [./.git/**/*.lock, $TMP/**]
      - command: [chown|chgrp, chmod u+*|ug+*|g+*|a+*|+*|7??|6?4 *]
        when: $not(file.redirect)
    decision: ask
    unresolved: pass
    reason: Changing {{ file.path }} by hand can corrupt the repository.
    instead: Use the git command for it.

  - id: git/skip-hooks
    command:
      - git commit|push|merge|pull|rebase|am --no-verify
      - git -c core.[hH]ooks[pP]ath=* commit|push|merge|pull|rebase|am
      - git config --unset core.[hH]ooks[pP]ath
      - pre-commit|lefthook|husky uninstall
      - overcommit --uninstall
    decision: ask
    reason: This skips the checks that the repository runs on commits and pushes.
    instead: Fix what the hook reports.

  - id: git/skip-hooks-variable
    command: git commit|push|merge|rebase
    vars:
      - HUSKY=0
      - HUSKY_SKIP_HOOKS
      - LEFTHOOK=0
      - LEFTHOOK=false
      - LEFTHOOK_EXCLUDE
      - OVERCOMMIT_DISABLE
      - SKIP
      - SKIP_SIMPLE_GIT_HOOKS
      - GIT_CONFIG_*=*core.[hH]ooks[pP]ath*
    decision: ask
    reason: This variable turns off checks that the repository runs on commits and pushes.
    instead: Fix what the hook reports.

exceptions:
  - rule: git/*
    command: git|git-filter-repo|pre-commit --help
    when: $not(file.redirect = true)
    reason: Help changes nothing.

  - rule: [git/reset-hard, git/clean]
    writes: $TMP/*/**
    except:
      - command: git --git-dir|--work-tree
      - vars: [GIT_DIR, GIT_WORK_TREE]
      - command: git reset --merge
      - { command: git clean, except: { command: git clean --force } }
    reason: A checkout in a temporary folder is there to be thrown away.
