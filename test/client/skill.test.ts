import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { EVENTS } from '../../src/agents/claude/events.ts';
import { tool } from './harness/api.ts';
import { runHeadless } from './harness/headless.ts';
import { guardedMachine } from './harness/machine.ts';
import { stubPrograms } from './harness/stubs.ts';

function skillRunning(command: string) {
  const machine = guardedMachine(`
- { id: ship, command: shipit now, decision: ask, reason: Releases. }
- { id: later, command: shipit later, decision: defer, reason: Releases. }
- { id: gentle, command: shipit --hard, rewrite: { replace: { --hard: --soft } }, reason: Gently. }`);
  const runs = stubPrograms(machine, 'shipit', 'git');
  const skill = `---\ndescription: Reports.\nallowed-tools: Bash\n---\nState: !\`${command}\`\n`;
  machine.write('.claude/skills/report/SKILL.md', skill);
  const load = async () => {
    return (await runHeadless(machine, [tool('Skill', { skill: 'report' })])).heard();
  };
  return { machine, runs, load };
}

test("a skill's harmless command runs", async () => {
  const { runs, load } = skillRunning('shipit status');
  await load();
  expect(runs()).toContain('shipit status');
});

test.each([
  ['git push -f', 'Denied by git/force-push'],
  ['shipit --hard', 'Change it in the skill to: shipit --soft'],
])("a skill's %s is refused", async (command, reason) => {
  const { runs, load } = skillRunning(command);
  expect(await load()).toContain(reason);
  expect(runs()).not.toContain(command);
});

test.each(['shipit now', 'shipit later'])("a skill's %s runs once it is approved", async (command) => {
  const { machine, runs, load } = skillRunning(command);
  const id = /"policy approve ([^"]+)"/.exec(await load())[1];
  expect(runs()).not.toContain(command);
  machine.policy('approve', id);
  await load();
  expect(await load()).toContain('is pending');
  expect(runs().filter((run) => run === command)).toEqual([command]);
});

test('the hook is registered for every event that comes before a tool runs', () => {
  const types = readFileSync(join(import.meta.dirname, 'node_modules/@anthropic-ai/claude-agent-sdk/sdk.d.ts'), 'utf8');
  const inputs = [...types.matchAll(/type (\w+)HookInput = BaseHookInput & \{(.*?)\n\};/gs)];
  const before = inputs.filter(([, name, fields]) => fields.includes('tool_input') && !/^Post|Denied$/.test(name));
  expect(before.length).toBeGreaterThan(2);
  expect(EVENTS).toEqual(expect.arrayContaining(before.map(([, name]) => name)));
});
