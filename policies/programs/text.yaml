# Programs that show, search, compare and edit text, and the small ones that print a fact.
# `any-options` is only for a program that has no option to write, to run something or to show another file.

# Showing

cat:
  names: gcat
  is: readonly
  syntax: any-options
  operands: read
  prints: input
  options: { --number|-n --number-nonblank|-b --show-all|-A --show-ends|-E: { prints: unknown } }
tac: { is: readonly, syntax: any-options, operands: read, prints: lines, options: { --separator|-s: value } }
head: &ends
  names: ghead
  is: readonly
  syntax: any-options abbreviations
  operands: read
  prints: lines
  options:
    --lines|-n|-NUM --sleep-interval|-s --pid --max-unchanged-stats: value
    --bytes|-c: { is: value, prints: unknown }
tail: { <<: *ends, names: gtail }
less:
  names: [zless, most]
  is: readonly
  syntax: abbreviations
  operands: read
  options:
    +: { is: value attached unsafe, keys: { "!": code:bash } }
    --pattern|-p --tag|-t --prompt|-P --tabs|-x -b -h -j -y -z -#: value
    --tag-file|-T: read
    # Key bindings can set the program that opens files.
    --lesskey-file|-k --lesskey-src: read unsafe
    --lesskey-content: value unsafe
    --log-file|-o --LOG-FILE|-O: write
    -e -E -f -F -g -G -i -I -K -L -m -M -n -N -q -Q -r -R -s -S -u -U -w -W -X: flag
    --quit-if-one-screen --no-init --RAW-CONTROL-CHARS --LINE-NUMBERS --chop-long-lines --ignore-case: flag
more: { names: zmore, is: readonly, syntax: any-options, operands: read, options: { --lines|-n: value, +: value attached } }
bat:
  names: batcat
  is: readonly
  operands: read
  options:
    --language|-l --line-range|-r --highlight-line|-H --style --theme --paging --color --tabs --wrap: value
    --file-name --map-syntax|-m --decorations --terminal-width --diff-context: value
    --pager: code:bash
    --generate-config-file --build --clear: unsafe
    --plain|-p --number|-n --show-all|-A --diff|-d --no-paging|-P --force-colorization|-f --unbuffered|-u: flag
    --chop-long-lines|-S --squeeze-blank|-s --list-languages|-L --list-themes: flag
rev: &shows { is: readonly, syntax: any-options abbreviations, operands: read }
nl: { <<: *shows, options: { -b -d -f -h -i -l -n -s -v -w: value } }
od: { <<: *shows, options: { --address-radix|-A --skip-bytes|-j --read-bytes|-N --format|-t -S: value, --width|-w: value attached } }
hexdump: { <<: *shows, names: hd, options: { --format|-e --length|-n --skip|-s: value, --format-file|-f: read } }
xxd:
  is: readonly
  syntax: single-dash
  operands: [read, write]
  options: { -c|-cols -g|-groupsize -l|-len -s|-seek -o -n|-name -R: value, -p|-ps|-plain -a -b -C -d -E -e -i -r -u: flag }
strings: { <<: *shows, operands: read @file, options: { --bytes|-n --radix|-t --encoding|-e --target|-T -s: value } }
base64:
  <<: &listed { is: readonly, syntax: abbreviations, operands: read }
  names: gbase64
  options: { --decode|-d|-D: { prints: decoded }, --wrap|-w --break|-b: value, --output|-o: output, --ignore-garbage|-i: flag }
