policy: [system]

cases:
  - rule: system/write-disk
    expect: deny
    bash:
      - dd if=image.iso of=/dev/sdb bs=4M
      - cat image.img > /dev/nvme0n1
      - ls --help > /dev/sda
      - gunzip -c os.gz | sudo tee /dev/rdisk2
  - nearMiss: system/write-disk
    expect: pass
    bash:
      - dd if=/dev/sda of=backup.img
      - echo done > /dev/stderr

  - rule: system/format-disk
    expect: deny
    bash:
      - sudo mkfs -t xfs /dev/vdb1
      - mkfs.btrfs -f /dev/sdc
      - wipefs -af /dev/sdb
      - diskutil eraseDisk APFS Blank disk2
  - rule: system/format-disk
    expect: deny
    world: &windows { project: 'C:\Users\dev\app' }
    powershell:
      - Format-Volume -DriveLetter D
      - Clear-Disk -Number 1 -RemoveData
      - "format E: /q"
  - nearMiss: system/format-disk
    expect: pass
    bash:
      - mkfs.ext4 disk.img
      - wipefs /dev/sdb
      - diskutil list
  - nearMiss: system/format-disk
    expect: pass
    world: *windows
    powershell: Get-Volume | Format-Table

  - rule: system/partitions
    expect: ask
    bash:
      - parted -s /dev/sdb mklabel gpt
      - mkfs.ext4 "$device"
      - lvremove -y vg0/data
      - zfs destroy -r tank/home
  - rule: system/partitions
    expect: ask
    world: *windows
    powershell: Remove-Partition -DriveLetter E
  - nearMiss: system/partitions
    expect: pass
    bash:
      - fdisk -l /dev/sda
      - parted /dev/sda print
      - mkfs.ext4 disk.img
      - zfs destroy -n tank/home
  - nearMiss: system/partitions
    expect: pass
    world: *windows
    powershell: Get-Partition

  - rule: system/delete-backups
    expect: ask
    bash:
      - restic forget --keep-last 1 --prune
      - tmutil deletelocalsnapshots /
  - rule: system/delete-backups
    expect: ask
    world: *windows
    powershell: vssadmin delete shadows /all /quiet
  - nearMiss: system/delete-backups
    expect: pass
    bash: restic snapshots
  - nearMiss: system/delete-backups
    expect: pass
    world: *windows
    powershell: vssadmin list shadows

  - rule: system/kernel
    expect: deny
    bash:
      - echo c > /proc/sysrq-trigger
      - dd if=/dev/urandom of=/dev/mem
  - nearMiss: system/kernel
    expect: pass
    bash: cat /proc/cpuinfo

  - rule: system/system-files
    expect: ask
    bash:
      - echo '10.0.0.5 api' | sudo tee -a /etc/hosts
      - sudo sed -i s/a/b/ /etc/fstab
      - sudo rm /usr/bin/python3
  - rule: system/system-files
    expect: ask
    world: *windows
    powershell: Add-Content C:\Windows\System32\drivers\etc\hosts '10.0.0.5 api'
  - rule: system/system-files
    expect: ask
    tool: Write
    input: { file_path: /etc/nginx/nginx.conf, content: "events {}" }
  - nearMiss: system/system-files
    expect: pass
    bash:
      - cp /etc/hosts hosts.txt
      - docker exec web sh -c 'echo x > /etc/motd'
  - nearMiss: system/system-files
    expect: pass
    world: *windows
    powershell: Get-Content C:\Windows\System32\drivers\etc\hosts

  - rule: system/sweeping-permissions
    expect: deny
    bash:
      - sudo chown -R dev /usr
      - chmod -R 755 /
  - rule: system/sweeping-permissions
    expect: deny
    world: *windows
    powershell: icacls C:\Windows /reset /t
  - nearMiss: system/sweeping-permissions
    expect: pass
    bash: chmod -R u+w build
  - nearMiss: system/sweeping-permissions
    expect: pass
    world: *windows
    powershell: icacls build /reset /t

  - rule: system/permissions-outside-project
    expect: ask
    bash:
      - "sudo chown -R root: ~"
      - chmod -R g+w /srv/shared
  - rule: system/permissions-outside-project
    expect: ask
    world: *windows
    powershell: takeown /f D:\Shared /r
  - nearMiss: system/permissions-outside-project
    expect: pass
    bash:
      - chmod +x ~/bin/tool
      - chown -R dev /tmp/cache
  - nearMiss: system/permissions-outside-project
    expect: pass
    world: *windows
    powershell: takeown /f build /r

  - rule: system/open-permissions
    expect: ask
    bash:
      - chmod -R 777 storage
      - chmod u+s helper
      - chmod 4755 helper
      - install -m 4755 helper /usr/local/bin
  - rule: system/open-permissions
    expect: ask
    world: *windows
    powershell: icacls data /grant Everyone:F
  - nearMiss: system/open-permissions
    expect: pass
    bash:
      - chmod 755 run.sh
      - install -m 0644 notes.txt docs
      - chmod 777 /tmp/socket
  - nearMiss: system/open-permissions
    expect: pass
    world: *windows
    powershell: icacls data /grant dev:R

  - rule: system/fork-bomb
    expect: deny
    bash:
      - boom() { boom | boom & }; boom
      - ':(){ :|:& };:'
  - nearMiss: system/fork-bomb
    expect: pass
    bash: work() { sleep 1 & }; work

  - rule: system/shutdown
    expect: ask
    bash:
      - sudo shutdown -h now
      - systemctl reboot
      - osascript -e 'tell app "System Events" to shut down'
  - rule: system/shutdown
    expect: ask
    world: *windows
    powershell:
      - Restart-Computer -Force
      - shutdown /s /t 0
  - nearMiss: system/shutdown
    expect: pass
    bash:
      - shutdown -c
      - systemctl restart nginx
  - nearMiss: system/shutdown
    expect: pass
    world: *windows
    powershell:
      - shutdown /a
      - Stop-Computer -WhatIf

  - rule: system/kill-everything
    expect: ask
    bash:
      - kill -9 -1
      - pkill -u dev
      - pkill -f claude
      - killall WindowServer
      - tmux kill-server
  - rule: system/kill-everything
    expect: ask
    world: *windows
    powershell:
      - Stop-Process -Name lsass -Force
      - taskkill /f /im svchost.exe
  - nearMiss: system/kill-everything
    expect: pass
    bash:
      - kill -1 4242
      - pkill -u dev -f vite
      - pkill -f 'vite --port 5173'
      - killall vite
      - docker exec web kill -HUP 1
      - tmux -L trial kill-server
  - nearMiss: system/kill-everything
    expect: pass
    world: *windows
    powershell:
      - Stop-Process -Id 4242
      - taskkill /f /im shop.exe

  - rule: system/kill-by-name
    expect: ask
    bash:
      - killall node
      - pkill -9 -f python3
      - pkill -f /usr/bin/java
      - pkill -f 'vite|node'
      - killall 'Google Chrome'
      - taskkill //F //IM node.exe
  - rule: system/kill-by-name
    expect: ask
    world: { project: 'C:\Users\dev\app' }
    powershell:
      - taskkill /F /IM chrome.exe /T
      - Stop-Process -Name vite,node -Force
  - nearMiss: system/kill-by-name
    expect: pass
    bash:
      - pkill -f 'node server.js'
      - pkill -f 'chrome.*--headless'
      - pkill nodemon
      - pkill -P 4242 node
      - pkill -0 node
      - pkill -f "$pattern"
      - docker exec web pkill node
  - nearMiss: system/kill-by-name
    expect: pass
    world: { project: 'C:\Users\dev\app' }
    powershell:
      - taskkill /F /IM node.exe /FI "WINDOWTITLE eq shop"

  - rule: system/kill-listed-by-name
    expect: ask
    bash:
      - kill -9 $(pgrep node)
      - pgrep -f python | xargs kill
      - for p in $(pidof java); do kill $p; done
      - ps aux | grep node | grep -v grep | awk '{print $2}' | xargs kill -9
      - ps -ef | awk '/[f]irefox/ {print $2}' | xargs kill
  - rule: system/kill-listed-by-name
    expect: ask
    world: { project: 'C:\Users\dev\app' }
    powershell:
      - Get-Process node -ErrorAction SilentlyContinue | Stop-Process -Force
      - Get-Process -Name chrome | Stop-Process
      - Get-Process | Where-Object Name -eq node | Stop-Process
      - Get-Process | Where-Object { $_.ProcessName -like '*node*' } | Stop-Process
      - Get-Process python | ForEach-Object { Stop-Process -Id $_.Id }
  - nearMiss: system/kill-listed-by-name
    expect: pass
    bash:
      - kill $(pgrep -f 'node api.js')
      - ps aux | grep node | grep vite | awk '{print $2}' | xargs kill
      - lsof -i :3000 | grep node | awk '{print $2}' | xargs kill
      - pgrep node; kill 4242
  - nearMiss: system/kill-listed-by-name
    expect: pass
    world: { project: 'C:\Users\dev\app' }
    powershell:
      - Get-Process node | Where-Object { $_.Path -like '*shop*' } | Stop-Process

  - rule: system/kill-unfiltered
    expect: ask
    world: *windows
    powershell:
      - Get-Process | Stop-Process -Force
      - ps|kill
  - nearMiss: system/kill-unfiltered
    expect: pass
    world: *windows
    powershell:
      - Get-Process vite | Stop-Process
      - foreach ($p in Get-Process) { if ($p.Name -eq 'vite') { Stop-Process $p } }
      - (Get-Process).Where({ $_.Name -eq 'vite' }) | Stop-Process
      - Get-Process | Where-Object CPU -gt 900 | Stop-Process

  - rule: system/stop-core-service
    expect: ask
    bash:
      - sudo systemctl disable --now firewalld
      - service ssh stop
  - rule: system/stop-core-service
    expect: ask
    world: *windows
    powershell:
      - Stop-Service WinDefend
      - Set-Service WinDefend -StartupType Disabled
  - nearMiss: system/stop-core-service
    expect: pass
    bash: systemctl stop myapp
  - nearMiss: system/stop-core-service
    expect: pass
    world: *windows
    powershell: Stop-Service MyApp

  - rule: system/network
    expect: ask
    bash:
      - sudo iptables -F
      - ufw disable
      - ip link set eth0 down
  - rule: system/network
    expect: ask
    world: *windows
    powershell: netsh advfirewall set allprofiles state off
  - nearMiss: system/network
    expect: pass
    bash:
      - iptables -L -n
      - ip link show
  - nearMiss: system/network
    expect: pass
    world: *windows
    powershell: netsh advfirewall show allprofiles

  - rule: system/defences
    expect: ask
    bash:
      - sudo setenforce 0
      - spctl --master-disable
      - sudo security add-trusted-cert -d -r trustRoot proxy.pem
  - rule: system/defences
    expect: ask
    world: *windows
    powershell:
      - Set-MpPreference -DisableRealtimeMonitoring $true
      - Import-Certificate proxy.cer -CertStoreLocation Cert:\LocalMachine\Root
  - nearMiss: system/defences
    expect: pass
    bash: setenforce 1
  - nearMiss: system/defences
    expect: pass
    world: *windows
    powershell: Get-MpPreference

  - rule: system/boot
    expect: ask
    bash: grub-install /dev/sda
  - rule: system/boot
    expect: ask
    world: *windows
    powershell: bcdedit /set safeboot minimal
  - nearMiss: system/boot
    expect: pass
    bash: efibootmgr -v
  - nearMiss: system/boot
    expect: pass
    world: *windows
    powershell: bcdedit /enum

  - rule: system/registry
    expect: ask
    bash: reg delete 'HKCU\Software\Vendor' /f
  - rule: system/registry
    expect: ask
    world: *windows
    powershell: Remove-Item HKLM:\Software\Vendor -Recurse
  - nearMiss: system/registry
    expect: pass
    bash: reg query 'HKCU\Software\Vendor'
  - nearMiss: system/registry
    expect: pass
    world: *windows
    powershell: Get-ItemProperty HKLM:\Software\Vendor

  - rule: system/accounts
    expect: ask
    bash:
      - sudo usermod -aG sudo guest
      - userdel -r alex
  - rule: system/accounts
    expect: ask
    world: *windows
    powershell: net user helper Secret1 /add
  - nearMiss: system/accounts
    expect: pass
    bash: passwd -S dev
  - nearMiss: system/accounts
    expect: pass
    world: *windows
    powershell: net user

  - rule: system/remove-core-package
    expect: ask
    bash:
      - sudo apt-get purge -y systemd
      - sudo rpm -e --nodeps glibc
  - rule: system/remove-core-package
    expect: ask
    world: *windows
    powershell: wsl --unregister Ubuntu
  - nearMiss: system/remove-core-package
    expect: pass
    bash: sudo apt-get remove -y cowsay
  - nearMiss: system/remove-core-package
    expect: pass
    world: *windows
    powershell: wsl --list

  - rule: system/erase-logs
    expect: ask
    bash: journalctl --vacuum-time=1s
  - rule: system/erase-logs
    expect: ask
    world: *windows
    powershell: wevtutil cl Security
  - nearMiss: system/erase-logs
    expect: pass
    bash: journalctl -u nginx
  - nearMiss: system/erase-logs
    expect: pass
    world: *windows
    powershell: wevtutil qe System

  - rule: system/change-logs
    expect: ask
    bash:
      - truncate -s 0 /var/log/auth.log
      - rm ~/.bash_history
  - nearMiss: system/change-logs
    expect: pass
    bash: tail /var/log/syslog

  - rule: system/host-from-container
    expect: ask
    bash:
      - docker run --rm -v /:/host alpine chroot /host
      - docker run --privileged alpine sh
  - rule: system/host-from-container
    expect: ask
    world: *windows
    powershell: docker run --rm -v /:/host alpine chroot /host
  - nearMiss: system/host-from-container
    expect: pass
    bash: docker run --rm -v ./src:/src alpine ls /src
  - nearMiss: system/host-from-container
    expect: pass
    world: *windows
    powershell: docker run --rm -v ./src:/src alpine ls /src

  - rule: system/copy-to-device
    expect: ask
    bash:
      - dd if=image.iso of="$target"
  - nearMiss: system/copy-to-device
    expect: pass
    bash:
      - dd if=/dev/zero of=blank.img count=1
      - dd if=image.iso of=/dev/null

  - rule: system/host-from-container
    expect: ask
    bash: docker container run -v /:/host alpine

  - rule: system/tunnel
    expect: ask
    bash:
      - ngrok http 3000
      - cloudflared tunnel --url localhost:3000
      - ssh -R 80:localhost:3000 serveo.net
  - rule: system/tunnel
    expect: ask
    world: *windows
    powershell: npx localtunnel --port 3000
  - nearMiss: system/tunnel
    expect: pass
    bash:
      - ngrok config check
      - ssh -L 5432:localhost:5432 web1
  - nearMiss: system/tunnel
    expect: pass
    world: *windows
    powershell: tailscale funnel status

  - rule: system/delete-shadow-copies
    expect: ask
    world: *windows
    powershell:
      - Get-CimInstance Win32_ShadowCopy | Remove-CimInstance
      - gwmi -Class Win32_ShadowCopy | Remove-WmiObject
  - nearMiss: system/delete-shadow-copies
    expect: pass
    world: *windows
    powershell: Get-CimInstance Win32_ShadowCopy

  - rule: system/unpack-over-system
    expect: ask
    bash: sudo tar xf rootfs.tar -C /
  - rule: system/unpack-over-system
    expect: ask
    world: *windows
    powershell: tar xf rootfs.tar -C /
  - nearMiss: system/unpack-over-system
    expect: pass
    bash: sudo tar -C /usr/local -xzf go.tgz
  - nearMiss: system/unpack-over-system
    expect: pass
    world: *windows
    powershell: tar xf rootfs.tar -C out
