import fc from 'fast-check';

const of = (...choices) => fc.constantFrom(...choices);

/** Fills each `@@` of one of the templates from `parts`, in turn. */
const fill = (templates, ...parts) =>
  fc.tuple(of(...templates), ...parts).map(([template, ...values]) => template.replace(/@@/g, () => values.shift()));

const nested = (leaf, ...branches) => fc.oneof({ maxDepth: 3, depthIdentifier: 'script' }, leaf, ...branches);

/** Scripts in awkward syntax. They are for parsing, never for running. */
export const { statements: syntax } = fc.letrec((tie) => ({
  word: of(
    ...String.raw`a a.b a,b -x -x:y -x.y --x=y --x="a" -- - --% 1 1kb 1.2.3 0x1g a#b #c a@b @a @a/b $a $a.b $a\b $a[0] $a:b
      '' 'a''b' "a""b" "$a.b" "a$" a'b'c a"$b"c “a” ‘a’ –x *.a ?a [a] a>b >a 2>a 2>&1 *>>a <#a#> %a% !a +a =a :a .a ..\a é`.split(
      /\s+/,
    ),
    ...['a` b', '`a', 'a`;b', '`\n', '${a b}', '"`""', "@'\n'a\n'@", '@"\n"$a\n"@', '\u00a0', 'a , b'],
  ),
  argument: nested(
    tie('word'),
    tie('word'),
    fill(['(@@)', '(@@).a', '-x:(@@)', 'a(@@)'], tie('pipeline')),
    fill(['$(@@)', '@(@@)', '{@@}', '{ @@ }', '"a$(@@)"', 'a$(@@)b', '@{a=@@}', '@"\n$(@@)\n"@'], tie('statements')),
  ),
  command: fc
    .tuple(
      of('aa', 'aa', 'Get-Aa', './aa', '& aa', '& $a', '. aa', '7z', '%', '?', 'if-a', "a'b'"),
      fc.array(tie('argument'), { maxLength: 3 }),
    )
    .map(([name, args]) => [name, ...args].join(' ')),
  expression: nested(
    of('$a', '1', "'a'", '"a$b"', '$a.b', '$a[1]', '[a]::b', '[int]$a', '$a++', '@{}', '[a.b[]]', '-1', '1..2'),
    fill(['(@@)', '$(@@)', '@(@@)', '{@@}', '(@@).a()', '$a.b{@@}', '@{\na=@@\nb=1}', '$a.(@@)'], tie('pipeline')),
    fill(['!@@', '-not @@', ',@@', '-join @@', '[a]@@', '$a.b(@@)', '$a[@@]', '[a]::b(1,\n@@)'], tie('expression')),
    fill(
      ['@@ + @@', '@@-eq@@', '@@ -And\n@@', '@@,@@', '@@ -f @@', '@@ ?? @@', '$a ? @@ : @@', '@@ -is @@'],
      tie('expression'),
      tie('expression'),
    ),
  ),
  pipeline: nested(
    tie('command'),
    tie('expression'),
    fill(['@@ | @@', '@@|@@', '@@ |\n@@', '@@\n| @@', '@@ && @@', '@@||@@'], tie('pipeline'), tie('command')),
    fill(['$a = @@', '$a=@@', '$a.b += @@', '[a]$a, $b =\n@@'], tie('pipeline')),
  ),
  statement: nested(
    tie('pipeline'),
    tie('pipeline'),
    fill(['return @@', 'throw @@', '@@ &', '@@ # a'], tie('pipeline')),
    fill(
      [
        'if (@@) {@@}',
        'if($a){}\nelseif(@@){}else{@@}',
        'while (@@) {@@}',
        ':a foreach ($a in @@)\n{@@}',
        'for (;@@;) {@@}',
      ]
        .concat([
          'switch -regex (@@) { a {@@} {1} {} }',
          'do {} until (@@); @@',
          'function a($b = (@@)) {@@}',
          '$a = if (@@) {@@}',
        ])
        .concat([
          'try {@@} catch [a],[b] {} finally {@@}',
          '& { [a()]param([b((@@))]$c) process {@@} }',
          'trap {@@}; @@',
        ])
        .concat(['class a { $b = (@@); c() {@@} }']),
      tie('pipeline'),
      tie('statements'),
    ),
  ),
  statements: nested(
    tie('statement'),
    fill(['@@;@@', '@@\n@@', '@@\r\n@@', '@@\r@@'], tie('statement'), tie('statement')),
  ),
}));

