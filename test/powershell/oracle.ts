import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { withFiles } from '../support/policy.ts';

const SCRIPT = fileURLToPath(new URL('oracle.ps1', import.meta.url));
const quiet = { ...process.env, POWERSHELL_TELEMETRY_OPTOUT: '1', POWERSHELL_UPDATECHECK: 'Off' };

export const hasPwsh = spawnSync('pwsh', ['-Version'], { env: quiet }).status === 0;

/** Asks the real PowerShell about all of `questions` in one process. oracle.ps1 lists the modes. */
export const askPwsh = (mode, questions) =>
  withFiles({ 'questions.json': JSON.stringify(questions) }, (folder) => {
    const file = join(folder, 'questions.json');
    execFileSync('pwsh', ['-NoProfile', '-NonInteractive', '-File', SCRIPT, mode, file], {
      cwd: folder,
      env: { ...quiet, HOME: folder },
    });
    return JSON.parse(readFileSync(file, 'utf8'));
  });
