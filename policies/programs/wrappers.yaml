# Programs that run another command.

# As another user

sudo:
  names: sudo-rs
  syntax: abbreviations
  wraps: command vars
  options:
    --user|-u --group|-g --other-user|-U --role|-r --type|-t --prompt|-p --close-from|-C: value
    --command-timeout|-T --host --chroot|-R --auth-type|-a --login-class|-c: value
    --preserve-env -h: value attached
    --chdir|-D: cwd
    --askpass|-A --background|-b --bell|-B -E --set-home|-H --non-interactive|-n --no-update|-N: flag
    --stdin|-S: { stdin: value secret }
    --preserve-groups|-P --reset-timestamp|-k --remove-timestamp|-K --validate|-v: flag
    --login|-i --shell|-s: { stdin: code:bash }
    --list|-l: { wraps: nothing }
    --edit|-e: { wraps: vars, operands: read write }
sudoedit: { operands: read write, options: { --user|-u --group|-g: value } }
doas: { wraps: command, options: { -u -a -C: value, -n -L: flag, -s: { stdin: code:bash } } }
pkexec: { wraps: command, stdin: code:bash, options: { --user|-u: value } }
run0: { wraps: command, stdin: code:bash, options: { --user|-u --group|-g --unit --nice: value, --chdir|-D: cwd, --setenv: var } }
su:
  syntax: abbreviations
  operands: value
  # These go to the user's shell, so `-c TEXT` works there too.
  afterDashes: code:bash
  stdin: code:bash
  options:
    --command|-c --session-command: code:bash
    --login|-l|- --preserve-environment|-m|-p --fast|-f --pty|-P: flag
    --shell|-s --group|-g --supp-group|-G --whitelist-environment|-w: value
runuser: { like: su, options: { --user|-u: { is: value, wraps: command, operands: [] } } }
sg: { wraps: shell, operands: [value], options: { -c: flag } }
gosu: { names: [su-exec, setuidgid], wraps: command, operands: [value] }
setpriv:
  wraps: command
  options:
    --reuid --regid --ruid --euid --rgid --egid --groups --inh-caps --ambient-caps --bounding-set: value
    --securebits --pdeathsig --selinux-label --apparmor-profile: value
fakeroot: { wraps: command, stdin: code:bash, options: { --lib|-l --faked -b: value, -i: read, -s: write } }

# With other limits or surroundings

env:
  names: genv
  is: readonly
  syntax: abbreviations
  wraps: command vars harmless
  options:
    --ignore-environment|-i|- --null|-0 --debug|-v --list-signal-handling: harmless
    --unset|-u --argv0|-a: value harmless
    --block-signal --default-signal --ignore-signal: value attached harmless
    --chdir|-C: cwd harmless
    -P: value unsafe
    --split-string|-S: { is: command last, wraps: shell }
timeout:
  names: gtimeout
  syntax: abbreviations
  wraps: command harmless
  operands: [value]
  options: { --kill-after|-k --signal|-s: value harmless, --foreground|-f --preserve-status|-p --verbose|-v: harmless }
time:
  names: gtime
  syntax: abbreviations
  wraps: command harmless
  options: { --format|-f: value harmless, --output|-o: write, --append|-a --portability|-p --quiet|-q --verbose|-v -l -h: harmless }
nice: { syntax: abbreviations, wraps: command harmless, options: { --adjustment|-n|-NUM: value harmless } }
ionice:
  wraps: command harmless
  options: { --class|-c --classdata|-n: value harmless, --ignore|-t: harmless, --pid|-p --pgid|-P --uid|-u: { is: value, wraps: nothing } }
chrt:
  wraps: command
  operands: [value]
  options: { --sched-runtime|-T --sched-period|-P --sched-deadline|-D: value, --pid|-p: { wraps: nothing } }
