import { readFileSync } from 'node:fs';

export interface Sample {
  readonly tool: string;
  readonly input: Readonly<Record<string, unknown>>;
  /** With this, the event is the one after the call. */
  readonly output?: unknown;
}

const BASH = [
  'git diff --stat HEAD~3',
  'pnpm vitest run src/part3 2>&1 | tail -40',
  'cd src && ls part1 && wc -l part1/*.ts',
  'cargo clippy --all-targets -- -D warnings',
  'rg -n "TODO|FIXME" src | head -30',
  'docker compose logs --tail 100 api | grep -i error',
  'gh pr view 12 --json title,body --jq .title',
  'for port in 3000 3001; do curl -fsS "http://localhost:$port/health" || echo "down: $port"; done',
  "cat > notes.md <<'END'\n# Notes\nNothing yet.\nEND",
  'python3 -c "import sys; print(sys.version_info)"',
  'mv src/part2/file2.ts src/part2/renamed.ts && git add -u',
  'sed -i "s/old/new/g" src/part4/file4.ts; git status -sb',
];

const POWERSHELL = [
  'dotnet test --no-restore 2>&1 | Select-Object -Last 20',
  'Get-ChildItem src -Directory | Sort-Object Name | Format-Table Name',
  'git log -5 --oneline; git branch --show-current',
  '$text = Get-Content src/part1/file1.ts -Raw; $text.Length',
  'New-Item -ItemType Directory -Force out | Out-Null; Copy-Item src/part1/file1.ts out',
];

/** Shell calls from a JSON Lines file of `{ tool, command }`, shuffled, or else a built-in few. They are only judged. */
export function shellSamples(tool: 'Bash' | 'PowerShell', file: string | undefined): Sample[] {
  const rows = file === undefined ? [] : readFileSync(file, 'utf8').trim().split('\n');
  const given = rows
    .map((row) => JSON.parse(row) as { tool: string; command?: string })
    .filter((row) => row.tool === tool && row.command);
  const commands = given.length > 0 ? given.map(({ command }) => command) : tool === 'Bash' ? BASH : POWERSHELL;
  return commands
    .map((command) => ({ command, order: Math.random() }))
    .sort((a, b) => a.order - b.order)
    .map(({ command }) => ({ tool, input: { command } }));
}

export const toolSamples = (project: string): Sample[] => [
  { tool: 'Read', input: { file_path: `${project}/src/part7/file7.ts` } },
  { tool: 'Write', input: { file_path: `${project}/docs/guide.md`, content: 'A line of a guide.\n'.repeat(200) } },
  { tool: 'Edit', input: { file_path: `${project}/src/part8/file8.ts`, old_string: '{}', new_string: '{ a }' } },
  { tool: 'mcp__tracker__create_issue', input: { title: 'A title', body: 'Some text.', labels: ['bug'] } },
];

const bash = (command: string): Sample => ({ tool: 'Bash', input: { command } });
const powershell = (command: string): Sample => ({ tool: 'PowerShell', input: { command } });

const LOG_LINE =
  ' PASS src/part3/file3.test.ts (12 tests) 48ms, report at https://ci.example.com/runs/4821?tab=tests\n';

const printing = (stdout: string): Sample => ({
  ...bash('npm test'),
  output: { stdout, stderr: '', interrupted: false },
});

export const outputSamples = (project: string): Sample[] => [
  printing(' M src/part1/file1.ts\n'),
  printing(LOG_LINE.repeat(40)),
  {
    tool: 'Read',
    input: { file_path: `${project}/src/part7/file7.ts` },
    output: { type: 'text', file: { content: 'export const token = await readToken(options.key);\n'.repeat(200) } },
  },
];

/** Rules on files have to be compared with what lies below the folders that these name. */
export const searchSamples: readonly Sample[] = [
  'rg -n "TODO|FIXME"',
  'git grep -n export',
  'grep -rn handler packages/p3',
  'grep -rn handler --include="*.ts" packages',
  'grep -rn handler .',
].map(bash);

/** Large inputs that must pass, and inputs made to hurt. */
export const largeSamples = (project: string): Record<string, Sample> => ({
  '14 KB of commands': bash('cd src && ls -l "part1" | wc -l; cd ..\n'.repeat(360)),
  '500 KB heredoc': bash(`cat > big.txt <<'END'\n${'a line of text $x `y`\n'.repeat(23_000)}END`),
  '500 KB here-string': powershell(`@'\n${'a line of text $x `y`\n'.repeat(23_000)}'@ | Set-Content big.txt`),
  '5 MB Write': {
    tool: 'Write',
    input: { file_path: `${project}/big.txt`, content: 'a line of text\n'.repeat(350_000) },
  },
  '1 MB of output': printing(LOG_LINE.repeat(10_000)),
  '10 MB of output': printing(LOG_LINE.repeat(100_000)),
  '1,000 chained commands': bash(Array(1000).fill('ls a').join(' && ')),
  '10,000 chained commands': bash(Array(10_000).fill('ls a').join(' && ')),
  '1 MB chain': bash(Array(125_000).fill('ls a').join(' && ')),
  '4 KB pipeline, dangling': bash('a|'.repeat(1999)),
  '100 KB pipeline, dangling': bash('a|'.repeat(50_000)),
  '100 KB heredoc line of $x': bash(`cat <<END\n${'$x '.repeat(33_000)}\nEND`),
  'brace explosion': bash(`rm ${'{a,b}'.repeat(40)}`),
  'variable explosion': bash(`a=ab; ${'a=$a$a; '.repeat(60)}rm $a`),
  'branch explosion': bash(`${'if t; then a=${a}x; else a=${a}y; fi; '.repeat(200)}rm $a`),
  'recursive functions': bash('f() { g; g; }; g() { f; f; }; f'),
  'deep nesting': bash(`${'$('.repeat(5000)}a${')'.repeat(5000)}`),
  'deep nesting, PowerShell': powershell(`${'('.repeat(5000)}a${')'.repeat(5000)}`),
  '20,000 unknown paths': bash(`cat ${Array.from({ length: 20_000 }, (_, at) => `$x/${at}`).join(' ')}`),
  '10,000-stage pipeline': bash(Array(10_000).fill('cat a').join(' | ')),
  '20 nested loops': bash(`${'for a in $b x; do '.repeat(20)}rm $a; ${'done; '.repeat(20)}`),
  '20 nested loops, PowerShell': powershell(`${'foreach ($a in 1, $b) { '.repeat(20)}Remove-Item $a${' }'.repeat(20)}`),
  '3,000 changes of folder': bash('cd a; cat b; '.repeat(3000)),
  '3,000 changes of folder, PowerShell': powershell('cd a; Get-Content b; '.repeat(3000)),
  '10,000 paths, PowerShell': powershell(`Remove-Item ${Array.from({ length: 10_000 }, (_, at) => `a${at}`).join()}`),
  '5,000 recursive searches': bash(Array.from({ length: 5000 }, (_, at) => `grep -r a${at} .`).join('; ')),
  '180 KB of inline Python': bash(`python3 - <<'END'\n${"open('a', 'w').write('b')\n".repeat(7000)}END`),
  '20 MB command': bash('a'.repeat(20_000_000)),
});

export const eventFor = ({ tool, input, output }: Sample, cwd: string): string =>
  JSON.stringify({
    session_id: 'bench',
    transcript_path: '/dev/null',
    cwd,
    permission_mode: 'default',
    hook_event_name: output === undefined ? 'PreToolUse' : 'PostToolUse',
    tool_use_id: 'toolu_bench',
    tool_name: tool,
    tool_input: input,
    tool_response: output,
  });
