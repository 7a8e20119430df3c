import { isOurs } from '../../agents/claude/settings/registration.ts';
import type { Site } from '../../agents/claude/site.ts';
import type { Environment } from '../../model/world.ts';
import { repair } from '../../policy/advice.ts';
import { PROBE_COMMAND, type Proof, prove } from '../probe.ts';
import { type Diagnosis, off, weakened } from './diagnosis.ts';
import { effective, type ScopeSurvey, type Survey } from './survey.ts';

/** A hook inherits the `env` of the settings. These two decide what `node` runs. */
function hookEnvironment(survey: Survey, env: Environment): Environment {
  const settings = ['PATH', 'NODE_OPTIONS'].flatMap((name) => {
    const setting = effective(survey, (each) => each.env?.[name]);
    // A repository's settings are ignored for these, and are not to be trusted with them.
    return setting && setting.scope !== 'project' ? [[name, String(setting.value)]] : [];
  });
  return { ...env, ...Object.fromEntries(settings) };
}

/** Runs the scope's registered command, if it has one. */
export function proveScope({ site, hooks }: ScopeSurvey, survey: Survey): Proof | undefined {
  const hook = hooks.find((each) => isOurs(each) && each.event === 'PreToolUse');
  return hook && prove(hook.handler, site.project, hookEnvironment(survey, site.env));
}

export function checkProof(site: Site, proof: Proof | undefined): Diagnosis[] {
  switch (proof?.kind) {
    case undefined:
    case 'denied':
      return [];
    case 'missing': {
      const fix = 'Install Node 20.16 or a later 20, or 22.3 or later, on the PATH that Claude Code starts with.';
      return [off('no-node', `The ${site.scope} hook cannot start: ${proof.program} was not found.`, fix)];
    }
    case 'broken':
      return [off('hook-broken', `The ${site.scope} hook does not work: ${proof.why}`, repair(site, 'init'))];
    case 'unguarded': {
      const problem = `The ${site.scope} policy lets Claude remove the hook: it does not deny \`${PROBE_COMMAND}\`.`;
      return [weakened('unguarded', problem, 'Add `guard` to its `extends`, out of audit mode, and compile it.')];
    }
  }
}