taskset: { wraps: command harmless, operands: [value], options: { --cpu-list|-c --all-tasks|-a: harmless, --pid|-p: { wraps: nothing } } }
numactl:
  wraps: command
  options: { --interleave|-i --membind|-m --cpunodebind|-N --physcpubind|-C --preferred|-p: value }
prlimit: { wraps: command, options: { --pid|-p --output|-o: value } }
setarch:
  names: [linux32, linux64, i386, x86_64]
  wraps: command
  subcommands: { x86_64 i386 i686 aarch64 linux32 linux64 uname26: { wraps: command } }
choom: { wraps: command, options: { --adjust|-n --pid|-p: value } }
logsave: { wraps: command, operands: [write] }
capsh: { operands: value, afterDashes: code:bash }
ld.so: { names: [ld-linux.so.2, ld-linux-x86-64.so.2, ld-linux-aarch64.so.1], wraps: command, options: { --library-path --preload --argv0: value } }
start-stop-daemon:
  operands: value
  afterDashes: command
  options: { --exec|-x --startas|-a: command, --pidfile|-p --name|-n --user|-u --chuid|-c --signal|-s --retry|-R: value, --chdir|-d: cwd }
arch: { is: readonly, syntax: single-dash, wraps: command, prints: fresh, options: { -arch -d -e: value } }
nohup: { wraps: command harmless }
setsid: { syntax: abbreviations, wraps: command harmless, options: { --ctty|-c --fork|-f --wait|-w: harmless } }
stdbuf: { names: gstdbuf, syntax: abbreviations, wraps: command harmless, options: { --input|-i --output|-o --error|-e: value harmless } }
unbuffer: { wraps: command harmless, options: { -p: harmless } }
chronic: { wraps: command harmless, options: { -e -v: harmless } }
ifne: { wraps: command harmless, options: { -n: harmless } }
eatmydata: { wraps: command }
caffeinate: { wraps: command harmless, options: { -d -i -m -s -u: harmless, -t -w: value harmless } }
winpty: { wraps: command harmless }
rlwrap: { wraps: command, options: { -b -C -D -e -f -g -H -l -M -O -P -q -s -S -t -w -z: value } }
faketime: { wraps: command, operands: [value] }
cpulimit: { wraps: command, options: { --limit|-l --pid|-p --exe|-e: value } }
proxychains: { names: proxychains4, wraps: command, options: { -f: name } }
torsocks: { names: torify, wraps: command, options: { -u -p -a -P: value } }
xvfb-run:
  wraps: command
  options: { --server-args|-s --server-num|-n --auth-file|-f --xauth-protocol|-p --wait|-w: value, --error-file|-e: write }
dbus-run-session: { wraps: command, options: { --config-file --dbus-daemon: value } }
systemd-inhibit: { wraps: command, options: { --what --who --why --mode: value } }
busybox: { names: toybox, wraps: command harmless }
coreutils: { wraps: command harmless, options: { --coreutils-prog: command last } }
flock:
  syntax: abbreviations
  wraps: command harmless
  operands: [name]
  options:
    --shared|-s --exclusive|-x|-e --unlock|-u --nonblock|--nb|-n --close|-o --no-fork|-F --verbose: harmless
    --timeout|--wait|-w --conflict-exit-code|-E: value harmless
    --command|-c: code:bash harmless

# In a namespace or a sandbox, which may well hold the same files

chroot: { syntax: abbreviations, wraps: command, operands: [name], stdin: code:bash, options: { --userspec --groups: value, --skip-chdir: flag } }
unshare:
  syntax: abbreviations
  wraps: command
  stdin: code:bash
  options:
    --mount --uts --ipc --net --pid --user --cgroup --time --mount-proc --kill-child: value attached
    --map-user --map-group --map-users --map-groups --propagation --setgroups --monotonic --boottime: value
    --root|-R --setuid|-S --setgid|-G: value
    --wd|-w: cwd
