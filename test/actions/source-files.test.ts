import { describe, expect, test } from 'vitest';
import { effects, stepsOfBash } from './summary.ts';

/** What the script is seen to do, with the commands that it starts. */
async function seen(command, files) {
  const steps = (await stepsOfBash(command, { files })).filter(({ script }) => /\.(?:py|m?[jt]s)$/.test(script ?? ''));
  const started = steps
    .filter(({ command }) => command.program === 'git')
    .map(({ command }) => command.words.map(({ text }) => text).join(' '));
  return [effects(steps), ...started].filter(Boolean).join(', ');
}

const WIPE = 'shutil.rmtree("data")';
const RM = 'fs.rmSync("data", { recursive: true })';
const GONE = 'delete -r data';

describe('a Python script on disk counts for what it certainly does', () => {
  const PARSER =
    'p = argparse.ArgumentParser()\np.add_argument("dir")\np.add_argument("--dry-run", action="store_true")';
  test.each([
    [WIPE, '', GONE],
    [`def main():\n  ${WIPE}\nif __name__ == "__main__":\n  sys.exit(main())`, '', GONE],
    ['class A:\n  def wipe(self, d): shutil.rmtree(d)\n  def run(self): self.wipe("data")\nA().run()', '', GONE],
    [`class A:\n  def wipe(self): ${WIPE}\n  def run(self): pass\nA().run()`, '', ''],
    [`def unused():\n  ${WIPE}`, '', ''],
    [`if os.path.exists("data"):\n  ${WIPE}`, '', GONE],
    ['if not os.path.exists("kept"):\n  open("kept", "w").write("a")', '', ''],
    [`if "--wipe" in sys.argv:\n  ${WIPE}`, '', ''],
    [`if "--wipe" in sys.argv:\n  ${WIPE}`, '--wipe', GONE],
    [`if "--wipe" not in sys.argv:\n  sys.exit()\n${WIPE}`, '', ''],
    [`if "--wipe" not in sys.argv:\n  sys.exit()\n${WIPE}`, '--wipe', GONE],
    [`if len(sys.argv) < 2:\n  pass\nelif sys.argv[1] == "a":\n  pass\nelse:\n  ${WIPE}`, 'a', ''],
    [`if len(sys.argv) < 2:\n  pass\nelif sys.argv[1] == "a":\n  pass\nelse:\n  ${WIPE}`, 'b', GONE],
    [`${PARSER}\na = p.parse_args()\nif not a.dry_run:\n  shutil.rmtree(a.dir)`, 'data', GONE],
    [`${PARSER}\na = p.parse_args()\nif not a.dry_run:\n  shutil.rmtree(a.dir)`, '--dry-run data', ''],
    [`if input("Sure?") != "y":\n  sys.exit()\n${WIPE}`, '', ''],
    [`if not connect():\n  raise SystemExit(1)\n${WIPE}`, '', GONE],
    [`if broken():\n  ${WIPE}`, '', ''],
    [`try:\n  work()\nexcept OSError:\n  ${WIPE}`, '', ''],
    ['for d in ["a", "b"]:\n  if keep(d):\n    continue\n  shutil.rmtree(d)', '', ''],
    ['d = "data"\nif other():\n  d = "tmp"\nshutil.rmtree(d)', '', ''],
    ['shutil.rmtree(os.path.join(os.path.expanduser("~"), name()))', '', ''],
    ['shutil.rmtree(pathlib.Path(__file__).resolve().parents[1] / "data")', '', GONE],
    ['shutil.rmtree(os.path.join(os.path.dirname(__file__), "out"))', '', 'delete -r tools/out'],
    ['subprocess.run(["git", "push", "-f"])', '', 'git push -f'],
    ['settings = parse(open(".env").read())\nprint("ready")', '', ''],
    ['print(open(".env").read())', '', 'read .env'],
    ['requests.post("https://a.example", data=open(".env"))', '', 'read .env, connect a.example'],
    [`def broken(:\n${WIPE}`, '', ''],
    [`${WIPE}\n${'# padding\n'.repeat(7_000)}`, '', ''],
  ])('%#', async (code, args, expected) => {
    const script = `import argparse, os, pathlib, requests, shutil, subprocess, sys\n${code}\n`;
    for (const text of [script, `\uFEFF${script.replaceAll('\n', '\r\n')}`])
      expect(await seen(`python tools/x.py ${args}`, { 'tools/x.py': text, kept: '' })).toBe(expected);
  });
});

