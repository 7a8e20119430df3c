git:
  syntax: abbreviations negations local-options
  operands: value
  options:
    -C: cwd
    -c: git-config
    --config-env --namespace --super-prefix --attr-source: value unsafe
    --git-dir --work-tree: name unsafe
    --exec-path: name attached unsafe
    --no-pager|-P --no-optional-locks --no-advice --no-lazy-fetch --no-replace-objects: harmless
    --literal-pathspecs --glob-pathspecs --noglob-pathspecs --icase-pathspecs: flag
    --paginate|-p --bare --version|-v --help|-h --html-path --man-path --info-path: flag
  subcommands:
    # Looking at history and the working tree
    status:
      is: readonly
      operands: name
      options:
        --verbose|-v: { operands: read }
        --short|-s --branch|-b --show-stash --ahead-behind --long --null|-z --renames: flag
        --porcelain --untracked-files|-u --ignored --ignore-submodules --column --find-renames|-M: value attached
    diff diff-files diff-index diff-tree range-diff:
      is: readonly
      operands: read
      options:
        <<: &diff-options
          --name-only --name-status --quiet|-q --no-patch|-s: no-lines
          --raw --numstat --shortstat --summary --compact-summary: no-lines
          --stat --dirstat|-X: value attached no-lines
          # These show lines next to a summary too, in either order. An `unknown` operand is read despite `no-lines`.
          --patch|-p|-u --patch-with-stat --patch-with-raw --binary --cc -c --dd --check: &patch { operands: unknown }
          --unified|-U --word-diff --color-words: { <<: *patch, is: value attached }
          --exit-code --full-index: flag
          --minimal --patience --histogram --text|-a --ignore-all-space|-w --ignore-space-change|-b -R -z -r -t -m: flag
          --ignore-space-at-eol --ignore-cr-at-eol --ignore-blank-lines --function-context|-W --no-renames: flag
          --no-prefix --default-prefix --no-color --no-ext-diff --no-textconv --pickaxe-all --pickaxe-regex --root: flag
          --color --color-moved --abbrev --relative --submodule --ignore-submodules: value attached
          --find-renames|-M --find-copies|-C --break-rewrites|-B: value attached
          -S -G --ignore-matching-lines|-I --diff-filter --diff-algorithm --word-diff-regex --stat-width: value
          --src-prefix --dst-prefix --line-prefix --inter-hunk-context --find-object --anchored: value
          --diff-merges: { <<: *patch, is: value }
          -O: name
          --output: output
          --ext-diff --textconv: unsafe
        --cached|--staged --merge-base --no-commit-id --base --ours --theirs: flag
        --no-index: recursive
    log whatchanged rev-list:
      is: readonly
      operands: name
      options:
        <<: *diff-options
        --oneline --graph --all --reverse --follow --merges --no-merges --first-parent --abbrev-commit: flag
        --source --parents --children --left-right --left-only --right-only --cherry --cherry-pick: flag
        --cherry-mark --boundary --not --ancestry-path --full-history --simplify-by-decoration: flag
        --topo-order --date-order --author-date-order --walk-reflogs|-g --reflog --relative-date: flag
        --no-notes --show-signature --all-match --invert-grep --regexp-ignore-case|-i: flag
        --extended-regexp|-E --fixed-strings|-F --perl-regexp|-P --use-mailmap --full-diff: flag
        --stdin: unsafe
        --max-count|-n -NUM --skip --since|--after --until|--before: value
        --author --committer --grep --date --glob --exclude --encoding: value
        --pretty --format --decorate --branches --tags: value attached
        --remotes --no-walk --notes --min-parents --max-parents: value attached
        -L: unknown rev:path
        --count --objects --timestamp --header --disk-usage: flag
    show:
      is: readonly
      # A blob is printed whatever the options say.
      operands: unknown rev:path
      afterDashes: read
      options:
        <<: *diff-options
        --patch|-p|-u --patch-with-stat --patch-with-raw --binary --cc -c --dd --check: { afterDashes: unknown }
        --unified|-U --word-diff --color-words: { is: value attached, afterDashes: unknown }
        --diff-merges: { is: value, afterDashes: unknown }
        --oneline --abbrev-commit --no-notes --first-parent --show-signature: flag
        --pretty --format --decorate --notes: value attached
        --max-count|-n -NUM --date --encoding: value
    shortlog:
      is: readonly
      options:
        --committer|-c --numbered|-n --summary|-s --email|-e --all --no-merges: flag
        --group --since|--after --until|--before --author --grep -NUM: value
        --format -w: value attached
    blame|annotate:
      is: readonly
      operands: read
      options:
        --incremental -b --root --show-stats --progress --show-name|-f --show-number|-n --porcelain|-p: flag
        --line-porcelain -c -t -l -s --show-email|-e -w --color-lines --color-by-age --minimal --first-parent: flag
        -L --ignore-rev --date --since --diff-algorithm --reverse: value
        -C -M --abbrev: value attached
        --contents --ignore-revs-file -S: read
    grep:
      is: readonly recursive skips-ignored basic-regex
      operands: [pattern, read...]
      default: .
      prints: matches
      options:
        -e: { is: pattern, operands: read }
        -f: { is: read, operands: read }
        --basic-regexp|-G: basic-regex
        --extended-regexp|-E --perl-regexp|-P: extended-regex
        --fixed-strings|-F: fixed
        --ignore-case|-i: ignore-case
        --invert-match|-v --not: invert
        --files-with-matches|-l|--name-only --files-without-match|-L --count|-c --quiet|-q: no-lines
        --no-index --no-exclude-standard: ignored
        --cached --untracked --exclude-standard --recurse-submodules --word-regexp|-w --text|-a -I --recursive|-r: flag
        --line-number|-n --column -h -H --full-name --null|-z --only-matching|-o --break --heading --and --or: flag
        --show-function|-p --function-context|-W --all-match: flag
        --context|-C --before-context|-B --after-context|-A -NUM --max-depth --max-count|-m --threads: value
        --color: value attached
        --open-files-in-pager|-O: code:bash attached
        --textconv: unsafe
    cat-file:
      is: readonly
      operands: read rev:path
      options:
        -e -t -s: no-lines
        -p -z -Z --batch-all-objects --buffer --follow-symlinks --unordered --use-mailmap: flag
        --batch-check: value attached
        # These show the files that their input names.
        --batch --batch-command: value attached unsafe
        --path --filter: value
        --textconv --filters: unsafe
    ls-files:
      is: readonly recursive
      operands: name
      default: .
      prints: files
      options:
        --deleted|-d: { prints: fresh }
        --cached|-c --modified|-m --others|-o --killed|-k --directory --empty-directory: flag
        --ignored|-i: ignored
        -z --exclude-standard --full-name --recurse-submodules --error-unmatch --deduplicate --sparse: flag
        -t -v -f --stage|-s --unmerged|-u --eol --resolve-undo --debug: { prints: unknown }
        --exclude|-x --exclude-per-directory --with-tree --format: value
        --exclude-from|-X: name
        --abbrev: value attached
    ls-tree:
      is: readonly
      operands: [value, name...]
      options:
        -d -r -t -z --long|-l --name-only --name-status --object-only --full-name --full-tree: flag
        --format: value
        --abbrev: value attached
    rev-parse:
      is: readonly
      prints: fresh
      options:
        --show-toplevel: { prints: repository }
        --abbrev-ref: { is: value attached, prints: branch }
        ? --git-dir --git-common-dir --absolute-git-dir --show-prefix --show-cdup --symbolic --symbolic-full-name
          --show-superproject-working-tree
        :
          prints: unknown
        --git-path: { is: value, prints: unknown }
        --verify --quiet|-q --is-inside-work-tree --is-inside-git-dir: flag
        --is-bare-repository --is-shallow-repository --all: flag
        --short --path-format --branches --tags --remotes --show-object-format: value attached
    merge-base:
      is: readonly
      prints: fresh
      options: { --all|-a --octopus --independent --is-ancestor --fork-point: flag }
    describe:
      is: readonly
      options:
        --contains --debug --all --tags --long --first-parent --exact-match --always: flag
        --candidates --match --exclude: value
        --abbrev --dirty --broken: value attached
    for-each-ref:
      is: readonly
      options:
        --shell|-s --perl|-p --python --tcl --omit-empty --ignore-case --stdin --include-root-refs: flag
        --count --format --start-after --exclude --sort --points-at: value
        --merged --no-merged --contains --no-contains: value optional
        --color: value attached
    show-ref:
      is: readonly
      options:
        --tags --branches --heads --exists --verify --head --dereference|-d --quiet|-q: flag
        --hash|-s --abbrev --exclude-existing: value attached
    show-branch:
      is: readonly
      options:
        --all|-a --remotes|-r --list --current --merge-base --independent --topo-order --topics --date-order: flag
        --color --more --reflog|-g: value attached
    name-rev:
      is: readonly
      options: { --name-only --tags --all --always --annotate-stdin: flag, --refs --exclude: value }
    check-ignore check-attr:
      is: readonly
      operands: name
      options:
        --quiet|-q --verbose|-v --stdin -z --non-matching|-n --no-index --all|-a --cached: flag
        --source: value
    check-ref-format: { is: readonly, options: { --branch --normalize --allow-onelevel --refspec-pattern: flag } }
    cherry count-objects verify-commit verify-tag verify-pack version var check-mailmap patch-id:
      is: readonly
      options: { --verbose|-v --human-readable|-H --build-options --raw --stable: flag }
    fsck:
      is: readonly
      options:
        --verbose|-v --unreachable --dangling --tags --root --cache --reflogs: flag
        --full --connectivity-only --strict --progress --name-objects --references: flag
        --lost-found: unsafe
    hash-object:
      is: readonly
      operands: name
      prints: fresh
      options:
        -w: { is: unsafe, operands: read }
        -t --path: value
        --stdin --stdin-paths --no-filters --literally: flag
    difftool mergetool:
      operands: read
      options:
        --extcmd|-x: code:bash
        --tool|-t: value
        --gui|-g --dir-diff|-d --no-prompt|-y --symlinks: flag
        --tool-help --trust-exit-code --no-index --cached|--staged: flag
    help: { options: { --all|-a --guides|-g --config|-c --man|-m --web|-w --info|-i: flag } }

    # The index and the working tree
    add|stage:
      operands: name
      options:
        <<: &pathspec-options
          --pathspec-from-file: read
          --pathspec-file-nul: flag
          --quiet|-q: harmless
        --dry-run|-n: dry-run
        --verbose|-v --all|-A --update|-u --intent-to-add|-N: harmless
        --interactive|-i --patch|-p --edit|-e: unsafe
        --force|-f --renormalize: flag
        --refresh --ignore-errors --ignore-missing --ignore-removal --sparse: flag
        --chmod: value
    rm:
      operands: delete nofollow
      options:
        <<: *pathspec-options
        --cached: { operands: name }
        --dry-run|-n: dry-run
        -r: recursive
        --force|-f --ignore-unmatch --sparse: flag
    mv:
      operands: [move..., destination]
      options: { --dry-run|-n: dry-run, --verbose|-v: harmless, --force|-f -k --sparse: flag }
    # Its operands are not deleted: only what git does not track below them is.
    clean:
      operands: name
      options:
        --dry-run|-n: dry-run
        --quiet|-q: harmless
        --force|-f: { writes: . }
        --interactive|-i -d -x -X: flag
        --exclude|-e: value
    checkout:
      operands: [branch write, write...]
      afterDashes: write
      options:
        <<: *pathspec-options
        -b -B --orphan: { is: branch, operands: value }
        --detach|-d: { is: detaches, operands: value }
        --track|-t: { is: value attached, operands: value }
        --force|-f --merge|-m --ours|-2 --theirs|-3 --patch|-p -l --guess --overlay: flag
        --progress --overwrite-ignore --ignore-other-worktrees --ignore-skip-worktree-bits: flag
        --conflict: value
        --recurse-submodules: value attached
    switch:
      operands: [branch]
      options:
        --create|-c --force-create|-C --orphan: { is: branch, operands: value }
        --detach|-d: { is: detaches, operands: value }
        --track|-t: { is: value attached, operands: value }
        --force|-f: { implies: --discard-changes }
        --discard-changes --merge|-m --guess --overwrite-ignore --ignore-other-worktrees: flag
        --quiet|-q --progress: harmless
        --conflict: value
        --recurse-submodules: value attached
    restore:
      operands: write
      options:
        <<: *pathspec-options
        --staged|-S: { is: no-lines, operands: read }
        --worktree|-W: in-place
        --source|-s --conflict: value
        --ignore-unmerged --overlay --progress --merge|-m --ours|-2: flag
        --theirs|-3 --patch|-p --ignore-skip-worktree-bits: flag
        --recurse-submodules: value attached
    reset:
      operands: name
      options:
        <<: *pathspec-options
        --hard: { writes: ., cancels: --soft --mixed --merge --keep }
        --soft --mixed --keep: { cancels: --hard --merge }
        --merge --patch|-p --intent-to-add|-N --refresh: flag
        --recurse-submodules: value attached
    stash:
      operands: name
      options:
        <<: *pathspec-options
        --message|-m: content
        --keep-index|-k --staged|-S --patch|-p --include-untracked|-u --all|-a --index: flag
      subcommands:
        push save pop apply drop clear create store export import: {}
        branch: { operands: [branch] }
        list show:
          is: readonly
          options:
            --stat --name-only --name-status --numstat --oneline --only-untracked: flag
            --format --pretty --date: value attached
            --max-count|-n -NUM: value
    apply:
      operands: patch
      stdin: patch
      options:
        --check --stat --numstat --summary: flag
        --apply --index --cached --intent-to-add|-N --3way|-3 --ours --theirs --union --reverse|-R: flag
        --reject -z --no-add --binary --unsafe-paths --unidiff-zero --ignore-space-change: flag
        --ignore-whitespace --allow-overlap --allow-empty --inaccurate-eof --recount: flag
        --verbose|-v --quiet|-q: harmless
        --exclude --include -p -C --whitespace --directory: value
        --build-fake-ancestor: write
    checkout-index:
      operands: name
      options:
        --all|-a --force|-f --quiet|-q --no-create|-n --index|-u -z --stdin --temp --ignore-skip-worktree-bits: flag
        --prefix --stage: value
    read-tree:
      options:
        --empty --verbose|-v -m --trivial --aggressive --reset -u -i --dry-run|-n --sparse-checkout --quiet|-q: flag
        --prefix --exclude-per-directory: value
        --index-output: write
        --recurse-submodules: value attached
    update-index:
      operands: name
      options:
        -q --add --replace --remove --force-remove --unmerged --refresh: flag
        --really-refresh --assume-unchanged --skip-worktree --ignore-missing: flag
        --ignore-submodules --info-only -z --stdin --index-info --again|-g --verbose: flag
        --cacheinfo --chmod --index-version: value
    sparse-checkout: { subcommands: { list: readonly, init set add reapply disable check-rules clean: {} } }
    merge-file:
      operands: [read write, read...]
      options: { --stdout|-p: { operands: read }, -L --marker-size: value, --ours --theirs --union --diff3 --quiet|-q: flag }

    # Making history
    commit:
      operands: name
      options:
        <<: *pathspec-options
        --message|-m --trailer: content harmless
        --file|-F --template|-t: content read
        --no-verify|-n --amend --reset-author --edit|-e --include|-i --only|-o --interactive: flag
        --patch|-p --allow-empty --allow-empty-message --post-rewrite --dry-run: flag
        --all|-a --signoff|-s --verbose|-v --no-edit --status --short --branch --porcelain --long --null|-z: harmless
        --author --date --reedit-message|-c --reuse-message|-C --fixup --squash --cleanup: value
        --gpg-sign|-S --untracked-files|-u: value attached
    merge:
      options:
        <<: &merge-options
          --strategy|-s --strategy-option|-X --cleanup: value
          --gpg-sign|-S --log: value attached
          --quiet|-q --verbose|-v --progress --stat --no-stat|-n --no-edit --ff-only: harmless
          --squash --commit --edit|-e --ff --no-verify --verify-signatures: flag
          --autostash --signoff --allow-unrelated-histories: flag
        --message|-m: content harmless
        --file|-F: content read
        --abort --quit --continue --rerere-autoupdate --overwrite-ignore: flag
        --into-name: value
    rebase:
      operands: [value, branch]
      options:
        <<: *merge-options
        --exec|-x: code:bash
        --onto --whitespace --empty --trailer -C: value
        --rebase-merges|-r: value attached
        --continue --skip --abort --quit --edit-todo --show-current-patch --interactive|-i --apply: flag
        --merge|-m --root --keep-base --force-rebase|-f --autosquash --update-refs --fork-point: flag
        --keep-empty|-k --reapply-cherry-picks --committer-date-is-author-date --reset-author-date: flag
        --ignore-date --ignore-whitespace --rerere-autoupdate --reschedule-failed-exec: flag
    cherry-pick revert:
      options:
        --continue --skip --abort --quit --no-commit|-n --edit|-e --signoff|-s -x --ff --allow-empty: flag
        --allow-empty-message --keep-redundant-commits --rerere-autoupdate --reference: flag
        --mainline|-m --strategy --strategy-option|-X --cleanup --empty: value
        --gpg-sign|-S: value attached
    am:
      operands: patch
      stdin: patch
      options:
        --continue|--resolved|-r --skip --abort --quit --retry --interactive|-i: flag
        --no-verify|-n --3way|-3 --quiet|-q --signoff|-s --utf8|-u --keep|-k --keep-non-patch: flag
        --keep-cr --message-id|-m --scissors|-c --reject --ignore-space-change: flag
        --ignore-whitespace --ignore-date --committer-date-is-author-date --allow-empty: flag
        --whitespace --directory --exclude --include -C -p --patch-format --quoted-cr --empty: value
        --show-current-patch --gpg-sign|-S: value attached
    notes:
      options:
        --message|-m: content
        --file|-F: content read
        --ref --reuse-message|-C --reedit-message|-c: value
        --force|-f: flag
      subcommands: { list show get-ref: readonly, add append copy edit merge remove prune: {} }
    commit-tree: { prints: fresh, options: { -m: content, -F: content read, -p: value, --gpg-sign|-S: value attached } }
    bisect:
      subcommands:
        run: { wraps: command }
        log terms: readonly
        start good|old bad|new skip reset replay next: detaches
        visualize|view: {}

    # References
    branch:
      is: readonly
      operands: value unsafe
      options:
        --show-current: { prints: branch }
        --list|-l: { operands: value }
        --contains --no-contains --merged --no-merged: { is: value optional, operands: value }
        --points-at --sort --format: value
        --verbose|-v --quiet|-q --remotes|-r --all|-a --ignore-case|-i --omit-empty: harmless
        --color --abbrev --column: value attached harmless
        -D: { is: unsafe, implies: --delete --force }
        -M: { is: unsafe, implies: --move --force }
        -C: { is: unsafe, implies: --copy --force }
        --move|-m: { is: unsafe, operands: [branch unsafe, value] }
        --delete|-d --copy|-c --force|-f --unset-upstream: unsafe
        --edit-description --create-reflog --recurse-submodules: unsafe
        --set-upstream-to|-u --delete-merged: value unsafe
        --track|-t: value attached unsafe
    tag:
      is: readonly
      operands: value unsafe
      options:
        --list|-l --verify|-v: { operands: value }
        --contains --no-contains --merged --no-merged --points-at: { is: value optional, operands: value }
        -n: { is: value attached, operands: value }
        --sort --format: value
        --column --color: value attached
        --ignore-case|-i --omit-empty: flag
        --delete|-d --annotate|-a --edit|-e --sign|-s --force|-f --create-reflog: unsafe
        --message|-m --trailer: content unsafe
        --file|-F: content read unsafe
        --local-user|-u --cleanup: value unsafe
    symbolic-ref:
      is: readonly
      operands: [value, branch unsafe]
      options: { --short: { prints: branch }, --quiet|-q --recurse: flag, --delete|-d: unsafe, -m: value unsafe }
    update-ref: { options: { -d --no-deref -z --stdin --create-reflog --batch-updates|-0: flag, -m: value } }
    replace: { options: { --delete|-d --force|-f --edit|-e --graft|-g --list|-l: flag, --format: value } }
    reflog:
      is: readonly
      operands: name
      options:
        --all --oneline --no-abbrev: flag
        --max-count|-n -NUM --date --since --until --grep-reflog: value
        --format --pretty: value attached
      subcommands:
        show list exists: readonly
        expire delete drop write:
          options:
            --dry-run|-n: dry-run
            --expire --expire-unreachable: value
            --rewrite --updateref --verbose --stale-fix --single-worktree: flag
    worktree:
      options: { --force|-f: flag, --quiet|-q --verbose|-v: harmless }
      subcommands:
        list: { is: readonly, options: { --porcelain -z: flag, --expire: value } }
        add:
          operands: [name, value]
          options:
            -b -B --reason: value
            --orphan --detach|-d --checkout --lock --track --guess-remote --relative-paths: flag
        prune: { options: { --dry-run|-n: dry-run, --expire: value } }
        remove move lock unlock repair: { operands: name, options: { --reason: value } }

    # Other repositories. A remote's name has no host, and a URL has.
    clone:
      operands: [name host:path, write folder]
      options:
        --config|-c: git-config
        --upload-pack|-u: code:bash
        --quiet|-q --verbose|-v --progress --single-branch --tags --sparse --no-checkout|-n: harmless
        --branch|-b --depth --filter --origin|-o --jobs|-j --revision --shallow-since --shallow-exclude: value harmless
        --bare --mirror --local|-l --hardlinks --shared|-s --dissociate --reject-shallow: flag
        --shallow-submodules --remote-submodules --also-filter-submodules --ipv4|-4 --ipv6|-6: flag
        --template --reference --reference-if-able --separate-git-dir: name
        --ref-format --server-option: value
        --bundle-uri: url
        --recurse-submodules|--recursive: value attached
    fetch:
      operands: [name host:path, value...]
      options:
        <<: &fetch-options
          --upload-pack: code:bash
          --all --tags|-t --prune|-p --unshallow --dry-run --ipv4|-4 --ipv6|-6: harmless
          --depth --deepen --shallow-since --shallow-exclude: value harmless
          --force|-f --append|-a --keep|-k --set-upstream --update-shallow --show-forced-updates: flag
          --refmap --server-option|-o --negotiation-tip: value
          --recurse-submodules: value attached
        --quiet|-q --verbose|-v --progress --no-tags|-n --porcelain: harmless
        --atomic --multiple|-m --prefetch --prune-tags|-P: flag
        --update-head-ok|-u --refetch --write-fetch-head --auto-gc --stdin: flag
        --jobs|-j --filter: value
    pull:
      operands: [name host:path, value...]
      options:
        <<: [*fetch-options, *merge-options]
        --rebase|-r --jobs|-j: value attached
    push:
      operands: [name host:path, value...]
      options:
        --force|-f --force-if-includes --delete|-d --mirror --prune: flag
        --all|--branches --tags --follow-tags --no-verify --dry-run|-n: flag
        --set-upstream|-u --quiet|-q --verbose|-v --progress --porcelain --atomic --thin --ipv4|-4 --ipv6|-6: harmless
        --force-with-lease --signed: value attached
        --repo: name host:path
        --receive-pack|--exec: code:bash
        --push-option|-o --recurse-submodules: value
    ls-remote:
      is: readonly
      operands: [name host:path, value...]
      options:
        --upload-pack|--exec: code:bash
        --quiet|-q --tags|-t --branches|-b|--heads|-h --refs --get-url --exit-code --symref: flag
        --sort --server-option|-o: value
    remote:
      is: readonly
      options: { --verbose|-v: harmless }
      subcommands:
        show get-url: { is: readonly, operands: name host:path, options: { -n --push --all: flag } }
        add set-url:
          operands: [value, name host:path]
          options:
            --fetch|-f --tags --push --add --delete: flag
            --track|-t --master|-m: value
            --mirror: value attached
        remove|rm rename set-head set-branches prune update: {}
    submodule:
      options: { --quiet|-q: harmless, --cached --recursive: flag }
      subcommands:
        status summary: readonly
        foreach: { wraps: shell }
        add:
          operands: [name host:path, name]
          options: { --branch|-b --name --depth --reference: value, --force|-f: flag }
        update deinit:
          operands: name
          options:
            --force|-f --all --init --remote --checkout --merge --rebase --no-fetch|-N --single-branch --progress: flag
            --depth --jobs|-j --reference --filter: value
        set-url: { operands: [name, name host:path] }
        init sync set-branch absorbgitdirs: {}
    subtree:
      options: { --prefix|-P --branch|-b --onto --annotate: value, --message|-m: content, --squash --rejoin: flag }
      subcommands: { add pull push: { operands: [name host:path, value] }, merge split: {} }
    archive:
      operands: [value, read...]
      options:
        --output|-o: output
        --add-file: read
        --remote: name host:path
        --exec: code:bash
        --format --prefix --add-virtual-file --mtime -NUM: value
        --worktree-attributes --verbose|-v --list|-l: flag
    bundle: { subcommands: { create: { operands: [write, value...] }, verify list-heads: readonly, unbundle: {} } }
    format-patch:
      options:
        --output-directory|-o: write folder
        --output: output
        --stdout --numbered|-n --no-numbered|-N --signoff|-s --cover-letter --keep-subject|-k --quiet|-q --root: flag
        -NUM --reroll-count|-v --subject-prefix --start-number --suffix: value
        --to --cc --in-reply-to --base --range-diff --interdiff: value
    send-email:
      operands: read
      options:
        --smtp-server: host
        --to --cc --bcc --from --subject: value
        --to-cmd --cc-cmd --sendmail-cmd: code:bash
    lfs:
      subcommands:
        ls-files status version locks: readonly
        migrate: { subcommands: { import export info: {} } }
        install uninstall track untrack fetch pull push checkout prune lock unlock fsck env: {}

    # The repository itself
    init:
      operands: name
      options:
        --quiet|-q: harmless
        --initial-branch|-b --object-format --ref-format: value harmless
        --template --separate-git-dir: name
        --bare: flag
        --shared: value attached
    config:
      is: readonly
      syntax: options-first
      operands: [name, value unsafe...]
      options:
        --get --get-all --get-regexp --get-urlmatch --list|-l: { operands: value }
        --global --system --local --worktree --null|-z --name-only --show-origin: flag
        --show-scope --includes --bool --int --path --all --regexp --fixed-value: flag
        --file|-f: read
        --blob: read rev:path
        --type|-t --default --value --comment: value
        --add --replace-all --unset --unset-all --rename-section --remove-section --edit|-e: unsafe
      subcommands:
        get list: { is: readonly, operands: value }
        set unset rename-section remove-section edit: {}
    credential: { subcommands: { fill approve reject capability: {} } }
    gc:
      options:
        --prune: value attached
        --quiet|-q --auto: harmless
        --aggressive --cruft --detach --force --keep-largest-pack: flag
        --max-cruft-size --expire-to: value
    prune: { options: { --dry-run|-n: dry-run, --verbose|-v --progress: harmless, --expire: value } }
    repack:
      options:
        -a -A -d -f -F -n --cruft --quiet|-q --local|-l --write-bitmap-index|-b --keep-unreachable|-k: flag
        --cruft-expiration --unpack-unreachable --window --depth: value
        --threads --max-pack-size --geometric|-g --filter: value
    maintenance: { subcommands: { run start stop register unregister: {} } }
    hook: { subcommands: { run list: {} } }
    filter-branch:
      options:
        --setup --env-filter --tree-filter --index-filter: code:bash
        --parent-filter --msg-filter --commit-filter --tag-name-filter: code:bash
        --subdirectory-filter --original --state-branch -d: value
        --force|-f --prune-empty --all: flag
    filter-repo: &filter-repo
      operands: value
      options:
        --force|-f --analyze --dry-run --invert-paths --partial: flag
        --use-base-name --sensitive-data-removal|--sdr --quiet: flag
        --path --path-glob --path-regex --path-rename --subdirectory-filter --to-subdirectory-filter: value
        --tag-rename --strip-blobs-bigger-than --prune-empty --source --target: value
        --replace-text --replace-message --paths-from-file --mailmap --strip-blobs-with-ids: name
        --refs: value many
        --filename-callback --message-callback --name-callback --email-callback: code:python
        --refname-callback --blob-callback --commit-callback --tag-callback: code:python
    merge-tree write-tree mktree mktag pack-refs pack-objects unpack-objects index-pack: {}
    prune-packed rerere fast-export fast-import commit-graph multi-pack-index: {}
    interpret-trailers stripspace request-pull daemon instaweb gui svn p4 refs replay: {}

git-filter-repo: *filter-repo

pre-commit:
  names: prek
  operands: value
  subcommands:
    run:
      options:
        --all-files|-a --verbose|-v --show-diff-on-failure: harmless
        --files: name many
        --config|-c: name
        --hook-stage --from-ref --to-ref: value
    install uninstall install-hooks autoupdate clean gc try-repo validate-config sample-config migrate-config: {}
