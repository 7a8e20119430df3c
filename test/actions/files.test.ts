import { describe, expect, test } from 'vitest';
import { effects, stepsOfBash } from './summary.ts';

const world = {
  files: {
    '.env': 'API_KEY=1\n',
    '.gitignore': 'dist/\n*.log\n',
    'a.txt': 'hello\n',
    'b.txt': '',
    'app/[id]': '',
    'dist/key.pem': 'API_KEY\n',
    'src/main.ts': 'API_KEY\n',
    'src/lib/util.ts': '',
    'out/': '',
    '~/.ssh/id': '',
  },
};

const table = (title: string, cases: string[][]) =>
  describe(title, () => {
    test.each(cases)('%s', async (command, expected) =>
      expect(effects(await stepsOfBash(command, world))).toBe(expected),
    );
  });

table('operands have the roles that data gives them', [
  ['grep .env a.txt', 'read a.txt'],
  ['grep -e x .env', 'read .env'],
  ['grep -q x .env', ''],
  ['grep -r x', 'read -r .'],
  ['echo | rg x', ''],
  ['sed s/a/b/ a.txt', 'read a.txt'],
  ['sed -i.bak -e s/a/b/ a.txt', 'write a.txt'],
  ["sed -i '' s/a/b/ a.txt", 'write a.txt'],
  ['perl -pi -e s/a/b/ a.txt', 'write a.txt'],
  ['jq --arg a b --rawfile k .env .env a.txt', 'read .env, read a.txt'],
  ['yq .name a.txt', 'read a.txt'],
  ['sort -o b.txt a.txt', 'write b.txt, read a.txt'],
  ['ls -la .env; stat .env; test -f .env; echo .env', ''],
  ['chmod -R 700 src', 'write -r src'],
  ['chmod -x a.txt', 'write a.txt'],
  ['rm -rf "" out', 'delete -r out'],
  ['rm -rf out --help', 'delete -r out'],
  ['tar -C ~ -czf x.tgz .ssh', 'write x.tgz, read -r ~/.ssh'],
  ['tar xf x.tgz -C out', 'read x.tgz, write out/<name>'],
  ['unzip -l x.zip', 'read x.zip'],
  ['unlisted a --in=.env https://example.com', 'unknown .env, unknown a'],
]);

table('redirects are accesses', [
  ['cat < .env > out/x 2>> out/y', 'read .env, write out/x, write out/y'],
  ['ls > /dev/null 2> /dev/stderr', ''],
  ['cat a.txt > /dev/tcp/Example.com/80', 'read a.txt, connect example.com'],
  ['env -C src cat x > y', 'write y, read src/x'],
]);

table('copies, moves and links end up in the right place', [
  ['cp a.txt c.txt', 'read a.txt, write c.txt'],
  ['cp a.txt out', 'read a.txt, write out/a.txt'],
  ['cp -t new a.txt', 'read a.txt, write new/a.txt'],
  ['cp -r src new', 'read -r src, write new'],
  ['cp -r src/. out', 'read -r src, write out, write -r out'],
  ['cp /dev/null a.txt', 'write a.txt'],
  ['mkdir new && cp a.txt new', 'write new, read a.txt, write new/a.txt'],
  ['mv src out', 'write out/src, delete -r src'],
  ['mv .env x; cat x', 'write x, delete .env, read x, read .env'],
  ['ln -s ~/.ssh k; cat k/id', 'write k, read k/id, read ~/.ssh/id'],
  ['ln -s ~/.ssh k; rm k', 'write k, delete k'],
  ['ln -s ~/.ssh k; rm -r k/', 'write k, delete -r k, delete -r ~/.ssh'],
  ['ln -s /etc/hosts', 'write hosts'],
]);

