import { describe, expect, test } from 'vitest';
import { LimitExceeded } from '../../src/model/limits.ts';
import { display } from '../../src/model/text.ts';
import { actionsOf, lines, POSIX, stepsFor } from './support.ts';

/** Each line is `script => expected`, with ⏎ for a line end. */
const cases = (template) =>
  lines(template).map((line) =>
    line
      .replaceAll('⏎', '\n')
      .replaceAll('´', '`')
      .split(/ =>(?: |$)/),
  );

/** The arguments of each different call of `aa`. */
async function callsOf(script) {
  const calls = (await stepsFor(script)).filter(({ command }) => command?.program === 'aa');
  return [
    ...new Set(
      calls.map(({ command }) =>
        display(
          command.words
            .slice(1)
            .map(({ text }) => text)
            .join('|'),
        ),
      ),
    ),
  ].join(' / ');
}

describe('the arguments that a program gets', () => {
  test.each(cases`
    aa -- . --since="2 days" -Da.b=c => --|.|--since=2 days|-Da|.b=c
    aa >out.txt x 2>&1 y => x|y
    aa 'a’; aa x; aa ‘b' => a / x / b
    aa –x a´ b "c´"d" 'e''f' => -x|a b|c"d|e'f
    aa a,b c, d => a,b|c|d
    aa x & aa y⏎| aa z => x / y / z
    aa a#b # c; aa d => a#b
    aa <# a #> x ´⏎ y => x|y
    aa @'⏎$(aa x)⏎'@ => $(aa x)
    $a = 1; aa @"⏎$a $(2)⏎"@ => 1 2
    aa --% "a|b" %USERNAME%; c | aa d => a|b|dev;|c / d
    aa --´% 'a⏎aa b #' => 'a / b
    $a = 'x'; aa .$a $a\b "$a.b" => .|x|x\b|x.b
    aa $null $unset => …
    $A = 'x'; aa $a $script:a => x|x
    $env:a = 'x'; aa $env:A $env:TEMP => x|C:\Users\dev\AppData\Local\Temp
    aa ('a' + 1) (1 + 2) ('{1}{0}' -f 'a', 'b') ('a', 'b' -join '-') => a1|3|ba|a-b
    aa ('a.b' -replace '\.', '-') 'AB'.ToLower() ' a '.Trim() 'abc'.Substring(1) => a-b|ab|a|bc
    aa (-join [char[]](104, 105)) => hi
    aa ([Text.Encoding]::UTF8.GetString([Convert]::FromBase64String('aGk='))) => hi
    $a = (1, 2), 'b'; aa "$a" => … b
    aa (Join-Path a (1, 'b')) => a/1/b
    aa (Join-Path a b c) (Split-Path a\b -Leaf) ([IO.Path]::Combine('a', 'D:\b')) => a/b/c|b|D:\b
    $a = 'x', 'y'; $a += 'z'; aa @a; aa $a[-1] => x|y|z / z
    $h = @{ k = 'x' }; $h['j'] = 'y'; aa $h.K $h.j => x|y
    $a, $b = 1, 2, 3; aa $a; aa $b => 1 / 2|3
    $a = [Collections.ArrayList]::new(); $a.Add('x'); aa $a => x
    $a = 1; bb ([ref]$a); aa $a => …
    Set-Variable a x; aa $a => x
    'x' | Tee-Object -Variable a; aa $a => x / …
    $a = 1; if ($b) { $a = 2 } elseif ($c) { $a = 3 }; aa $a => 1 / 2 / 3
    $a = 1; try { $a = 2; bb; $a = 3 } catch { aa $a } => 1 / 2
    $a = 1; foreach ($i in 1) { $a = 2; if ($b) { break }; $a = 3 }; aa $a => 3 / 2
    foreach ($a in 'x', 'y') { aa $a } => x / y
    'x', 'y' | % { aa $_ } => x / y
    switch ('x') { a { aa $_ } } => x
    function f($p, [switch]$s, $q = 'z') { aa $p $q }; f -s x; f -q y -p w => x|z / w|y
    $a = 1; function f { $a = 2 }; f; aa $a; . f; aa $a => 1 / 2
    $a = 'x'; & { $a += 'y'; aa $a } => xy / y
    function f { $script:a = 2 }; f; aa $a => 2
    function f($n) { aa $n; f ($n + 1) }; f 1 => 1 / …
    filter f { aa $_ }; 1, 2 | f => 1 / 2
    function aa { }; aa x =>
    function f { aa x } =>
    $b = { aa x } => x
    bb -Action { aa $_ } => …
    class C { [void] M() { aa x } } => x
    iex '$a = 1'; aa $a => 1
    Set-Alias b aa; b x => x
    foreach ($e in @{ k = 'x' }.GetEnumerator()) { aa $e.Key $e.Value } => k|x
    aa (-join 'abc'[-1..-3]) 'abc'.Remove(1, 1) ([string]::new([char[]](104, 105))) => cba|ac|hi
    aa ([IO.Path]::ChangeExtension('a.b', 'c')) => a.c
    Set-Item function:f 'aa x'; f; $function:g = 'aa y'; g => x / y
    using namespace System.Diagnostics⏎[Process]::Start('aa', 'x') => x
    (New-Object -ComObject Shell.Application).ShellExecute('aa', 'x') => x
    aa ((& { $args } 'a') + 'b') (Join-Path a ($null, 'b')) => ab|a/b
    cmd /c"aa x" => x
    $a = aa x | aa y && aa z; $a => x / y / z
    aa (Get-Item env:USERNAME).Value (gc env:USERNAME) ([Environment]::ExpandEnvironmentVariables('%USERNAME%')) => dev|dev|dev
    $i = [Diagnostics.ProcessStartInfo]::new('aa', 'x'); $i.Arguments += ' y'; [Diagnostics.Process]::Start($i) => x|y
    $p = New-Object Diagnostics.Process; $p.StartInfo.FileName = 'aa'; $p.StartInfo.ArgumentList.Add('x y'); $p.Start() => x y
    Invoke-CimMethod Win32_Process -MethodName Create -Arguments @{ CommandLine = 'aa x' } => x
    wmic process call create 'aa x'; conhost --headless aa y => x / y
    wsl -- bash -c 'aa x "y z"' => x|y z
    wsl bash -c 'd=x; aa $d/y' => …/y
    Invoke-Command server { aa x } -ThrottleLimit 2 => x
  `)('%s', async (script, expected) => expect(await callsOf(script)).toBe(expected));
});