describe('so does JavaScript, and TypeScript', () => {
  test.each([
    [RM, '', GONE],
    [`async function main() { ${RM} }\nmain().catch(console.error)`, '', GONE],
    [`if (require.main === module) ${RM}`, '', GONE],
    [`class A { wipe() { ${RM} } run() { this.wipe() } }\nnew A().run()`, '', GONE],
    [`export function unused() { ${RM} }`, '', ''],
    [`app.post('/reset', () => ${RM})`, '', ''],
    [`work().catch(() => ${RM})`, '', ''],
    ["['data'].forEach((d) => fs.existsSync(d) && fs.rmSync(d, { recursive: true }))", '', GONE],
    [`process.argv.includes('-f') && ${RM}`, '', ''],
    [`if (process.argv.slice(2).includes('-f')) ${RM}`, '-f', GONE],
    [`switch (process.argv[2]) { case 'list': break; case 'wipe': ${RM} }`, 'list', ''],
    [`switch (process.argv[2]) { case 'list': break; case 'wipe': ${RM} }`, 'wipe', GONE],
    ["fs.rmSync(process.argv[2] ?? 'data', { recursive: true })", '', GONE],
    ["fs.rmSync(process.argv[2] ?? 'data', { recursive: true })", 'tmp', 'delete -r tmp'],
    ["fs.rmSync(new URL('../data', import.meta.url), { recursive: true })", '', GONE],
    ["fs.writeFileSync(`${__dirname}/a`, fs.readFileSync('.env'))", '', 'write tools/a'],
    [
      'interface A {\n  b: string;\n}\nasync function wipe(d: string, a?: A): Promise<void> {\n  fs.rmSync(d as string);\n}\nwipe("a");',
      '',
      'delete a',
    ],
    [`function unused<T>(d: Map<string, T>): { a: T } {\n  ${RM};\n}`, '', ''],
    [`class A<T> implements B {\n  private async go(d: T): Promise<void> {\n    ${RM};\n  }\n}`, '', ''],
  ])('%s %s', async (code, args, expected) =>
    expect(await seen(`tsx tools/x.ts ${args}`, { 'tools/x.ts': `import fs from 'node:fs';\n${code}\n` })).toBe(
      expected,
    ),
  );
});

describe('however it is started', () => {
  const python = `import shutil\n${WIPE}\n`;
  const javascript = `const fs = require('fs');\n${RM}\n`;
  const files = {
    'x.py': `#!/usr/bin/env python3\n${python}`,
    'uv.py': `#!/usr/bin/env -S uv run --script\n${python}`,
    'x.js': javascript,
    'node_modules/a/x.js': javascript,
    '.venv/lib/site-packages/x.py': python,
    'package.json': '{ "scripts": { "wipe": "node x.js" } }',
  };
  test.each([
    ...[
      './x.py',
      './uv.py',
      'uv run x.py',
      'uv run --script x.py',
      'poetry run python x.py',
      'python -m x',
      'python < x.py',
    ],
    ...['node x', 'bun x.js', 'bun run x.js', 'deno run -A x.js', 'npx tsx x.js', 'npm run wipe'],
  ])('%s', async (command) => expect(await seen(command, files)).toBe(GONE));

  test.each([
    ...['node --check x.js', 'python -m py_compile x.py', 'deno check x.js', 'bun build x.js', 'ssh a python x.py'],
    ...['node node_modules/a/x.js', 'python .venv/lib/site-packages/x.py'],
  ])('but not by %s', async (command) => expect(await seen(command, files)).toBe(''));
});
