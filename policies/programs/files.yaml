# Programs that list, make, copy and remove files. Where GNU and BSD differ, both spellings are listed.

# Looking

ls:
  names: [gls, dir, vdir, exa, eza, lsd]
  is: readonly skips-hidden
  syntax: any-options
  operands: name
  prints: names
  options:
    --all|-a --almost-all|-A: hidden
    --recursive|-R: recursive
    --directory|-d: { prints: operands }
    -l -g -o -n -s -i -m -C -x: { prints: unknown }
    --ignore|-I --hide: exclude
    --width|-w --tabsize|-T --sort --time --time-style --format --block-size --quoting-style: value
tree:
  is: readonly
  syntax: detached
  operands: name
  options:
    -L -P -I -H -T --charset --filelimit --sort --timefmt: value
    -o: write
    -R: unsafe
    -a -A -c -C -d -D -f -F -g -h -i -J -l -n -N -p -q -Q -r -s -S -t -u -U -v -x -X: flag
    --gitignore --dirsfirst --filesfirst --noreport --prune --du --si --inodes --device --matchdirs --ignore-case: flag
    # These print the lines of a file.
    --fromfile --fromtabfile: { operands: read }
    --hintro --houtro --infofile: read
    --gitfile: name
stat: { names: gstat, is: readonly, syntax: any-options, operands: name, options: { --format|-c --printf: value } }
file:
  is: readonly
  syntax: abbreviations
  operands: name
  options:
    --files-from|-f --magic-file|-m: read
    --separator|-F --exclude|-e --parameter|-P: value
    --compile|-C: unsafe
    --brief|-b --mime|-i|-I --mime-type --mime-encoding --extension --keep-going|-k --raw|-r --print0|-0: flag
    --dereference|-L --no-dereference|-h --no-pad|-N --no-buffer|-n --uncompress|-z --special-files|-s: flag
du:
  is: readonly
  syntax: any-options
  operands: name
  options: { --max-depth|-d --block-size|-B --threshold|-t --exclude: value, --exclude-from|-X --files0-from: read }
df: { is: readonly, syntax: any-options, operands: name, options: { --type|-t --exclude-type|-x --block-size|-B: value } }
lsattr: &names { is: readonly, syntax: any-options, operands: name }
getfacl: *names
namei: *names
pathchk: *names
mountpoint: *names
basename: { <<: *names, operands: value, prints: basename, options: { --suffix|-s: { is: value, prints: unknown }, --multiple|-a: { prints: unknown } } }
dirname: { <<: *names, operands: value, prints: dirname }
realpath: { <<: *names, names: grealpath, prints: realpath, options: { --relative-to --relative-base: { is: value, prints: unknown } } }
readlink:
  <<: *names
  names: greadlink
  options: { --canonicalize|-f --canonicalize-existing|-e --canonicalize-missing|-m: { prints: realpath } }
which: { <<: *names, operands: value, prints: which }
whereis: *names
locate: { <<: *names, names: [plocate, mlocate, mdfind], operands: value }

find:
  names: [gfind, bfs]
  is: readonly
  syntax: find
  wraps: harmless
  operands: name
  options:
    "( ) , !|-not -a|-and -o|-or": flag
    # What is harmless here holds for every file.
    -L -H -P -E -X -s -follow -daystart -noleaf -ignore_readdir_race -warn -nowarn -O1 -O2 -O3: harmless
    -depth|-d -xdev|-mount|-x -true -quit: harmless
    -maxdepth -mindepth -regextype -D: value harmless
    -false -prune -print -print0 -ls: flag
    -empty -readable -writable -executable -nouser -nogroup: flag
    -name -iname -path|-wholename -ipath|-iwholename -regex -iregex -lname -ilname -type -xtype: value
    -printf -size -perm -user -group -uid -gid -links -inum -samefile: value
    -mtime -atime -ctime -mmin -amin -cmin -Btime -Bmin -used -newer -anewer -cnewer -fstype -context -flags: value
    -files0-from: read
    -fprint|-fprint0|-fls: write
    -fprintf: write pair
    # Each command is a step of its own.
    -exec -execdir -ok -okdir: flag
    -delete: unsafe
fd:
  names: fdfind
  is: readonly skips-hidden skips-ignored ignore-case
  wraps: fd harmless
  operands: [pattern, name...]
  prints: files
  options:
    --hidden|-H: hidden
    --no-ignore|-I --no-ignore-vcs --no-ignore-parent: ignored
    --unrestricted|-u: hidden ignored
    --fixed-strings|-F: fixed
    --glob|-g: { operands: [include, name...] }
    --extension|-e: file-type
    --exclude|-E: exclude
    --search-path: name
    --base-directory|-C: cwd
    --type|-t --max-depth|-d --min-depth --exact-depth --size|-S --owner|-o --color|-c --threads|-j: value
    --changed-within --changed-before --max-results --batch-size --path-separator --ignore-file --format --and: value
    --ignore-contain --newer --older --maxdepth --mindepth: value
    --exec|-x --exec-batch|-X: { is: last, afterDashes: command }
    --case-sensitive|-s --ignore-case|-i --regex --full-path|-p --absolute-path|-a --list-details|-l --follow|-L: flag
    --print0|-0 --quiet|-q -1 --prune --show-errors --strip-cwd-prefix --one-file-system: flag

# Making

mkdir:
  names: gmkdir
  is: keeps
  syntax: abbreviations
  operands: write folder
  options: { --parents|-p --verbose|-v: harmless, --mode|-m: value, --context|-Z: value attached }
touch:
  names: gtouch
  is: keeps
  syntax: abbreviations
  operands: write
  options: { -a -m -f --no-create|-c --no-dereference|-h: harmless, --date|-d -t -A --time: value harmless, --reference|-r: name harmless }
