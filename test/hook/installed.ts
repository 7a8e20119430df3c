import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { nodeArguments } from '../../src/agents/claude/settings/handler.ts';
import { FAILURE } from '../../src/agents/failure.ts';
import { engineFolder, ownPin, prepareEngine, writePin } from '../../src/install/engine.ts';
import { newFolder, removeFolder, tempFolder, writeFiles } from '../support/files.ts';

export const POLICY = `rules:
  - { id: no-make, command: make, decision: deny, reason: Not here., instead: Use just., help: See the wiki. }
  - { id: big, tool: mcp__a__b, when: input.n > 1, content: "x+", decision: ask }
`;

export const denying = (program) => `rules: [{ id: no-${program}, command: ${program}, decision: deny }]\n`;

export function install(claude, yaml = POLICY) {
  writePin(join(claude, 'hooks', 'policy'));
  writeFiles(claude, { 'policies/policy.yaml': yaml });
}

let warmed = '';

/** For `beforeAll`: unpacks the engine and makes its code caches, which takes as long as twenty calls. */
export function warmEngine() {
  warmed = newFolder();
  install(join(warmed, 'project', '.claude'));
  expect(prepareEngine(join(warmed, 'project', '.claude/hooks/policy'), { HOME: warmed })).toBeUndefined();
  return () => removeFolder(warmed);
}

/** A home with one project in it. Unless `cold`, the engine is ready, and no policy is compiled yet. */
export function machine({ yaml = POLICY, cold = false } = {}) {
  const home = tempFolder();
  chmodSync(home, 0o755);
  const project = join(home, 'my project');
  const at = (...names) => join(project, '.claude', ...names);
  const engine = engineFolder(ownPin().id, { HOME: home });
  install(at(), yaml);
  if (!cold) cpSync(engineFolder(ownPin().id, { HOME: warmed }), engine, { recursive: true, preserveTimestamps: true });

  const hooks = {
    project: nodeArguments(at('hooks/policy/hook.cjs'), 'project'),
    user: nodeArguments(join(home, '.claude/hooks/policy/hook.cjs'), 'user'),
    finder: nodeArguments(join(home, '.claude/hooks/policy-finder/hook.cjs'), 'user'),
  };
  const event = (fields = {}) => ({
    hook_event_name: 'PreToolUse',
    session_id: 'a',
    cwd: project,
    tool_name: 'Bash',
    tool_input: { command: 'ls' },
    ...fields,
  });
  function run(input, { hook = 'project', start = project } = {}) {
    const { status, stdout, stderr } = spawnSync(process.execPath, hooks[hook], {
      env: { HOME: home, CLAUDE_PROJECT_DIR: start },
      input: typeof input === 'string' ? input : JSON.stringify(input),
      encoding: 'utf8',
      timeout: 30_000,
    });
    return stdout ? { status, output: JSON.parse(stdout) } : { status, ...(stderr && { stderr }) };
  }
  const state = (...names) => join(home, '.claude/hookrail', ...names);
  return {
    home,
    project,
    at,
    hooks,
    event,
    run,
    state,
    script: (...names) => join(engine, 'dist', 'hook', ...names),
    compiled: state('compiled', at('policies/policy.json')),
    bash: (command, { fields = {}, ...where } = {}) =>
      run(event({ tool_input: { command }, cwd: where.start ?? project, ...fields }), where),
    logged: () =>
      readdirSync(state('audit')).flatMap((name) => readFileSync(state('audit', name), 'utf8').trim().split('\n')),
  };
}

export const denial = (reason) => ({
  status: 2,
  output: {
    hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: reason },
  },
});
export const deniedBy = (rule) => denial(expect.stringContaining(`Denied by ${rule}`));
export const failure = (cause) => denial(expect.stringMatching(new RegExp(`^${FAILURE}.*${cause}`, 's')));
export const SILENCE = { status: 0 };
