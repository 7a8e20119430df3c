import { callOf } from '../../src/agents/claude/operation.ts';
import { judge } from '../../src/engine/judge.ts';
import { declaredWorld } from '../../src/machine/declared-world.ts';
import { packageParser } from '../../src/machine/package-files.ts';
import { openCompiled } from '../../src/policy/compiled/encode.ts';
import { loadPolicy } from '../../src/policy/load.ts';
import { newFolder, removeFolder } from './files.ts';

const parser = packageParser();

/** Runs `work` in a folder that holds these files, and removes it. */
export function withFiles(files, work) {
  const folder = newFolder(files);
  try {
    return work(folder);
  } finally {
    removeFolder(folder);
  }
}

export const compiledFrom = (yaml) => withFiles({ 'policy.yaml': yaml || '# No rules.' }, loadPolicy);

export const layerFrom = (yaml, scope = 'project', untrusted = false) => ({
  scope,
  untrusted,
  policy: openCompiled(compiledFrom(yaml)),
});

/** A string is a Bash command; anything else is part of a call. */
export async function verdictOn(given, layers, declared = {}) {
  const world = declaredWorld(declared);
  const rest = typeof given === 'string' ? { input: { command: given } } : given;
  return judge(callOf({ event: 'PreToolUse', tool: 'Bash', cwd: world.project, mode: 'default', ...rest }), {
    layers,
    world,
    parser,
  });
}