nsenter:
  syntax: abbreviations
  wraps: command
  stdin: code:bash
  options:
    --target|-t --setuid|-S --setgid|-G --wdns|-W: value
    --mount|-m --uts|-u --ipc|-i --net|-n --pid|-p --user|-U --cgroup|-C --time|-T --root|-r --wd|-w: value attached
firejail: { wraps: command }
sandbox-exec: { wraps: command, options: { -f -n -p -D: value } }
proot: { wraps: command, options: { -r -b -m -q -k -i -R -S: value, -w: cwd } }
bwrap:
  wraps: command
  options:
    --bind --bind-try --dev-bind --dev-bind-try --ro-bind --ro-bind-try --symlink --setenv --chmod: value pair
    --file --bind-data --ro-bind-data: value pair
    --proc --dev --tmpfs --mqueue --dir --remount-ro --unsetenv --uid --gid --hostname --perms --size: value
    --args --userns --pidns --seccomp --cap-add --cap-drop --lock-file --sync-fd --info-fd --argv0: value
    --chdir: cwd
systemd-run:
  syntax: abbreviations
  wraps: command
  options:
    --unit|-u --property|-p --description --slice --service-type --uid --gid --nice --machine|-M: value
    --on-active --on-boot --on-startup --on-unit-active --on-unit-inactive --on-calendar: value
    --path-property --socket-property --timer-property --expand-environment: value
    --user --system --scope --wait --pipe|-P --pty|-t --quiet|-q --collect|-G --same-dir|-d --shell|-S: flag
    --working-directory: cwd
    --setenv|-E: var
    --host|-H: { is: host, wraps: command remote }

# Under watch

strace:
  wraps: command
  options:
    --output|-o: write
    --env|-E: var
    -e -a -b -I -O -S -U -X --attach|-p --trace-path|-P --string-limit|-s --user|-u --trace --signal --status: value
    --detach-on --abbrev --verbose --raw --read --write --kvm --summary-syscall-overhead: value
    --interruptible --columns --inject --fault --const-print-style --summary-sort-by --summary-columns: value
ltrace: { wraps: command, options: { --output|-o: write, -a -A -D -e -F -l -n -p -s -u -w -x: value } }
valgrind: { wraps: command, options: { --log-file: write attached } }
perf:
  operands: value
  subcommands:
    stat record trace:
      wraps: command
      options: { --output|-o: write, --event|-e --pid|-p --tid|-t --cpu|-C --repeat|-r --freq|-F --call-graph -I -x: value }
gdb:
  syntax: single-dash
  options:
    -args: { is: last, wraps: command }
    -ex|-eval-command -iex|-init-eval-command -p|-pid -b -l -interpreter -tty -data-directory: value
    -x|-command -ix|-init-command -core -exec -se -symbols -directory: name
    -cd: cwd
hyperfine:
  operands: code:bash
  options:
    --prepare|-p --setup|-s --cleanup|-c --conclude|-C --reference: code:bash
    --warmup|-w --runs|-r --min-runs|-m --max-runs|-M --shell|-S --command-name|-n --style --time-unit|-u: value
    --parameter-list|-L --parameter-scan|-P: value pair
    --parameter-step-size|-D --output: value
    --export-json --export-csv --export-markdown --export-asciidoc --export-orgmode: write
script:
  syntax: abbreviations
  # BSD's takes a command after the file.
  wraps: command
  operands: [write]
  stdin: code:bash
  options:
    --command|-c: code:bash
    --log-in|-I --log-out|-O --log-io|-B --log-timing|-T: write
    --logging-format|-m --echo|-E --output-limit|-o: value
    --timing|-t: value attached
    --append|-a --return|-e --flush|-f --force --quiet|-q: flag

# Again and again, or later

watch:
  syntax: abbreviations
  wraps: shell harmless
  options:
    --interval|-n --equexit|-q: value harmless
    --differences|-d: value attached harmless
    --beep|-b --color|-c --errexit|-e --chgexit|-g --precise|-p --no-title|-t --no-wrap|-w: harmless
    --exec|-x: { is: harmless, wraps: command harmless }
