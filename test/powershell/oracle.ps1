# Answers, in place, for each string of a JSON array. Only `run` runs anything, with `stub` noting its arguments.
param([string]$Mode, [string]$File)
$ast = [System.Management.Automation.Language.CommandAst]
$constant = [System.Management.Automation.Language.StringConstantExpressionAst]

function Get-Syntax($source) {
  $errors = $null
  try { $tree = [System.Management.Automation.Language.Parser]::ParseInput($source, [ref]$null, [ref]$errors) }
  catch { return $null }
  if ($errors) { return $null }
  , @($tree.FindAll({ $args[0] -is $ast }, $true) | Sort-Object { $_.Extent.StartOffset } | ForEach-Object {
      , @($_.CommandElements | ForEach-Object { if ($_ -is $constant) { $_.Value } else { $_.Extent.Text } })
    })
}

filter flat { if ($_ -is [array]) { $_ | flat } else { "$_" } }
function stub { $script:calls.Add(@($args | flat)) }

function Get-Calls($source) {
  $script:calls = [System.Collections.Generic.List[object]]::new()
  $ErrorActionPreference = 'Stop'
  try { $null = & ([scriptblock]::Create($source)) } catch { }
  , $script:calls
}

function Get-Parameters($name) {
  $command = Get-Command $name -CommandType Cmdlet, Function -ErrorAction Ignore
  if (-not $command.Parameters.Count) { return $null }
  , @($command.Parameters.Values | ForEach-Object {
      @{ names = @($_.Name) + $_.Aliases; switch = $_.SwitchParameter; positions = @($_.ParameterSets.Values.Position) }
    })
}

$answers = [System.Collections.Generic.List[object]]::new()
foreach ($given in [System.Text.Json.JsonSerializer]::Deserialize([IO.File]::ReadAllText($File), [string[]])) {
  switch ($Mode) {
    parse { $answers.Add((Get-Syntax $given)) }
    run { $answers.Add((Get-Calls $given)) }
    parameters { $answers.Add((Get-Parameters $given)) }
    alias { $answers.Add((Get-Alias | Where-Object Name -EQ $given).Definition) }
  }
}
[IO.File]::WriteAllText($File, (ConvertTo-Json $answers -Depth 6 -Compress -EscapeHandling EscapeNonAscii))
