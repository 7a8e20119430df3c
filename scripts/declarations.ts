import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { PACKAGE_ROOT } from '../src/machine/package-files.ts';
import { put } from './bundle.ts';

/** Writes index.d.ts and the declarations that it reaches. None may need a package, since users have none of ours. */
export function emitDeclarations(folder: string): void {
  const scratch = mkdtempSync(join(tmpdir(), 'hookrail-types-'));
  try {
    const tsc = join(PACKAGE_ROOT, 'node_modules', 'typescript', 'bin', 'tsc');
    const flags = ['--noEmit', 'false', '--noCheck', '--declaration', '--emitDeclarationOnly', '--rootDir', '.'];
    // A complaint about a file that the library does not reach is no failure.
    const { stdout } = spawnSync(process.execPath, [tsc, ...flags, '--outDir', scratch], { cwd: PACKAGE_ROOT });
    const reached = new Set(['index.d.ts']);
    for (const file of reached) {
      const emitted = join(scratch, 'src', file);
      if (!existsSync(emitted)) throw new Error(`tsc gave no ${file}:\n${stdout}`);
      const text = readFileSync(emitted, 'utf8');
      for (const [, from = ''] of text.matchAll(/(?:^(?:import|export) .* from |import\()['"](.*?)['"]/gm)) {
        if (!from.startsWith('.')) throw new Error(`The library's public types need "${from}", by way of ${file}.`);
        reached.add(join(dirname(file), from.replace(/\.ts$/, '.d.ts')));
      }
      put(join(folder, file), text);
    }
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
