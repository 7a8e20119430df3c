import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { isOurs } from '../../agents/claude/settings/registration.ts';
import type { Site } from '../../agents/claude/site.ts';
import { type Diagnosis, note } from './diagnosis.ts';
import type { ScopeSurvey } from './survey.ts';

/** Many repositories ignore all of `.claude`, and then the policy protects only the machine that it was written on. */
export function checkShared({ project, env, settings, compiled }: Site): Diagnosis[] {
  const args = ['-c', 'core.fsmonitor=false', 'check-ignore', '--', settings, compiled];
  const { status, stdout } = spawnSync('git', args, { cwd: project, env, encoding: 'utf8' });
  if (status !== 0) return [];
  const problem = `Git ignores ${stdout.trim().split('\n').join(' and ')}, so a clone does not get a working hook.`;
  return [note('not-shared', problem, 'If the policy is for the team, take that out of .gitignore.')];
}

/** Ways in which a sound project hook is still absent for someone. */
export function checkProject({ site, hooks }: ScopeSurvey, cwd: string): Diagnosis[] {
  if (!hooks.some(isOurs)) return [];
  const below = resolve(cwd) !== site.project;
  const problem =
    'Claude Code takes settings only from the folder that it starts in. Started here, it has no project policy.';
  return [...(below ? [note('subfolder', problem, `Start it in ${site.project}.`)] : []), ...checkShared(site)];
}
