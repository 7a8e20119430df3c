# Windows' shells, the built-in commands of cmd, and programs that come with Windows.

pwsh: &powershell
  names: pwsh-preview
  syntax: slash abbreviations options-first
  operands: [script:powershell, value...]
  stdin: code:powershell
  options:
    /command|/c|/commandwithargs|/cwa: { is: harmless, wraps: powershell harmless, operands: [] }
    /executionpolicy|/ep /configurationname /settingsfile /psconsolefile /version: value
    /encodedcommand|/e|/ec: code:powershell base64
    /file: { is: script:powershell, operands: value, wraps: nothing }
    /windowstyle /inputformat|/if /outputformat|/of: value harmless
    /workingdirectory|/wd: cwd
    /noprofile /nologo /noninteractive /noexit /interactive|/i /login /sta /mta /noprofileloadtime: harmless
    /help|/?: readonly
powershell: { <<: *powershell, names: [], operands: [], wraps: powershell }
cmd:
  syntax: slash
  operands: []
  stdin: code:cmd
  options:
    /c|/k|/r: { is: harmless, wraps: cmd harmless }
    /d /s /q /a /u /e /f /v: harmless
wsl:
  syntax: options-first
  operands: []
  wraps: shell guest
  options:
    --exec|-e: { wraps: command guest }
    --distribution|-d --user|-u --shell-type: value
    --cd: cwd
    --list|-l --status --version|-v --verbose --running --online|-o --quiet|-q: { is: readonly, wraps: nothing }
    --unregister --terminate|-t --set-default|-s --export --import --set-version: { is: value, wraps: nothing }
    --shutdown --install --update --mount --unmount: { wraps: nothing }
wslpath: { is: readonly, operands: name, options: { -a -u -w -m: flag } }
runas: { syntax: slash, operands: [code:cmd], options: { /user: value attached, /savecred /noprofile /netonly: flag } }
conhost: { syntax: options-first, wraps: command, operands: [], options: { --headless: flag } }
gsudo: { wraps: command, operands: [], options: { --user|-u --integrity|-i: value, --new|-n --wait|-w --direct|-d: flag } }

cmd:del:
  names: cmd:erase
  syntax: slash
  is: nofollow
  operands: delete
  options: { /s: recursive, /f /q /p: flag, /a: value attached }
cmd:rd: { names: cmd:rmdir, syntax: slash, is: nofollow, operands: delete, options: { /s: recursive, /q: flag } }
cmd:md: { names: cmd:mkdir, syntax: slash, is: keeps, operands: write folder }
cmd:copy: { syntax: slash, operands: [copy..., destination], options: { /y /-y /v /b /a /z /d /l /n: flag } }
cmd:move: { syntax: slash, operands: [move..., destination], options: { /y /-y: flag } }
cmd:ren: { names: cmd:rename, syntax: slash, is: onto, operands: [move, destination] }
cmd:mklink: { syntax: slash, is: onto, operands: [destination, link], options: { /d /h /j: flag } }
cmd:type: { syntax: slash, is: readonly, operands: read }
cmd:more: { syntax: slash any-options, is: readonly, operands: read }
cmd:dir: { syntax: slash any-options, is: readonly, operands: name, options: { /s /b /a /o /w /p: flag } }
cmd:find: { syntax: slash any-options, is: readonly fixed, operands: [pattern, read...], options: { /i: ignore-case, /v: invert, /c: no-lines } }
cmd:echo: { syntax: slash any-options, is: readonly, operands: value }
cmd:cd: &inert { names: [cmd:chdir, cmd:pushd, cmd:popd], syntax: slash any-options, is: readonly inert, operands: value }
cmd:set: { <<: *inert, names: [] }
cmd:exit: { <<: *inert, names: [cmd:cls, cmd:title, cmd:pause, cmd:ver, cmd:setlocal, cmd:endlocal, cmd:timeout, chcp] }

findstr:
  syntax: slash any-options
  is: readonly
  operands: [pattern, read...]
  options:
    /c: { is: value attached, operands: read }
    /g /f: read attached
    /s: recursive
    /m: no-lines
