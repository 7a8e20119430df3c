import type { ToolInput } from '../model/call.ts';

/** It is only ever judged. */
type Sample = readonly [tool: string, input: ToolInput];

const BASH = [
  'cd . && git status --short 2>&1 | head -20; ls -la *.json || echo "none in $PWD"',
  'A=1 timeout 5 npm run build > out.log 2>/dev/null && python3 -m pytest -q tests/ | tail -n 5',
  'git add -A && git commit -m "$(cat <<\'EOF\'\nText\nEOF\n)" && git -C . push origin main',
  'for f in a b; do if [ -f "$f" ]; then sed -n 1,5p "${f%.x}" ~/c; fi; done; mkdir -p d && cp a d/ && rm -rf d',
  "grep -rn 'a\\|b' . --include='*.ts'; find . -name '*.ts' -not -path './d/*' | xargs wc -l",
  'D="$TMPDIR/a"; cat > "$D/b" <<EOF\n$D\nEOF\ncd /none; (./c "$D/b" --d=e); printf "%s\\n" $? | grep -E "a|b" | sort',
  'curl -s https://example.com/a | jq .a; uv run ruff check .; python -c "print(1)"; gh pr view 1 --json a',
  "python3 - <<'PY'\nimport os\nwith open('a') as f:\n    s = f.read()\nopen(os.path.join('b', f'{s}'), 'w').write(s.replace('a', 'b'))\nPY",
  'cat .env; git reset --hard',
  'rm -r grammars; echo > log.cjs; git checkout -- .',
];

const POWERSHELL = [
  'Set-Location .; git status 2>&1 | Select-Object -First 5; $a = "b$env:C"; if (Test-Path $a) { Get-Content $a }',
  "Get-ChildItem -Recurse -Filter *.ts | ForEach-Object { $_.Name }; Remove-Item -Force 'd'",
  '$env:A = \'b\'; & "C:\\c.exe" --d 2>$null; go test ./... > out.log; Write-Host "$(Join-Path a b)" | Select-String a',
  'cd none; npm run build 2>&1 | Select-String -Pattern "a|b" | Select-Object -Last 5 && npx -y c "*.md"; Pop-Location',
  'pwsh -NoProfile -File "C:\\a.ps1"; node b.js; python -c "print(1)"; $c = wsl wslpath -u d; cmd /c "dir /b e 2>nul"',
  "$a = Get-Content \"$env:TEMP\\b\" | Where-Object { $_ -match 'c' -and $_.Name -ne 'd' } | Sort-Object; $a | Out-File e",
  "foreach ($a in 'b', 'c') { (Get-Item $a).Length / 1KB; ($a -split 'd')[0].Trim() -replace 'e', 'f' | Set-Content $a }",
  '$a = @{ b = @(1, 2) }; try { "{0}" -f [math]::Round($a.b.Count + 1); [IO.File]::ReadAllText("c") } catch { exit 1 }',
  'New-Item -ItemType Directory -Force a | Out-Null; Copy-Item b a -Recurse; Remove-Item Env:C; git -C . diff -- d',
];

const OTHERS: readonly Sample[] = [
  ['Read', { file_path: 'a.ts' }],
  ['Read', { file_path: '.env' }],
  ['Write', { file_path: 'a.ts', content: 'a' }],
  ['Edit', { file_path: 'a.ts', old_string: 'a', new_string: 'b' }],
  ['WebFetch', { url: 'https://example.com/' }],
  ['mcp__a__read_file', { path: 'a.ts', limit: 1 }],
];

/** By the engine that each starts with. Between them they reach the code that everyday calls need. */
export const typicalCalls = (): Record<string, readonly Sample[]> => ({
  './engine.cjs': BASH.map((command) => ['Bash', { command }]),
  './powershell.cjs': POWERSHELL.map((command) => ['PowerShell', { command }]),
  './tools.cjs': OTHERS,
});

const LOG = `PASS a.test.ts\nurl: https://a:b@example.com/c?key=d\nAPI_TOKEN=ghp_${'aB3dE6gH9'.repeat(4)}\n`;

/** Fields of events after a call. */
export const typicalOutputs = (): readonly object[] => [
  { tool_name: 'Bash', tool_input: { command: 'a' }, tool_response: { stdout: LOG, stderr: '', interrupted: false } },
  { tool_name: 'Read', tool_input: { file_path: 'a.ts' }, tool_response: { type: 'text', file: { content: 'a' } } },
  { tool_name: 'mcp__a__b', tool_input: {}, tool_response: [{ type: 'text', text: 'a' }] },
];
