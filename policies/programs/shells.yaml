bash: &shell
  names: rbash
  syntax: options-first plus
  wraps: harmless
  operands: [script:bash, unknown...]
  stdin: code:bash
  options:
    -c: { is: harmless, operands: [code:bash, value...] }
    -s: { is: harmless, operands: value }
    -n: dry-run
    "-": last harmless
    -o -O: value harmless
    -a -b -e -f -h -k -m -p -t -u -v -x -B -C -E -H -P -T: harmless
    --login|-l --noprofile --norc --noediting --posix --restricted|-r --verbose: harmless
    # An interactive shell runs its commands despite -n.
    -i +n: { is: unsafe, cancels: -n }
    --debugger: flag
    --rcfile|--init-file: script:bash
sh: { <<: *shell, names: [ash, hush, posh, yash] }
dash: { <<: *shell, names: [] }
zsh: { <<: *shell, names: [] }
ksh: { <<: *shell, names: [ksh93, mksh, pdksh, oksh] }

# These have other languages, but their simple commands read the same.
csh: { <<: *shell, names: tcsh }
fish:
  syntax: options-first
  operands: [script:other, unknown...]
  stdin: code:bash
  options:
    --command|-c: { is: code:bash, operands: value }
    --init-command|-C: code:bash
    --no-execute|-n: dry-run
    --login|-l --interactive|-i --no-config|-N --private|-P: flag