describe('what a script does', () => {
  test.each(cases`
    rI -rec -LITERALP a => delete* a
    Remove-Item a, b -Recurse:$false => delete a, delete b
    Remove-Item -Recurse:$x -WhatIf:$y a => delete* a
    Remove-Item a -wi =>
    Remove-Item '-WhatIf' => delete -WhatIf
    Remove-Item -ErrorAction Stop a => delete a
    Remove-Item -LiteralPath *.log => delete *.log
    Remove-Item '*.log' => delete run.log
    Remove-Item * -Filter *.log => delete run.log
    Remove-Item env:A, HKCU:\a, variable:b =>
    Remove-Item data:\a => delete …/a
    Remove-Item \\?\D:\a., \\server\share\b => delete //server/share/b, delete D:/a
    Copy-Item -Destination b a => read a, write b
    Rename-Item src\a.ts b.ts => delete src/a.ts, write src/b.ts
    New-Item src -Name b.ts => write src/b.ts
    'a' > b; aa 2>> c; aa > $null => write b, write c
    cd src; rm a => delete src/a
    cd missing; rm a => delete a, delete missing/a
    cd missing && rm a => delete missing/a
    cd missing -ea Stop; rm a => delete missing/a
    mkdir new; cd new; rm a => delete new/a, write new
    pushd src; popd; rm a => delete a
    gci src -Filter *.ts | rm => delete src/a.ts
    gci dist | % { gc $_.FullName } => read dist/a.js
    gci | ? { $_.Extension -in '.log', '.md' } | rm => delete README.md, delete run.log
    gci dist | ? { $_.Length -gt 1 } | rm => delete dist/…
    (gi a).MoveTo('b') => delete* a, write b
    gi a | % Delete => delete a
    rm -rf a => delete* a
    curl -o a example.com => connect example.com, write a
    curl example.com -OutFile a => connect example.com, write a
    $w = [Net.WebClient]::new(); $w.DownloadFile('https://example.com', 'a') => connect example.com, write a
    Start-Process cmd '/c del a' -WorkingDirectory src => delete src/a
    function rm { }; rm a => delete a
    rm a; 'b => delete a, unreadable
    & $program => unreadable
    iex $code => unreadable
    $a.$method() => unreadable
    [powershell]::Create().AddCommand('rm') => unreadable
    Start-BitsTransfer http://example.com/a a.exe; start a.exe => connect example.com, read /a, unreadable, write a.exe
    [Net.WebClient]::new().DownloadString('C:\a') => read C:/a
    iwr example.com -OutFile a.py; start a.py => connect example.com, unreadable, write a.py
    $a.Invoke('b') => unreadable
    ([type]'IO.File')::Delete('a') => delete a
    [IO.Directory]::CreateDirectory('a').Delete($true) => delete* a, write a
    gci dist | % { cd $_ -ea Stop; rm a } => delete dist/…/a
    cd..; rm a => delete ~/a
    cd\; rm a => delete C:/a
    D:; rm a => delete D:/a, delete a
    gci | ? Name -in run.log, b | rm => delete b, delete run.log
    gci | ? Name -match '^(run|b)\.' | rm => delete b.…, delete run.log
    gci | ? { $_.Name -match '\.log$|\.md$' } | rm => delete README.md, delete run.log
    gci | ? { $_.Name.EndsWith('.log') } | rm => delete run.log
    gci | ? { 'run.log' -contains $_.Name } | rm => delete run.log
    gci dist | ? Name -match '\d+' | rm => delete dist/…
    (gi a).ForEach('Delete') => delete a
    (gi a).IsReadOnly = $true => write a
    [IO.Directory]::GetFiles('src', '*.ts') | rm => delete src/a.ts
    (gi dist).GetFiles() | gc => read dist/a.js
    [IO.StreamWriter]'a'; 'b' -as [IO.StreamReader]; & { param([IO.StreamWriter[]]$p) } c => read b, write a, write c
    $x = [xml]'<a/>'; $x.Load('a'); $x.Save('b') => read a, write b
    iwr example.com -Form @{ a = gi b; c = 'd' } => connect example.com, read b
    Start-BitsTransfer a https://example.com/ -TransferType Upload => connect example.com, read a, write /
    iwr example.com -OutFile a.exe; ii a.exe => connect example.com, unreadable, write a.exe
    iwr example.com -OutFile a.html; start a.html => connect example.com, write a.html
    iwr example.com -OutFile a.psm1; ipmo .\a.psm1 => connect example.com, read a.psm1, unreadable, write a.psm1
  `)('%s', async (script, expected) => expect(await actionsOf(script)).toBe(expected));

  test.each(cases`
    Remove-Item src\a.ts => delete src/a.ts
    Remove-Item D:\a => delete D:/a
    Set-Location D:\a -ea Stop; Remove-Item b => delete D:/a/b
    Get-Content $env:USERPROFILE\a => read ~/a
  `)('on Linux, %s', async (script, expected) => expect(await actionsOf(script, { machine: POSIX })).toBe(expected));

  test.each(cases`
    pwsh -nop -c 'Remove-Item a' => delete a
    powershell.exe -Command "gc a" => read a
    cmd //c del a => delete a
    echo 'del a' | cmd => delete a
  `)('from Bash, %s', async (script, expected) => expect(await actionsOf(script, { tool: 'Bash' })).toBe(expected));
});

