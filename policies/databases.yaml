# Dropping or emptying databases, through their clients and through schema tools.
version: 1
unresolved: ask-if-named

lists:
  sql-clients:
    - psql|pgcli|mysql|mariadb|mycli|mysqlsh|sqlite3|litecli|duckdb|usql
    - sqlcmd|Invoke-Sqlcmd|sqlplus|clickhouse|clickhouse-client|cqlsh|cockroach|snowsql|trino|spark-sql|beeline
    - bq query
    - heroku pg:psql
    - turso db shell
    - wrangler d1 execute
    - prisma db execute
    - supabase db query
    - snow sql
    - django-admin dbshell
    - rails dbconsole|db
    - wp db query
    - aws athena|rds-data|redshift-data
    - gcloud spanner

  # Each starts at the beginning of a statement, so that the same words in a string or a comment pass.
  sql-drops:
    - (?i)(?:^|;|\*/|\bbegin\b|\bthen\b)\s*drop\s+(?:table|database|schema|keyspace|tablespace|owned|user|role)\b
    - (?i)(?:^|;|\*/|\bbegin\b|\bthen\b)\s*truncate\s+(?:table\s|only\s|[^\s(;,]+\s*(?:[;,]|$|cascade\b|restart\b))
    - (?i)(?:^|;|\*/)\s*drop\s[^;]*\bcascade\b
    - (?i)\bexecute\s+(?:immediate\s+|format\s*\(\s*)?(?:'|\$\w*\$)\s*(?:drop\s+(?:table|schema|database)|truncate)\b
    - (?i)(?:^|;|\*/)\s*alter\s+table\s[^;]*\bdrop\s+(?:column|partition)\b
    - (?i)(?:^|;|\*/)\s*alter\s+table\s+\S+\s+drop\s+[^\s;]+\s*(?:;|\z)

  sql-unbounded:
    - (?i)(?:^|[;()]|\*/|\bbegin\b)\s*delete\s+(?:(?:\w+\s+)?from\s+(?:only\s+)?[^\s;]+(?:\s+(?:as\s+)?\w+)?|[\w.\[\]]+)\s*(?:--.*\s*)*(?:;|\z|returning\b)
    - (?i)(?:^|;|\*/|\bbegin\b)\s*(?:delete|update)\s[^;]*\bwhere\s+(?:1\s*=\s*1|true|1|id\s*>=?\s*0|id\s+is\s+not\s+null)\s*(?:;|\z)
    # RE2 has no lookahead, so "up to the end, with no WHERE" is spelled letter by letter.
    - (?i)(?:^|;|\*/|\bbegin\b)\s*update\s+(?:\S+\s+){1,3}set\s(?:'[^']*'|[^w;']|w+[^hw;']|wh[^e;']|whe[^r;']|wher[^e;'])*w?(?:;|\z)

rules:
  - id: databases/drop
    command: lists.sql-clients
    content: lists.sql-drops
    except: &scratch-database
      - command: 'sqlite3|duckdb :memory: ...'
      - { command: sqlite3|duckdb, touches: [$TMP/**, "*.sql"] }
      - command: [psql --dbname=*_test, psql|mysql|mariadb *_test]
        except: { content: '(?i)\b(?:database|user|role|use)\b|\\c' }
      - content: (?i)\A\s*(?:(?:drop|create)\s+database\s+(?:if\s+exists\s+)?\w+_test\s*;?\s*)+\z
    decision: ask
    reason: This SQL drops or empties tables, and their data with them.
    instead: Take a dump first, or put the change in a migration.

  - id: databases/all-rows
    command: lists.sql-clients
    content: lists.sql-unbounded
    except: *scratch-database
    decision: ask
    reason: This SQL deletes or overwrites every row of a table.
    instead: Add a WHERE clause, and count its rows with SELECT first.

  - id: databases/inline-sql
    command: python|node|bun|deno|tsx|ts-node
    via: sql
    content: [lists.sql-drops, lists.sql-unbounded]
    decision: ask
    reason: This script's SQL drops a table, or changes every row of one.
    instead: Take a dump first, or add a WHERE clause.

  - id: databases/mcp-sql
    tool: mcp__*{sql,query,postgres,database,migration,__execute}*
    content: [lists.sql-drops, lists.sql-unbounded]
    except:
      tool: mcp__*__*{docs,search}*
    decision: ask
    reason: This SQL drops a table, or changes every row of one.
    instead: Take a dump first, or add a WHERE clause.

  - id: databases/drop-documents
    command: mongosh|mongo|cypher-shell
    content:
      - \.(?:dropDatabase|drop|dropAllUsers)\s*\(
      - \.(?:deleteMany|remove)\s*\(\s*(?:\{\s*\}\s*)?\)
      - \.updateMany\s*\(\s*\{\s*\}\s*,
      - (?i)\bmatch\s*\(\w+\)\s*(?:detach\s+)?delete\b
    decision: ask
    reason: This drops a database or a collection, or deletes all that is in one.
    instead: Take a dump first, or give a filter.

  - id: databases/all-records
    command: [rails runner|console, django-admin shell|shell_plus, artisan tinker]
    content: '[A-Z]\w*(\.(all\.)?(delete|destroy)_all|\.objects\.all\(\)\.delete\(|::truncate\(|::query\(\)->delete\()'
    decision: ask
    unresolved: pass
    reason: This deletes every record of a model.
    instead: Filter the records, and count them first.

  - id: databases/search-index
    command: [curl --request=DELETE|delete *:9200/*, Invoke-RestMethod|Invoke-WebRequest -Method Delete *:9200/*]
    except:
      command: "* */_doc/*|*/_search/*|*/_pit*|*/test*"
    decision: ask
    unresolved: pass
    reason: This deletes an Elasticsearch or OpenSearch index, with all its documents.
    instead: Take a snapshot first, or build a new index under another name.

  - id: databases/flush
    command: redis-cli|valkey-cli|keydb-cli
    content: (?i)^\s*flush(?:all|db)\b
    # After another command, the word is a key or a value.
    when: $count(command.operands) = 0 or $contains($lowercase(command.operands[0]), 'flush') or '--cluster' in command.options
    decision: ask
    reason: This deletes every key, sessions and queues included.
    instead: Delete the keys that you mean by name.

  - id: databases/delete-all-keys
    command: redis-cli|valkey-cli|keydb-cli del|DEL|unlink|UNLINK
    from:
      command: [redis-cli|valkey-cli|keydb-cli --scan, "redis-cli|valkey-cli|keydb-cli keys|KEYS [*]"]
      except: { command: "* --pattern=[!*]*" }
    decision: ask
    unresolved: pass
    reason: This deletes every key, sessions and queues included.
    instead: Give the scan a --pattern.

  - id: databases/drop-command
    command:
      - dropdb|dropuser|pg_dropcluster|pg_resetwal
      - pg_restore --clean
      - mysqladmin|mariadb-admin drop
      - mongorestore|mongoimport --drop
      - bq rm
      - cbt deletetable|deleteallrows
      - influx|rabbitmqadmin|pulsar-admin delete
      - etcdctl del --prefix|--from-key
      - turso db destroy
      - pscale database|branch delete
      - neonctl|neon projects|branches|databases delete
      - heroku pg:reset
      - wrangler d1 delete
      - firebase firestore:delete|database:remove|firestore:databases:delete
      - kafka-topics|kafka-topics.sh --delete
      - kafka-delete-records|kafka-delete-records.sh
      - kafka-consumer-groups|kafka-consumer-groups.sh --reset-offsets --execute
      - nodetool decommission|removenode|assassinate
      - rabbitmqctl reset|force_reset|purge_queue|delete_queue|delete_vhost
      - rpk|confluent topic delete
      - nats stream|kv purge|rm|del
      - celery purge
      - convex import --replace|--replace-all
      - heroku pg:backups:restore|pg:copy
      - gcloud sql backups restore
      - Remove-DbaDatabase
    except:
      command: dropdb *_test|test_*
    decision: ask
    reason: This deletes a database, or the data in it.
    instead: Take a dump first, or make a new database under another name.

  - id: databases/reset-schema
    command:
      - prisma migrate reset
      - prisma db push --accept-data-loss|--force-reset
      - drizzle-kit push* --force
      - supabase db reset
      - rails|rake db:drop*|db:reset*|db:purge*|db:truncate_all|db:migrate:reset|db:schema:load*|db:seed:replant
      - rails|rake db:migrate VERSION=0
      - artisan migrate:fresh|migrate:reset|migrate:refresh|db:wipe
      - php|sail artisan migrate:fresh|migrate:reset|migrate:refresh|db:wipe
      - php|symfony|console doctrine:database:drop|doctrine:schema:drop|doctrine:fixtures:load
      - php|symfony|console d:d:d|d:s:d|d:f:l
      - django-admin|manage.py flush|reset_db|reset_schema
      - django-admin|manage.py migrate zero
      - python *manage.py flush|reset_db|reset_schema
      - python *manage.py migrate zero
      - alembic|flask downgrade base
      - sequelize|sequelize-cli db:drop|db:migrate:undo:all
      - typeorm|mikro-orm|mikro-orm-esm schema:drop|schema:fresh|migration:fresh
      - knex migrate:rollback --all
      - mix ecto.drop|ecto.reset
      - mix ecto.rollback --all
      - dotnet ef database drop
      - dotnet ef database update 0
      - Update-Database 0
      - Drop-Database
      - flyway clean
      - mvn|gradle flyway:clean|flywayClean|liquibase:dropAll
      - liquibase dropAll|drop-all
      - diesel|sqlx database|db reset|drop
      - dbmate|migrate drop
      - migrate down -all
      - goose reset
      - goose down-to 0
      - sea-orm-cli migrate fresh|refresh|reset
      - payload migrate:fresh|migrate:reset|migrate:refresh
      - node ace migration:fresh|migration:reset|migration:refresh|db:wipe|db:truncate
      - airflow db reset
      - atlas schema clean
      - wp db reset|drop|clean
      - drush sql-drop|sql:drop
      - npm|pnpm|yarn|bun run db:reset|db:drop|db:wipe
      - pnpm|yarn|bun|make|just|task db:reset|db:drop|db:wipe|db-reset|db-drop|reset-db|drop-db
    except:
      - vars: [RAILS_ENV=test, MIX_ENV=test, NODE_ENV=test, APP_ENV=test, APP_ENV=testing]
      - command: ["* --env=test|testing", "* --append"]
      # After a script's name, and for rake, these are operands.
      - when: $contains($join(command.operands, ' '), /(--env[= ]|RAILS_ENV=)test(ing)?( |$)|--append/)
      - via:
          - dotenv -e=.env.test*|*/.env.test*
          - dotenv -c=test
          - dotenv|env-cmd -f=.env.test*|*/.env.test*
          - dotenvx run -f=.env.test*|*/.env.test*
    decision: ask
    reason: This drops the database's tables or data to rebuild the schema.
    instead: Write a migration that keeps the data, or point it at a test database.

exceptions:
  - rule: databases/*
    command: ["* --help", "* --dry-run"]
    reason: Help and dry runs change nothing.