base32: { <<: *shows, names: basenc, options: { --wrap|-w: value } }
cut: { <<: *shows, options: { --delimiter|-d --fields|-f --bytes|-b --characters|-c --output-delimiter: value } }
paste: { <<: *shows, options: { --delimiters|-d: value } }
join: { <<: *shows, options: { -t -1 -2 -j -a -v -e -o: value } }
comm: { <<: *shows, prints: lines }
column: { <<: *shows, options: { --separator|-s --output-separator|-o --output-width|-c --table-columns|-N: value } }
fold: { <<: *shows, options: { --width|-w: value } }
fmt: { <<: *shows, options: { --width|-w --prefix|-p --goal|-g: value } }
pr: { <<: *shows, options: { --header|-h --length|-l --width|-w --indent|-o: value } }
expand: { <<: *shows, names: unexpand, options: { --tabs|-t: value } }
tsort: *shows
look: { <<: *shows, operands: [value, read...] }
pv:
  <<: *listed
  prints: input
  options:
    --size|-s --rate-limit|-L --name|-N --interval|-i: value
    --progress|-p --timer|-t --eta|-e --rate|-r --bytes|-b --numeric|-n --quiet|-q --line-mode|-l --force|-f: flag
    --output|-o: output
    --pidfile|-P --store-and-forward|-U: write
iconv: { <<: *listed, options: { --from-code|-f --to-code|-t: value, --list|-l --silent|-s -c: flag, --output|-o: write } }
sort:
  names: gsort
  is: readonly
  syntax: abbreviations
  operands: read
  prints: lines
  options:
    --key|-k --field-separator|-t --buffer-size|-S --temporary-directory|-T --parallel --batch-size --sort: value
    --random-source: read
    --files0-from: read unsafe
    --output|-o: output
    --compress-program: code:bash
    --numeric-sort|-n --general-numeric-sort|-g --human-numeric-sort|-h --month-sort|-M --version-sort|-V: flag
    --reverse|-r --unique|-u --stable|-s --merge|-m --random-sort|-R --zero-terminated|-z --debug -c -C: flag
    --ignore-leading-blanks|-b --dictionary-order|-d --ignore-case|-f --ignore-nonprinting|-i: flag
    --check: value attached
uniq:
  is: readonly
  syntax: any-options
  operands: [read, output]
  prints: lines
  options: { --skip-fields|-f --skip-chars|-s --check-chars|-w: value, --count|-c: { prints: unknown } }
shuf:
  <<: *listed
  prints: lines
  options:
    --head-count|-n: value
    --repeat|-r --zero-terminated|-z: flag
    --input-range|-i: { is: value, prints: fresh }
    --echo|-e: { operands: value, prints: unknown }
    --random-source: name
    --output|-o: output
wc: { <<: *shows, prints: fresh, options: { --files0-from: { is: read, prints: unknown } } }
sha256sum: &sums { <<: *shows, prints: fresh, options: { --algorithm|-a --length|-l: value } }
sha1sum: *sums
sha224sum: *sums
sha384sum: *sums
sha512sum: *sums
shasum: *sums
md5sum: { <<: *sums, names: md5 }
b2sum: *sums
cksum: { <<: *sums, names: sum }

# Searching

grep:
  names: [ggrep, zgrep, bzgrep, xzgrep, ugrep]
  is: readonly basic-regex
  syntax: abbreviations
  operands: [pattern, read...]
  prints: matches
  options:
    <<: &searching
      --regexp|-e: { is: pattern, operands: read }
      --file|-f: { is: pattern read, operands: read }
      --fixed-strings|-F: fixed
      --ignore-case|-i: ignore-case
      --invert-match|-v: invert
      --files-with-matches|-l --quiet|--silent|-q: no-lines
      --count|-c: { is: no-lines, prints: fresh }
      --only-matching|-o --line-number|-n: { prints: unknown }
      --after-context|-A --before-context|-B --context|-C|-NUM: { is: value, prints: lines }
      --max-count|-m: value
      --word-regexp|-w --line-regexp|-x --text|-a --byte-offset|-b --with-filename|-H --line-buffered: flag
    --recursive|-r --dereference-recursive|-R: { is: recursive, default: . }
    --directories|-d: { is: value, implies: --recursive }
    --extended-regexp|-E --perl-regexp|-P: extended-regex
    --basic-regexp|-G: basic-regex
    --files-without-match|-L: no-lines
    --null-data|-z: invert
    --include: include
    --exclude: exclude file
    --exclude-dir: exclude folder
    --exclude-from: read
    # These are ugrep's.
    --filter --pager --view --save-config --config: value attached unsafe
    --devices|-D --binary-files --label --group-separator: value
    --color|--colour: value attached
    --null|-Z --binary|-U --no-filename|-h --no-messages|-s --initial-tab|-T --no-group-separator --no-ignore-case -I: flag
