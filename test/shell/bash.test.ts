import { describe, expect, test } from 'vitest';
import { ANY, BELOW, FRESH, NAME } from '../../src/model/text.ts';
import { programsIn, readWithBareHost, type Setting } from '../support/bash-host.ts';

const setting: Setting = {
  world: {
    files: { 'src/': '', 'lib.sh': 'dir=/lib; helper() { aa "$1"; }; return; dir=/never', list: 'a\nb\n' },
    env: { EDITOR: 'vi' },
  },
  globs: { '*.md': ['a.md', 'b c.md'] },
  prints: (program) => ({ find: `./${BELOW}\n`, mktemp: `/tmp/tmp.${FRESH}\n` })[program],
};

const show = (text) =>
  text.replaceAll(ANY, '<any>').replaceAll(BELOW, '<below>').replaceAll(NAME, '<name>').replaceAll(FRESH, '<fresh>');
const spell = ({ words }) =>
  words.map(({ text }) => (text === '' || /\s/.test(text) ? JSON.stringify(text) : text)).join(' ');
const distinct = (texts) => [...new Set(texts.map(show))].sort();

/** Each row is a script, then what is expected of it in any order. */
function table(name, view, rows, extra: Setting = {}) {
  describe(name, () => {
    test.each(rows)('%j', async (script, ...expected) => {
      const reading = await readWithBareHost(script, { ...setting, ...extra });
      expect(distinct(view(reading))).toEqual(expected.sort());
    });
  });
}

const commands = (reading) => [...programsIn(reading).map(spell), ...reading.unreadable.map((why) => `! ${why}`)];

table('syntax that the grammar gets wrong is read as Bash reads it', commands, [
  ['a | b | c\nd && e', 'a', 'b', 'c', 'd', 'e'],
  ['a one >/dev/null two 2>&1 three', 'a one two three'],
  ['a <<X -v; b <<Y\n  X\nnever\nX\n$(c)\nY\nd', 'a -v', 'b', 'c', 'd'],
  ['a "$(b <<X\n)"\nX)"', 'a <any>', 'b'],
  ['r\\\nm -\\\nf &\\\n& b', 'rm -f', 'b'],
  ['a `b \\`c\\`` `d`', 'a <any> <any>', 'b <any>', 'c', 'd'],
  ['a \\ #no; b', 'a " #no"', 'b'],
  ['time -p ! { a; }; coproc job { b; }; coproc c d', 'a', 'b', 'c d'],
  ['time -v a', 'time -v a'],
  ['a <<"b\'$x"\nb\'$x\nc', 'a', 'c'],
  ['f() for x in 1; do a $x; done; f', 'a 1'],
  ['function f\n{ a; } >out; g() [[ $(b) ]]; f; g', 'a', 'b'],
  ['case x in esac; case y in (esac|z) a;& *) b; esac', 'a', 'b'],
  ['for ((;;)) { a; break; }; select x in 1; do b $x; done', 'a', 'b 1'],
  ['x[1 + 1]=2 a', 'a'],
  ['((a) ; b); $((c) )', 'a', 'b', 'c', '<any>', '! the program is unknown'],
  ['[[ a =~ (b ]] c)|$(d) ]] && e', 'd', 'e'],
]);

table('text that only mentions a command runs nothing', commands, [
  ['echo \'rm x\' "rm y" \\$\\(rm\\) # $(rm z)'],
  ["a <<'X'\n$(rm x) `rm y`\nX", 'a'],
  ['f() { rm x; }'],
  ['x=\'$(rm x)\'; a "$x"', 'a "$(rm x)"'],
  ["alias l='rm x'; command -v rm"],
  ['rm() { a "$@"; }; rm x', 'a x'],
]);

table('broken text is unreadable, and what it holds is still found', commands, [
  ['a\nb "c', 'a', 'b c', '! a quote is never closed'],
  ['if a; then b', 'a', 'b', '! it is not valid Bash'],
  ['a |', 'a', '! it is not valid Bash'],
  ['done; a $(b', 'a <any>', 'b', '! a substitution is never closed'],
  ['a >', 'a', '! a redirect has no target'],
]);

