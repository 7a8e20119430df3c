# System packages

apt:
  operands: value
  options:
    --option|-o --target-release|-t: value unsafe
    --config-file|-c: name unsafe
    --quiet|-q --no-install-recommends: harmless
    --yes|-y|--assume-yes --simulate|-s|--dry-run --purge --auto-remove|--autoremove --fix-broken|-f --reinstall: flag
    --only-upgrade --allow-remove-essential --allow-downgrades --allow-unauthenticated --installed --upgradable: flag
  subcommands:
    list search show policy depends rdepends madison: readonly
    install reinstall remove purge autoremove update upgrade: {}
    full-upgrade dist-upgrade clean autoclean download source build-dep: {}
apt-get: { like: apt }
apt-cache: { like: apt }
aptitude: { like: apt }

dpkg:
  operands: name
  options:
    --list|-l --listfiles|-L --status|-s --search|-S: readonly
    --contents|-c --info|-I --get-selections --print-architecture: readonly
    --install|-i --remove|-r --purge|-P --configure --unpack: unsafe
    --force-all --force-remove-essential --force-depends: unsafe

dnf:
  operands: value
  options:
    --enablerepo --disablerepo --setopt --repository|-X: value unsafe
    --assumeyes|-y --no-cache --quiet|-q: flag
  subcommands:
    list search info provides repolist: {}
    install add remove erase del purge update upgrade autoremove clean: {}
yum: { like: dnf }
microdnf: { like: dnf }
zypper: { like: dnf }
apk: { like: dnf }

brew:
  operands: value
  options: { --cask|--casks --formula --force|-f --zap --json --versions --prefix --quiet|-q --verbose|-v: flag }
  subcommands:
    list|ls leaves config: readonly
    shellenv: { is: readonly, prints: nothing }
    services: { subcommands: { list|ls info: readonly, start stop restart run kill: {} } }
    install reinstall uninstall|remove|rm upgrade update info deps search outdated: {}
    doctor cleanup autoremove link unlink tap untap bundle pin unpin: {}

# Programs that run a command in an environment of their making. What they load is not shown.

mise:
  names: rtx
  operands: value
  options: { --cd|-C: cwd, --env|-E --jobs|-j: value, --quiet|-q --verbose|-v: harmless, --yes|-y --raw: flag }
  subcommands:
    activate env|e: { prints: nothing }
    exec|x: { afterDashes: command, options: { --command|-c: code:bash } }
    ls|list current which where version: readonly
    run|r tasks|t install|i uninstall use|u upgrade|up trust set settings doctor plugins watch|w: {}

asdf:
  operands: value
  subcommands:
    exec: { wraps: command }
    which versions version current list prefix root: readonly
    init virtualenv-init: { prints: nothing }
    install uninstall local global shell set plugin rehash reshim: {}
pyenv: { like: asdf }
rbenv: { like: asdf }
nodenv: { like: asdf }
jenv: { like: asdf }
goenv: { like: asdf }

luarocks: { operands: value, subcommands: { path: { prints: nothing } } }

starship: { operands: name, subcommands: { init: { prints: nothing } } }
zoxide: { like: starship }
atuin: { like: starship }
docker-machine: { operands: value, subcommands: { env: { prints: nothing } } }

opam:
  operands: value
  subcommands:
    env: { prints: nothing }
    exec: { wraps: command }

nvm:
  operands: value
  subcommands:
    exec: { operands: [value], wraps: command }
    use install uninstall ls|list current alias which run: {}
fnm:
  operands: value
  subcommands:
    exec: { wraps: command, options: { --using: value } }
    env: { prints: nothing }
    use install list|ls current default: {}
volta:
  operands: value
  subcommands:
    run: { wraps: command, options: { --node --npm --yarn --pnpm: value, --env: var } }
    install pin list which: {}

direnv:
  operands: name
  subcommands:
    exec: { operands: [name], wraps: command }
    status version: readonly
    export hook: { prints: nothing }
    allow|permit|grant deny|block|revoke reload edit prune: {}

# Both the npm and the Python program of this name.
dotenv:
  wraps: command
  options: { -e --file|-f: name, -v: var, -c: value optional, -p: { is: value, reads: .env }, --override|-o: flag }
  subcommands:
    run: { wraps: command }
    get list: { operands: value, reads: .env }
    set unset: { operands: value, writes: .env }

dotenvx:
  operands: value
  options: { --env-file|-f --env-keys-file|-fk: name, --env|-e: var, --convention: value }
  subcommands: { run: { wraps: command }, get keypair: { reads: .env }, set encrypt decrypt: {} }
godotenv: { wraps: command, options: { -f: name list, -o: flag } }
foreman:
  names: [honcho, nf]
  operands: value
  options: { --env|-e: name list, --procfile|-f: name, --port|-p --formation|-m: value }
  subcommands: { run: { wraps: command }, start check export: {} }
env-cmd: { wraps: command, options: { --file|-f --rc-file|-r: name, --environments|-e: value } }

nix:
  operands: value
  options:
    --command|-c: { is: last, wraps: command }
    --extra-experimental-features --expr --file|-f: value
    --option --arg --argstr --override-input: value pair
  subcommands: { shell: { operands: [value] }, develop run build flake eval search profile store fmt: {} }
nix-shell:
  operands: name
  options: { --run --command: code:bash, --packages|-p: value many, --attr|-A -I: value, --pure: flag }
devbox: { operands: value, subcommands: { run: { wraps: command listed }, shellenv: { prints: nothing }, add rm shell install init: {} } }

op:
  operands: value
  options: { --account --vault --format --fields: value, --reveal: flag }
  subcommands:
    run: { wraps: command, options: { --env-file: name, --no-masking: flag } }
    inject read: { options: { --in-file|-i: name, --out-file|-o: output } }
    item vault document: { subcommands: { list|ls get create edit delete|remove|rm: {} } }
    signin: { prints: nothing }
    signout whoami account user: {}

doppler:
  operands: value
  options: { --project|-p --config|-c --scope: value, --token|-t: value secret }
  subcommands:
    run: { wraps: command, options: { --command: code:bash } }
    secrets configs projects: { subcommands: { get set download upload create delete: {} } }
    login logout setup configure me: {}

infisical:
  operands: value
  options: { --env|-e --path --projectId --token: value }
  subcommands: { run: { wraps: command, options: { --command|-c: code:bash } }, secrets export login init: {} }

aws-vault:
  operands: value
  subcommands:
    exec:
      operands: [value]
      wraps: command
      options: { --duration|-d --region: value, --mfa-token|-t: value secret, --no-session|-n: flag }
    add list|ls remove|rm rotate login export clear: {}
