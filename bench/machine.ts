import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { nodeArguments } from '../src/agents/claude/settings/handler.ts';
import { PACKAGE_ROOT } from '../src/machine/package-files.ts';

/** A throwaway home with a small project in it, set up by `policy init`. */
export interface Machine {
  readonly project: string;
  readonly env: Readonly<Record<string, string>>;
  /** The command that `init` registered. */
  readonly hook: readonly string[];
  write(path: string, text: string): void;
  policy(...args: string[]): void;
}

export const CLI: string = join(PACKAGE_ROOT, 'dist', 'cli.js');

const root = mkdtempSync(join(tmpdir(), 'hookrail-bench-'));
process.on('exit', () => rmSync(root, { recursive: true, force: true }));

export function createMachine(name: string): Machine {
  const home = join(root, name);
  const project = join(home, 'app');
  // Nothing else is inherited: NODE_EXTRA_CA_CERTS alone would double the time that Node takes to start.
  const env = {
    PATH: process.env.PATH ?? '',
    HOME: home,
    CLAUDE_PROJECT_DIR: project,
    CC_SAFETY_NET_NO_UPDATE_CHECK: '1',
  };
  const machine: Machine = {
    project,
    env,
    hook: [process.execPath, ...nodeArguments(join(project, '.claude', 'hooks', 'policy', 'hook.cjs'), 'project')],
    write(path, text) {
      mkdirSync(dirname(join(project, path)), { recursive: true });
      writeFileSync(join(project, path), text);
    },
    policy: (...args) => void execFileSync(process.execPath, [CLI, ...args], { cwd: project, env, stdio: 'pipe' }),
  };
  for (let at = 0; at < 200; at++) machine.write(`src/part${at % 20}/file${at}.ts`, 'export {};\n');
  machine.write('.env', 'KEY=1\n');
  execFileSync('git', ['init', '-q'], { cwd: project, env });
  machine.policy('init', '--scope', 'project', '--yes');
  return machine;
}