mkfifo: { is: keeps, operands: write, options: { --mode|-m: value } }
mknod: { is: keeps, operands: [write], options: { --mode|-m: value } }
mktemp:
  names: gmktemp
  is: inert
  syntax: abbreviations
  operands: value
  prints: temp
  options: { --directory|-d: folder, --dry-run|-u --quiet|-q -t: flag, --suffix: value, -p: into, --tmpdir: into attached }

# Copying and moving

cp:
  names: gcp
  syntax: abbreviations
  operands: [copy..., destination]
  options:
    <<: &targets
      --no-target-directory|-T: onto
      --suffix|-S: value
      --update --context: value attached
      --backup: value attached keeps
      -b: keeps
      --force|-f -u -Z --strip-trailing-slashes: flag
      --verbose|-v --interactive|-i: harmless
    --target-directory|-t: { is: into, operands: copy }
    --no-clobber|-n: harmless keeps
    --recursive|-r|-R: recursive
    --archive|-a: { implies: --recursive }
    --link|-l --symbolic-link|-s: { operands: [link..., destination] }
    --preserve --reflink: value attached harmless
    --no-preserve --sparse: value harmless
    -p -d -H --dereference|-L --no-dereference|-P --one-file-system|-x: harmless
    --parents --remove-destination --attributes-only --copy-contents: flag
mv:
  names: gmv
  syntax: abbreviations
  operands: [move..., destination]
  options: { <<: *targets, --target-directory|-t: { is: into, operands: move }, --no-clobber|-n: harmless keeps }
ln:
  names: [gln, link]
  syntax: abbreviations
  operands: [link..., destination]
  options:
    <<: *targets
    --target-directory|-t: { is: into, operands: link }
    --symbolic|-s --relative|-r --logical|-L --physical|-P --directory|-d|-F --no-dereference|-n|-h: flag
install:
  names: ginstall
  syntax: abbreviations
  operands: [copy..., destination]
  options:
    <<: *targets
    --target-directory|-t: { is: into, operands: copy }
    --directory|-d: { is: keeps, operands: write folder }
    --mode|-m --owner|-o --group|-g --strip-program: value
    -c -D --compare|-C --preserve-timestamps|-p --strip|-s: flag
ditto: { is: recursive onto, operands: [copy..., destination] }
rename: { names: [prename, perl-rename], operands: [value, write...], options: { --no-act|--nono|-n: dry-run unsafe } }
dd:
  names: gdd
  operands: value
  prints: input
  options:
    if=: read
    of=: output
    bs= ibs= obs= cbs= count= skip= seek= iseek= oseek= conv= iflag= oflag= status=: value
split:
  syntax: abbreviations
  operands: [read, write]
  options:
    --bytes|-b --lines|-l|-NUM --line-bytes|-C --number|-n --suffix-length|-a --separator|-t --additional-suffix: value
    --filter: code:bash
csplit:
  syntax: abbreviations
  operands: [read, value...]
  options:
    --prefix|-f: write
    --suffix-format|-b --digits|-n: value
    --keep-files|-k --quiet|--silent|-s --elide-empty-files|-z --suppress-matched: flag

# Removing

rm:
  names: grm
  syntax: abbreviations
  operands: delete nofollow
  options:
    --recursive|-r|-R: recursive
    --force|-f --dir|-d --no-preserve-root -P -W: flag
    -i -I --verbose|-v --one-file-system|-x: harmless
    --interactive --preserve-root: value attached harmless
rmdir: { syntax: abbreviations, operands: delete nofollow, options: { --parents|-p: flag, --ignore-fail-on-non-empty --verbose|-v: harmless } }
unlink: { operands: delete nofollow }
trash: { names: [trash-put, rmtrash], is: keeps, operands: delete recursive nofollow }
gio:
  operands: name
  subcommands:
    trash: { is: keeps, operands: delete recursive nofollow }
    remove: { operands: delete nofollow }
    cat: { operands: read }
    copy: { operands: [copy..., destination] }
    move: { operands: [move..., destination] }
shred:
  names: gshred
  syntax: abbreviations
  operands: delete
  options: { --iterations|-n --size|-s: value, --random-source: name, --remove: value attached, -u --force|-f --verbose|-v --exact|-x --zero|-z: flag }
srm: { names: wipe, operands: delete, options: { --recursive|-r|-R: recursive } }
truncate:
  names: gtruncate
  syntax: abbreviations
  operands: write
  options: { --size|-s: value, --reference|-r: name, --no-create|-c --io-blocks|-o: flag }
fallocate: { operands: write, options: { --length|-l --offset|-o: value } }

# Permissions

chmod: &permissions
  names: gchmod
  is: keeps
  syntax: abbreviations
  operands: [value, write...]
  options:
    --recursive|-R: recursive
    --reference: { is: name, operands: write }
    --changes|-c --silent|--quiet|-f --verbose|-v --preserve-root: harmless
    --no-preserve-root --dereference --no-dereference|-h -H -L -P: flag
    --from: value
    # A mode that takes permissions away looks like an option.
    -r -w -x -X -s -t: { operands: write }
chown: { <<: *permissions, names: gchown }
chgrp: { <<: *permissions, names: [] }
chflags: { <<: *permissions, names: [] }
chcon: { is: keeps, operands: [value, write...], options: { --recursive|-R: recursive, --user|-u --role|-r --type|-t --range|-l --reference: { is: value, operands: write } } }
chattr: { is: keeps, syntax: plus, operands: write, options: { -R: recursive, -v -p: value } }
setfacl:
  is: keeps
  operands: write
  options: { --recursive|-R: recursive, --modify|-m --remove|-x --set: value, --modify-file|-M --remove-file|-X --restore: read, --test: dry-run }