egrep: { like: grep, is: readonly extended-regex }
fgrep: { like: grep, is: readonly fixed }
rgrep: { like: grep, is: readonly basic-regex recursive, default: . }
rg:
  is: readonly recursive skips-hidden skips-ignored
  operands: [pattern, read...]
  default: .
  prints: matches
  options:
    <<: *searching
    --smart-case|-S: ignore-case
    --files-without-match --count-matches: no-lines
    --files: { operands: name, prints: files }
    --type-list: { operands: value }
    # Every line may be shown, or a match may span lines.
    --passthru|--passthrough --multiline|-U --null-data: invert
    --hidden|-.: hidden
    --no-ignore --no-ignore-vcs --no-ignore-dot --no-ignore-exclude --no-ignore-global --no-ignore-parent: ignored
    --unrestricted|-u: ignored
    -uu|-uuu: hidden ignored
    --glob|-g --iglob: include
    --type|-t: file-type
    --type-not|-T --max-depth|--maxdepth|-d --max-columns|-M --max-filesize --threads|-j: value
    --encoding|-E --engine --color --colors --sort --sortr --context-separator --path-separator --pre-glob: value
    --dfa-size-limit --regex-size-limit --field-context-separator --field-match-separator --hyperlink-format: value
    --replace|-r: { is: value, prints: unknown }
    # These can bring back files that would be left out.
    --ignore-file: name unsafe
    --type-add --type-clear: value unsafe
    --json: { cancels: --files-with-matches --files-without-match --count --count-matches }
    --pre --hostname-bin: code:bash
    --no-line-number|-N --no-filename|-I --heading --no-heading --column --vimgrep --pretty|-p --null|-0 --trim: flag
    --case-sensitive|-s --pcre2|-P --multiline-dotall --crlf --no-unicode --binary --search-zip|-z --follow|-L: flag
    --stats --include-zero --max-columns-preview --no-context-separator --no-messages --no-ignore-messages: flag
    --no-config --no-require-git --one-file-system --mmap --no-mmap --block-buffered --debug: flag
ag:
  is: readonly recursive skips-hidden skips-ignored ignore-case
  operands: [pattern, read...]
  default: .
  options:
    --literal|-Q|-F: fixed
    --invert-match|-v --passthrough|--passthru: invert
    --files-with-matches|-l --files-without-matches|-L --count|-c: no-lines
    -g: { is: value, operands: name }
    --hidden: hidden
    --skip-vcs-ignores|-U --all-types|-a: ignored
    --unrestricted|-u: hidden ignored
    --ignore --ignore-dir: exclude
    --file-search-regex|-G --max-count|-m --depth --width|-W: value
    # The next word is the pattern, unless it is a number.
    --after|-A --before|-B --context|-C: value unsafe
    --path-to-ignore|-p: name unsafe
    --pager: code:bash
    --ignore-case|-i --case-sensitive|-s --smart-case|-S --word-regexp|-w --only-matching|-o --null|-0: flag
    --column --vimgrep --nogroup --noheading --nocolor --nofilename --numbers --silent --stats: flag
ack: { like: ag, is: readonly recursive ignore-case, options: { --ackrc --output: value unsafe } }

# Comparing

