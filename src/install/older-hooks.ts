// A user's or a managed hook of hookrail 0.1 needs the project's policy.json, and denies every call where a pin has
// taken its place.
import { isOurs } from '../agents/claude/settings/registration.ts';
import type { Site } from '../agents/claude/site.ts';
import { type Diagnosis, note, off } from './doctor/diagnosis.ts';
import { type ScopeSurvey, type Survey, survey } from './doctor/survey.ts';
import { hasOldLayout } from './engine.ts';
import { refusesPins } from './probe.ts';

function isOlder({ site, hooks }: ScopeSurvey): boolean {
  const hook = hooks.find((each) => isOurs(each) && each.event === 'PreToolUse');
  if (!hook || site.scope === 'project') return false;
  // A bundle comes in several forms, none of which states its version.
  return site.scope === 'user' ? hasOldLayout(site.compiled) : refusesPins(hook.handler, site.env);
}

export const checkOlderHooks = (scopes: Survey, pinned: boolean): Diagnosis[] =>
  scopes
    .filter(isOlder)
    .map(({ site }) =>
      (pinned ? off : note)(
        'older-hook',
        `The ${site.scope} hook is from hookrail 0.1, and denies every call in a project that has a later version.`,
        site.scope === 'user'
          ? 'Run `policy upgrade --scope user` first.'
          : 'Ask your administrator to install a new `policy bundle` first.',
      ),
    );

/** To be called before a project is pinned. */
export function requireNoOlderHook(site: Site): void {
  const [found] = site.scope === 'project' ? checkOlderHooks(survey(site.project, site.env), true) : [];
  if (found) throw new Error(`${found.problem}\n${found.fix} Nothing was changed.`);
}
