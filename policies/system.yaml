# The machine itself: disks, system files, permissions, processes, accounts and defences.
version: 1
unresolved: ask-if-named

lists:
  disks:
    - //dev/{sd,hd,vd,xvd}[a-z]*
    - //dev/{nvme,mmcblk,pmem,md,dm-,nbd,mtd,mtdblock,disk,rdisk,ada,da}[0-9]*
    - //dev/{mapper,disk,md,zvol,block}/*/**
    - //dev/root

  system-folders:
    - //{bin,boot,etc,lib,lib32,lib64,sbin,usr,var/lib,var/spool}/**
    - //{System,Library,private/etc}/**
    - //{Windows,Program Files,Program Files (x86)}/**

  permission-changes: [chmod|chown|chgrp|chattr|chflags|setfacl|icacls|cacls|takeown|Set-Acl]

  containers: [docker, podman, nerdctl, docker-compose, podman-compose]

  # Programs that much else on a machine runs on or in. In lower case, and without .exe.
  shared-programs:
    - "{node,nodejs,bun,deno,npm,npx,pnpm,yarn,electron,java,javaw,dotnet,ruby,perl,php}"
    - "{python,pythonw,py,python[23],python[23].[0-9],python3.[0-9][0-9]}"
    - "{chrome,google chrome,google-chrome,chromium,chromium-browser,firefox,safari,msedge,microsoft edge}"
    - "{brave,brave browser,opera,vivaldi,arc}"
    - "{code,visual studio code,cursor,windsurf,zed,idea,idea64,pycharm,webstorm,devenv,xcode,vim,nvim,emacs}"
    - "{terminal,iterm,iterm2,windowsterminal,gnome-terminal*,konsole,alacritty,kitty,wezterm*,ghostty,warp}"
    - "{tmux,screen,ssh,bash,zsh,fish,sh,pwsh,powershell,cmd,conhost,wsl,claude,docker,dockerd,docker desktop}"

