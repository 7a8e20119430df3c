# Cmdlets that work on items and their content. A value given by position or by pipe counts as its parameter, so
# roles hang on options. All of a cmdlet's parameters are listed, since any unambiguous prefix names one.

Remove-Item:
  <<: &item { syntax: cmdlet, operands: value, positional: -Path, prints: nothing }
  names: [powershell:rm, powershell:ri, powershell:del, powershell:erase, powershell:rd, powershell:rmdir]
  stdin: delete
  is: nofollow
  options:
    -Path|-LiteralPath|-PSPath|-LP: delete
    -Recurse: recursive
    -Force: flag
    -Filter -Include -Exclude -Credential -Stream: value
Copy-Item:
  <<: *item
  names: [powershell:cp, powershell:copy, powershell:cpi]
  positional: -Path -Destination
  stdin: copy
  options:
    -Path|-LiteralPath|-PSPath|-LP: copy
    -Destination: destination
    -Recurse: recursive
    -Force -Container -PassThru: flag
    -Filter -Include -Exclude -Credential -FromSession -ToSession: value
Move-Item:
  <<: *item
  names: [powershell:mv, powershell:move, powershell:mi]
  positional: -Path -Destination
  stdin: move
  options:
    -Path|-LiteralPath|-PSPath|-LP: move
    -Destination: destination
    -Force -PassThru: flag
    -Filter -Include -Exclude -Credential: value
Rename-Item:
  <<: *item
  names: [powershell:ren, powershell:rni]
  positional: -Path -NewName
  stdin: move
  is: onto
  options:
    -Path|-LiteralPath|-PSPath|-LP: move
    -NewName: destination
    -Force -PassThru: flag
    -Credential: value
New-Item:
  <<: *item
  names: powershell:ni
  prints: unknown
  stdin: content
  options:
    -Path -Name: write
    -Value|-Target: content
    -Force: flag
    -ItemType|-Type -Credential: value
powershell:mkdir: { like: New-Item, names: powershell:md, is: folder keeps }
Set-Item:
  <<: *item
  names: powershell:si
  positional: -Path -Value
  options:
    -Path|-LiteralPath|-PSPath|-LP: write
    -Value: content
    -Force -PassThru: flag
    -Filter -Include -Exclude -Credential -Options: value
Clear-Content: &clear
  <<: *item
  names: powershell:clc
  stdin: write
  options:
    -Path|-LiteralPath|-PSPath|-LP: write
    -Force: flag
    -Filter -Include -Exclude -Credential -Stream: value
Clear-Item: { <<: *clear, names: powershell:cli }
Set-Content: &set-content
  <<: *item
  positional: -Path -Value
  stdin: content
  options:
    -Path|-LiteralPath|-PSPath|-LP: write
    -Value: content
    -Force -PassThru -NoNewline -AsByteStream: flag
    -Filter -Include -Exclude -Credential -Encoding -Stream: value
Add-Content: { <<: *set-content, names: powershell:ac, is: keeps }
Out-File:
  <<: *item
  positional: -FilePath -Encoding
  stdin: content
  options:
    -FilePath|-Path|-LiteralPath|-PSPath|-LP: write
    -InputObject: content
    -Append -NoClobber|-NoOverwrite: keeps
    -Force -NoNewline: flag
    -Encoding -Width: value
Tee-Object:
  <<: *item
  names: powershell:tee
  positional: -FilePath
  stdin: content
  prints: input
  options:
    -FilePath|-Path|-LiteralPath|-PSPath|-LP: write
    -InputObject: content
    -Append: flag
    -Encoding -Variable: value
Export-Csv:
  <<: *item
  names: powershell:epcsv
  positional: -Path -Delimiter
  stdin: content
  options:
    -Path|-LiteralPath|-PSPath|-LP: write
    -InputObject: content
    -Append -NoClobber|-NoOverwrite: keeps
    -Force -UseCulture -NoHeader: flag
    -IncludeTypeInformation|-ITI -NoTypeInformation|-NTI: flag
    -Encoding -Delimiter -QuoteFields|-QF -UseQuotes|-UQ: value
