# Removes hookrail's managed hook, and leaves all other managed settings. Run it as an administrator.
param([string] $Root = 'C:\Program Files\ClaudeCode')
$ErrorActionPreference = 'Stop'

# The registration goes first: one whose hook is missing blocks every call.
foreach ($name in 'managed-settings.d/50-hookrail.json', 'hooks/policy') {
    $path = Join-Path $Root $name
    if (Test-Path -LiteralPath $path) { Remove-Item -LiteralPath $path -Recurse -Force }
}
"hookrail is removed from $Root."