table('globs are expanded', [
  ['cat *.txt', 'read a.txt, read b.txt'],
  ['cat .e*', 'read .env'],
  ['cat *env', 'read <name>env?'],
  ['cat .[[:lower:]]nv', 'read .env'],
  ['cat src/**/*.ts', 'read src/main.ts, read src/lib/util.ts'],
  ['cat */key.pem', 'read dist/key.pem'],
  ["cat '*.txt'", 'read *.txt'],
  ['cat app/[id]', 'read app/[id]'],
  ['cat "$X"/*.txt', 'read <any>/<name>.txt'],
  ['echo > new.md; cat *.md', 'write new.md, read new.md'],
]);

table('find selects files', [
  ['find src -delete', 'delete -r src'],
  ['find src -type f | xargs rm', 'delete -r src'],
  ["find . -name '*.ts' -delete", 'delete src/main.ts, delete src/lib/util.ts'],
  ["find . -name lib -prune -o -name '*.ts' -print | xargs cat", 'read src/main.ts'],
  ["find . -name '*.ts' ! -path '*/lib/*' -exec cat {} +", 'read src/main.ts'],
  ['find . \\( -name a.txt -o -iname .ENV \\) -exec cat {} \\;', 'read .env, read a.txt'],
  ['find src -maxdepth 1 -type f -delete', 'delete src/main.ts'],
  ["find . -name '*.pyc' -delete", 'delete <below>/<name>.pyc?'],
  ['find . -mtime +7 -delete', 'delete -r <below>'],
  ['find "$X" -name id -exec cat {} +', 'read <any>/<below>/id'],
  ["find src -name '*.ts' -exec sh -c 'rm \"$1\"' _ {} \\;", 'delete src/main.ts, delete src/lib/util.ts'],
  ['find src -name \'*.ts\' | while read f; do rm "$f"; done', 'delete src/main.ts, delete src/lib/util.ts'],
  ['find . -type f | grep tmp | xargs rm', 'delete <below>'],
  ['find . -name .env', ''],
]);

table('lists of files feed later commands', [
  ['ls | grep txt | xargs rm', 'delete a.txt, delete b.txt'],
  ['ls -a | grep env | xargs -I% cp % out', 'read .env, write out/.env'],
  ['fd -e ts -x rm', 'delete src/main.ts, delete src/lib/util.ts'],
  ['rg --files src | xargs cat', 'read src/main.ts, read src/lib/util.ts'],
  ['grep -rl x src | xargs sed -i s/x/y/', 'write src/<below>'],
  ['echo "a \'b c\'" | xargs rm', 'delete a, delete b c'],
  ['echo a b c d | xargs -n2 cp', 'read a, write b, read c, write d'],
  ["printf 'a b\\nc d\\n' | xargs -L1 cp", 'read a, write b, read c, write d'],
  ["printf 'a b\\tc' | xargs -d '\\t' rm", 'delete a b, delete c'],
  ["printf 'if a; then\\nrm b\\nfi' | xargs -0 sh -c", 'delete b'],
  ['parallel rm {1}{2} ::: a b ::: c d', 'delete ac, delete ad, delete bc, delete bd'],
  ['parallel rm {1}{2} ::: a b :::+ c d', 'delete ac, delete bd'],
  ['parallel -n2 cp ::: a b c d', 'read a, write b, read c, write d'],
  ['echo a,b | parallel --colsep , cp {2} {1}', 'read b, write a'],
  ['parallel rm {.}.o ::: a.c b.c', 'delete a.o, delete b.o'],
  ['cat a.txt | xargs rm', 'read a.txt, delete <any>'],
]);