diff:
  names: [colordiff, gdiff]
  # Given two folders, it compares their files even without -r.
  is: readonly recursive
  syntax: abbreviations
  operands: read
  options:
    --recursive|-r: recursive
    --brief|-q: no-lines
    --exclude|-x: exclude
    --exclude-from|-X --from-file --to-file: read
    -U -C --width|-W --ignore-matching-lines|-I --show-function-line|-F --label|-L --ifdef|-D --starting-file|-S: value
    --unified --context --color --tabsize --horizon-lines: value attached
    --line-format --old-line-format --new-line-format --unchanged-line-format: value
    --changed-group-format --unchanged-group-format --old-group-format --new-group-format -NUM: value
    -u -c --normal --ed|-e --rcs|-n --side-by-side|-y --left-column --suppress-common-lines --show-c-function|-p: flag
    --ignore-case|-i --ignore-space-change|-b --ignore-all-space|-w --ignore-blank-lines|-B --strip-trailing-cr: flag
    --ignore-trailing-space|-Z --ignore-tab-expansion|-E --expand-tabs|-t --initial-tab|-T --text|-a --minimal|-d: flag
    --new-file|-N --report-identical-files|-s --no-dereference: flag
diff3: { <<: *listed, options: { --label|-L: value, --merge|-m --text|-a -A -e -E -x -X -3: flag, --diff-program: code:bash } }
sdiff:
  <<: *listed
  options:
    --width|-w --ignore-matching-lines|-I: value
    --suppress-common-lines|-s --left-column|-l --text|-a -b -B -i -t -W -Z: flag
    --output|-o: write
    --diff-program: code:bash
cmp: { <<: *shows, options: { --silent|--quiet|-s: no-lines, --ignore-initial|-i --bytes|-n: value } }
patch:
  syntax: abbreviations
  operands: [write, patch]
  stdin: patch
  options:
    --reverse|-R --forward|-N --batch|-t --force|-f --quiet|--silent|-s --verbose --posix --binary: flag
    --ignore-whitespace|-l --context|-c --ed|-e --normal|-n --unified|-u --remove-empty-files|-E: flag
    --backup|-b --backup-if-mismatch --no-backup-if-mismatch --set-utc|-Z --set-time|-T: flag
    --merge: value attached
    --input|-i: patch
    --output|-o --reject-file|-r: write
    --directory|-d: cwd
    --strip|-p --fuzz|-F --suffix|-z --prefix|-B --ifdef|-D --version-control|-V: value
    --basename-prefix|-Y --get|-g --quoting-style --reject-format --read-only: value
    --dry-run|--check|-C: dry-run

# Transforming

sed:
  names: gsed
  is: readonly
  syntax: abbreviations
  operands: [code:sed, read...]
  options:
    --expression|-e: { is: code:sed, operands: read }
    --file|-f: { is: script:sed, operands: read }
    --in-place|-i|-I: value attached in-place
    # BSD's -l takes no value.
    --line-length|-l: value unsafe
    --quiet|--silent|-n --regexp-extended|-E|-r --separate|-s --unbuffered|-u --null-data|-z: flag
    --posix --debug --sandbox --follow-symlinks --binary|-b: flag
awk:
  names: [gawk, mawk, nawk]
  is: readonly
  syntax: options-first
  operands: [code:awk, read...]
  options:
    --field-separator|-F --assign|-v: value
    --source|-e: { is: code:awk, operands: read }
    --file|-f --exec|-E: { is: script:awk, operands: read }
    # Nearly always `-i inplace`.
    --include|-i: value in-place
    --load|-l -W: value unsafe
    --posix|-P --traditional|-c --bignum|-M --csv|-k --sandbox|-S --re-interval|-r: flag
sd: { is: in-place, operands: [value, content, read...], options: { --flags|-f --max-replacements|-n: value, --preview|-p: dry-run } }
jq:
  names: [gojq, jaq]
  is: readonly
  operands: [code:jq, read...]
  options:
    --arg --argjson: value pair
    --slurpfile --rawfile: read pair
    --from-file|-f: { is: unsafe, operands: read }
    # The operands before these are still files.
    --args --jsonargs: { operands: [code:jq, read rev:path...] }
    --indent: value
    --library-path|-L: value unsafe
    --in-place|-i: in-place
    --raw-output|-r --raw-output0 --join-output|-j --compact-output|-c --ascii-output|-a --sort-keys|-S --tab: flag
    --null-input|-n --raw-input|-R --slurp|-s --exit-status|-e --color-output|-C --monochrome-output|-M: flag
    --stream --seq --unbuffered: flag