table("zsh's own syntax is read, or else unreadable", commands, [
  ['noglob a; nocorrect b; repeat 3 { c; }; - d; =e; f &!', 'a', 'b', 'c', 'd', 'e', 'f'],
  ["a *(e:'b':)", 'a *(e:b:)', '! it may have a zsh glob qualifier'],
  ['a *(D)', 'a *(D)', '! it may have a zsh glob qualifier'],
  ['a =(b)', 'a /dev/fd/63', 'b', "! zsh's =(...) stands for a file that does not exist yet"],
  ['a ${(e)x}', 'a <any>', '! a "${...}" of zsh or Bash 5.3 may run code'],
  ['a ${(U)x} $=x', 'a <any> <any>'],
  ['{a b}', '{a b}', '! zsh would read the "{" as the start of a block'],
]);

table(
  'where the shell is zsh, its ways are followed too',
  commands,
  [
    ['x=(a b); $x', 'a', 'a b'],
    ['x=a; echo b | read x; $x', 'a', 'b'],
  ],
  { world: { env: { SHELL: '/bin/zsh' } } },
);

table('words are built as the shell builds them', commands, [
  ["$'\\x72\\155' $'\\303\\251' $'a\\0b'", 'rm é a'],
  ['a x{1,2{a,b}} {a}b,c} {01..3..2} {}', 'a x1 x2a x2b a}b c 01 03 {}'],
  ['xa=1 x=2; a $x{a,}', 'a 1 2'],
  ['export x={1..3}; a $x', 'a 3'],
  ['x=b=~:~; a $x', 'a b=~:/home/dev'],
  ['a ~ ~/x ~root ~bob of=~/x "~"', 'a /home/dev /home/dev/x /root /home/bob of=/home/dev/x ~'],
  ['IFS=:; x=a::b; a $x', 'a a "" b'],
  ['r$!m$1 $EDITOR $UNSET_HERE/x $$', 'rm vi <any>/x <fresh>'],
  ['r${$//[0-9]}m', 'r<name>m', '! the program is unknown'],
  ['a ${TARGET:-dist}', 'a <any>', 'a dist'],
  ['a ${TMPDIR:-/var/tmp}', 'a /tmp', 'a /var/tmp'],
  ['a "$(echo b; c)"', 'a "b\\n<any>"', 'a b', 'c'],
  ['x=ab/cd.ef; a ${x%/*} ${x##*.} ${x/b/&&} ${x:1:2} ${x^^} ${#x}', 'a ab ef abb/cd.ef b/ AB/CD.EF 8'],
  ['x=(a "b c" [5]=d); x+=(e); f "${x[@]}" ${!x[@]}', 'f a "b c" d e 0 1 5 6'],
  ['declare -A m=([k]=a); declare -n r=m; declare -u u=b; declare -i i=1+2; ${r[k]} $u $i', 'a B 3'],
  ['readonly x=a; read x <<<b; $x', 'a'],
  ['set -- a b c; shift; "$@"', 'b c'],
  ['mkdir d && a $_', 'mkdir d', 'a d'],
  ['a $(( 2**3 + (x=4, x<<1) )) $x $((y + 1))', 'a 16 4 <fresh>'],
  ['$(printf "\\\\$(printf %o 97)") $(printf "%s-%03d," x 7 y) $(echo -e "b\\tc")', 'a x-007,y-000, b c'],
  ['a $(<list)', 'a a b'],
  ['$MAYBE_SUDO rm x', '<any> rm x', 'rm x', '! the program is unknown'],
]);

table('every branch is kept', commands, [
  ['x=1; a && x=2; b $x$x', 'a', 'b 11', 'b 22'],
  ['if a; then x=1; else x=2; fi; b $x', 'a', 'b 1', 'b 2'],
  ['x=1; a || { x=2; exit; }; b $x', 'a', 'b 1'],
  ['false && a; exit; b', 'a', 'b'],
  ['x=1; (x=2); x=3 | x=4; x=5 & x=6 true; a $x', 'a 1'],
  ['case $1 in a) x=1;; *) x=2;; esac; b $x', 'b 1', 'b 2'],
  ['a && f() { b; }; f', 'a', 'b', 'f'],
  ['x=; a && x=d; [ -n "$x" ] && b $x/', 'a', 'b d/'],
  ['x=1; { x=2; } >missing/f; a $x', 'a 1', 'a 2'],
  ['b $(a && echo 1 >&2 || echo 2)', 'a', 'b <any>', 'b <any>2'],
]);

