# Cmdlets that shape a pipeline or the session. The reader works out what the first of them yield and run.

ForEach-Object:
  <<: &inert { syntax: cmdlet any-options, operands: value, is: readonly inert }
  names: ["powershell:%", powershell:foreach]
  positional: -Process
  options:
    -Process|-MemberName -Begin -End -RemainingScripts -Parallel -InputObject -ArgumentList|-Args: value
    -ThrottleLimit -TimeoutSeconds: value
Where-Object:
  <<: *inert
  names: ["powershell:?", powershell:where]
  positional: -Property -Value
  options:
    -Property|-FilterScript -Value -InputObject: value
    -EQ|-IEQ|-CEQ -Like|-ILike|-CLike -In|-IIn|-CIn -Match|-IMatch|-CMatch -NE -NotLike -NotMatch -NotIn -Not: flag
Select-Object:
  <<: *inert
  names: powershell:select
  positional: -Property
  options: { -Property -ExpandProperty -ExcludeProperty -InputObject -First -Last -Skip -SkipLast -Index: value }
Sort-Object: { <<: *inert, names: powershell:sort, positional: -Property, options: { -Property -Top -Bottom: value, -Descending -Unique: flag } }
Write-Output: { <<: *inert, names: [powershell:echo, powershell:write], is: readonly, positional: -InputObject, options: { -InputObject: value } }
Write-Host:
  <<: *inert
  is: readonly
  prints: nothing
  positional: -Object
  options: { -Object|-Msg|-Message -Separator -ForegroundColor -BackgroundColor: value }
Out-Null: { <<: *inert, prints: nothing }
Out-String: { <<: *inert, prints: input }
Set-Variable: &variable
  <<: *inert
  names: [powershell:set, powershell:sv]
  positional: -Name -Value
  options: { -Name -Value -Description -Option -Visibility -Scope: value }
New-Variable: { <<: *variable, names: powershell:nv }
Clear-Variable: { <<: *variable, names: powershell:clv, positional: -Name, options: &name { -Name -Scope: value } }
Remove-Variable: { <<: *variable, names: powershell:rv, positional: -Name, options: *name }
Get-Variable: { <<: *inert, names: powershell:gv, positional: -Name, options: { -Name -Scope: value, -ValueOnly: flag } }
Set-Alias: &alias
  <<: *inert
  names: powershell:sal
  positional: -Name -Value
  options: { -Name -Value -Description -Option -Scope: value }
New-Alias: { <<: *alias, names: powershell:nal }
Get-Command: { <<: *inert, names: powershell:gcm, is: readonly, positional: -Name, options: { -Name -CommandType|-Type -Module: value } }
New-Object:
  <<: *inert
  positional: -TypeName -ArgumentList
  options: { -TypeName|-ComObject -ArgumentList|-Args -Property: value }
New-PSDrive:
  <<: &run { syntax: cmdlet, operands: value }
  names: powershell:ndr
  positional: -Name -PSProvider -Root
  options: { -Name -PSProvider -Root -Description -Scope -Credential: value, -Persist: flag }
Measure-Command: { <<: *inert, positional: -Expression, options: { -Expression -InputObject: value } }
Invoke-Expression: { <<: *run, names: powershell:iex, is: inert, positional: -Command, options: { -Command: value } }
Invoke-Command:
  <<: *run
  names: powershell:icm
  positional: -ScriptBlock
  options:
    -ScriptBlock|-Command -ArgumentList|-Args -InputObject -Session -Credential -UserName -Port -VMName: value
    -ComputerName|-Cn -HostName: host
    -FilePath|-PSPath: script:powershell
    -ConfigurationName -ThrottleLimit -JobName -SessionOption -Authentication -ContainerId -VMId: value
    -ConnectionUri|-URI: url
    -KeyFilePath|-IdentityFilePath: name
    -NoNewScope -AsJob -UseSSL: flag
Start-Job:
  <<: *run
  names: powershell:sajb
  positional: -ScriptBlock
  options:
    -ScriptBlock|-Command -InitializationScript -ArgumentList|-Args -InputObject -Name -WorkingDirectory: value
    -Credential -Authentication -PSVersion: value
    -FilePath|-LiteralPath|-PSPath|-LP: script:powershell
Start-ThreadJob:
  <<: *run
  positional: -ScriptBlock
  options:
    -ScriptBlock -InitializationScript -ArgumentList -InputObject -Name -ThrottleLimit -StreamingHost: value
    -FilePath: script:powershell
Start-Process:
  <<: *run
  names: [powershell:saps, powershell:start]
  positional: -FilePath -ArgumentList
  options:
    -FilePath|-PSPath|-Path -ArgumentList|-Args -WorkingDirectory -Verb -Credential|-RunAs -Environment: value
    -RedirectStandardInput|-RSI: read
    -RedirectStandardOutput|-RSO -RedirectStandardError|-RSE: write
    -WindowStyle: value harmless
    -Wait -PassThru -NoNewWindow|-nnw: harmless
    -LoadUserProfile|-Lup -UseNewEnvironment: flag
