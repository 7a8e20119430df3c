import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { writeAtomically } from '../../runtime/atomic-write.ts';
import type { Environment } from '../../runtime/locations.ts';
import { inScratchFolder } from '../../runtime/scratch-folder.ts';
import { MINIMUM_CLIENT } from '../registration.ts';
import { type Diagnosis, note, weakened } from './diagnosis.ts';
import type { Survey } from './survey.ts';

/** Runs the client apart from the user's account, sessions and servers, and keeps it off the network. */
function runClient(argument: string, scratch: string, { PATH, SystemRoot }: Environment): string {
  const env = {
    PATH,
    SystemRoot,
    HOME: scratch,
    USERPROFILE: scratch,
    CLAUDE_CONFIG_DIR: join(scratch, 'config'),
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  };
  // npm installs it on Windows as a .cmd file, which only a shell can start.
  const options = {
    cwd: scratch,
    env,
    input: '',
    encoding: 'utf8',
    timeout: 10_000,
    shell: process.platform === 'win32',
  } as const;
  return spawnSync('claude', [argument], options).stdout ?? '';
}

/** Only the client knows all of its schema. It is shown copies, in a folder that it does not trust. */
function checkCopies(survey: Survey, scratch: string, env: Environment): Diagnosis[] {
  const originals = new Map<string, string>();
  for (const { site, settings } of survey.filter((scope) => scope.site.scope !== 'managed')) {
    for (const { path, value } of settings) {
      const copy = join(scratch, site.scope === 'user' ? 'config' : '.claude', path.slice(site.root.length));
      writeAtomically(copy, JSON.stringify({ ...value, env: undefined }), 0o600);
      originals.set(copy, path);
    }
  }
  const section = /^Invalid settings\r?\n((?:.+\r?\n)+)/m.exec(runClient('doctor', scratch, env))?.[1] ?? '';
  return [...section.matchAll(/^- (.+)/gm)].map(([, line = '']) => {
    const complaint = [...originals].reduce((text, [copy, path]) => text.replaceAll(copy, () => path), line);
    return weakened(
      'invalid-settings',
      `Claude Code reports: ${complaint}`,
      'Correct it: one bad value can cost the whole file, hooks and all.',
    );
  });
}

export function checkClient(survey: Survey): Diagnosis[] {
  const env = survey[0]?.site.env ?? {};
  return inScratchFolder((scratch) => {
    const version = /^\d+\.\d+\.\d+/.exec(runClient('--version', scratch, env))?.[0];
    if (!version) {
      const fix = `Make sure that the one you use is ${MINIMUM_CLIENT} or later.`;
      return [note('client-not-found', 'Claude Code is not on the PATH, so its version was not checked.', fix)];
    }
    if (version.localeCompare(MINIMUM_CLIENT, 'en', { numeric: true }) >= 0) return checkCopies(survey, scratch, env);
    const problem = `Claude Code ${version} ignores "onFailure", so a call runs if the hook cannot.`;
    return [weakened('old-client', problem, `Run \`claude update\`, to get ${MINIMUM_CLIENT} or later.`)];
  });
}