table('loops run with each value', commands, [
  ['for f in *.md; do a "$f"; done', 'a a.md', 'a "b c.md"'],
  ['for f in d/*.txt; do a "$f" "${f%.txt}" "${f##*/}"; done', 'a d/*.txt d/<name> <name>.txt'],
  ['find | while read -r f; do a "$f"; done', 'find', 'a ./<below>'],
  ['while read l; do a $l; done <list', 'a a', 'a b'],
  ['while IFS=, read x y || [ -n "$x" ]; do a $y; done < <(printf "1,2\\n3,4")', 'a 2', 'a 4'],
  ['x=a; while b; do $x; x=c; done', 'a', 'b', 'c'],
  ['i=0; while a; do b $i; ((i++)); done', 'a', 'b 0', 'b 1', 'b <fresh>'],
  ['for x in 1 2; do y=$x; a && break; done; b $y', 'a', 'b 1', 'b 2'],
  ['for x in; do a; done', 'a'],
]);

table('code is followed into functions, eval, source, traps and aliases', commands, [
  ['x=1; f() { local x=2; g; }; g() { a $x; }; f; b $x', 'a 2', 'b 1'],
  ['f() { a $1; f x$1; }; f 1', 'a 1', 'a x1', 'a xx1', 'a <any>'],
  ['f() { a $1; }; export -f f', 'a <any>'],
  ['f() { a; }; $unknown', 'a', '<any>', '! the program is unknown'],
  ['command_not_found_handle() { a; }', 'a'],
  ['f() { a $1; }; . ./unseen; f x', 'a x', '! the code is unknown'],
  ['f() { trap a EXIT; }; export -f f', 'a'],
  ['x="a; y=b"; eval "$x"; $y', 'a', 'b'],
  ['. ./lib.sh; helper $dir', 'aa /lib'],
  ['trap \'a "$t"\' EXIT; t=$(mktemp)', 'mktemp', 'a /tmp/tmp.<fresh>'],
  ['trap done_ EXIT; done_() { a; }', 'a'],
  ["alias l='a -x'\nl y", 'l y', 'a -x y'],
  ['hash -p /bin/a b; b x', '/bin/a x'],
  ["x=a; trap 'x=b; c' ERR; $x", 'a', 'b', 'c'],
  ["x=a; trap 'x=b; exit' INT; $x", 'a'],
  ['x=a; f() { local x=b; declare -g x=c; }; f; $x', 'a', 'b', 'c'],
  ['x=a; g() { unset x; $x; }; f() { local x=b; g; }; f', 'a', 'b'],
  ['x=a; x=b export x; $x', 'a', 'b'],
  ["x=(); declare x='($(a))'", 'a'],
  ['command -p builtin exec -a name a x', 'a x'],
  ["x='y[$(a)]'; ((x)); printf -v 'z[$(b)]' 1; declare -a 'w=($(c))'", 'a', 'b', 'c'],
  ["x='$(a)'; : ${x@P}; PS4='$(b)'", 'a', 'b'],
  ['compgen -C a x', 'compgen -C a x', '! compgen may run other commands'],
  ["trap 'x=a' DEBUG", '! a DEBUG trap changes the shell before every command'],
]);

table('a new shell takes functions from its variables', commands, [['f 1', 'a 1']], {
  script: { top: false, vars: { 'BASH_FUNC_f%%': '() { a $1; }' } },
});

const folders = (reading) => programsIn(reading).map(({ cwd }) => cwd);

table('the working folder follows cd', folders, [
  ['cd src; a', '/home/dev/app/src'],
  ['cd gone; a', '/home/dev/app', '/home/dev/app/gone'],
  ['cd gone && a', '/home/dev/app/gone'],
  ['cd gone || exit; a', '/home/dev/app/gone'],
  ['set -e; cd gone; a', '/home/dev/app', '/home/dev/app/gone'],
  ['cd "$X" && a', '<any>'],
  ['(cd src); cd src | :; a', '/home/dev/app'],
  ['cd; cd /tmp; cd -; a', '/home/dev'],
  ['pushd src; pushd /tmp; popd; a', '/home/dev/app/src'],
  ['f() { cd src; }; f; a', '/home/dev/app/src'],
  ['CDPATH=/home; cd dev; a', '/home/dev'],
]);

table('set -e holds in a script of its own', folders, [['set -eu; cd gone; a', '/home/dev/app/gone']], {
  script: { top: false },
});