Export-Clixml:
  <<: *item
  stdin: content
  options:
    -Path|-LiteralPath|-PSPath|-LP: write
    -InputObject: content
    -Force -NoClobber|-NoOverwrite: flag
    -Encoding -Depth: value
Start-Transcript:
  <<: *item
  options:
    -Path|-LiteralPath|-PSPath|-LP -OutputDirectory: write
    -Append -Force -NoClobber|-NoOverwrite -IncludeInvocationHeader -UseMinimalHeader: flag
Unblock-File: { <<: *item, options: { -Path|-LiteralPath|-PSPath|-LP: name } }
Invoke-Item:
  <<: *item
  names: powershell:ii
  options: { -Path|-LiteralPath|-PSPath|-LP: name, -Filter -Include -Exclude -Credential: value }
Set-Acl:
  <<: *item
  positional: -Path -AclObject
  options:
    -Path|-LiteralPath|-PSPath: write
    -ClearCentralAccessPolicy -Passthru: flag
    -AclObject -InputObject -Filter -Include -Exclude: value
Compress-Archive:
  <<: *item
  positional: -Path -DestinationPath
  stdin: read recursive
  options:
    -Path|-LiteralPath|-PSPath: read recursive
    -DestinationPath: output
    -Update -Force -PassThru: flag
    -CompressionLevel: value
Expand-Archive:
  <<: *item
  positional: -Path -DestinationPath
  options: { -Path|-LiteralPath|-PSPath: read, -DestinationPath: write folder, -Force -PassThru: flag }

# Properties are mostly the registry's. A file's are its attributes and times.
Set-ItemProperty:
  <<: *item
  names: powershell:sp
  positional: -Path -Name -Value
  options:
    -Path|-LiteralPath|-PSPath|-LP: write
    -Value: content
    -Force -PassThru: flag
    -Name|-PSProperty -InputObject -Type -Filter -Include -Exclude -Credential: value
New-ItemProperty:
  <<: *item
  positional: -Path -Name
  options:
    -Path|-LiteralPath|-PSPath|-LP: write
    -Value: content
    -Force: flag
    -Name|-PSProperty -PropertyType|-Type -Filter -Include -Exclude -Credential: value
Remove-ItemProperty:
  <<: *item
  names: powershell:rp
  positional: -Path -Name
  options:
    -Path|-LiteralPath|-PSPath|-LP: write
    -Force: flag
    -Name|-PSProperty -Filter -Include -Exclude -Credential: value
Clear-ItemProperty:
  <<: *item
  names: powershell:clp
  positional: -Path -Name
  options: { -Path|-LiteralPath|-PSPath|-LP: write, -Force -PassThru: flag, -Name -Filter -Include -Exclude -Credential: value }

Get-Content:
  <<: &look { syntax: cmdlet, operands: value, positional: -Path, is: readonly }
  names: [powershell:cat, powershell:gc, powershell:type]
  stdin: read
  prints: input
  options:
    -Path|-LiteralPath|-PSPath|-LP: read
    -Force -Wait -Raw -AsByteStream: flag
    -ReadCount -TotalCount|-First|-Head -Tail|-Last -Delimiter -Encoding -Stream: value
    -Exclude: exclude file
    -Filter -Include -Credential: value
Select-String:
  <<: *look
  names: powershell:sls
  positional: -Pattern -Path
  is: readonly extended-regex ignore-case
  prints: matches
  options:
    -Pattern: pattern
    -Path|-LiteralPath|-PSPath|-LP: read
    -SimpleMatch: fixed
    -NotMatch: invert
    -Quiet: no-lines
    -Raw -CaseSensitive -List -NoEmphasis -AllMatches: flag
    -Exclude: exclude file
    -Culture -InputObject -Include -Encoding -Context: value
