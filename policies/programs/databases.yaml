psql:
  is: sql-files
  connects: $PGHOST
  stdin: content
  syntax: abbreviations
  operands: [name host:path, value]
  keys: &escape { "!": code:bash }
  options:
    <<: &postgres-connection
      --host|-h: host
      --dbname|-d: name host:path
      --port|-p --username|-U: value
      --no-password|-w --password|-W: flag
    --command|-c: { is: content, keys: *escape }
    --file|-f: content read
    --output|-o: output
    --log-file|-L: write
    --set|--variable|-v: value
    --pset|-P --field-separator|-F --record-separator|-R --table-attr|-T: value harmless
    --no-align|-A --tuples-only|-t --expanded|-x --quiet|-q --csv --html|-H: harmless
    --no-psqlrc|-X --echo-all|-a --echo-queries|-e --echo-errors|-b: harmless
    --list|-l --single-transaction|-1 --single-step|-s --single-line|-S --echo-hidden|-E: flag
pgcli: { like: psql }
usql: { like: psql }

pg_dump:
  connects: $PGHOST
  syntax: abbreviations
  operands: [name host:path]
  options:
    <<: *postgres-connection
    --file|-f: output
    --format|-F --jobs|-j --compress|-Z --schema|-n --exclude-schema|-N: value
    --table|-t --exclude-table|-T --encoding|-E --role --section: value
    --lock-wait-timeout --superuser|-S --rows-per-insert --snapshot --exclude-table-data: value
    --data-only|-a --schema-only|-s --clean|-c --create|-C: flag
    --if-exists --no-owner|-O --no-privileges|-x --verbose|-v: flag
pg_dumpall: { like: pg_dump }
pg_restore:
  like: pg_dump
  operands: [name]
  options: { --list|-l --single-transaction|-1 --exit-on-error|-e: flag, --use-list|-L: name }

createdb:
  connects: $PGHOST
  syntax: abbreviations
  operands: value
  options:
    <<: *postgres-connection
    --owner|-O --template|-T --encoding|-E --maintenance-db: value
    --if-exists --force|-f --echo|-e --interactive|-i: flag
dropdb: { like: createdb }
createuser: { like: createdb }
dropuser: { like: createdb }
pg_isready: { is: readonly, options: { <<: *postgres-connection, --timeout|-t: value, --quiet|-q: flag } }

mysql:
  connects: $MYSQL_HOST
  stdin: content
  syntax: abbreviations
  operands: value
  keys: &mysql-escapes { "!": code:bash, system: code:bash }
  options:
    <<: &mysql-connection
      --host|-h: host
      --user|-u --port|-P --socket|-S --protocol --default-character-set --ssl-mode --login-path: value
      --password|-p: value attached secret
      --defaults-file --defaults-extra-file --ssl-ca --ssl-cert --ssl-key: name
      --ssl-capath --ssl-crl --ssl-crlpath --plugin-dir --character-sets-dir: name
      --connect-timeout --default-auth --max-allowed-packet --net-buffer-length --ssl-cipher --tls-version: value
      --ssl --compress|-C: flag
    --execute|-e: { is: content, keys: *mysql-escapes }
    --init-command: content
    --database|-D --delimiter --prompt --select-limit --max-join-size: value
    --tee: write
    --pager: code:bash attached
    --batch|-B --skip-column-names|-N --silent|-s --table|-t --vertical|-E --raw|-r --verbose|-v: harmless
    --force|-f --safe-updates|-U: flag
mariadb: { like: mysql }
mycli: { like: mysql, operands: name host:path }
mysqlsh: { like: mycli, options: { --uri: host } }

mysqldump:
  names: mariadb-dump
  operands: value
  options: { <<: *mysql-connection, --result-file|-r: output, --where|-w --ignore-table: value }
mysqladmin: { names: mariadb-admin, operands: value, keys: { password: value secret }, options: { <<: *mysql-connection, --force|-f: flag } }

sqlite3:
  is: sql-files
  stdin: content
  names: sqlite
  syntax: single-dash
  # Whether the database is changed depends on the SQL.
  operands: [read unknown, content...]
  keys: &dot-commands
    .shell: code:bash
    .shel: code:bash
    .she: code:bash
    .sh: code:bash
    .system: code:bash
    .syste: code:bash
    .syst: code:bash
    .sys: code:bash
    .sy: code:bash
    .read: content read
    .output: write
    .once: write
    .backup: write
    .save: write
  options:
    -readonly: { operands: [read, content...] }
    -cmd: { is: content, keys: *dot-commands }
    -init: content read
    -separator -newline -nullvalue: value harmless
    -vfs -mmap -maxsize -nonce: value
    -lookaside -pagecache: value pair
    -header -noheader -column -csv -json -line -list -box -table: harmless
    -markdown -tabs -html -quote -ascii -batch -bail -echo -stats -safe -nofollow: harmless
