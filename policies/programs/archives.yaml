# What an archive holds is not known, so extracting one writes unknown names in the folder where it works.

tar:
  names: [gtar, bsdtar]
  syntax: abbreviations bare-cluster
  operands: read recursive
  options:
    --create|-c --append|-r --update|-u --concatenate|--catenate|-A: packs
    --extract|--get|-x: { operands: value, writes: "*" }
    --list|-t: { is: readonly, operands: value }
    --diff|--compare|-d: { operands: value }
    --delete: { is: packs, operands: value }
    --file|-f: archive here host:path
    --directory|-C: cwd
    --exclude: exclude
    --exclude-vcs-ignores: skips-ignored
    --files-from|-T --exclude-from|-X: read here
    --remove-files: { operands: read delete recursive }
    --to-command --use-compress-program|-I --info-script|--new-volume-script|-F --rsh-command --rmt-command: code:bash
    --checkpoint-action: { is: value unsafe, keys: { exec: code:bash } }
    --listed-incremental|-g --index-file --volno-file: write here
    --strip-components --transform|--xform --format|-H --owner --group --mode --mtime --sort --newer|-N: value
    --blocking-factor|-b --label|-V --starting-file|-K --tape-length|-L --warning --newer-mtime --suffix: value
    --hole-detection --level --sparse-version --group-map --owner-map --xattrs-exclude --xattrs-include: value
    --exclude-ignore --exclude-ignore-recursive --exclude-tag --exclude-tag-all --exclude-tag-under: value
    --record-size --pax-option --quoting-style --quote-chars --no-quote-chars: value
    --add-file: read recursive
    --checkpoint --backup --occurrence --one-top-level --totals: value attached
    --gzip|-z --bzip2|-j --xz|-J --zstd --lzma --compress|-Z --auto-compress|-a --verbose|-v: harmless
    --preserve-permissions|-p --dereference|-h --keep-old-files|-k --wildcards --exclude-vcs --null: harmless
    --to-stdout|-O --absolute-names|-P --overwrite --no-same-owner|-o --no-recursion --touch|-m: flag
zip:
  operands: [write, read...]
  options:
    --recurse-paths|-r --recurse-patterns|-R: recursive
    --exclude|-x: exclude many
    --include|-i: include many
    --move|-m: { operands: [write, read delete...] }
    --delete|-d: { operands: [write, value...] }
    --password|-P: value secret
    --temp-path|-b --suffixes|-n --from-date|-t --before-date|-tt --dot-size|-ds --split-size|-s --compression-method|-Z: value
    --output-file|--out|-O --logfile-path|-lf: write
    --unzip-command|-TT: code:bash
    --quiet|-q --verbose|-v --junk-paths|-j --symlinks|-y -X -0 -1 -6 -9: harmless
unzip:
  operands: [read here, value...]
  writes: "*"
  options:
    -d: cwd
    -l -t -v -z -Z -p -c: { is: readonly, writes: [] }
    -x: value many harmless
    -P: value secret
    -q -n -j -a: harmless
    -o -u -f: flag
zipinfo: { is: readonly, syntax: any-options, operands: [read] }
7z:
  names: [7za, 7zr, 7zz]
  options:
    -p: value attached secret
    -t -m -x -i -v: value attached
    -o: write attached
    -sdel: { operands: [write, read delete recursive...] }
  subcommands:
    a u: { operands: [write, read recursive...] }
    d rn: { operands: [write] }
    x e: { operands: [read], writes: "*" }
    l t: { is: readonly, operands: [read] }
cpio:
  operands: write
  options:
    --create|-o --pass-through|-p: { stdin: read }
    --extract|-i: { operands: value, writes: "*" }
    --file|-F -O: write
    -I: read
    --directory|-D: cwd
    --format|-H --owner|-R: value

# These replace a file with its compressed form, unless told to print that.
gzip: &compressor
  names: [gunzip, pigz, unpigz]
  is: keeps
  syntax: abbreviations
  operands: read write
  options:
    --stdout|--to-stdout|-c: { is: readonly, operands: read }
    --list|-l --test|-t: { is: readonly, operands: name }
    --recursive|-r: recursive
    --suffix|-S --threads|-T --processes|-p --format|-F --check|-C --memlimit|--memory|-M --block-size: value
    -o: write
    --decompress|--uncompress|-d: harmless
    --force|-f: flag
    --rm: unsafe
    --keep|-k --quiet|-q --verbose|-v --no-name|-n --fast --best: harmless
    -NUM: value harmless
bzip2: { <<: *compressor, names: [bunzip2, pbzip2] }
xz: { <<: *compressor, names: [unxz, lzma, unlzma] }
zstd: { <<: *compressor, names: [unzstd, lz4, brotli] }
zcat: { names: [gzcat, bzcat, xzcat, zstdcat, lz4cat], is: readonly, operands: read, options: { --force|-f --quiet|-q: flag } }
