// Where the client has a safety question of its own, it takes that in the place of a hook's `ask`, and some modes
// then answer it with no person. test/client/dropped-ask.test.ts holds these lists to the real client.
import type { Call } from '../../model/call.ts';
import { isWithin, resolvePath } from '../../model/path.ts';
import type { Command, Step } from '../../model/step.ts';
import { display } from '../../model/text.ts';
import type { World } from '../../model/world.ts';

/** A plan goes to the classifier too, where auto mode is available. */
const MODES = ['bypassPermissions', 'auto', 'plan'];

const FOLDERS = String.raw`\.(git|vscode|idea|husky|cargo|devcontainer|yarn|mvn|config/git|(config/)?lefthook(-local)?|claude(?!/worktrees(/|$)))`;

const FILES = [
  String.raw`\.(bashrc|bash_(profile|login|logout|aliases)|profile|zshrc|zshenv|zprofile|zlogin|zlogout|envrc)`,
  String.raw`\.(gitconfig|gitmodules|ripgreprc|bazelrc|bazelversion|bazeliskrc|(mcp|claude|devcontainer)\.json)`,
  String.raw`\.(npmrc|yarnrc(\.yml)?|pnp\.(c?js|loader\.mjs|data\.json)|pnpmfile\.[cm]js)|\.?bunfig\.toml`,
  String.raw`\.pre-commit-config\.ya?ml|prek\.toml|\.?lefthook(-local)?\.(ya?ml|toml|jsonc?)`,
  String.raw`(gradle|maven)-wrapper\.properties|pyrightconfig\.json`,
].join('|');

/** Names that Windows reads as other names. The client distrusts them on every system. */
const ALIASES = String.raw`~\d|[.\s](/|$)|\.(con|prn|aux|nul|com[1-9]|lpt[1-9])$|^//`;

const PROTECTED = `/${FOLDERS}(/|$)|/(${FILES})$|${ALIASES}`;

/** The client takes every operand of these for a write, even what `cp` copies from. It looks into no other program. */
const WRITERS = ['cp', 'mkdir', 'mv', 'rm', 'rmdir', 'tee', 'touch'];

/** Why the client would let the call run in spite of an `ask`, completing "a call that ...". */
export function whatDropsAsk(call: Call, steps: readonly Step[], world: World): string | undefined {
  if (!MODES.includes(call.mode) || call.kind === 'mcp') return undefined;
  if (call.kind === 'shell' && call.unsandboxedBy) return 'leaves the sandbox';
  const named = new RegExp(PROTECTED, 'iu');
  const project = world.realPath(world.project);
  // Wherever CLAUDE_CONFIG_DIR or a link puts them.
  const own = [world.config, `${project}/.claude`].flatMap((folder) =>
    ['settings.json', 'settings.local.json', 'plugins'].map((name) => world.realPath(`${folder}/${name}`)),
  );
  const found = steps
    .flatMap((step) => writesSeenByClient(call, step, world))
    .find((path) => {
      const real = world.realPath(path);
      const leavesProject = isWithin(world.project, path) && !isWithin(project, real);
      return named.test(path) || named.test(real) || leavesProject || own.some((each) => isWithin(each, real));
    });
  return found && `may write ${display(found)}`;
}

function writesSeenByClient(call: Call, { command, files, range, script, cwd }: Step, world: World): string[] {
  const spelled = files.filter(({ word, redirect, remote }) => (redirect || !word?.glob) && !remote);
  const written = spelled.filter(({ kind }) => kind === 'write' || kind === 'delete');
  if (script) return [];
  if (!command || call.tool === 'PowerShell') return written.map(({ path }) => path);
  if (!range) return [];
  const seen =
    command.program === 'sed' && !printsLines(command) ? spelled : written.filter(({ redirect }) => redirect);
  const operands = WRITERS.includes(command.program) ? command.operands.filter(({ glob }) => !glob) : [];
  return [...seen.map(({ path }) => path), ...operands.map(({ text }) => resolvePath(world.style, cwd, text))];
}

/** The one use of `sed` that the client takes for a read. */
const printsLines = ({ words: [, option, script], options }: Command): boolean =>
  options.length === 1 && option?.text === '-n' && /^\d+(,\d+)?p$/.test(script?.text ?? '');
