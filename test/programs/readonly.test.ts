import { describe, expect, it } from 'vitest';
import { layerFrom, verdictOn } from '../support/policy.ts';

const layers = [layerFrom('extends: [read-only]')];
const world = { files: { '.env': 'KEY=made-up\n', '.gitignore': '.env\n', 'a.txt': 'a\n', 'a.yaml': 'a: 1\n' } };

const lines = (text) => text.trim().split(/\n */);
const table = (allowed, tool) => (text) =>
  it.each(lines(text))('%s', async (line) => {
    const { decision } = await verdictOn({ tool, input: { command: line.replaceAll('↵', '\n') } }, layers, world);
    expect(decision === 'allow').toBe(allowed);
  });
const approves = table(true, 'Bash');
const withholds = table(false, 'Bash');

describe('an option that only looks vouches for no other mode', () => {
  approves(`node -v
    node --check a.js
    python3 -V
    kill -l
    iptables -L -n -t nat
    tar -tf a.tar`);
  withholds(`node -v --run build
    node --test -c
    node -c --env-file a.txt a.js
    node -v --inspect
    php -v -S localhost:8000
    php -m -t . -S localhost:8000
    ruby -v -I. -n
    python3 -V -i
    kill -l -9 1
    iptables -L -j ACCEPT`);
});

describe('repeated and clustered options keep their meaning', () => {
  approves(`rg -nu KEY
    rg -n --json a a.txt
    tree -aL 2
    xxd -l 16 a.txt`);
  withholds(`rg -nuu KEY
    rg -unu KEY
    rg -u -u KEY
    rg --unrestricted -iu KEY
    rg -. --no-ignore-exclude KEY
    rg -l --json KEY .env
    rg -g '*' KEY
    rg -g .env KEY
    rg --type-add 'x:.env' -tx KEY
    tree -Lo 1 out.txt
    xxd -pl a.txt out.txt
    ag -A KEY .env
    ps -auxe
    ps -ex`);
});

describe('options and operands that read, show the environment or start a program', () => {
  approves(`docker top web
    ps -ef
    ps -eo pid,args
    man ls
    diff -u a.txt a.yaml
    sort -rn a.txt`);
  withholds(String.raw`tree --fromfile .env
    tree -H . --hintro=.env
    docker top web eww
    docker container top web -o environ
    podman top -l eww
    docker history --no-trunc app
    ps -eo pid,environ
    ps -O environ
    man ./.env
    diff -N . /tmp/empty
    sort --files0-from=a.txt
    colordiff --diffcmd=./run a.txt a.yaml
    bat --diagnostic
    ack --files-from=a.txt KEY
    jq -R . .env --args a
    tmux ls \; run-shell ./run
    at -c 1
    echo HEAD:.env | git cat-file --batch
    git status -v .env
    git remote show https://host.example/a
    grep --some-new-option a a.txt`);
  table(
    false,
    'PowerShell',
  )(String.raw`Get-ChildItem | ForEach-Object Delete
    Get-Process | % Kill
    Get-Process | % -MemberName Kill
    Get-Process | % { $_.Kill() }
    Get-Content Env:\HOME
    Get-ChildItem Env:\
    Get-CimInstance Win32_Environment
    Get-CimInstance -ClassName Win32_Environment
    Get-WinEvent -ComputerName host.example
    New-Object IO.StreamWriter a.txt
    Get-Help ls -Online`);
});

describe('sed', () => {
  approves(String.raw`sed -n '1,20p;30q' a.txt
    sed -E 's/[^/]+\/(w)/\1/g; /^$/d' a.txt
    sed ':a;N;$!ba;s/\n/ /g' a.txt
    sed -n '/[[:alpha:]/]/{p;n}' a.txt
    sed '1i w x' a.txt`);
  withholds(String.raw`sed -n '/[[:alpha:]/]/w out' a.txt
    sed -n '/[]/]/w out' a.txt
    sed 's/[[=a=]/]/b/e' a.txt
    sed ':a w out' a.txt
    sed '#\↵w out' a.txt
    sed 'r a.txt\↵w out' a.txt
    sed 's/a/b/ w out' a.txt
    sed '1r .env' a.txt
    sed 'k' a.txt
    sed 's/a/b' a.txt`);
});

describe('awk', () => {
  approves(String.raw`awk -F: '$3 > 5 && /a|b/ { n += $2 / 2; print $1, (n > 1) } END { printf "%d|\n", n }' a.txt
    awk '{ sub(/[^/]+$/, ""); print "system" > "/dev/stderr" }' a.txt
    awk '/a/ { getline; print $NF / 2 }' a.txt`);
  withholds(String.raw`awk 'BEGIN { f = "sys" "tem"; @f("./run") }'
    awk 'BEGIN { ARGV[1] = ".env"; ARGC = 2 } 1'
    awk 'BEGIN { print SYMTAB["ENV" "IRON"]["HOME"] }'
    awk 'BEGIN { print awk::ENVIRON["HOME"] }'
    awk '@include "x"'
    awk '{ print 1,↵ 2 > "out" }' a.txt
    awk '{ print 1 \↵ > "out" }' a.txt
    awk '{ print /"/; system("./run") } #"' a.txt
    awk '{ if (1) /"/; system("./run") } #"' a.txt
    awk '{ x = 1system("./run") }' a.txt
    awk '{ f = "a.txt"; sub(/.*/, ".env", f); getline < f; print }' a.txt`);
});

describe('jq and yq', () => {
  approves(String.raw`jq -r '.items[] | select(.env == "load") | {name, n: (.a | length)} | "\(.name): env"' a.txt
    jq --arg v 1 '.[$v] // empty | @csv' a.txt
    yq '.jobs.test.runs-on' a.yaml
    yq -o=json a.yaml
    yq eval '.a | keys' a.yaml`);
  withholds(String.raw`yq -n 'strenv(TOKEN)'
    yq -n '"$TOKEN" | envsubst'
    yq -n 'eval("str" + "e" + "nv(TOKEN)")'
    yq -n --expression 'load_str(".env")'
    yq e -n '{envsubst: 1}'
    yq --from-file a.txt a.yaml
    jq -n '"\(env.TOKEN)"'
    jq -n '$ ENV'
    jq -n '{$ENV}'
    jq -n '1-env'
    jq -n 'import "a" as $a; $a'
    jq -f a.txt a.yaml`);
});