table('exported variables reach programs', (reading) => programsIn(reading).map(({ vars }) => JSON.stringify(vars)), [
  ['A=1; export B=2; C=3 a', '{"B":"2","C":"3"}'],
  ['A=1 a; a', '{"A":"1"}', '{}'],
  ['EDITOR=ed; set -a; A=1; a', '{"EDITOR":"ed","A":"1"}'],
  ['export A=1; unset A; a', '{}'],
]);

table(
  'text reaches the input that it is sent to',
  (reading) => programsIn(reading).map(({ stdin }) => stdin?.text ?? 'none'),
  [
    ['{ echo a; printf b; } | sh', 'a\nb'],
    ['f() { echo a; echo b >&2; }; f | sh', 'a\n'],
    ['x=1; sh <<-X\n\ta $x \\$x\n\tX', 'a 1 $x\n'],
    ['echo a > >(sh)', 'a\n'],
    ['exec 3<<<a; sh <&3', 'a\n'],
    ['echo a 3>&1 >/dev/null >&3 | sh', 'a\n'],
    ['printf "a\\nb\\n" | { read; sh; }', 'b\n'],
    ['coproc sh', '<any>'],
  ],
);

const redirects = ({ invocations }) =>
  invocations.flatMap((each) =>
    each.redirects.map(({ kind, fd, target }) => `${spell(each)}: ${kind} ${fd} ${target.text}`),
  );

table('files are opened for the commands that use them', redirects, [
  ['a <in >out 2>>log', 'a: read 0 in', 'a: write 1 out', 'a: append 2 log'],
  ['a 2>out >&2', 'a: write 1 out'],
  [
    '{ cd src; echo x; } >out',
    ': write 1 out',
    'cd src: append 1 /home/dev/app/out',
    'echo x: append 1 /home/dev/app/out',
  ],
  ['exec 3>out; a; b >&3', ': write 3 out', 'b: append 1 /home/dev/app/out'],
  ['a >/dev/stderr 2>&- &>~/x', 'a: write 1 /home/dev/x'],
]);

const sources = (reading) => {
  const { words, stdin } = reading.invocations.findLast((each) => each.words[0]?.text === 'send');
  return [...words.flatMap((word) => word.from ?? []), ...(stdin?.from ?? [])].map((step) => step.text);
};

table('words and input remember the steps that made them', sources, [
  ['x=$(secret); y="a${x#b}"; send "$y"', 'secret'],
  ['secret | while read l; do send $l; done', 'secret'],
  ['(a; b) | send', 'a', 'b'],
  ['send <<X\n$(secret)\nX', 'secret'],
  ['f() { send "$1"; }; f "$(secret)"', 'secret'],
  ['x=$(secret); x=plain; send $x'],
]);

table(
  'a command that is started without end is marked',
  ({ invocations }) => invocations.filter((each) => each.forkLoop).map(spell),
  [
    [':(){ :|:& };:', ':'],
    ['f() { g & }; g() { f; }; f', 'f'],
    ['while true; do a & done', 'a'],
    ['until /bin/false; do (a &); wait; done', 'a'],
    ['for ((;;)); do a & b && wait; done', 'a'],
    ['while :; do a & wait; done'],
    ['while :; do a & b || break; done'],
    ['i=0; while [ $i -lt 9 ]; do a & i=$((i + 1)); done'],
    ['b & while :; do a; done'],
    ['walk() { find | while read d; do walk "$d"; done; }; walk'],
  ],
);

test('a word has a range when it alone comes from a stretch of the call', async () => {
  const text = 'x=1; a "b c" $x {d,e} $y "$(f g)"; eval h';
  const { invocations } = await readWithBareHost(text);
  const written = invocations.map(({ words }) => words.map(({ range }) => range && text.slice(range.start, range.end)));
  expect(written).toEqual([
    ['f', 'g'],
    ['a', '"b c"', '$x', undefined, undefined, undefined, '"$(f g)"'],
    ['eval', 'h'],
    [undefined],
  ]);
});

test('only unquoted wildcards make a glob', async () => {
  const [{ words }] = (await readWithBareHost('x="*"; a "*"/*.ts $x "$x" [ [ab] @(.env)')).invocations;
  expect(words.map(({ glob }) => glob)).toEqual([undefined, '\\*/*.ts', '*', undefined, undefined, '[ab]', '.env']);
});