Import-Module:
  <<: *run
  names: powershell:ipmo
  positional: -Name
  options:
    -Name: script:powershell
    -Force -Global -PassThru -DisableNameChecking: flag
    -Prefix -RequiredVersion -MinimumVersion|-Version -MaximumVersion -Scope -Function -Cmdlet -ArgumentList|-Args: value
New-PSSession: &session
  <<: *run
  names: powershell:nsn
  positional: -ComputerName
  options: { -ComputerName|-Cn -HostName: host, -KeyFilePath: name, -Credential -UserName -Port -Name: value }
Enter-PSSession: { <<: *session, names: powershell:etsn }
Add-Type:
  <<: *run
  positional: -TypeDefinition
  options:
    -TypeDefinition -MemberDefinition: content
    -Path|-LiteralPath: name
    -OutputAssembly: write
    -Name -Namespace -AssemblyName -Language -ReferencedAssemblies: value
Set-Clipboard: { <<: *run, names: powershell:scb, positional: -Value, stdin: content, options: { -Value: content } }

Group-Object: { <<: *inert, names: powershell:group }
Compare-Object: { <<: *inert, names: powershell:compare }
Get-Unique: { <<: *inert, names: powershell:gu }
Format-Table: { <<: *inert, names: powershell:ft }
Format-List: { <<: *inert, names: powershell:fl }
Format-Wide: { <<: *inert, names: powershell:fw }
Format-Custom: *inert
Out-Host: { <<: *inert, names: powershell:oh }
Out-Default: *inert
Join-String: *inert
ConvertTo-Json: *inert
ConvertFrom-Json: *inert
ConvertTo-Csv: *inert
ConvertFrom-Csv: *inert
ConvertTo-Html: *inert
ConvertTo-Xml: *inert
ConvertFrom-StringData: *inert
ConvertTo-SecureString: { <<: *inert, positional: -String, options: { -String -Key: value secret, -AsPlainText -Force: flag } }
Add-Member: *inert
Get-Member: { <<: *inert, names: powershell:gm }
Write-Error: *inert
Write-Warning: *inert
Write-Verbose: *inert
Write-Debug: *inert
Write-Information: *inert
Write-Progress: *inert
Clear-Host: { <<: *inert, names: [powershell:cls, powershell:clear] }
Set-StrictMode: *inert
Start-Sleep: { <<: *inert, names: powershell:sleep }
Wait-Job: { <<: *inert, names: powershell:wjb }
Wait-Process: *inert
Receive-Job: { <<: *inert, names: powershell:rcjb }
Stop-Job: { <<: *inert, names: powershell:spjb }
Remove-Module: { <<: *inert, names: powershell:rmo }
Remove-Alias: *inert
Stop-Transcript: *inert
Remove-Job: { <<: *inert, names: powershell:rjb }

# What these print is a number, a date or a made-up name.
Get-Date: &fresh { <<: *inert, prints: fresh }
Get-Random: *fresh
New-Guid: *fresh
New-TimeSpan: *fresh
Measure-Object: { <<: *fresh, names: powershell:measure }

# These only look.
Get-Host: &look { syntax: cmdlet any-options, operands: value, is: readonly }
Get-Process: { <<: *look, names: [powershell:gps, powershell:ps] }
Get-Service: { <<: *look, names: powershell:gsv }
Get-Help: { <<: *look, names: powershell:help, options: { -Online -ShowWindow: unsafe } }
Get-Alias: { <<: *look, names: powershell:gal }
Get-Module: { <<: *look, names: powershell:gmo }
Get-InstalledModule: *look
Get-Package: *look
Get-History: { <<: *look, names: [powershell:ghy, powershell:h, powershell:history] }
Get-Job: { <<: *look, names: powershell:gjb }
Get-Error: { <<: *look, names: powershell:gerr }
Get-PSDrive: { <<: *look, names: powershell:gdr }
Get-PSProvider: *look
Get-PSRepository: *look
Get-PSSession: { <<: *look, names: powershell:gsn }
Get-PSReadLineOption: *look
Get-InstalledPSResource: *look
Get-Culture: *look
Get-UICulture: *look
Get-TimeZone: { <<: *look, names: powershell:gtz }
Get-Uptime: *look
Get-Verb: *look
Get-ExecutionPolicy: *look
Get-ComputerInfo: *look
Get-HotFix: &asks { <<: *look, options: { -ComputerName|-Cn: host list } }
Get-CimInstance: { <<: *asks, names: powershell:gcim }
Get-WmiObject: { <<: *asks, names: powershell:gwmi }
Get-WinEvent: *asks
Get-EventLog: *asks
Get-Counter: *asks
Get-Disk: *look
Get-Volume: *look
Get-Partition: *look
Get-PhysicalDisk: *look
Get-NetAdapter: *look
Get-NetIPAddress: *look
Get-NetIPConfiguration: *look
Get-NetRoute: *look
Get-NetTCPConnection: *look
Get-NetUDPEndpoint: *look
Get-NetFirewallRule: *look
Get-NetFirewallProfile: *look
Get-ScheduledTask: *look
Get-ScheduledTaskInfo: *look
Get-LocalUser: *look
Get-LocalGroup: *look
Get-LocalGroupMember: *look
Get-MpPreference: *look
Get-MpComputerStatus: *look
Get-AppxPackage: *look
