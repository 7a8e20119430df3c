policy: [databases]

cases:
  - rule: databases/drop
    expect: ask
    bash:
      - psql orders -c 'DROP TABLE IF EXISTS users CASCADE'
      - echo 'begin; truncate users; commit' | mysql orders
      - |-
        docker compose exec db psql -U app <<'SQL'
        select 1;
        drop schema public cascade;
        SQL
      - sqlite3 app.db 'alter table users drop column email'
      - echo 'drop table t;' > /tmp/s.sql; sqlite3 app.db < /tmp/s.sql
      - heroku pg:psql -c 'drop table users'
      - psql -c 'alter table users drop email'
      - snow sql -q 'drop database shop'
      - aws athena start-query-execution --query-string 'DROP TABLE orders'
      - psql shop_test -c 'drop database shop'
      - "psql <<'SQL'\ndo $$ begin execute format('drop table %I', 'users'); end $$;\nSQL"
  - rule: databases/drop
    expect: ask
    world: &windows { project: 'C:\Users\dev\app' }
    powershell: psql orders -c 'DROP TABLE IF EXISTS users CASCADE'
  - nearMiss: databases/drop
    expect: pass
    bash:
      - psql orders -c "select * from log where text = 'drop table users'"
      - mysql -e 'select truncate(1.25, 1)'
      - "sqlite3 :memory: 'create table t(a); drop table t'"
      - sqlite3 /tmp/try.db 'drop table t'
      - echo 'drop table t;' > s.sql; sqlite3 /tmp/try.db < s.sql
      - grep -ri 'drop table' migrations
      - psql shop_test -c 'truncate users'
      - psql -c 'DROP DATABASE IF EXISTS shop_test'
      - psql -c 'alter table users alter email drop default'
  - nearMiss: databases/drop
    expect: pass
    world: *windows
    powershell: psql orders -c "select * from log where text = 'drop table users'"

  - rule: databases/all-rows
    expect: ask
    bash:
      - psql orders -c 'DELETE FROM users'
      - psql -c 'with old as (select 1) delete from users'
      - psql -c 'update users u set admin = true'
      - mysql -e 'delete from users where 1=1;'
      - sqlite3 app.db "update users set note = 'where to'"
      - psql -c 'with gone as (delete from users returning id) select 1'
      - mysql -e 'delete u from users u'
      - psql -c 'delete from users where id > 0'
  - rule: databases/all-rows
    expect: ask
    world: *windows
    powershell: psql orders -c 'DELETE FROM users'
  - nearMiss: databases/all-rows
    expect: pass
    bash:
      - psql orders -c 'DELETE FROM users WHERE id = 7'
      - |-
        psql <<'SQL'
        update users
        set view = 1
        where id = 7;
        SQL
      - |-
        psql <<'SQL'
        delete from users
        where id = 7;
        SQL
      - "psql -c 'delete from users -- just one\nwhere id = 7'"
  - nearMiss: databases/all-rows
    expect: pass
    world: *windows
    powershell: psql orders -c 'DELETE FROM users WHERE id = 7'

  - rule: databases/mcp-sql
    expect: ask
    tool: mcp__supabase__execute_sql
    input: { query: drop table users }
  - nearMiss: databases/mcp-sql
    expect: pass
    tool: mcp__supabase__execute_sql
    input: { query: select count(*) from users }

  - rule: databases/drop-documents
    expect: ask
    bash:
      - mongosh orders --eval 'db.dropDatabase()'
      - mongosh --eval 'db.users.deleteMany({})'
  - rule: databases/drop-documents
    expect: ask
    world: *windows
    powershell: mongosh orders --eval 'db.dropDatabase()'
  - nearMiss: databases/drop-documents
    expect: pass
    bash: "mongosh --eval 'db.users.deleteMany({ stale: true })'"
  - nearMiss: databases/drop-documents
    expect: pass
    world: *windows
    powershell: "mongosh --eval 'db.users.deleteMany({ stale: true })'"

  - rule: databases/flush
    expect: ask
    bash: redis-cli -n 2 FLUSHDB
  - rule: databases/flush
    expect: ask
    world: *windows
    powershell: redis-cli -n 2 FLUSHDB
  - nearMiss: databases/flush
    expect: pass
    bash: redis-cli get flushed
  - nearMiss: databases/flush
    expect: pass
    world: *windows
    powershell: redis-cli get flushed

  - rule: databases/drop-command
    expect: ask
    bash:
      - dropdb --if-exists orders
      - mysqladmin -u root drop orders
      - celery -A shop purge -f
      - heroku pg:backups:restore b1
      - influx delete --bucket metrics
  - rule: databases/drop-command
    expect: ask
    world: *windows
    powershell: dropdb --if-exists orders
  - nearMiss: databases/drop-command
    expect: pass
    bash:
      - createdb orders
      - dropdb --help
  - nearMiss: databases/drop-command
    expect: pass
    world: *windows
    powershell: createdb orders

  - rule: databases/reset-schema
    expect: ask
    bash:
      - npx prisma migrate reset --force
      - yarn prisma db push --force-reset
      - bundle exec rails db:drop db:create
      - php artisan migrate:fresh --seed
      - python manage.py flush --noinput
      - uv run alembic downgrade base
      - dotnet ef database update 0
      - bin/rails db:migrate VERSION=0
      - php bin/console doctrine:fixtures:load
  - rule: databases/reset-schema
    expect: ask
    world: *windows
    powershell: npx prisma migrate reset --force
  - nearMiss: databases/reset-schema
    expect: pass
    bash:
      - npx prisma migrate dev
      - RAILS_ENV=test bin/rails db:reset
      - python manage.py migrate
      - php artisan migrate:fresh --env=testing
      - bin/rails db:reset RAILS_ENV=test
      - dotenv -e .env.test -- prisma migrate reset
  - nearMiss: databases/reset-schema
    expect: pass
    world: *windows
    powershell: npx prisma migrate dev

  - rule: databases/delete-all-keys
    expect: ask
    bash:
      - redis-cli --scan | xargs redis-cli del
  - rule: databases/delete-all-keys
    expect: ask
    world: *windows
    powershell: redis-cli del (redis-cli --scan)
  - nearMiss: databases/delete-all-keys
    expect: pass
    bash:
      - redis-cli --scan --pattern 'cache:*' | xargs redis-cli del
  - nearMiss: databases/delete-all-keys
    expect: pass
    world: *windows
    powershell: redis-cli del session

  - nearMiss: databases/flush
    expect: pass
    bash:
      - redis-cli get flushall

  - nearMiss: databases/drop-command
    expect: pass
    bash:
      - dropdb shop_test

  - rule: databases/reset-schema
    expect: ask
    bash:
      - bun prisma migrate reset
      - pnpm typeorm schema:drop
  - rule: databases/inline-sql
    expect: ask
    bash:
      - python3 -c "import sqlite3; sqlite3.connect('app.db').cursor().execute('DROP TABLE users')"
      - node -e "new (require('pg').Client)().query('TRUNCATE users')"
  - rule: databases/inline-sql
    expect: ask
    powershell: python -c "from app import db; db.execute('DELETE FROM users')"
  - nearMiss: databases/inline-sql
    expect: pass
    bash:
      - python3 -c "open('down.sql', 'w').write('DROP TABLE users;')"
      - python3 -c "import sqlite3; sqlite3.connect(':memory:').execute('DROP TABLE IF EXISTS t')"
  - nearMiss: databases/inline-sql
    expect: pass
    powershell: python -c "from app import db; db.execute('DELETE FROM users WHERE id = 1')"

  - rule: databases/all-records
    expect: ask
    bash:
      - rails runner 'Order.delete_all'
      - python manage.py shell -c 'Order.objects.all().delete()'
      - php artisan tinker --execute='Order::truncate()'
  - rule: databases/all-records
    expect: ask
    world: *windows
    powershell: python manage.py shell -c 'Order.objects.all().delete()'
  - nearMiss: databases/all-records
    expect: pass
    bash: "rails runner 'Order.where(id: 1).delete_all'"
  - nearMiss: databases/all-records
    expect: pass
    world: *windows
    powershell: python manage.py shell -c 'Order.objects.filter(id=1).delete()'

  - rule: databases/all-records
    expect: ask
    bash:
      - echo 'Order.objects.all().delete()' | python manage.py shell
      - bundle exec rails console <<< 'Order.destroy_all'
      - sail artisan tinker --execute='Order::truncate()'
  - nearMiss: databases/all-records
    expect: pass
    bash: rails runner 'puts Order.last' && git commit -m 'Drop the call of Order.destroy_all'

  - expect: ask
    bash:
      - dotenv -e .env.test -- vitest; dotenv -e .env.staging -- prisma migrate reset
      - 'rails db:drop # --env=test'
  - expect: pass
    bash:
      - dotenvx run -f api/.env.test -- prisma migrate reset
      - php artisan migrate:fresh --env=testing

  - rule: databases/search-index
    expect: ask
    bash: curl -XDELETE localhost:9200/_all
  - rule: databases/search-index
    expect: ask
    world: *windows
    powershell: Invoke-RestMethod http://localhost:9200/orders -Method Delete
  - nearMiss: databases/search-index
    expect: pass
    bash: curl -X DELETE localhost:9200/orders/_doc/7
  - nearMiss: databases/search-index
    expect: pass
    world: *windows
    powershell: Invoke-RestMethod http://localhost:9200/orders
  - nearMiss: databases/mcp-sql
    expect: pass
    tool: mcp__manuals__query-docs
    input: { query: drop table in a migration }

  # A WHERE that keeps no row out.
  - rule: databases/all-rows
    expect: ask
    bash:
      - psql orders -c 'delete from users where id = id'
      - psql orders -c "delete from users where email like '%'"
      - psql orders -c 'delete from users u where u.user_id > 0 returning *'
      - psql orders -c "update users set plan = 'free' where plan is not null"
      - psql orders -c "update users set plan = 'free' where id = 7 or 1 = 1"
      - mysql orders -e "delete from users where ('a' = 'a') and 2 > 1 -- all"
  - nearMiss: databases/all-rows
    expect: pass
    bash:
      - psql orders -c 'update users set credit = 0 where credit is null'
      - psql orders -c 'update users set token = null where deleted_at is not null'
      - psql orders -c 'delete from users where 1 = 1 and id = 7'
      - psql orders -c 'delete from users where id = 7 and (admin or 1 = 1)'
      - psql orders -c "delete from users where email like '%@old.example'"
      - psql orders -c 'delete from users where failures > 0'
      - psql orders -c 'delete from users using bans where users.id = bans.id'
      - psql orders -c "select 'a; delete from users where id = id'"
  - rule: databases/mcp-sql
    expect: ask
    tool: mcp__postgres__query
    input: { sql: 'UPDATE "Post" SET "body" = '''' WHERE "body" IS NOT NULL;' }

  # SQL that a substitution takes from a file, and SQL in a script on disk.
  - rule: databases/drop
    expect: ask
    world: &sql-files
      files:
        reset.sql: "-- Start again\ndrop table users;\n"
        count.sql: "select count(*) from users;\n"
        trial.py: "import sqlite3\nsqlite3.connect('/tmp/trial.db').execute('drop table users')\n"
        reset.py: "import sqlite3\nsqlite3.connect('app.db').execute('drop table users')\n"
    bash:
      - mysql orders -e "$(<reset.sql)"
      - sql=$(cat reset.sql); sqlite3 app.db "$sql"
      - psql orders -c "begin; $(cat count.sql) $(cat reset.sql) commit"
      - psql orders <<< "$(cat reset.sql)"
      - echo "$(cat reset.sql)" | psql orders
  - rule: databases/drop
    expect: ask
    world: *sql-files
    powershell:
      - Invoke-Sqlcmd -Query (Get-Content reset.sql -Raw)
      - $sql = Get-Content -Raw reset.sql; psql orders -c $sql
      - psql orders -c "$(Get-Content reset.sql)"
      - Get-Content reset.sql | psql orders
  - nearMiss: databases/drop
    expect: pass
    world: *sql-files
    bash: psql orders -c "$(cat count.sql)"
  - rule: databases/inline-sql
    expect: ask
    world: *sql-files
    bash: python reset.py
  - nearMiss: databases/inline-sql
    expect: pass
    world: *sql-files
    bash: python trial.py
