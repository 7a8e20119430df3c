python:
  names: [python2, python2.*, python3, python3.*, pythonw, py, pypy, pypy3, pypy3.*]
  syntax: options-first
  operands: [script:python, unknown...]
  stdin: code:python
  options:
    -c: { is: code:python last, operands: read }
    -m: { is: module, operands: unknown }
    -W -X --check-hash-based-pycs: value harmless
    -b -B -d -E -I -O -P -q -s -S -u -v -x -3: harmless
    -i: flag
    --version|-V: readonly
ipython: { names: ipython3, like: python }
timeit: { operands: code:python, options: { --setup|-s: code:python, --number|-n --repeat|-r --unit|-u: value } }
json.tool:
  is: readonly
  operands: [read, output]
  options:
    --indent: value
    --sort-keys --no-ensure-ascii --json-lines --tab --no-indent --compact: flag

node:
  names: nodejs
  syntax: options-first
  operands: [script:javascript, unknown...]
  stdin: code:javascript
  options:
    --eval|-e --print|-p|-pe: { is: code:javascript, operands: read }
    --require|-r --import --loader|--experimental-loader: script:javascript
    --env-file --env-file-if-exists: name
    --check|-c: { is: readonly, operands: name, stdin: value }
    --test: { is: unsafe, operands: name, stdin: value }
    --run: { is: value unsafe, stdin: value }
    --input-type --conditions|-C --title --stack-size --max-old-space-size --unhandled-rejections: value harmless
    --test-reporter --test-name-pattern --test-concurrency --test-timeout --watch-path --disable-warning: value harmless
    --allow-fs-read --allow-fs-write --cpu-prof-dir --cpu-prof-name --cpu-prof-interval --diagnostic-dir: value
    --heap-prof-dir --heap-prof-name --heap-prof-interval --heapsnapshot-signal --heapsnapshot-near-heap-limit: value
    --dns-result-order --experimental-default-type --disable-proto --icu-data-dir --inspect-port|--debug-port: value
    --max-http-header-size --openssl-config --report-dir|--report-directory --report-filename --report-signal: value
    --test-shard --test-skip-pattern --tls-cipher-list --trace-event-categories --v8-pool-size: value
    --test-reporter-destination --redirect-warnings: write
    --inspect --inspect-brk --inspect-wait: value attached
    --no-warnings --no-deprecation --trace-warnings --enable-source-maps --expose-gc --watch: harmless
    --experimental-strip-types --experimental-transform-types --experimental-vm-modules: harmless
    --version|-v: readonly
tsx:
  like: node
  options: { --tsconfig: name }
  subcommands: { watch: { syntax: options-first } }
ts-node:
  like: node
  options: { --project|-P: name, --compiler-options|-O --compiler --ignore|-I: value, --transpile-only|-T --esm --files: harmless }

perl:
  names: perl5.*
  syntax: options-first
  operands: [script:perl, unknown...]
  stdin: code:perl
  options:
    -e -E: { is: code:perl, operands: read }
    -i: value attached in-place
    -I: value
    -M -m -F -x -C -D -d -V: value attached
    -n -p -a -l -0 -s -S -t -T -u -U -w -W -X: flag
    -c -v: flag
ruby:
  names: jruby
  syntax: options-first
  operands: [script:ruby, unknown...]
  stdin: code:ruby
  options:
    -e: { is: code:ruby, operands: read }
    -i: value attached in-place
    -r: value unsafe
    -I -E --encoding --external-encoding --internal-encoding --enable --disable: value
    -F -x -W -K: value attached
    -C|-X: cwd
    -S: { wraps: command }
    -c: { is: readonly, operands: name, stdin: value }
    -n -p -a -l -0 -s -w -d: flag
    --version|-v: readonly

# The code of these is not read, but it is known where it comes from.
php:
  names: [php7.*, php8.*]
  syntax: options-first
  operands: [script:other, unknown...]
  stdin: code:other
  options:
    --run|-r -B -R -E: { is: code:other, operands: unknown }
    --file|-f: { is: script:other, operands: unknown }
    --define|-d --php-ini|-c: value unsafe
    --docroot|-t --server|-S: value
    --syntax-check|-l: { is: readonly, operands: name, stdin: value }
    --version|-v --modules|-m: readonly
lua: &plain
  names: [luajit, lua5.*]
  syntax: options-first
  operands: [script:other, unknown...]
  stdin: code:other
  options:
    -e: { is: code:other, operands: unknown }
    -l: value
Rscript: { <<: *plain, names: [] }
julia: { <<: *plain, names: [] }
osascript: { <<: *plain, names: [] }
tclsh: { <<: *plain, names: [wish] }
expect: { <<: *plain, names: [], options: { -c: code:other, -f: script:other } }