duckdb: { like: sqlite3, options: { -c -s: { is: content, keys: *dot-commands }, -f: content read } }
litecli: { like: sqlite3, options: { --execute|-e: content } }

mongosh:
  stdin: content
  names: mongo
  operands: [name host:path, content read...]
  options:
    --eval: content
    --file|-f: content read
    --host: host
    --password|-p: value secret
    --port --username|-u --authenticationDatabase --authenticationMechanism --apiVersion: value
    --tlsCertificateKeyFilePassword --tlsCertificateSelector --tlsDisabledProtocols: value
    --gssapiServiceName --sspiHostnameCanonicalization --sspiRealmOverride --awsIamSessionToken: value
    --awsAccessKeyId --awsSecretAccessKey --awsSessionToken --keyVaultNamespace: value
    --kmsURL: url
    --tlsCAFile --tlsCertificateKeyFile --tlsCRLFile: name
    --quiet --json --norc: harmless
    --tls --nodb --shell: flag

mongorestore:
  operands: name host:path
  options:
    --host|-h --uri: host
    --db|-d --collection|-c --username|-u --port: value
    --password|-p: value secret
    --file: read
    --out|-o: write
    --drop --gzip: flag
mongoimport: { like: mongorestore }
mongodump: { like: mongorestore }
mongoexport: { like: mongorestore }

redis-cli:
  stdin: content
  syntax: options-first
  operands: content
  keys: { auth: content secret, requirepass: content secret, masterauth: content secret }
  options:
    -h -u: host
    -a --pass: value secret
    -p -s -n -r -i -d -t --user --pattern --count --sni: value
    -D -X --name --tls-ciphers --tls-ciphersuites --show-pushes --pipe-timeout --quoted-pattern: value
    --cursor --top --memkeys-samples --keystats-samples --lru-test --intrinsic-latency --cluster: value
    --eval: content read
    --rdb --functions-rdb: write
    --cacert --cacertdir --cert --key: name
    --raw --no-raw --csv --json --no-auth-warning: harmless
    -c -x -3 --tls --scan --pipe --bigkeys --stat --latency: flag
valkey-cli: { like: redis-cli }
keydb-cli: { like: redis-cli }

clickhouse-client: &clickhouse
  stdin: content
  operands: content
  options:
    --query|-q: content
    --queries-file: content read
    --host|-h: host
    --port --user|-u --database|-d --format|-f: value
    --password: value optional secret
    --multiquery|-n --multiline|-m --secure|-s: flag
clickhouse: { <<: *clickhouse, subcommands: { client local server: {} } }

sqlcmd:
  stdin: content
  operands: value
  options:
    -Q -q --query: content
    -i: content read list
    -o: output
    -S: { is: host, keys: { tcp: host list } }
    -P: value secret
    -U -d -l -t -s -h -w -v: value
    -E -C -b -W -N -G: flag
sqlplus: { stdin: content, syntax: single-dash, operands: [value secret key=, content @file...] }
cqlsh:
  stdin: content
  operands: [host, value]
  options: { --execute|-e: content, --file|-f: content read, --username|-u --keyspace|-k: value, --password|-p: value secret }
cypher-shell:
  stdin: content
  operands: content
  options: { --file|-f: content read, --address|-a: host, --username|-u --database|-d --format: value, --password|-p: value secret }
snowsql:
  stdin: content
  operands: value
  options:
    --query|-q: content
    --filename|-f: content read
    --accountname|-a --username|-u --dbname|-d --schemaname|-s --connection|-c --option|-o: value
snow:
  operands: value
  subcommands: { sql: { stdin: content, options: { --query|-q: content, --filename|-f: content read } } }
trino:
  stdin: content
  operands: value
  options: { --execute|-e: content, --file|-f: content read, --server: host, --catalog --schema --user -u -n -p: value }
spark-sql: { like: trino }
beeline: { like: trino, options: { -u: url scheme, -p: value secret } }
influx: { options: { --token|-t --password|-p: value secret } }
bcp: { options: { -P: value secret } }