table('well-known output is known', [
  ['rm -r "$(dirname src/main.ts)"', 'delete -r src'],
  ['rm "$(basename /x/a.txt .txt)"', 'delete a'],
  ['cat "$(realpath src/../.env)"', 'read .env'],
  ['cat /home/$(whoami)/.ssh/id', 'read ~/.ssh/id'],
  ['rm "log-$(date +%F).txt"', 'delete log-<fresh>.txt'],
  ['rm -r "$(mktemp -d)"', 'delete -r /tmp/tmp.<fresh>1'],
  ['$(which rm) a.txt', 'delete a.txt'],
  ['rm "$(cat a.txt)"', 'read a.txt, delete <any>'],
  ['echo x > "$A"; rm "$(cat "$B")"', 'write <any>, read <any>, delete <any>'],
  ['echo .env > n; cat "$(cat n)"', 'write n, read n, read .env'],
]);

table('sed and awk scripts can touch files and run commands', [
  ["sed -n '/w x/p; s/[/]e/w/' a.txt", 'read a.txt'],
  ["sed 's/a/b/w out/x' a.txt", 'read a.txt, write out/x'],
  ["sed '1r .env' a.txt", 'read a.txt, read .env'],
  ["sed '1e rm b.txt' a.txt", 'read a.txt, delete b.txt'],
  ["sed '1a write this' a.txt", 'read a.txt'],
  ["awk '$1 > 2 || /a|b/ { print ($1 > 3) }' a.txt", 'read a.txt'],
  ['awk \'{ print > "out/x" }\'', 'write out/x'],
  ['awk \'BEGIN { while ((getline l < ".env") > 0) print l }\'', 'read .env'],
  ['awk \'BEGIN { c = "rm -r " "src"; system(c) }\'', 'delete -r src'],
  ['awk \'{ print | "sort" }\'', ''],
  ['awk \'{ print | "sh" }\'', 'unreadable'],
]);

describe('a recursive search reaches a file only if it may show lines of it', () => {
  test.each([
    ['grep -r API_KEY .', '.env dist/key.pem src/main.ts'],
    ['grep -r TODO .', ''],
    ['grep -ri api_key src', 'src/main.ts'],
    ["grep -r 'TODO\\|hel*o' .", 'a.txt'],
    ["grep -rE '(TODO|FIXME):' .", ''],
    ["grep -rE '(TODO)?hello+' .", 'a.txt'],
    ["grep -rE '^(a+)+[0-9]{3}\\.x$' .", ''],
    ["grep -rF 'API.KEY' .", ''],
    ["grep -rP '\\x41PI' .", '.env a.txt dist/key.pem src/main.ts'],
    ['grep -rv API_KEY .', '.env a.txt dist/key.pem src/main.ts'],
    ['grep -r "$X" .', '.env a.txt dist/key.pem src/main.ts'],
    ["grep -r --include='*.ts' API .", 'src/main.ts'],
    ["grep -r --exclude-dir='.*' --exclude-dir=dist API .", '.env src/main.ts'],
    ['rg API', 'src/main.ts'],
    ['rg --hidden API', '.env src/main.ts'],
    ['rg -uu API', '.env dist/key.pem src/main.ts'],
    ["rg -g '.env*' API", '.env'],
    ["rg -g '!src' API", ''],
    ['rg -t py API', ''],
    ['find . -type f -exec grep hello {} +', 'a.txt'],
    ['tar czf /tmp/x --exclude=.env --exclude=dist .', 'a.txt src/main.ts'],
  ])('%s', async (command, expected) => {
    const access = (await stepsOfBash(command, world)).flatMap(({ files }) => files).find(({ reaches }) => reaches);
    const below = ['.env', 'a.txt', 'dist/key.pem', 'src/main.ts'].filter((file) =>
      `/home/dev/app/${file}`.startsWith(access.path),
    );
    expect(below.filter((file) => access.reaches(`/home/dev/app/${file}`)).join(' ')).toBe(expected);
  });
});

test('a glob with too many matches keeps a hole for those left out', async () => {
  const files = Array.from({ length: 1_001 }, (_, at) => `many/${at}.txt`);
  expect(effects(await stepsOfBash('rm many/*.txt', { files }))).toMatch(
    /^delete many\/<name>.txt\?, delete many\/0.txt, /,
  );
});
