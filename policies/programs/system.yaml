# Disks

mkfs:
  names: [mkfs.*, mke2fs, mkdosfs, mkntfs, mkswap, newfs, newfs_apfs, newfs_hfs, newfs_msdos]
  # The same letter takes a value for one file system and none for another, so any operand may be the device.
  operands: write
  options: { --type|-t --label|-L --uuid|-U -b -E -O -T -m -i -I -N: value, -d: name }

wipefs:
  is: readonly
  syntax: abbreviations
  operands: name
  options:
    --all|-a: { operands: write }
    --offset|-o: { is: value, operands: write }
    --no-act|-n: dry-run
    --types|-t --output|-O: value
    --force|-f --quiet|-q --json|-J --parsable|-p: flag
    --backup|-b: unsafe
blkdiscard:
  operands: write
  options: { --offset|-o --length|-l --step|-p: value, --force|-f --secure|-s --zeroout|-z --verbose|-v: flag }

fdisk:
  syntax: abbreviations
  operands: name
  options:
    --list|-l --dump|-d --json|-J: readonly
    --delete --wipe|-w --append|-a --force|-f --part-type: unsafe
    --part-label --reorder|-r --activate|-A --relocate --move-data: unsafe
sfdisk: { like: fdisk }
cfdisk: { like: fdisk }
gdisk: { like: fdisk }
sgdisk:
  operands: name
  options:
    --zap-all|-Z --zap|-z --clear|-o --print|-p --verify|-v: flag
    --delete|-d --new|-n --typecode|-t --change-name|-c --info|-i: value
    --backup|-b: write
parted: { operands: name, options: { --align|-a: value, --script|-s --list|-l --machine|-m --json|-j: flag } }

lvremove:
  operands: value
  options: { --force|-f --yes|-y --test|-t: flag, --select|-S --reportformat --config --size|-L: value }
vgremove: { like: lvremove }
pvremove: { like: lvremove }
lvreduce: { like: lvremove }
pvcreate: { like: lvremove }
lvm: { like: lvremove }
lvs:
  is: readonly
  operands: value
  options: { --options|-o --units --reportformat: value, --all|-a --noheadings: flag }
vgs: { like: lvs }
pvs: { like: lvs }
lvdisplay: { like: lvs }
vgdisplay: { like: lvs }
pvdisplay: { like: lvs }

zfs:
  operands: value
  options: { -o -t -s -d: value, -r -R -f -n -v -H -p: flag }
  subcommands:
    list get status: readonly
    destroy rollback create snapshot clone rename set send receive|recv mount unmount import export scrub labelclear: {}
zpool: { like: zfs }

diskutil:
  syntax: ignore-case single-dash
  operands: value
  subcommands:
    list info: { is: readonly, options: { -plist -all: flag } }
    apfs|ap: { subcommands: { list: readonly, deleteContainer deleteVolume deleteSnapshot eraseVolume addVolume: {} } }
    eraseDisk eraseVolume zeroDisk randomDisk secureErase reformat: {}
    partitionDisk mount unmount unmountDisk eject verifyVolume repairVolume: {}

cryptsetup:
  operands: name
  options:
    --key-file|-d --header: name
    --type|-M --cipher|-c --key-size|-s --key-slot|-S: value
    --batch-mode|-q: flag
mdadm:
  operands: name
  options:
    --create|-C --stop|-S --fail|-f --remove|-r --zero-superblock --detail|-D --examine|-E --assemble|-A: flag
    --level|-l --raid-devices|-n: value
mount:
  is: readonly
  operands: name unsafe
  options: { --types|-t: value, --options|-o: value unsafe, --all|-a --bind|-B: unsafe, -l: flag }
umount: { operands: name }
losetup: { like: umount }
fsck: { like: umount }
e2fsck: { like: umount }
resize2fs: { like: umount }
swapon: { like: umount }
swapoff: { like: umount }
smartctl: { like: umount }
hdparm: { like: umount }
nvme: { like: umount }
btrfs: { like: umount }
badblocks: { like: umount }
lsblk:
  is: readonly
  operands: name
  options:
    --output|-o: value
    --all|-a --fs|-f --json|-J --list|-l --paths|-p --nodeps|-d --bytes|-b --noheadings|-n: flag

# Services and schedules

