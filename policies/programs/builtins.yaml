# The shell's own commands. The readers follow what they do to variables and folders; no more is left to judge.

cd: &inert { is: inert builtin, syntax: any-options, operands: value, prints: nothing }
":": *inert
"true": *inert
"false": *inert
test: { <<: *inert, names: ["["], syntax: any-options options-first }
local: *inert
unset: *inert
shift: *inert
read: *inert
mapfile: { <<: *inert, names: readarray }
getopts: *inert
let: *inert
exit: { <<: *inert, names: logout }
return: *inert
break: *inert
continue: *inert
wait: *inert
sleep: { <<: *inert, is: inert }
disown: *inert
unalias: *inert
setopt: { <<: *inert, names: unsetopt }
clear: { <<: *inert, is: inert }

printf: &talks { is: inert builtin, syntax: any-options, operands: value }
echo: { <<: *talks, syntax: any-options options-first, prints: operands, options: { -e: { prints: unknown } } }
print: *talks
export: *talks
declare: { <<: *talks, names: typeset }
readonly: *talks
set: { <<: *talks, syntax: any-options plus }
shopt: *talks
alias: *talks
hash: { <<: *talks, options: { -p: value unsafe } }
pushd: *talks
popd: *talks
dirs: *talks
jobs: { is: inert builtin, operands: value, options: { -l -n -p -r -s: flag, -x: { is: unsafe, wraps: command } } }
umask: *talks
ulimit: *talks
times: *talks
caller: *talks
help: *talks
type: *talks
pwd: { <<: *talks, prints: cwd }

eval: { syntax: options-first, operands: value }
trap: { is: inert builtin, syntax: any-options options-first, operands: value }
source: { names: ["."], syntax: options-first, operands: [read, unknown...] }
history: { operands: value, options: { -c: flag, -d: value, -r -n: read optional, -w -a: write optional } }

command:
  is: builtin
  wraps: command harmless
  options:
    -p: harmless
    -v: { is: inert builtin, wraps: nothing, prints: which }
    -V: { is: inert builtin, wraps: nothing }
builtin: { wraps: command harmless }
exec: { is: inert builtin, wraps: command harmless, options: { -c -l: harmless, -a: value harmless } }
