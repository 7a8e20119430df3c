import { describe } from 'vitest';
import { does, mayChange, onlyLooks, parses, runs } from './tables.ts';

describe('subcommands are found', () =>
  parses([
    ['npm -w api --tag next pub', 'npm publish | --workspace=api --tag=next |'],
    ['npm i -D x', 'npm install | --save-dev | x'],
    ['npm run test -- --force', 'npm run |  | test --force'],
    ['python3 -m pip install -Ur a.txt', 'pip install | --upgrade --requirement=a.txt |'],
    ['cargo +nightly publish -n', 'cargo publish | +nightly --dry-run |'],
    ['./mvnw -pl api -DskipTests deploy', 'mvn | --projects=api --define=skipTests | deploy'],
    ['make -j install', 'make | --jobs | install'],
    ['npm --userconfig x --reg a.test publish', 'npm publish | --userconfig=x --registry=a.test |'],
    ['npm cache clean --forc', 'npm cache clean | --force |'],
    ['pnpm m install', 'pnpm install | --recursive |'],
    ['pnpm add recursive', 'pnpm add |  | recursive'],
    ['yarn workspace api add x', 'yarn add | --workspace=api | x'],
    ['bun publish -p', 'bun publish | --production |'],
    ['claude mcp -s user remove x', 'claude mcp remove | --scope=user | x'],
  ]));

describe('runners run their command', () =>
  runs([
    ['npx -y -p x prisma@5 migrate reset', 'npx > prisma migrate reset'],
    ['npm exec --yes -- rimraf -v x', 'npm exec > rimraf -v x'],
    ['pnpm -F api prisma db push', 'pnpm > prisma db push'],
    ['pnpm build', 'pnpm build'],
    ['yarn workspace api jest -u', 'yarn > jest -u'],
    ['uv run --with x -p 3.12 pytest -p y', 'uv run > pytest -p y'],
    ['uvx --from x ruff check', 'uvx > ruff check'],
    ['conda run -n env id -n', 'conda run > id -n'],
    ['bundle exec rake db:drop', 'bundle exec > rake db:drop'],
    ['mise x node@20 -- id -u', 'mise exec > id -u'],
    ['nix develop -c id -u', 'nix develop > id -u'],
    ['dotenv -e .env -- id', 'dotenv > id'],
    ['direnv exec . id', 'direnv exec > id'],
    ['go test -exec "id -u" ./...', 'go test > id -u'],
    ['npx --before 2020 --script-shell sh rimraf x', 'npx > rimraf x'],
    ['bunx --env-file .env rimraf x', 'npx > rimraf x'],
    ['pnpm -rc exec "id -u"', 'pnpm exec > id -u'],
    ['pnpm --package x dlx rimraf x', 'pnpm dlx > rimraf x'],
    ['pnpm --test-pattern x exec id', 'pnpm exec > id'],
    ['yarn workspaces foreach -A -j 2 rimraf x', 'yarn > rimraf x'],
    ['pnpm recursive exec id', 'pnpm exec > id'],
    ['npm exec --yes true rimraf x', 'npm exec > rimraf x'],
    ['npx @railway/cli@4 up', 'npx > railway up'],
    ['netlify dev:exec id -u', 'netlify dev:exec > id -u'],
    ['vercel env run -- id -u', 'vercel > id -u'],
    ['firebase emulators:exec "id -u"', 'firebase emulators:exec > id -u'],
  ]));

describe('formatters write only when told to', () =>
  does([
    ['eslint a.txt', 'read a.txt'],
    ['eslint --fix a.txt', 'write a.txt'],
    ['prettier --check a.txt', ''],
    ['prettier -lw a.txt', 'write a.txt'],
    ['black a.txt', 'write a.txt'],
    ['black --check a.txt', 'read a.txt'],
    ['ruff check --select E --fix a.txt', 'write a.txt'],
    ['gofmt -w a.txt', 'write a.txt'],
    ['pytest -k .env a.txt', ''],
  ]));

describe('set-up code is not unreadable', () =>
  does([
    ['eval "$(pyenv init -)"', ''],
    ['eval "$(conda shell.bash hook)"', ''],
    ['eval "$(ssh-agent -s)"', ''],
  ]));

describe('these only look', () => onlyLooks(['npm ls --depth 0', 'pip show x', 'go env GOPATH', 'gofmt -l src']));

describe('these may change something', () =>
  mayChange([
    'npm publish --dry-run',
    'pip list --python x',
    'go env -w A=b',
    'gofmt -w src',
    'make -n',
    'pnpm list',
    'pip config list',
    'npm ls --logs-dir x',
    'brew deps x',
    'eslint src',
  ]));

describe('packages come from the hosts that are given', () =>
  does([
    ['npm view x --registry https://a.test', 'connect a.test'],
    ['pip list -o -i https://a.test/simple', 'connect a.test'],
    ['pip install -r https://a.test/r.txt', 'connect a.test'],
    ['uv add git+https://a.test/x', 'connect a.test'],
    ['gem install x -s https://a.test', 'connect a.test'],
    ['conda install -c https://a.test/c x', 'connect a.test'],
    ['conda install -c main x', ''],
    ['npm i x@git+ssh://git@a.test/x.git', 'connect a.test'],
    ['npm i "https://a.test;@b.test/x.tgz"', 'connect b.test'],
    ['pnpm add x@npm:y z@workspace:1 file:../w', ''],
    ['pip install "x @ https://a.test/x.whl"', 'connect a.test'],
  ]));