describe('cmd', () => {
  test.each(cases`
    del a & RD /S/Q b => delete a, delete* b
    d^el "a b",c => delete a b, delete c
    echo del a ^& del b > c => write c
    type a | findstr b 2>nul => read a
    cd src && del a => delete src/a
    cd missing & del a => delete a, delete missing/a
    set "a=b c"⏎del "%A%" %USERPROFILE%\d => delete b c, delete ~/d
    if exist a (del a) else (del b) => delete a, delete b
    if /i "%a%"=="b" del c => delete c
    for %f in (a b) do del %f => delete a, delete b
    for /r src %%f in (*.ts) do @del "%%f" => delete src/a.ts
    for /f "tokens=*" %f in ('type a') do del %f => delete …, read a
    rem del a & del b⏎:: del c⏎call del d => delete d
    start "" /wait cmd /c del a => delete a
    (echo a & echo b) > c => write c
    D: && del a => delete D:/a
    cd D:\a && del b => delete D:/a/b, delete b
    cd /d D:\a && del b => delete D:/a/b
    forfiles /p dist /c "cmd /c del @path" => delete dist/…
    copy /y a b & move c d => delete* c, read a, write b, write d
  `)('%s', async (script, expected) => {
    expect(await actionsOf(`cmd /c '${script.replaceAll("'", "''")}'`)).toBe(expected);
  });
});

