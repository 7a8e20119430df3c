import fc from 'fast-check';

/**
 * Valid, harmless, finite Bash scripts. `aa` and `bb` succeed, `no` fails, and `never` is only ever mentioned.
 * They write to relative paths only, and change to no folder but `$HOME` and `$HOME/sub`.
 */
const single = (text: string) => `'${text.replaceAll("'", "'\\''")}'`;
const double = (text: string) => `"${text.replace(/[\\"$`]/g, '\\$&')}"`;
const escaped = (text: string) =>
  `$'${text.replace(/[\\'\nan]/g, (char) => `\\x${char.charCodeAt(0).toString(16).padStart(2, '0')}`)}'`;
const backticks = (text: string) => `\`${text.replace(/[\\`$]/g, '\\$&')}\``;
const heredoc = (before: string, body: string, quote = "'") =>
  `{ ${before} <<${quote}E${body.length}${quote}\n${body}\nE${body.length}\n}`;

/** Inside `${...}`, Bash 5.2 itself fails on a heredoc that more commands follow. */
const withoutHeredoc = (text: string) => (/<<'?E/.test(text) ? 'aa' : text);

const words = (list: string) => fc.constantFrom(...list.trim().split(/ {2,}|\n */));

const program = words(String.raw`
  aa  bb  no  \aa  'aa'  "bb"  a''a  b\b  $'\141a'  $'b\x62'  a$'a'  {aa,first}  a{a,b}  ${'${p:-aa}'}  $p  "$p"  ${'${p/aa/bb}'}
  $(echo aa)  ${'`echo bb`'}  $(printf %s a a)  ${'${p:0:1}a'}  $e aa  command aa  command -- bb  builtin command aa  A=1 aa  A=$x B= bb
  >f aa  2>&1 bb  time aa  time -p bb  ! no  aa${'${IFS}'}split  "${'${cmd[@]}'}"  ${'${!ref}'}  ${'${P,,}'}`);

const constant = words(String.raw`
  x  -rf  --force  a.b/c  ''  ""  'a b'  "a b"  a\ b  \;  "it's"  'say "x"'  \#  a#b  "a"'b'c  $'a\tb'  $'\''  $"hi"  é日😀  -  --  =  a=b
  {a,b}  x{,.bak}  {1..3}  {a,{b,c}}d  {}  {a}  "{a,b}"  {08..10}  {c..a}  ~  ~/x  a~  "~"  a=~/x  if  done  !  ]]  [x]  $  "$"  a$  *.none  \*
  'never x'  "never; never"  '$(never)'  "\$(never)"  '${'`never`'}'  \$\(never\)  $'$(never)'  never  "<(never)"  never\;never  "#"`);

const expansion = words(
  `$x  "$x"  $y  "$y"  $x$y  "$x/$y"  a$x"b"  $e  "$e"  @{x}z  @{#x}  @{u:-d e}  "@{u:-d e}"  @{x:+set}  @{e-unset}  @{e:-"q r"}  "@{e:-'q'}"  @{u:=new}
  @{x#*/}  @{x##*/}  @{x%.*}  "@{x%%/*}"  @{x/a/b}  "@{x//[ab]/_}"  @{x/#a/<}  "@{x/%c/&&}"  "@{x// /}"  @{x^}  "@{x^^}"  @{x:1}  "@{x:1:2}"  "@{x: -2}"  "@{x@Q}"
  "@{a[@]}"  @{a[@]}  "@{a[*]}"  @{a[1]}  "@{a[-1]}"  @{#a[@]}  "@{!a[@]}"  "@{a[@]:1}"  "x@{a[@]}y"  "@{a[@]/1/2}"  $a  "@{m[k]}"  "@{a[n]}"
  "$@"  $@  "$*"  $*  $1  "$2"  $#  "@{@:2}"  "@{1:-none}"  $((n + 1))  $((n++))  $((n * 2 > 3 ? 7 : -1))  $[1+2]  $((16#f | 010))  $n  $$  $?
  "$PWD"  $(pwd)  "$HOME"  $(echo $x)  "$(echo "$y")"  $(printf '%s-' $x)  "$(printf '%3s|%q' a "$y")"  $(echo -n a; echo b)  $(cat <<<"$x")  "$_"`.replaceAll(
    '@{',
    '${',
  ),
);

const redirect = words(
  `>f  >>f  2>/dev/null  </dev/null  2>&1  &>f  >|f  3<>f  0</dev/null  <<<never  <<<"$x"  {fd}>f  >&2`,
);

const inert = fc.constantFrom(
  ': # never; $(never)\n:',
  'echo never',
  "echo 'a; never' >f",
  'printf "%s" "never | never"',
  "z='$(never)'",
  'z=never',
  'unused() { never; }',
  'case never in never) ;; esac',
  '[[ never == "never; never" ]]',
  'for z in never; do :; done',
  'z=(never never)',
  'command -v never',
  heredoc('aa', "never\n$(never) `never` '\n E0"),
  heredoc('aa', 'never\n\\$(never) \\`never\\` "', ''),
);

export const PRELUDE = `x=a/b.c y='1 2' e= n=1 p=aa P=BB ref=p a=(1 '2 3' 4) cmd=(bb -x); unset u; declare -A m=([k]=v); set -- one 'two 2'\n`;

const rules = fc.letrec<Record<string, string>>((tie) => {
  const nested = (...choices: fc.Arbitrary<string>[]) =>
    fc.oneof({ maxDepth: 4, depthIdentifier: 'bash', depthSize: 'large' }, ...choices);
  const from = (rule: string, ...shapes: ((a: string, b: string, c: string) => string)[]) =>
    fc
      .constantFrom(...shapes)
      .chain((shape) =>
        fc.tuple(...Array.from({ length: shape.length }, () => tie(rule))).map(([a, b, c]) => shape(a, b, c)),
      );
  return {
    word: nested(
      fc.oneof(constant, expansion),
      constant,
      expansion,
      expansion,
      fc.tuple(expansion, expansion).map(([a, b]) => `${a}:${b}`),
      from(
        'list',
        (a) => `$( ${a})`,
        (a) => `"$( ${a}\n)"`,
        (a) => backticks(a),
        (a) => `"\${u:-$( ${withoutHeredoc(a)})}"`,
        (a) => `\${x#$( ${withoutHeredoc(a)})}`,
        (a) => `<( ${a})`,
      ),
    ),
    simple: fc
      .tuple(
        program,
        fc.array(fc.oneof({ arbitrary: tie('word'), weight: 6 }, redirect), { maxLength: 3 }),
        fc.constantFrom(' ', ' ', '\t', ' \\\n '),
      )
      .map(([name, rest, blank]) => [name, ...rest].join(blank)),
    change: fc.oneof(
      from(
        'word',
        (a) => `x=${a}`,
        (a) => `y+=${a}`,
        (a) => `export y=${a}`,
        (a, b) => `a=(${a} ${b})`,
        (a) => `a+=(${a})`,
        (a) => `a[5]=${a}`,
        (a) => `m[k]=${a}`,
        (a, b) => `set -- ${a} ${b}`,
        (a) => `read -r x y <<<${a}`,
        (a) => `IFS=/ read -ra a <<<${a}`,
        (a) => `printf -v x '<%s>' ${a}`,
        (a) => `mapfile -t a < <(printf '%s\\n' ${a})`,
      ),
      words(
        `p=bb  shift  unset x  unset 'a[1]' z  ((n += 2))  let n--  cd ~/sub  cd "$HOME"  cd missing  pushd ~/sub  popd  IFS=/  unset IFS  declare -n r=x && r=via  true  false`,
      ),
    ),
    command: nested(
      tie('simple'),
      tie('simple'),
      tie('change'),
      tie('change'),
      inert,
      from(
        'list',
        (a) => `{ ${a}; }`,
        (a) => `( ${a} )`,
        (a) => `{ ${a}\n} >f 2>&1`,
        (a, b) => `if ${a}; then ${b}; fi`,
        (a, b, c) => `if ${a}\nthen\n${b}\nelse ${c}; fi`,
        (a, b) => `if no; then :; elif ${a}; then ${b}; fi`,
        (a) => `if [ -n "$e" ]; then ${a}; fi`,
        (a) => `for x in 1 "$y" b/c; do ${a}; done`,
        (a) => `for y; do ${a}; done`,
        (a) => `for x in $(aa) z; { ${a}; }`,
        (a) => `for ((i${a.length} = 0; i${a.length} < 3; i${a.length}++)); do ${a}; done`,
        (a, b) => `for y in 1 2; do ${a} && continue; ${b} || break; done`,
        (a) => `until ${a}; do break; done`,
        (a) => `while read -r x y; do { ${a}; } </dev/null; done <<<$'a b c\\nd'`,
        (a) => `{ printf '%s\\n' k "$x" | while read y; do { ${a}; } </dev/null; done; }`,
        (a, b) => `case $x in a*|b) ${a};; (*) ${b};; esac`,
        (a, b) => `case y in\ny) ${a} ;&\nz) ${b}\nesac`,
        (a) => `{ f${a.length}() { ${a}; }; f${a.length} "$y" z; }`,
        (a, b) => `{ function g${(a + b).length} { local x=$1; ${a} || return; ${b}; }\ng${(a + b).length} l; }`,
        (a) => `{ { ${a}; } & wait; }`,
        (a) => `( trap ${single(a)} EXIT; x=late )`,
        (a, b) => `( ${a} || exit; ${b} )`,
        (a) => `eval ${single(a)}`,
        (a) => `eval ${double(a)}`,
        (a) => `eval ${escaped(a)}`,
        (a) => `{ code=${single(a)}; eval "$code"; }`,
        (a) => `eval "$(${heredoc('cat', a)})"`,
        (a) => `source <(printf %s ${single(a)})`,
        (a) => heredoc('aa', `text '$( ${a})'`, ''),
        (a) => `[[ -n $( ${a}) ]]`,
        (a) => `: $(( $( { ${a}; } >f; echo 1) ))`,
      ),
    ),
    list: nested(
      tie('command'),
      from(
        'command',
        (a, b) => `${a}; ${b}`,
        (a, b) => `${a}\n${b}`,
        (a, b) => `${a} && ${b}`,
        (a, b) => `${a} ||\n${b}`,
        (a, b) => `${a} | { ${b}; }`,
        (a, b, c) => `${a} && ${b} || ${c}`,
        (a, b, c) => `${a} | { ${b}; } | cat # never\n\n${c}`,
      ),
    ),
  };
});

export const scripts = fc.array(rules.list, { minLength: 1, maxLength: 4 }).map((lists) => lists.join('\n'));

/** Bits of syntax in any order, which are seldom valid. Never run these. */
export const scraps = fc
  .array(
    fc.oneof(
      fc.constantFrom(...` \n\t;&|()<>{}[]$\`"'\\#!*?~=,:-\r\0\uFDD0\uFDD1`),
      words('aa  x=  $(  ${  $((  ))  ((  [[  ]]  <<E  <<-  E  <<<  ;;  &&  ||  f()  f  a[  @(  ..  1  $x  "$@"'),
      words(
        'if  then  elif  else  fi  for  in  do  done  while  case  esac  function  time  coproc  eval  read  declare  printf  trap  alias  set  shift  cd  break  return',
      ).map((word) => ` ${word} `),
    ),
    { maxLength: 40, size: 'max' },
  )
  .map((bits) => bits.join(''));
