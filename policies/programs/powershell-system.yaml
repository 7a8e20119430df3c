# Cmdlets that change the machine. Parameters that rules ask about are listed, so that their prefixes are known.

Stop-Process:
  <<: &change { syntax: cmdlet, operands: value }
  names: [powershell:spps, powershell:kill]
  positional: -Id
  options: { -Id -Name|-ProcessName -InputObject: value, -Force -PassThru: flag }
Stop-Service:
  <<: *change
  names: [powershell:spsv]
  positional: -Name
  options: { -Name -DisplayName: value, -Force -NoWait: flag }
Start-Service:
  <<: *change
  names: [powershell:sasv]
  positional: -Name
  options: { -Name -DisplayName: value }
Restart-Service:
  <<: *change
  positional: -Name
  options: { -Name -DisplayName: value, -Force: flag }
Set-Service:
  <<: *change
  positional: -Name
  options: { -Name -StartupType -Status -DisplayName: value, -Force: flag }
New-Service:
  <<: *change
  positional: -Name -BinaryPathName
  options: { -Name -BinaryPathName -DisplayName -StartupType: value }
Remove-Service:
  <<: *change
  positional: -Name
  options: { -Name: value }
Stop-Computer:
  <<: *change
  positional: -ComputerName
  options: { -ComputerName: value, -Force: flag }
Restart-Computer:
  <<: *change
  positional: -ComputerName
  options: { -ComputerName: value, -Force -Wait: flag }
Disable-ComputerRestore:
  <<: *change
  positional: -Drive
  options: { -Drive: value }
Set-ExecutionPolicy:
  <<: *change
  positional: -ExecutionPolicy -Scope
  options: { -ExecutionPolicy -Scope: value, -Force: flag }
Format-Volume:
  <<: *change
  positional: -DriveLetter
  options: { -DriveLetter -FileSystem -NewFileSystemLabel: value, -Force -Full: flag }
Clear-Disk:
  <<: *change
  positional: -Number
  options: { -Number -FriendlyName: value, -RemoveData -RemoveOEM: flag }
Initialize-Disk:
  <<: *change
  positional: -Number
  options: { -Number -PartitionStyle: value }
Remove-Partition:
  <<: *change
  positional: -DiskNumber -PartitionNumber
  options: { -DiskNumber -PartitionNumber -DriveLetter: value }
Resize-Partition:
  <<: *change
  positional: -DiskNumber -PartitionNumber
  options: { -DiskNumber -PartitionNumber -DriveLetter -Size: value }
Disable-BitLocker:
  <<: *change
  positional: -MountPoint
  options: { -MountPoint: value }
Clear-RecycleBin:
  <<: *change
  positional: -DriveLetter
  options: { -DriveLetter: value, -Force: flag }
Register-ScheduledTask:
  <<: *change
  positional: -TaskName
  options: { -TaskName -TaskPath -Action -Trigger -Settings -User -RunLevel -Xml: value, -Force: flag }
Set-ScheduledTask:
  <<: *change
  positional: -TaskName
  options: { -TaskName -TaskPath -Action -Trigger -Settings -User: value }
Unregister-ScheduledTask:
  <<: *change
  positional: -TaskName
  options: { -TaskName -TaskPath: value }
New-ScheduledTaskAction:
  <<: *change
  positional: -Execute -Argument
  options: { -Execute -Argument -WorkingDirectory: value }
Register-ScheduledJob:
  <<: *change
  positional: -Name -ScriptBlock
  options: { -Name -ScriptBlock -FilePath -Trigger: value }
Set-NetFirewallProfile:
  <<: *change
  positional: -Name
  options: { -Name|-Profile -Enabled -DefaultInboundAction -DefaultOutboundAction: value, -All: flag }
Disable-NetAdapter:
  <<: *change
  positional: -Name
  options: { -Name: value }
Set-MpPreference:
  <<: *change
  options: { -DisableRealtimeMonitoring -DisableBehaviorMonitoring -ExclusionPath -ExclusionProcess: value, -Force: flag }
Add-MpPreference:
  <<: *change
  options: { -ExclusionPath -ExclusionProcess -ExclusionExtension: value, -Force: flag }
New-LocalUser:
  <<: *change
  positional: -Name
  options: { -Name -Description: value, -Password: value secret, -NoPassword: flag }
Set-LocalUser:
  <<: *change
  positional: -Name
  options: { -Name -Description: value, -Password: value secret }
Remove-LocalUser:
  <<: *change
  positional: -Name
  options: { -Name: value }
Disable-LocalUser:
  <<: *change
  positional: -Name
  options: { -Name: value }
Add-LocalGroupMember:
  <<: *change
  positional: -Group -Member
  options: { -Group -Member: value }
Clear-EventLog:
  <<: *change
  positional: -LogName
  options: { -LogName: value }
Remove-EventLog:
  <<: *change
  positional: -LogName
  options: { -LogName -Source: value }
Get-Secret:
  <<: *change
  positional: -Name -Vault
  options: { -Name -Vault: value, -AsPlainText: flag }
Install-Module:
  <<: *change
  positional: -Name
  options: { -Name -Scope -Repository -RequiredVersion -MinimumVersion: value, -Force -AllowClobber: flag }
Publish-Module:
  <<: *change
  options: { -Name -Path -NuGetApiKey -Repository: value, -Force: flag }
Invoke-CimMethod:
  <<: *change
  names: powershell:icim
  positional: -ClassName -Arguments -MethodName
  options: { -ClassName|-Class -MethodName|-Name -Arguments -InputObject -Namespace -Query -ComputerName: value }
Invoke-WmiMethod:
  <<: *change
  names: powershell:iwmi
  positional: -Class -MethodName -Arguments
  options: { -Class -MethodName|-Name -Arguments|-ArgumentList|-Args -Path -InputObject -Namespace -ComputerName: value }