Select-Xml:
  <<: *look
  positional: -XPath -Path
  options: { -Path|-LiteralPath|-PSPath|-LP: read, -XPath -Xml|-Node -Content -Namespace: value }
Import-Csv:
  <<: *look
  names: powershell:ipcsv
  positional: -Path -Delimiter
  stdin: read
  options: { -Path|-LiteralPath|-PSPath|-LP: read, -UseCulture: flag, -Delimiter -Header -Encoding: value }
Import-Clixml:
  <<: *look
  stdin: read
  options: { -Path|-LiteralPath|-PSPath|-LP: read, -IncludeTotalCount: flag, -Skip -First: value }
Import-PowerShellDataFile: { <<: *look, options: { -Path|-LiteralPath|-PSPath|-LP: read, -SkipLimitCheck: flag } }
Format-Hex:
  <<: *look
  names: powershell:fhx
  options: { -Path|-LiteralPath|-PSPath|-LP: read, -Raw: flag, -InputObject -Encoding -Count -Offset: value }
Test-Json: { <<: *look, positional: -Json, options: { -Path|-LiteralPath|-PSPath|-LP -SchemaFile: name, -Json -Schema -Options: value } }
Show-Markdown: { <<: *look, options: { -Path|-LiteralPath|-PSPath|-LP: read, -InputObject: value, -UseBrowser: unsafe } }
Get-FileHash:
  <<: *look
  positional: -Path -Algorithm
  prints: fresh
  options: { -Path|-LiteralPath|-PSPath|-LP: name, -Algorithm -InputStream: value }
Get-ChildItem:
  <<: *look
  names: [powershell:ls, powershell:dir, powershell:gci]
  positional: -Path -Filter
  prints: paths
  options:
    -Path|-LiteralPath|-PSPath|-LP: name
    -Recurse|-s|-r -Force -Name -FollowSymlink -Directory|-ad -File|-af -Hidden|-ah|-h -ReadOnly|-ar -System|-as: flag
    -Filter -Include -Exclude -Depth -Attributes: value
Get-Item:
  <<: *look
  names: powershell:gi
  options: { -Path|-LiteralPath|-PSPath|-LP: name, -Force: flag, -Filter -Include -Exclude -Credential -Stream: value }
Get-ItemProperty: &get-property
  <<: *look
  names: powershell:gp
  positional: -Path -Name
  options: { -Path|-LiteralPath|-PSPath|-LP: name, -Name|-PSProperty -Filter -Include -Exclude -Credential: value }
Get-ItemPropertyValue: { <<: *get-property, names: powershell:gpv }
Get-Acl: { <<: *look, options: { -Path|-LiteralPath|-PSPath: name, -Audit: flag } }
Get-AuthenticodeSignature: &signature { <<: *look, positional: -FilePath, options: { -FilePath|-LiteralPath: name } }
Get-PfxCertificate: *signature
Test-Path:
  <<: *look
  prints: fresh
  options:
    -Path|-LiteralPath|-PSPath|-LP: name
    -IsValid: flag
    -PathType|-Type -Filter -Include -Exclude -Credential -OlderThan -NewerThan: value
Resolve-Path:
  <<: *look
  names: powershell:rvpa
  options: { -Path|-LiteralPath|-PSPath|-LP: name, -Relative -Force: flag, -RelativeBasePath -Credential: value }
Convert-Path: { <<: *look, names: powershell:cvpa, options: { -Path|-LiteralPath|-PSPath|-LP: name, -Force: flag } }
Join-Path:
  <<: &inert { syntax: cmdlet, operands: value, is: readonly inert }
  positional: -Path -ChildPath -AdditionalChildPath
  options: { -Path|-PSPath -ChildPath -AdditionalChildPath -Credential: value, -Resolve: flag }
Split-Path:
  <<: *inert
  positional: -Path
  options:
    -Path|-LiteralPath|-PSPath|-LP -Credential: value
    -Qualifier -NoQualifier -Parent -Leaf -LeafBase -Extension -Resolve -IsAbsolute: flag