systemctl:
  is: readonly
  syntax: abbreviations
  operands: value
  options:
    --host|-H: host
    --type|-t --state --property|-p -P --lines|-n --output|-o --signal|-s --legend --timestamp: value
    --machine|-M --root --image --when --job-mode --kill-whom --what: value unsafe
    --preset-mode --check-inhibitors --boot-loader-menu --boot-loader-entry --message --reboot-argument: value unsafe
    --no-pager --no-legend --full|-l --quiet|-q --plain --value: harmless
    --user --system --global --all|-a --failed --now --force|-f --no-block --runtime --dry-run: flag
  subcommands:
    # These show a unit's environment.
    show cat show-environment: {}
    status is-active is-enabled is-failed is-system-running get-default: readonly
    list-units list-unit-files list-timers list-sockets: readonly
    list-dependencies list-jobs list-automounts list-machines: readonly
    start stop restart try-restart reload reload-or-restart kill enable disable reenable: {}
    mask unmask link edit revert isolate daemon-reload reset-failed set-default set-property: {}
    poweroff reboot soft-reboot halt kexec suspend hibernate hybrid-sleep rescue emergency: {}
    suspend-then-hibernate default exit switch-root try-reload-or-restart clean freeze: {}
    thaw preset preset-all add-wants add-requires daemon-reexec set-environment: {}
service: { operands: value }

journalctl:
  is: readonly
  syntax: abbreviations
  operands: value
  options:
    --unit|-u --user-unit --identifier|-t --priority|-p --since|-S --until|-U --output|-o --grep|-g: value
    --lines|-n --boot|-b: value optional
    --follow|-f --reverse|-r --pager-end|-e --catalog|-x --dmesg|-k: flag
    --no-pager --user --system --quiet|-q --utc --disk-usage --list-boots: flag
    --vacuum-size --vacuum-time --vacuum-files: value unsafe
    --rotate --flush --sync: unsafe

launchctl:
  operands: name
  subcommands:
    list print-disabled blame version: readonly
    submit: { wraps: command, options: { -l -p: value, -o -e: write } }
    print load unload bootstrap bootout enable disable kickstart start stop kill remove setenv getenv reboot: {}

crontab: { operands: content read, options: { -l: readonly, -u: value, -e -r -i: unsafe } }

shutdown: { operands: value }

useradd: { options: { --password|-p: value secret } }
usermod: { like: useradd }
chpasswd: { stdin: value secret }

# Processes

# Only the first option is a signal. After it, `-1` stands for every process.
kill:
  syntax: single-dash
  operands: value
  options:
    -NUM --signal|-s -n: value last
    -HUP|-SIGHUP -INT|-SIGINT -QUIT|-SIGQUIT -KILL|-SIGKILL|-kill -TERM|-SIGTERM|-term: last
    -STOP|-SIGSTOP -CONT|-SIGCONT -ABRT|-SIGABRT -USR1|-SIGUSR1 -USR2|-SIGUSR2: last
    --list|-l --table|-L: readonly

pkill:
  operands: value
  options:
    <<: &process-selection
      --user|-u|--euid --uid|-U --group|-G --pgroup|-g --parent|-P --session|-s --terminal|-t: value
      --pidfile|-F: name
      --full|-f --exact|-x --ignore-case|-i --newest|-n --oldest|-o --inverse|-v --count|-c: flag
    -NUM --signal: value
    -HUP|-SIGHUP -INT|-SIGINT -QUIT|-SIGQUIT -KILL|-SIGKILL: flag
    -TERM|-SIGTERM -STOP|-SIGSTOP -CONT|-SIGCONT -USR1 -USR2: flag
killall: { like: pkill }
pgrep:
  is: readonly
  operands: value
  prints: fresh
  options: { <<: *process-selection, --list-name|-l --list-full|-a -q: flag, --delimiter|-d: value }
pidof: { is: readonly, operands: value, prints: fresh }

ps:
  is: readonly
  syntax: any-options
  # Among BSD's options, which have no dash, `e` shows each process's environment. So does -E on macOS.
  operands: value unsafe
  prints: fresh
  options:
    --pid|-p --ppid --format|-o -O --user -U -C -G -t --tty --sid --cols --width --sort: value
    -E: unsafe
    # With an x, as in -auxe, Linux reads the dashed letters as BSD's too.
    -x: unsafe
    -u: value unsafe
  subcommands:
    a ax axf axu axww aux auxf auxw auxww faux u ux x: { is: readonly, syntax: any-options, prints: fresh }

lsof:
  is: readonly
  syntax: plus
  operands: name
  options: { -t: { prints: fresh }, -i -s: value optional, -p -u -c -d -g +D +d: value, -n -P -a -l -w -U: flag }
