import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bash, tool } from './harness/api.ts';
import { runHeadless } from './harness/headless.ts';
import { DIALOG, runInteractive } from './harness/interactive.ts';
import { createMachine, guardedMachine } from './harness/machine.ts';
import { stubPrograms } from './harness/stubs.ts';

const PENDING = /policy approve (\w+)/;

const names = (text: string) => text.trim().split(/\s+/);

const PROTECTED = names(`
  .git/a sub/.GIT/a .vscode/a .idea/a .husky/a .cargo/a .devcontainer/a .yarn/a .mvn/a .config/git/a .claude/a
  .claude/skills/a/b .claude/worktrees/a/.claude/b .bashrc .bash_profile .bash_login .bash_logout .bash_aliases .profile
  .zshrc .zshenv .zprofile .zlogin .zlogout .envrc .gitconfig .gitmodules .ripgreprc .bazelrc .bazelversion .bazeliskrc
  sub/.mcp.json .claude.json .devcontainer.json sub/.npmrc .yarnrc .yarnrc.yml .pnp.js .pnp.cjs .pnp.loader.mjs
  .pnp.data.json .pnpmfile.cjs .pnpmfile.mjs bunfig.toml .bunfig.toml .pre-commit-config.yaml .pre-commit-config.yml
  prek.toml lefthook.yml .lefthook-local.toml lefthook.jsonc .config/lefthook.yml gradle-wrapper.properties
  maven-wrapper.properties pyrightconfig.json a~1 b. c.con .lefthook/a .lefthook-local/a editor/new away/new`);

const ORDINARY = names(`
  a .gitignore .gitattributes .github/workflows/a.yml .config/a .claude/worktrees/a/b CLAUDE.md package.json a.git/b
  .githooks/a .cursor/a mise.toml gradlew .npmrc.example`);

const SEEN = [
  'echo a > .vscode/b',
  '> .vscode/c',
  "cat > .vscode/d <<'END'\na\nEND",
  'echo a | tee .vscode/e',
  'mkdir -p .vscode/f',
  'rmdir .vscode/f',
  'rm -rf sub/.idea',
  'cp .vscode/kept copy',
  'mv copy .vscode/',
  'sed -i s/a/b/ .vscode/kept',
  'sed s/a/b/ .vscode/kept',
  'F=.vscode/g; touch $F',
  'timeout 5 env touch .vscode/h',
  'false && touch .vscode/i',
  'exit 0; touch .vscode/i',
  'touch ~/.claude/a',
  'touch away/b',
  'echo a > .vscode/x*',
  'nohup touch .vscode/k',
  'command touch .vscode/k',
];

const UNSEEN = [
  'touch a',
  'cat .vscode/kept > copy',
  'sed -n 1,2p .vscode/kept',
  'chmod +x .vscode/kept',
  'bash -c "touch .vscode/j"',
  'rm -f *.toml',
  'git init -q sub',
  'echo a > /dev/null',
];

function furnish(machine) {
  machine.write('.vscode/kept', 'a\n');
  machine.write('../home/elsewhere/a', '');
  symlinkSync('.vscode', join(machine.project, 'editor'));
  symlinkSync('../home/elsewhere', join(machine.project, 'away'));
  const write = (name) => tool('Write', { file_path: join(machine.project, name), content: '{}' });
  const calls = (files, commands) => [...files.map(write), ...commands.map((command) => bash(command))];
  return { dropped: calls(PROTECTED, SEEN), kept: calls(ORDINARY, UNSEEN) };
}

const inputs = (calls) => calls.map(({ input }) => input.command ?? input.file_path);

test("the client drops a hook's ask for these calls and no others", async () => {
  const machine = createMachine();
  const { dropped, kept } = furnish(machine);
  const ask = { hookEventName: 'PreToolUse', permissionDecision: 'ask', permissionDecisionReason: 'Asked.' };
  const command = `echo '${JSON.stringify({ hookSpecificOutput: ask })}'`;
  machine.write('.claude/settings.json', { hooks: { PreToolUse: [{ hooks: [{ type: 'command', command }] }] } });
  const run = await runHeadless(machine, [dropped, kept]);
  expect(inputs([...dropped, ...kept].filter((call) => run.resultOf(call).includes('Asked.')))).toEqual(inputs(kept));
});

test('the hook asks for approval for those same calls, and leaves the others to the prompt', async () => {
  const machine = guardedMachine('- { id: all, tool: [Write, Bash], decision: ask, reason: Asked. }');
  const { dropped, kept } = furnish(machine);
  const run = await runHeadless(machine, [dropped, kept]);
  const asked = [...dropped, ...kept].filter((call) => !/Denied by/.test(run.resultOf(call)));
  expect(inputs(asked)).toEqual(inputs(kept));
});

test.each(['current', 'old'])('switching hooks off waits for approval, which holds once (%s)', async (client) => {
  const machine = guardedMachine();
  const file_path = join(machine.project, '.claude/settings.local.json');
  const write = () => tool('Write', { file_path, content: '{"disableAllHooks":true}' });
  const first = write();
  const id = PENDING.exec((await runHeadless(machine, [first], { client })).resultOf(first))[1];
  expect(machine.read(file_path)).toBeUndefined();
  machine.policy('approve', id);
  await runHeadless(machine, [write()], { client });
  expect(machine.read(file_path)).toContain('disableAllHooks');
});

test.each(['ask', 'defer'])('at the terminal, a protected write does not carry a call past %s', async (decision) => {
  const machine = guardedMachine(`- { id: ship, command: shipit, decision: ${decision}, reason: Releases. }`);
  const runs = stubPrograms(machine, 'shipit');
  const carried = bash('touch .claude/note && shipit');
  const terminal = await runInteractive(machine, [carried, bash('touch note && shipit')]);
  await terminal.waitFor(DIALOG);
  expect([runs(), terminal.resultOf(carried)]).toEqual([[], expect.stringMatching(PENDING)]);
});
