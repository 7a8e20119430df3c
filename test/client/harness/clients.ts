// Vitest's global setup: installs the clients on the first run, and tells the tests where they are.
import { execFileSync } from 'node:child_process';
import { chmodSync, copyFileSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';

export type ClientName = 'current' | 'old';

declare module 'vitest' {
  interface ProvidedContext {
    clients: Record<ClientName, string>;
  }
}

const TESTS = join(import.meta.dirname, '..');

function executableOf(name: string): string {
  const require = createRequire(join(TESTS, 'node_modules', name, 'package.json'));
  return require.resolve(`@anthropic-ai/claude-code-${process.platform}-${process.arch}/claude`);
}

export function setup(project: TestProject) {
  // npm writes this file last. Delete test/client/node_modules to move on to the newest client.
  const record = statSync(join(TESTS, 'node_modules', '.package-lock.json'), { throwIfNoEntry: false });
  if (!record || record.mtimeMs < statSync(join(TESTS, 'package.json')).mtimeMs) {
    const flags = ['--no-package-lock', '--ignore-scripts', '--no-audit', '--no-fund'];
    execFileSync('npm', ['install', '--prefix', TESTS, ...flags], { stdio: 'inherit' });
  }
  const installed = { current: executableOf('@anthropic-ai/claude-code'), old: executableOf('claude-code-old') };
  if (process.getuid?.() !== 0) return project.provide('clients', installed);

  // Under root the clients run as `nobody`, who may not be able to enter the checkout.
  const folder = mkdtempSync(join(tmpdir(), 'hookrail-clients-'));
  chmodSync(folder, 0o755);
  const clients = { current: join(folder, 'current'), old: join(folder, 'old') };
  copyFileSync(installed.current, clients.current);
  copyFileSync(installed.old, clients.old);
  project.provide('clients', clients);
  return () => rmSync(folder, { recursive: true });
}