Set-Location: &location
  <<: *inert
  names: [powershell:cd, powershell:chdir, powershell:sl]
  positional: -Path
  options: { -Path|-LiteralPath|-PSPath|-LP -StackName: value, -PassThru: flag }
Push-Location: { <<: *location, names: powershell:pushd }
Pop-Location: { <<: *inert, names: powershell:popd, options: { -StackName: value, -PassThru: flag } }
Get-Location: { <<: *inert, names: [powershell:pwd, powershell:gl], prints: cwd }
New-TemporaryFile: { syntax: cmdlet, is: inert, prints: temp }

Invoke-WebRequest:
  syntax: cmdlet
  names: powershell:iwr
  operands: value
  positional: -Uri
  stdin: content
  options:
    -Uri -Proxy: url
    -OutFile: output
    -InFile: read
    -Body -Form -Headers: content
    -Token: content secret
    -Method -CustomMethod|-CM -ContentType -TransferEncoding -UserAgent -HttpVersion -SslProtocol -UnixSocket: value
    -WebSession -SessionVariable|-SV -Authentication -Credential -ProxyCredential: value
    -Certificate -CertificateThumbprint: value
    -ConnectionTimeoutSeconds|-TimeoutSec -OperationTimeoutSeconds -RetryIntervalSec: value harmless
    -MaximumRedirection -MaximumRetryCount: value harmless
    -UseBasicParsing -DisableKeepAlive -PassThru -Resume -SkipHttpErrorCheck: harmless
    -AllowUnencryptedAuthentication -UseDefaultCredentials -SkipCertificateCheck -SkipHeaderValidation: flag
    -AllowInsecureRedirect -PreserveAuthorizationOnRedirect -PreserveHttpMethodOnRedirect: flag
    -NoProxy -ProxyUseDefaultCredentials: flag
Invoke-RestMethod:
  like: Invoke-WebRequest
  names: powershell:irm
  options:
    -FollowRelLink|-FL: flag
    -MaximumFollowRelLink|-ML -ResponseHeadersVariable|-RHV -StatusCodeVariable: value
# Aliases in Windows PowerShell 5. They hold when the arguments suit the cmdlet.
powershell:curl: { like: Invoke-WebRequest }
powershell:wget: { like: Invoke-WebRequest }
Start-BitsTransfer:
  <<: *item
  positional: -Source -Destination
  prints: unknown
  options: { -Source: read host:path, -Destination: output host:path, -Asynchronous: flag, -TransferType -Priority -DisplayName: value }
Send-MailMessage:
  <<: *item
  positional: -To -Subject -Body -SmtpServer
  options:
    -Attachments|-PsPath: read
    -Body -Subject|-sub: content
    -SmtpServer|-ComputerName: host
    -BodyAsHtml|-BAH -UseSsl: flag
    -To -Cc -Bcc -From -ReplyTo -Encoding|-BE -DeliveryNotificationOption|-DNO -Priority -Credential -Port: value
Test-Connection:
  <<: &probe { syntax: cmdlet any-options, operands: value, is: readonly }
  positional: -TargetName
  options: { -TargetName|-ComputerName: host, -Count -TcpPort -TimeoutSeconds -Delay -MaxHops -BufferSize: value }
Test-NetConnection:
  <<: *probe
  names: powershell:tnc
  positional: -ComputerName -CommonTCPPort
  options: { -ComputerName: host, -Port -CommonTCPPort -InformationLevel -Hops: value }
Resolve-DnsName: { <<: *probe, positional: -Name -Type, options: { -Name -Server: host, -Type: value } }
Invoke-Sqlcmd:
  <<: *item
  positional: -Query
  prints: unknown
  stdin: content
  options:
    -Query: content
    -InputFile: read
    -ServerInstance -Database -Username -Credential -ConnectionString -Variable: value
    -Password -AccessToken: value secret
    -QueryTimeout -ConnectionTimeout -Encrypt -OutputAs: value
    -TrustServerCertificate -AbortOnError: flag
