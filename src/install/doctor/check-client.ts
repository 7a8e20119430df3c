import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { isOurs, MINIMUM_CLIENT } from '../../agents/claude/settings/registration.ts';
import { settingsSchema } from '../../agents/claude/settings/schema.ts';
import { writeAtomically } from '../../machine/atomic-write.ts';
import { inScratchFolder } from '../../machine/scratch-folder.ts';
import type { Environment } from '../../model/world.ts';
import { type Diagnosis, note, off, weakened } from './diagnosis.ts';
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

/** One fault that a settings file has. */
interface Complaint {
  readonly file?: string;
  readonly text: string;
}

/**
 * Only the client knows all of its schema. It is shown copies, in a folder that it does not trust, and reads the
 * managed files where they are. There is no list if it gave no report.
 */
function clientComplaints(survey: Survey, scratch: string, env: Environment): Complaint[] | undefined {
  const originals = new Map<string, string>();
  for (const { site, settings } of survey) {
    for (const { path, value } of settings) {
      const folder = site.scope === 'user' ? 'config' : '.claude';
      const copy = site.scope === 'managed' ? path : join(scratch, folder, path.slice(site.root.length));
      if (copy !== path) writeAtomically(copy, JSON.stringify({ ...value, env: undefined }), 0o600);
      originals.set(copy, path);
    }
  }
  const report = runClient('doctor', scratch, env);
  if (!report.includes('Claude Code doctor')) return undefined;
  const section = /^Invalid settings\r?\n((?:.+\r?\n)+)/m.exec(report)?.[1] ?? '';
  return [...section.matchAll(/^- (.+)/gm)].map(([, line = '']) => {
    const [copy = '', file] = [...originals].find(([each]) => line.includes(each)) ?? [];
    return { file, text: `Claude Code reports: ${file ? line.replace(copy, () => file) : line}` };
  });
}

const ownComplaints = (survey: Survey): Complaint[] =>
  survey
    .flatMap(({ settings }) => settings)
    .flatMap(({ path: file, value }) =>
      (settingsSchema.safeParse(value).error?.issues ?? []).map(({ path, message }) => ({
        file,
        text: `${file}  ${path.join('.')}: ${message}.`,
      })),
    );

/** How the client says that it left out one entry, and kept the file. */
const FORGIVEN = /\b(?:was|is|entry) (?:ignored|skipped|removed)\b/;

function diagnose({ file, text }: Complaint, survey: Survey): Diagnosis {
  if (FORGIVEN.test(text)) return note('ignored-setting', text, 'Correct it. The rest of the file applies.');
  const holdsHook = survey.some(({ hooks }) => hooks.some((hook) => isOurs(hook) && hook.file === file));
  const fix = 'Correct it: one bad value costs the whole file, hooks and all.';
  return (holdsHook ? off : weakened)('invalid-settings', text, fix);
}

/** The findings which say that the client has not vouched for the settings. */
export const isUnchecked = ({ id }: Diagnosis): boolean => id === 'client-not-found' || id === 'settings-unchecked';

function checkVersion(version: string | undefined, validated: boolean): Diagnosis[] {
  const doubt = 'hookrail checked the values that it knows, but a mistake in any other would turn the hook off.';
  const ask = 'Run `claude doctor` in the project, and look for "Invalid settings".';
  if (!version) {
    const problem = `Claude Code is not on the PATH, so neither its version nor whether it accepts the settings was checked.\n${doubt}`;
    return [note('client-not-found', problem, `${ask} It must be ${MINIMUM_CLIENT} or later.`)];
  }
  const found = validated
    ? []
    : [note('settings-unchecked', `Claude Code did not say whether it accepts the settings.\n${doubt}`, ask)];
  if (version.localeCompare(MINIMUM_CLIENT, 'en', { numeric: true }) >= 0) return found;
  const problem = `Claude Code ${version} ignores "onFailure", so a call runs if the hook cannot.`;
  return [weakened('old-client', problem, `Run \`claude update\`, to get ${MINIMUM_CLIENT} or later.`), ...found];
}

export function checkClient(survey: Survey): Diagnosis[] {
  const env = survey[0]?.site.env ?? {};
  return inScratchFolder((scratch) => {
    const version = /^\d+\.\d+\.\d+/.exec(runClient('--version', scratch, env))?.[0];
    const complaints = version ? clientComplaints(survey, scratch, env) : undefined;
    return [
      ...(complaints ?? ownComplaints(survey)).map((complaint) => diagnose(complaint, survey)),
      ...checkVersion(version, complaints !== undefined),
    ];
  });
}