yq:
  is: readonly
  # The first is the expression, unless a file has that name.
  operands: [code:jq read rev:path, read...]
  options:
    --inplace|--in-place|-i: in-place
    --output-format|-o --input-format|-p --indent|-I --width: value
    --expression: { is: code:jq, operands: read }
    --arg --argjson: value pair
    --from-file: { is: read unsafe, operands: read }
    --front-matter: value
    --split-exp|-s --split-exp-file --security-enable-system-operator: unsafe
    --null-input|-n --exit-status|-e --unwrapScalar|--raw-output|-r --prettyPrint|-P --no-doc|-N --tojson|-j: flag
    --colors|-C --no-colors|-M --yaml-output|-y --yaml-roundtrip|-Y --compact-output|-c --sort-keys|-S: flag
  subcommands: { eval|e eval-all|ea: readonly }
tr: &filter { is: readonly, syntax: any-options, operands: value }
envsubst: *filter
numfmt: *filter
dos2unix: { names: unix2dos, operands: write, options: { --info|-i: { is: value attached, operands: name } } }
tee:
  names: gtee
  is: readonly
  syntax: abbreviations
  operands: write
  stdin: content
  prints: input
  options: { --append|-a: harmless keeps, --ignore-interrupts|-i -p: harmless, --output-error: value attached harmless }
sponge: { operands: write, stdin: content, options: { -a: harmless keeps } }

# Editors

vim:
  names: [vi, nvim, ex, gvim, vimdiff]
  operands: read write
  options: { +: { is: value attached, keys: &escape { "!": code:bash } }, -c --cmd: { is: value, keys: *escape }, -es -Es: flag, -T -t: value, -S -u -U -i: name, -s: read, -w -W --startuptime --log: write }
view: { like: vim, operands: read }
nano: { names: [pico, micro, hx, joe], operands: read write, options: { +: value attached } }
ed: { operands: read write, stdin: content, keys: *escape, options: { --prompt|-p: value } }
emacs: { names: emacsclient, operands: read write, options: { --eval --funcall|-f: value, --load|-l --script: read } }

# Facts

date:
  names: gdate
  is: readonly
  syntax: abbreviations
  # An operand that is no format sets the clock.
  operands: value unsafe
  prints: date
  options:
    --date|-d -v -z: value
    +: value attached
    --reference|-r: name
    --file|-f: read
    --iso-8601|-I --rfc-3339: value attached
    --set|-s: value unsafe
    --utc|--universal|-u --rfc-email|-R --debug --resolution -j: flag
uname: &fact { is: readonly, syntax: any-options, operands: value, prints: fresh }
seq: { <<: *fact, options: { --format|-f --separator|-s: { is: value, prints: unknown } } }
whoami: { <<: *fact, prints: user }
logname: { <<: *fact, prints: user }
id: { <<: *fact, options: { --name|-n: { prints: user } } }
groups: *fact
nproc: *fact
uptime: *fact
tty: *fact
uuidgen: *fact
factor: *fact
cal: *fact
getconf: *filter
locale: *filter
printenv: *filter
expr: *filter
bc: *shows
dircolors: { <<: *shows, prints: nothing }
"yes": *filter
tput: *fact
man: { is: readonly, operands: read rev:path, options: { --pager|-P: code:bash, --apropos|-k --whatis|-f --where|-w --all|-a: flag } }

# Their words are only text.

tldr: &prose { operands: value }
cheat: *prose
whatis: *prose
apropos: *prose
cowsay: *prose
figlet: *prose
say: *prose
notify-send: *prose
logger: *prose
