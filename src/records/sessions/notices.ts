// The agent shows nothing of some answers, so the session's next call or prompt carries the message.
// No answer depends on a notice, and so nothing here throws.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, sep } from 'node:path';

const fileFor = (stateFolder: string, session: string): string =>
  `${stateFolder}${sep}notices${sep}session-${session.replace(/[^\w-]/g, '')}`;

export function leaveNotice(stateFolder: string, session: string, notice: string): void {
  try {
    const file = fileFor(stateFolder, session);
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(file, notice);
  } catch {}
}

export function takeNotice(stateFolder: string, session: string): string | undefined {
  try {
    const file = fileFor(stateFolder, session);
    if (!existsSync(file)) return undefined;
    const notice = readFileSync(file, 'utf8');
    rmSync(file);
    return notice;
  } catch {
    return undefined;
  }
}