rules:
  - id: system/write-disk
    writes: lists.disks
    decision: deny
    reason: Writing straight to {{ file.path }} destroys the file systems on it.
    instead: Write to an image file, and leave the device to the user.

  - id: system/copy-to-device
    command: dd
    writes: //dev/*
    except:
      writes: lists.disks
    decision: ask
    unresolved: ask
    reason: dd overwrites {{ file.path }}, which may be a device.
    instead: Spell out the path of the file.

  - id: system/format-disk
    command:
      - mkfs|mke2fs|mkswap|mkdosfs|mkntfs|newfs|newfs_apfs|newfs_hfs|newfs_msdos|blkdiscard /dev/*
      - wipefs --all|--offset /dev/*
      - sgdisk --zap-all|--zap|--clear /dev/*
      - badblocks -w
      - hdparm --security-erase|--security-erase-enhanced
      - nvme format|sanitize|delete-ns
      - cryptsetup luksFormat|luksErase|erase /dev/*
      - diskutil erase*|zeroDisk|randomDisk|secureErase|reformat|partitionDisk
      - diskutil apfs delete*|erase*
      - Format-Volume|Clear-Disk
      - format ?:|?:?
    except:
      command: [wipefs --no-act, mkfs /dev/loop*]
    decision: deny
    reason: This erases a disk.
    instead: Work on an image file, and leave real devices to the user.

  - id: system/partitions
    command:
      - fdisk|sfdisk|cfdisk|gdisk|sgdisk /dev/*
      - mkfs
      - umount -a|--all
      - mount -o=*remount* /
      - parted mklabel|mktable|mkpart|rm|resizepart
      - diskpart|Remove-Partition|Resize-Partition|Initialize-Disk|Remove-VirtualDisk|Remove-StoragePool
      - lvremove|vgremove|pvremove|lvreduce|pvcreate
      - lvm lvremove|vgremove|pvremove|lvreduce
      - dmsetup remove|remove_all|wipe_table
      - mdadm --create|--zero-superblock|--stop|--fail|--remove
      - cryptsetup luksKillSlot|luksRemoveKey
      - zfs destroy|rollback
      - zpool destroy|labelclear
      - btrfs subvolume|subvol|sub delete|del
    except:
      - command: [fdisk|sfdisk|gdisk -l, sfdisk --dump, sgdisk --print, zfs destroy -n]
      - { command: mkfs|parted, writes: [./**, $TMP/**] }
    decision: ask
    reason: This changes partitions or storage volumes, and the data on them can be lost.
    instead: Show the layout with lsblk, and give the user the command.

  - id: system/delete-backups
    command:
      - vssadmin delete|resize
      - wbadmin delete
      - wmic shadowcopy delete
      - Disable-ComputerRestore|Clear-RecycleBin
      - tmutil delete|deletelocalsnapshots|thinlocalsnapshots|disable
      - timeshift --delete|--delete-all
      - snapper delete|remove|rm
      - restic forget|prune
      - borg delete|prune|repo-delete
      - duplicity remove-*
      - kopia snapshot delete
      - velero backup delete
      - velero delete backup|backups
      - pgbackrest stanza-delete|expire
    decision: ask
    reason: This deletes backups or snapshots, which are the way back from every other mistake.
    instead: List them, and let the user choose.

  - id: system/delete-shadow-copies
    command: Remove-CimInstance|Remove-WmiObject
    from:
      command: [Get-CimInstance|Get-WmiObject *Win32_ShadowCopy*]
    decision: ask
    reason: Shadow copies are the way back from every other mistake.
    instead: List them, and let the user choose.

  - id: system/kernel
    writes: [//proc/sysrq-trigger, "//dev/{mem,kmem,port}", //sys/firmware/efi/efivars/**]
    decision: deny
    reason: Writing to {{ file.path }} can crash the machine or leave it unable to start.
    instead: Leave this to the user.

  - id: system/system-files
    writes: [lists.system-folders, //proc/sys/**, //sys/**]
    except:
      - writes: [./**, $TMP/**, //usr/local/**, "//usr/{src,share/nginx}/*/**", //var/lib/apt/lists/**]
      - command: mkdir
        when: $not(file.redirect)
      - via: lists.containers
    decision: ask
    unresolved: pass
    reason: "{{ file.path }} belongs to the operating system."
    instead: Keep the change in the project, or give the user the command.

  - id: system/unpack-over-system
    command: [tar --extract --directory=/|/etc|/usr|/bin|/boot, unzip -d=/|/etc|/usr|/bin|/boot]
    except:
      via: lists.containers
    decision: ask
    reason: Whatever the archive holds replaces the operating system's own files.
    instead: List it first, or unpack it in a folder of its own.

  - id: system/sweeping-permissions
    command: lists.permission-changes
    writes:
      - //
      - //{bin,boot,dev,etc,lib,lib64,sbin,usr,usr/bin,usr/lib,var,System,Library,Windows,Windows/System32}
    decision: deny
    reason: Changing the owner or the permissions of {{ file.path }} breaks the system, and is hard to undo.
    instead: Change only the file that has the problem.

  - id: system/permissions-outside-project
    command: lists.permission-changes
    writes: //**
    when: file.recursive
    except:
      - writes: [./**, $TMP/*/**, "~/{.npm,.cache}/**"]
      - via: lists.containers
    decision: ask
    reason: This changes owners or permissions all through {{ file.path }}, outside the project.
    instead: Change only the file that has the problem.

  - id: system/open-permissions
    command:
      - chmod 777|0777|a+rwx|a=rwx|ugo+rwx|ugo=rwx
      - chmod -R 666|0666|o+w|a+w|o+rw|a+rw|o+rwx|0|00|000|0000|a-rwx|a=
      - chmod u+s|+s|a+s|ug+s|u+xs|u+sx|[46][0-7][0-7][0-7]|0[46][0-7][0-7][0-7]
      - install --mode=u+s|[46][0-7][0-7][0-7]|0[46][0-7][0-7][0-7]
      - setcap *cap_setuid*|*cap_sys_admin*|*cap_dac_*|all=*
      - icacls /grant* Everyone:*F*|Everyone:*M*
    except:
      - writes: $TMP/*/**
      - via: lists.containers
    decision: ask
    reason: This gives every user of the machine control of these files, or their owner's powers, or locks all out.
    instead: Give the least that works, such as chmod u+x or chmod 755.

  - id: system/fork-bomb
    via: fork-loop
    decision: deny
    reason: This starts copies of itself until the machine stops answering.
    instead: Use a loop with a limit.

  - id: system/shutdown
    command:
      - shutdown|reboot|halt|poweroff|Stop-Computer|Restart-Computer
      - init|telinit 0|1|6
      - systemctl poweroff|reboot|soft-reboot|halt|kexec|suspend|hibernate|hybrid-sleep|rescue|emergency|isolate
      - systemctl start poweroff.target|reboot.target|halt.target
      - loginctl terminate-*|kill-*
      - launchctl reboot
      - kexec -e|--exec
      - osascript -e=*System?Events*shut?down*|*System?Events*restart*|*System?Events*log?out*
    except:
      command: [shutdown -c, shutdown /a, shutdown --show]
    decision: ask
    reason: This shuts down or restarts the machine, and unsaved work in every program is lost.
    instead: Tell the user that a restart is needed.

  - id: system/kill-everything
    command:
      - kill -- 1|-1
      - killall5
      - tmux kill-server
      - pkill|killall --user
      - pkill|killall claude|bash|zsh|sh|Code|code|Terminal|iTerm2
      - pkill .|.[*]|.+|^
      - pkill|killall init|systemd|launchd|sshd|loginwindow|WindowServer|Xorg|gnome-shell
      - taskkill [*]|csrss*|lsass*|svchost*|wininit*|winlogon*|claude*|Code.exe
      - Stop-Process -Name [*]|csrss|lsass|svchost|wininit|winlogon|claude|Code
    except:
      - command: [kill|pkill|killall -0, pkill|killall --user=* ?*, tmux -L|-S]
      - via: [lists.containers, kubectl]
    decision: ask
    reason: This ends processes that the system, Claude Code or the user's other work depends on.
    instead: Find the one process, and end it by its id.

  - id: system/kill-unfiltered
    command: Stop-Process
    except: { command: Stop-Process -Id|-Name }
    from:
      command: Get-Process
      when: command.feeds[0] = 'Stop-Process'
      except: { command: [Get-Process -Name|-Id, Get-Process ?*] }
    decision: ask
    reason: With no filter, this ends every process that it can.
    instead: Find the one process, and end it by its id.

  - id: system/kill-by-name
    command: [pkill|killall, taskkill /im, Stop-Process -Name]
    when: $glob(kill.names, lists.`shared-programs`)
    except:
      - command: pkill|killall -0|-USR1|-USR2|-CONT
      # system/kill-everything has these.
      - command:
          - pkill|killall claude|bash|zsh|sh|Code|code|Terminal|iTerm2
          - taskkill claude*|Code.exe
          - Stop-Process -Name claude|Code
      - via: [lists.containers, kubectl]
    decision: ask
    unresolved: pass
    reason: This ends every process of that name, those of the user's other work too.
    instead: End the one process by its id, its port, or a pattern that only it matches.

  - id: system/kill-listed-by-name
    command: kill|Stop-Process|taskkill
    from: { command: pgrep|pidof|ps|Get-Process }
    when: $glob(kill.names, lists.`shared-programs`)
    except:
      - command: kill -0|-USR1|-USR2|-CONT
      - via: [lists.containers, kubectl]
    decision: ask
    unresolved: pass
    reason: This ends every process that is listed under that name, those of the user's other work too.
    instead: End the one process by its id, its port, or a pattern that only it matches.

  - id: system/stop-core-service
    command:
      - systemctl stop|disable|mask|kill ssh|sshd|ssh.*|sshd.*|dbus*|systemd-*|NetworkManager*|networking*
      - systemctl stop|disable|mask|kill firewalld*|ufw*|nftables*|iptables*|apparmor*|auditd*|fail2ban*|rsyslog*
      - service ssh|sshd|networking|firewalld|ufw|iptables|apparmor|auditd stop
      - Stop-Service WinDefend|MpsSvc|EventLog|sshd|WinRM
      - sc|net stop|delete WinDefend|MpsSvc|EventLog
      - Set-Service WinDefend|MpsSvc|EventLog -StartupType Disabled
      - launchctl bootout|disable system|system/*
    decision: ask
    reason: Without this service the machine can become unreachable or unprotected.
    instead: Restart or reload it, or give the user the command.

  - id: system/network
    command:
      - iptables|ip6tables -F|--flush|-X|--delete-chain|-P|--policy
      - nft flush|delete ruleset|table
      - ufw disable|reset
      - pfctl -d|-F
      - netsh advfirewall|firewall off|disable|reset
      - Set-NetFirewallProfile -Enabled False|0
      - ip link set down
      - ip route|addr|address flush
      - ip route del|delete default
      - ifconfig down
      - ifdown|Disable-NetAdapter
      - nmcli networking off
    except:
      via: lists.containers
    decision: ask
    reason: This drops the firewall or the network, which can expose the machine or cut it off.
    instead: Change the one rule that is in the way.

  - id: system/tunnel
    command:
      - ngrok http|tcp|tls|start
      - cloudflared tunnel --url
      - lt|localtunnel --port|-p
      - tailscale funnel [0-9]*|http*|localhost*
      - ssh -R=* serveo.net|*localhost.run|*pinggy.io
      - tmate|upterm
    decision: ask
    reason: This opens a port or a terminal of this machine to the whole internet.
    instead: Test on localhost, or let the user start the tunnel.

  - id: system/defences
    command:
      - setenforce 0|[Pp]ermissive
      - aa-teardown|aa-disable
      - auditctl -D
      - csrutil disable
      - spctl --master-disable|--global-disable
      - fdesetup disable
      - Set-MpPreference -Disable*
      - Add-MpPreference|Set-MpPreference -Exclusion*
      - Disable-BitLocker
      - manage-bde -off
      - sysctl kernel.randomize_va_space=0|kernel.yama.ptrace_scope=0
      - security add-trusted-cert
      - Import-Certificate -CertStoreLocation Cert:*Root
      - certutil -addstore [Rr]oot
    decision: ask
    reason: This turns off one of the machine's security features.
    instead: Tell the user what it blocks.

  - id: system/boot
    command:
      - bcdedit /set|/delete|/deletevalue|/import
      - efibootmgr -B|--delete-bootnum
      - grub-install|grub2-install
      - flashrom -w|--write|-E|--erase
      - nvram -c
      - insmod|rmmod
      - modprobe -r|--remove
    decision: ask
    reason: A mistake in boot settings, firmware or the kernel leaves the machine unable to start.
    instead: Give the user the command.

  - id: system/registry
    command:
      - reg delete
      - Remove-Item HKLM:?*|HKCU:?*|HKCR:?*|Registry::?*
      - reg add HK*{System,Policies,Microsoft}*
      - System.Object::DeleteSubKeyTree|System.Object::DeleteSubKey
      - Remove-ItemProperty|Set-ItemProperty|New-ItemProperty HKLM:*{System,Policies,Microsoft}*
    decision: ask
    unresolved: pass
    reason: This deletes registry keys or changes those of Windows itself, and there is no undo.
    instead: Export the key first, and give the user the command.

  - id: system/accounts
    command:
      - useradd|adduser|userdel|deluser|usermod|groupdel|delgroup|gpasswd|passwd|chpasswd|visudo|ssh-copy-id
      - dscl -create|-delete|-passwd|-append
      - chsh|chage
      - sysadminctl -addUser|-deleteUser|-resetPasswordFor
      - net user|localgroup /add|/delete|/del|/active:*
      - Remove-Computer|Enable-PSRemoting
      - New-LocalUser|Remove-LocalUser|Set-LocalUser|Disable-LocalUser|Add-LocalGroupMember
      - Remove-ADUser|Remove-ADGroup|Remove-ADComputer|Remove-ADOrganizationalUnit
    except:
      - command: [passwd -S, passwd --status, visudo -c, chage|chsh -l]
      - via: lists.containers
    decision: ask
    reason: This changes who can log in to the machine, or with what rights.
    instead: Give the user the command.

  - id: system/remove-core-package
    command:
      - apt|apt-get --allow-remove-essential
      - apt|apt-get remove|purge libc6|coreutils|systemd|sudo|bash|apt|dpkg|python3|openssh-server|linux-image*|grub*
      - dnf|yum|zypper remove|erase glibc|coreutils|systemd|sudo|bash|rpm|python3|openssh-server|kernel*|grub*
      - dpkg --force-remove-essential|--force-all
      - rpm -e|--erase --nodeps
      - pacman -R base|glibc|systemd|linux
      - wsl --unregister
    except:
      via: lists.containers
    decision: ask
    reason: This removes software that the system cannot run without.
    instead: Remove only the package that the task added.

  - id: system/erase-logs
    command:
      - history -c
      - journalctl --vacuum-time|--vacuum-size|--vacuum-files
      - wevtutil cl|clear-log
      - Clear-EventLog|Remove-EventLog
      - log erase
    decision: ask
    reason: This erases the record of what happened on the machine.
    instead: Filter the log when you read it.

  - id: system/change-logs
    writes: ["//{var,private/var}/log/**", "~/.{bash,zsh}_history"]
    except:
      via: lists.containers
    decision: ask
    unresolved: pass
    reason: "{{ file.path }} is a record of what happened on the machine."
    instead: Write logs in the project or a temporary folder.

  - id: system/host-from-container
    command:
      - docker|podman|nerdctl run|create|exec --privileged
      - docker|podman|nerdctl run|create --volume=/:*|/etc:*|/root:*|/home:*|/Users:*|*/docker.sock:*
      - docker|podman|nerdctl run|create --mount=*source=/,*|*src=/,*
      - docker|podman|nerdctl container run|create|exec --privileged
      - docker|podman|nerdctl container run|create --volume=/:*|/etc:*|/root:*|/home:*|/Users:*|*/docker.sock:*
      - docker|podman|nerdctl container run|create --mount=*source=/,*|*src=/,*
      - nsenter --target=1
    decision: ask
    reason: This gives a container full control of the machine that it runs on.
    instead: Mount only the folder that it needs, and add single capabilities with --cap-add.

exceptions:
  - rule: system/*
    command: ["* --help", "* --version", "* --dry-run", "* -WhatIf"]
    when: $not(file.redirect = true)
    reason: Help and dry runs change nothing.