fuser:
  is: readonly
  operands: name
  prints: fresh
  options: { --kill|-k: unsafe, --namespace|-n: value, --verbose|-v --mount|-m --user|-u: flag }

# No option of these changes anything.
free: { is: readonly, syntax: any-options, operands: value }
vmstat: { like: free }
iostat: { like: free }
vm_stat: { like: free }
pstree: { like: free }
top: { like: free }
w: { like: free }
who: { like: free, operands: read rev:path }
last: { like: free, options: { --file|-f: read } }
lscpu: { like: free }
lsmem: { like: free }
lsusb: { like: free }
lspci: { is: readonly, operands: value, options: { -s -d: value, -v -n -k -m -t -D: flag } }
lsmod: { like: free }
lsb_release: { like: free }
sw_vers: { like: free }
netstat: { like: free }

# The machine and its network

ss:
  is: readonly
  operands: value
  options:
    --tcp|-t --udp|-u --unix|-x --listening|-l --all|-a --numeric|-n: flag
    --processes|-p --summary|-s --extended|-e --no-header|-H -4 -6: flag
    --kill|-K: unsafe
    --diag|-D: write
arp: { is: readonly, operands: value, options: { -a -n -v -e: flag, -i: value, -d -s -f: unsafe } }
ifconfig: { is: readonly, operands: [value, value unsafe...], options: { -a -s -v -l: flag } }
hostname:
  is: readonly
  operands: value unsafe
  prints: fresh
  options: { --short|-s --fqdn|-f --domain|-d --ip-address|-i --all-ip-addresses|-I: flag }
sysctl: { operands: value }
networksetup: { like: sysctl }
scutil: { like: sysctl }
system_profiler: { like: sysctl }
pmset: { like: sysctl }
nmcli:
  operands: value
  keys: { password: &secret value secret, wifi-sec.psk: *secret, 802-11-wireless-security.psk: *secret, 802-1x.password: *secret }
ufw: { like: sysctl }
nft: { like: sysctl }
timedatectl: { like: sysctl }
hostnamectl: { like: sysctl }
loginctl: { like: sysctl }

ip:
  syntax: single-dash
  operands: value
  options:
    -4 -6 -brief|-br -color|-c -json|-j -pretty|-p -oneline|-o -stats|-s -details|-d: harmless
    -netns|-n -family|-f -loops|-l -rcvbuf|-rc: value
    -batch|-b: read unsafe
  subcommands:
    address|addr|a link|l route|ro|r neighbour|neighbor|neigh|n rule:
      is: readonly
      subcommands: { show|list|ls|sh get: readonly, add delete|del set|s change replace flush: {} }
    netns: { subcommands: { exec: { operands: [value], wraps: command }, list: readonly, add delete|del: {} } }

iptables:
  syntax: abbreviations
  operands: value
  options:
    --list|-L --list-rules|-S: readonly
    --table|-t: value harmless
    --numeric|-n --verbose|-v --line-numbers: harmless
    --flush|-F --delete-chain|-X --policy|-P --append|-A: unsafe
    --insert|-I --delete|-D --replace|-R --new-chain|-N --zero|-Z: unsafe
    --jump|-j --protocol|-p --source|-s --destination|-d --match|-m: value
    --in-interface|-i --out-interface|-o --dport --sport: value
ip6tables: { like: iptables }

dmesg:
  is: readonly
  options:
    --ctime|-T --human|-H --follow|-w --kernel|-k: flag
    --level|-l --since: value
    --clear|-C --read-clear|-c: unsafe
nvidia-smi:
  is: readonly
  operands: value unsafe
  options: { --list-gpus|-L --query|-q: flag, --query-gpu --format --id|-i: value }

security:
  operands: value
  subcommands:
    find-generic-password find-internet-password: { options: { -a -s -l -c -D -j -r: value, -w -g: flag } }
    list-keychains default-keychain find-identity find-certificate dump-keychain export: {}
    add-generic-password add-internet-password: { options: { -w: value secret optional } }
    unlock-keychain create-keychain: { options: { -p: value secret } }
    import: { options: { -P: value secret } }
    add-trusted-cert: {}
    delete-generic-password delete-internet-password delete-keychain delete-certificate: {}

defaults:
  operands: value
  subcommands: { read-type domains: readonly, read find write delete import export rename: {} }
open: { operands: name host:path, options: { -a -b: value, -e -t -n -g -R -W: flag } }
xdg-open: { operands: name host:path }
code: { names: [code-insiders, cursor], operands: name }