test('a variable that is named after a path is that file', async () => {
  expect(await actionsOf('${C:b} = ${C:\\a}')).toBe('read C:/a, write b');
});

test.each([
  ['if (-not (Test-Path .env)) { cp a .env }', true],
  ['if (Test-Path .env) { } else { cp a .env }', true],
  ['if (Test-Path .env) { cp a .env }', undefined],
  ['if (!(Test-Path .env) -or $a) { cp a .env }', undefined],
  ['if (!(Test-Path .env -PathType Container)) { cp a .env }', undefined],
  ['if (!(Test-Path .env)) { }; cp a .env', undefined],
  ['cmd /c "if not exist .env copy a .env"', true],
  ['cmd /c "if not exist .env (echo) else copy a .env"', undefined],
])('in %s, the file is known to be absent: %s', async (script, absent) => {
  const writes = (await stepsFor(script)).flatMap(({ files }) => files).filter(({ kind }) => kind === 'write');
  expect(writes.map((file) => file.absent)).toEqual([absent]);
});

describe('what is not understood is a step, so a rule for another command cannot allow it', () => {
  test.each(cases`
    $a.Kill(); $a | % Stop => system.object::kill, system.object::stop
    $a.Priority = 1 => system.object::set_priority
    New-Object Widget => system.widget::new
    using module a.psm1 => Import-Module
    #Requires -Version 7 -Modules a => Import-Module
    $PSDefaultParameterValues.Add('a', 'b') => system.object::set_item
    $a.Trim().PadRight(3); $h = @{}; $h.a = 1; [Console]::OutputEncoding = [Text.UTF8Encoding]::new() =>
    using namespace System.IO =>
  `)('%s', async (script, expected) => {
    const steps = (await stepsFor(script)).filter(({ inert }) => !inert);
    expect(steps.map(({ command }) => command.program).join(', ')).toBe(expected);
  });
});

test.each(cases`
  $env:A; if ($b) { "b: $env:B" }; [Environment]::GetEnvironmentVariable('C') => A B C
  $a = $env:A; $env:B.Length; [bool]$env:C; $env:D -eq 1 =>
`)('variables of the environment that %s prints: %s', async (script, expected) => {
  expect((await stepsFor(script)).flatMap(({ expands }) => expands ?? []).join(' ')).toBe(expected);
});