/** The same with a few characters put in or taken out. */
export const damagedSyntax = fc
  .tuple(
    syntax,
    fc.array(fc.tuple(fc.nat(), of('', '', ...' \n\r\t;|&,.:$@#`\'"(){}[]<>-=?!*%1a’”–'), fc.nat(1)), { maxLength: 3 }),
  )
  .map(([source, edits]) =>
    edits.reduce((text, [place, put, cut]) => {
      const at = place % (text.length + 1);
      return text.slice(0, at) + put + text.slice(at + cut);
    }, source),
  );

const { statements: flow } = fc.letrec((tie) => ({
  value: nested(
    of(
      "'x'",
      "'y/z'",
      "'p q'",
      '$a',
      '$b',
      '$l',
      '$l[0]',
      '$l[-1]',
      '$h.k',
      "$h['k']",
      '"$a-$b"',
      '2',
      '$null',
      '([char]65)',
    ),
    fill(
      [
        '(@@ + @@)',
        '(@@, @@)',
        "('{1}{0}' -f @@, @@)",
        "(@(@@; @@) -join '+')",
        '($yes ? @@ : @@)',
        '(@@ ?? @@)',
        '(Join-Path @@ @@)',
      ],
      tie('value'),
      tie('value'),
    ),
    fill(
      [
        '"<$(@@)>"',
        '@(@@)',
        "(@@ -replace 'x', 'w')",
        "(@@ -split '/')",
        '(@@).ToUpper()',
        "(@@).Replace('y', 'v')",
        '(f @@)',
        '(Split-Path @@ -Leaf)',
        '(@@ | % { "$_!" })',
        '(@@ | Sort-Object -Descending)',
        '([string]@@)',
        '(& { $args } @@)',
      ],
      tie('value'),
    ),
  ),
  statement: nested(
    fill(
      [
        'stub @@',
        'stub @@',
        '$a = @@',
        '$b += @@',
        '$l += @@',
        '$h.k = @@',
        '$a, $b = @@',
        'sv a @@',
        '$s = @(@@); stub @s',
      ],
      tie('value'),
    ),
    of(
      'stub $a $b',
      'stub $l',
      'stub $h.k',
      'if ($yes) { return }',
      "iex 'stub $a; $a = 1'",
      'g',
      'if ($yes) { throw }',
    ),
    fill(
      [
        'if ($yes) { @@ } else { @@ }',
        'if ($no) { @@ } else { @@ }',
        'try { @@ } catch { @@ }',
        'try { @@ } finally { @@ }',
        'foreach ($i in 1, 2) { @@; if ($yes) { continue }; @@ }',
        'switch (1, 2) { 1 { @@ } default { @@ } }',
      ],
      tie('statements'),
      tie('statements'),
    ),
    fill(
      [
        '& { @@ }',
        '. { @@ }',
        '1..3 | % { @@ }',
        '$n = 0; while ($n++ -lt 4) { @@ }',
        "foreach ($a in 'm', 'n') { @@ }",
      ],
      tie('statements'),
    ),
  ),
  statements: fc.array(tie('statement'), { minLength: 1, maxLength: 3 }).map((each) => each.join('; ')),
}));

const PRELUDE =
  "$yes = $PID -gt 0; $no = $PID -lt 0; $a = 'a'; $b = 'b'; $l = 'c', 'd'; $h = @{ k = 'e' }; " +
  'function f($p) { $a = $p; "f$a" }; function g { $h.k = $a; $b = 0 }; ';

/** Scripts that move values about, and run nothing but `stub`. */
export const harmlessFlow = flow.map((body) => `${PRELUDE}${body}; stub $a $b $h.k`);
