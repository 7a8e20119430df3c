// Installs hookrail outside the checkout, as users do. It needs the npm registry.
import { execFile } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll, test } from 'vitest';

const CHECKOUT = resolve(import.meta.dirname, '../..');
const root = realpathSync(mkdtempSync(join(tmpdir(), 'hookrail-package-')));
const sources = { tarball: '', git: `git+${pathToFileURL(join(root, 'repository'))}` };

const loaders = new Set<string>();

const run = async (cwd: string, [command, ...args]: string[], env = process.env) =>
  (await promisify(execFile)(command, args, { cwd, env })).stdout;

// The npm that runs these tests hands down settings, such as its prefix, that a user's shell does not have.
const shell = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(?!config_(registry|cache|nodedir)$)/.test(name)),
);
shell.PATH = shell.PATH?.split(delimiter)
  .filter((folder) => !folder.startsWith(CHECKOUT))
  .join(delimiter);

beforeAll(async () => {
  const repository = join(root, 'repository');
  const files = (await run(CHECKOUT, ['git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard'])).split(
    '\0',
  );
  for (const file of files.filter((name) => name && existsSync(join(CHECKOUT, name)))) {
    cpSync(join(CHECKOUT, file), join(repository, file));
  }
  const git = ['git', '-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Snapshot']]) await run(repository, [...git, ...args]);
  // A copy, since the bundles would name the target of a link.
  cpSync(join(CHECKOUT, 'node_modules'), join(repository, 'node_modules'), { recursive: true, verbatimSymlinks: true });
  const packed = await run(repository, ['npm', 'pack', '--silent', '--pack-destination', root], shell);
  sources.tarball = join(root, packed.trim().split('\n').at(-1) ?? '');
});

afterAll(() => rmSync(root, { recursive: true, force: true }));

// Compiling tree-sitter takes most of the time, and how hookrail was fetched makes no difference to it.
test.concurrent.for([
  ['tarball', 'locally', 'with'],
  ['tarball', 'locally', 'without'],
  ['tarball', 'globally', 'without'],
  ['git', 'locally', 'without'],
  ['git', 'globally', 'without'],
])('from %s, %s, %s a C++ compiler', async ([source, where, compiler], { expect }) => {
  const home = join(root, `${source} ${where} ${compiler}`.replaceAll(' ', '-'));
  const [project, prefix] = [join(home, 'app'), join(home, 'prefix')];
  mkdirSync(project, { recursive: true });
  writeFileSync(join(project, 'package.json'), '{}');
  const place = where === 'globally' ? ['--global', '--prefix', prefix] : ['--save-dev'];
  const tools = compiler === 'with' ? { JOBS: 'max' } : { CC: join(root, 'no-cc'), CXX: join(root, 'no-c++') };
  await run(project, ['npm', 'install', ...place, '--no-audit', '--no-fund', '--prefer-offline', sources[source]], {
    ...shell,
    ...tools,
  });

  const bin = where === 'globally' ? join(prefix, 'bin') : join(project, 'node_modules/.bin');
  const policy = (...args: string[]) =>
    run(project, [join(bin, 'policy'), ...args], { PATH: dirname(process.execPath), HOME: home });
  expect(await policy('init', '--yes')).toContain('Denied by guard/compiled-hook');
  await policy('test', '--strict');
  // Whoever builds a version, and wherever, it is the same archive.
  const loader = readFileSync(join(project, '.claude/hooks/policy/hook.cjs'), 'utf8');
  loaders.add(loader);
  expect(loaders.size).toBe(1);
  await policy('bundle', '--out', join(home, 'bundle'));
  const engines = join(home, '.claude/hookrail/engines');
  const scripts = join(engines, readdirSync(engines)[0], 'dist/hook');
  expect(readFileSync(join(scripts, 'NOTICES'), 'utf8')).toContain('tree-sitter-bash');
  if (compiler === 'with') expect(existsSync(join(scripts, 'native/bash.node'))).toBe(true);
});