test.each(cases`
  $env:A = gc a => unseen
  gc a | % { $k, $v = $_ -split '='; Set-Item "env:$k" $v } => unseen
  foreach ($l in gc a) { [Environment]::SetEnvironmentVariable('A', $l) }; aa => unseen
  $b = gc a => seen
  $env:A = gc a; $env:A => seen
  $env:A = gc a; gci env: => seen
  gc a | % { Set-Item env:A 1; $_ } => seen
  gc a | % { Set-Item env:A 1; Write-Host $_ } => seen
  gc a | % { Set-Item env:A 1; [Console]::WriteLine($_) } => seen
  gc a | % { Set-Item env:A 1; throw $_ } => seen
  Set-Item env:A 1; gc a | select @{ n = 'b'; e = { $_ } } => seen
  Set-Item env:A 1; gc a > b => seen
`)('what %s reads is %s', async (script, expected) => {
  const { unseen } = (await stepsFor(script)).find(({ command }) => command?.program === 'Get-Content');
  expect(unseen ? 'unseen' : 'seen').toBe(expected);
});

test.each([
  ['gci -r -Exclude .env | sls KEY', false],
  ['gci -r -Exclude *.md | sls KEY', true],
  ['@(gci -r -Exclude .env; gci -r) | gc', true],
])('%s reaches .env: %s', async (script, expected) => {
  const reads = (await stepsFor(script)).flatMap(({ files }) => files);
  expect(reads.some(({ reaches }) => reaches?.('C:/Users/dev/app/.env') ?? true)).toBe(expected);
});

test('text keeps the steps that it came from', async () => {
  const steps = await stepsFor('$a = (iwr example.com).Content.Trim(); "$a" | iex');
  expect(steps.at(-1).codeFrom.map(({ command }) => command.program)).toEqual(['Invoke-WebRequest']);
});

test('a command and its words know where they stand, unless they are in a string', async () => {
  const [outer, , inner] = await stepsFor("$a = aa 'b'; iex 'aa c'");
  expect([outer.range, outer.command.words[1].range, inner.range]).toEqual([
    { start: 5, end: 11 },
    { start: 8, end: 11 },
    undefined,
  ]);
});

describe('size', () => {
  test.each([
    ['a 500 KB here-string', `@"\n${'text $a "b"\n'.repeat(42_000)}"@ | Set-Content a`, 'write a'],
    ['a sum of 5,000 strings', `$a = ${"'a' + ".repeat(5000)}'a'; rm a`, 'delete a'],
    ['a string doubled 100 times', `$a = 'a'; ${'$a += $a; '.repeat(100)}rm b`, 'delete b'],
    ['an array doubled 100 times', `$a = 1; ${'$a = $a, $a; '.repeat(100)}rm b`, 'delete b'],
    ['200 branches', `$a = ''; ${"if ($b) { $a += 'c' }; ".repeat(200)}rm b`, 'delete b'],
  ])('%s is read', async (_, script, expected) => expect(await actionsOf(script)).toBe(expected));

  test.each([
    ['parentheses', '('.repeat(50_000)],
    ['script blocks', '& {'.repeat(50_000)],
    ['members', `$a${'.b'.repeat(20_000)}`],
    [
      'calls that fan out',
      `${[...Array(40).keys()].map((n) => `function f${n} { f${n + 1}; f${n + 1} }`).join('\n')}; f0`,
    ],
    ['cmd groups', `cmd /c '${'('.repeat(50_000)}'`],
  ])('endless %s pass a limit', (_, script) => expect(stepsFor(script)).rejects.toThrow(LimitExceeded));
});

test('an error reaches an outer catch with what an inner finally has changed', async () => {
  const script = "$a = 'early'; try { try { bb; $a = 'late' } finally { $b = $a } } catch { aa $b }";
  expect((await callsOf(script)).split(' / ')).toContain('early');
});

test('text is appended to the one item that a pipeline yields', async () =>
  expect((await callsOf("aa (('y' | Sort-Object) + '/z')")).split(' / ')).toContain('y/z'));