entr: { wraps: command, options: { -s: { wraps: shell } } }
watchexec:
  wraps: command shell
  options: { --watch|-w --exts|-e --filter|-f --ignore|-i --debounce|-d --signal|-s --shell: value, --workdir: cwd, --env|-E: var }
at: { names: batch, operands: value, stdin: code:bash, options: { -f: script:bash, -q -t: value, -l: readonly, -c: flag } }
xargs:
  names: gxargs
  is: inert
  syntax: abbreviations
  wraps: xargs harmless
  options:
    --null|-0 --no-run-if-empty|-r --verbose|-t --exit|-x --interactive|-p --open-tty|-o --show-limits: harmless
    --max-args|-n --max-procs|-P --max-chars|-s --delimiter|-d -L -E -I -J -R -S --process-slot-var: value harmless
    --replace|-i --max-lines|-l --eof|-e: value attached harmless
    --arg-file|-a: read harmless
parallel:
  wraps: parallel harmless
  options:
    --null|-0 --keep-order|-k --quote|-q --verbose|-t --bar --eta --progress --tag --ungroup|-u -X -m: harmless
    --line-buffer|--lb --group --will-cite --no-notice --no-run-if-empty|-r --xargs --link --pipe: harmless
    --jobs|-j|-P --max-args|-n -N -L -I --delimiter|-d --colsep|-C --halt --timeout --retries --delay: value harmless
    --block --load --memfree --nice --tagstring --header --tmpdir --env: value harmless
    --arg-file|-a: read harmless
    --arg-sep --arg-file-sep --basefile|--bf --block-size --filter --limit --max-procs --max-chars|-s -E: value
    --halt-on-error --max-replace-args --profile|-J --recstart --recend --return --rpl --semaphore-name|--id: value
    --joblog|--jl --results|--res: write
    --workdir|--wd: cwd
    --sshlogin|-S: { is: host list, wraps: parallel remote }
    --dry-run: dry-run
sem: { like: parallel, wraps: shell }

# In a terminal of its own

tmux:
  syntax: local-options
  operands: value
  options: { -L -S -T: value, -f: read unsafe, -c: code:bash, -2 -C -D -l -N -u -v: flag }
  subcommands:
    new-session|new:
      wraps: command shell
      options: { -s -n -t -x -y -F -f: value, -c: cwd, -e: var, -A -d -D -E -P -X: flag }
    new-window|neww split-window|splitw respawn-pane|respawnp respawn-window|respawnw:
      wraps: command shell
      options: { -n -t -l -p -F: value, -c: cwd, -e: var, -a -b -d -f -h -I -k -P -S -v -Z: flag }
    display-popup|popup: { wraps: command shell, options: { -b -c -h -s -S -t -T -w -x -y: value, -d: cwd, -e: var } }
    run-shell|run pipe-pane|pipep: { wraps: shell, options: { -t -d: value, -c: cwd } }
    if-shell|if: { operands: [code:bash], options: { -t: value } }
    # The keys go to whatever runs in the pane, which is most often a shell.
    send-keys|send: { wraps: keys, options: { -t -N -c: value } }
    list-sessions|ls list-windows|lsw list-panes|lsp has-session|has capture-pane|capturep:
      is: readonly
      # After a `;` come more commands.
      operands: value unsafe
      # In a format, #(...) runs a command.
      options: { -t -S -E -b: value, -F -f: value unsafe, -a -s -p -J -e -q: flag }
    kill-server kill-session kill-window|killw kill-pane|killp attach-session|attach|a: { options: { -t: value } }
screen:
  wraps: command
  options:
    -S -c -e -h -p -s -t -T -Logfile: value
    -r -R -x: value optional
    -ls|-list -wipe: { wraps: nothing }
    -X -Q: { is: last, wraps: keys }