cmd:fc: { syntax: slash any-options, is: readonly, operands: read }
xcopy:
  syntax: slash
  operands: [copy, destination]
  options: { /s /e: recursive, /l: dry-run, /y /-y /i /h /q /f /r /k /c /o: flag, /d /exclude: value attached }
robocopy:
  syntax: slash
  # It copies what is in the first folder into the second.
  operands: [read, write]
  options:
    /s /e: recursive
    /mir /purge: { is: recursive, operands: [read, write delete] }
    /move /mov: { is: recursive, operands: [read delete, write] }
    /l: dry-run
    /xd /xf: value many
    /log /log+ /unilog: write attached
attrib: { syntax: slash, operands: name, options: { /s /d /l: flag } }
icacls:
  syntax: slash
  operands: [name]
  options:
    /grant /deny /remove /setowner /setintegritylevel /restore /inheritance /reset: { is: keeps, operands: [write] }
    /save: write
    /t: recursive
    /c /l /q: harmless
cacls: { syntax: slash, operands: [name], options: { /g /r /p /d: { is: keeps, operands: [write] }, /t: recursive, /e /c: flag } }
takeown: { is: keeps, syntax: slash, operands: value, options: { /f: write, /r: recursive, /a: flag, /d /s /u: value, /p: value secret } }
cipher: { syntax: slash, operands: name, options: { /w /s: value attached, /e /d: { operands: write } } }
sdelete: { names: sdelete64, syntax: slash, operands: delete, options: { /s /r: recursive, /p: value, /q /z /c: flag } }
forfiles: { syntax: slash, operands: value, options: { /p: cwd, /c: code:cmd, /m /d: value, /s: flag } }
format: &plain { syntax: slash, operands: value }
diskpart: { <<: *plain, stdin: content, options: { /s: read } }
bcdedit: { <<: *plain, options: { /enum /v: readonly } }
manage-bde: { <<: *plain, options: { /status: readonly } }
vssadmin: { <<: *plain, subcommands: { list: readonly, delete resize create: {} } }
wbadmin: { <<: *plain, subcommands: { get: readonly, delete start stop: {} } }
wevtutil: { <<: *plain, subcommands: { qe|query-events el|enum-logs gl|get-log: readonly, cl|clear-log: {} } }
wmic: { <<: *plain, subcommands: { process: { subcommands: { call: { subcommands: { create: { operands: [code:cmd] } } } } } } }
fsutil: *plain
netsh: *plain
net: { <<: *plain, names: net1, subcommands: { user: { operands: [value, value secret] }, localgroup start stop use: {} } }
cmdkey: { <<: *plain, options: { /pass: value attached secret } }
sc: { <<: *plain, subcommands: { query queryex qc: readonly, create config delete start stop: {} } }
setx: { <<: *plain, options: { /m: flag } }
taskkill: { <<: *plain, options: { /f /t /im /pid /fi: flag } }
tasklist: &look { syntax: slash any-options, operands: value, is: readonly }
systeminfo: *look
where: *look
ipconfig: { <<: *plain, is: readonly, options: { /all /displaydns: flag } }
reg:
  <<: *plain
  options: { /v /t: value, /d: content, /f /ve /va /s /y: flag }
  subcommands:
    query compare: readonly
    add delete copy unload: {}
    save export: { operands: [value, write] }
    import: { operands: [read] }
    load restore: { operands: [value, read] }
schtasks:
  <<: *plain
  options:
    /query: readonly
    /create /change /delete /run /end /f /v: flag
    /tr: code:cmd
    /xml: read
    /tn /sc /mo /st /sd /d /ru /rl /fo: value
    /rp /p: value secret
certutil:
  <<: *plain
  options:
    /urlcache /verifyctl: { operands: [url, output] }
    /encode /decode /encodehex /decodehex: { operands: [read, output] }
    /hashfile: { is: readonly, operands: [name] }
    /dump: { operands: [read] }
    /f /split: flag
bitsadmin:
  <<: *plain
  options:
    /transfer /addfile: { is: value, operands: [url, output] }
    /upload: { operands: [url, read] }
    /priority: value
    /download: flag
mshta: { syntax: slash, operands: [url] }
