// The client shows nothing of a ConfigChange answer, so the session's next call or prompt carries the message.
// No answer depends on a notice, and so nothing here throws.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, sep } from 'node:path';
import { type Environment, stateFolder } from '../../agents/claude/locations.ts';
import { printable } from '../../model/text.ts';

const fileFor = (session: string, env: Environment): string =>
  `${stateFolder(env)}${sep}notices${sep}session-${session.replace(/[^\w-]/g, '')}`;

export function leaveNotice(session: string, env: Environment, notice: string): void {
  try {
    const file = fileFor(session, env);
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(file, notice);
  } catch {}
}

export function takeNotice(session: string, env: Environment): string | undefined {
  try {
    const file = fileFor(session, env);
    if (!existsSync(file)) return undefined;
    const notice = readFileSync(file, 'utf8');
    rmSync(file);
    return printable(notice);
  } catch {
    return undefined;
  }
}