cockroach:
  stdin: content
  operands: value
  options:
    --execute|-e: content
    --file|-f: content read
    --host --url: host
    --database|-d --user|-u: value
    --certs-dir: name
    --insecure: flag

bq:
  syntax: single-dash
  operands: value
  options:
    --project_id --dataset_id --location --format --max_rows|-n --destination_table --parameter: value
    --use_legacy_sql --nouse_legacy_sql --dry_run --force|-f --recursive|-r: flag
  subcommands:
    query: { operands: content, stdin: content }
    ls show head: readonly
    rm mk cp load extract update cancel: {}

turso:
  operands: value
  subcommands:
    db:
      subcommands:
        shell: { operands: [value, content...], stdin: content }
        list show: readonly
        create destroy tokens: {}
    auth group org dev: {}

# Schemas and migrations

prisma:
  operands: value
  options:
    --schema --config: name
    --name|-n --applied --rolled-back --generator --schemas --composite-type-depth --port|-p --browser|-b: value
    --url --from-url --to-url --shadow-database-url: url
    --from-migrations --to-migrations --from-schema-datamodel --to-schema-datamodel: name
    --output|-o: output
    --force|-f --force-reset --accept-data-loss --skip-seed --skip-generate --create-only: flag
  subcommands:
    migrate: { subcommands: { dev deploy reset status resolve diff: {} } }
    db:
      subcommands: { execute: { stdin: content, options: { --file: content read, --stdin: flag } }, push pull seed: {} }
    generate validate format studio init version: {}

drizzle-kit:
  operands: value
  options: { --config --schema --out: name, --dialect --name: value, --url: url, --force --strict --verbose: flag }

supabase:
  operands: value
  options:
    --workdir: cwd
    --db-url: url
    --project-ref --schema|-s: value
    --password|-p: value secret
    --env-file: name
    --linked --local --dry-run --yes --debug: flag
  subcommands:
    db:
      subcommands:
        dump diff: { options: { --file|-f: write } }
        query: { operands: content, options: { --file|-f: content read } }
        reset push pull lint start: {}
    projects branches functions secrets migration|migrations:
      subcommands: { list create new delete deploy serve set unset up down repair squash: {} }
    start stop status init link login gen test storage: {}

rails:
  is: unsafe
  operands: value remote
  options: { --environment|-e --port|-p --binding|-b: value, --trace: harmless }
  subcommands:
    runner|r: { operands: [code:ruby content, value...], stdin: content }
    console|c dbconsole|db: { stdin: content }
rake:
  is: unsafe
  operands: value
  options:
    --rakefile|-f: name
    --directory|-C: cwd
    --execute|-e: code:ruby
    --tasks|-T --dry-run|-n --trace|-t: flag

django-admin:
  is: unsafe
  names: [manage.py, django]
  operands: value remote
  options:
    --settings --database --verbosity|-v: value
    --pythonpath: name
    --noinput|--no-input --fake --dry-run: flag
  subcommands:
    shell shell_plus: { stdin: code:python content, options: { --command|-c: code:python content } }
    dbshell: { afterDashes: content, stdin: content }

alembic:
  operands: value
  options: { --config|-c: name, --name|-n -x --rev-id: value, --message|-m: content, --autogenerate --sql: flag }
flask: { operands: value, options: { --app|-A --host|-h --port|-p: value, --env-file|-e: name, --debug: flag } }
artisan:
  operands: value
  stdin: content
  options: { --execute: code:other content, --env --database --class --step: value attached, --force --seed --pretend: flag }
sail: { wraps: command listed }
wp: { operands: value remote, subcommands: { db: { subcommands: { query: { operands: content, stdin: content }, reset drop clean: {} } } } }
flyway: { syntax: single-dash, operands: url scheme, options: { -url -database: url scheme } }
liquibase: { like: flyway }
goose: { like: flyway }
migrate: { like: flyway }
knex: { operands: value, options: { --env: value, --knexfile: name, --all: flag } }
sequelize: { names: sequelize-cli, operands: value, options: { --env --name: value, --url: url, --config: name } }
typeorm: { names: [typeorm-ts-node-commonjs, typeorm-ts-node-esm], operands: value, options: { --dataSource|-d: name } }
mikro-orm: { names: mikro-orm-esm, operands: value, options: { --config: name } }
dbmate: { operands: value, options: { --url|-u: url, --env-file: name } }
