import { spawnSync } from 'node:child_process';
import { isOurs } from '../../agents/claude/settings/registration.ts';
import type { Site } from '../../agents/claude/site.ts';
import { type Diagnosis, note } from './diagnosis.ts';
import type { ScopeSurvey, Survey } from './survey.ts';

/** Many repositories ignore all of `.claude`, and then the policy protects only the machine that it was written on. */
export function checkShared({ project, env, settings, compiled }: Site): Diagnosis[] {
  const args = ['-c', 'core.fsmonitor=false', 'check-ignore', '--', settings, compiled];
  const { status, stdout } = spawnSync('git', args, { cwd: project, env, encoding: 'utf8' });
  if (status !== 0) return [];
  const problem = `Git ignores ${stdout.trim().split('\n').join(' and ')}, so a clone does not get a working hook.`;
  return [note('not-shared', problem, 'If the policy is for the team, take that out of .gitignore.')];
}

/** Ways in which a sound project hook is still absent for someone. */
export function checkProject({ site, hooks }: ScopeSurvey, survey: Survey): Diagnosis[] {
  if (!hooks.some(isOurs)) return [];
  const found = survey.some((higher) => higher.site.scope !== 'project' && higher.hooks.some(isOurs));
  const problem = `Only a session that starts in ${site.project}, on a branch with the hook, has the project's policy.`;
  const fix = 'Run `policy init`, which adds a hook to your user settings that finds it from anywhere in the project.';
  return [...(found ? [] : [note('no-finder', problem, fix)]), ...checkShared(site)];
}
