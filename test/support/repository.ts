// A git repository in a throwaway home, as one member of a team has it.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { tempFolder, writeFiles } from './files.ts';
import { CLI } from './policy-cli.ts';

const IDENTITY = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];

let calls = 0;

function member() {
  const home = tempFolder();
  const project = join(home, 'app');
  mkdirSync(project);
  const env = { PATH: `${dirname(process.execPath)}:/usr/bin:/bin`, HOME: home, GIT_CONFIG_NOSYSTEM: '1' };
  const options = { cwd: project, env, encoding: 'utf8', stdio: 'pipe' } as const;
  const git = (...args: string[]) => execFileSync('git', [...IDENTITY, ...args], options);
  const node = (...args: string[]) => execFileSync(process.execPath, args, options);

  /** The answers of the handlers that Claude Code would run, if it were started in `from`. */
  function answers(command: string, { from = '.', id = `call${++calls}` } = {}) {
    const cwd = join(project, from);
    const event = { hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_use_id: id, session_id: 's', cwd };
    return [home, cwd]
      .map((folder) => join(folder, '.claude/settings.json'))
      .filter(existsSync)
      .flatMap((file) => JSON.parse(readFileSync(file, 'utf8')).hooks?.PreToolUse ?? [])
      .flatMap(({ hooks }) => hooks)
      .map((handler) => {
        const args = handler.args?.map((word: string) => word.replace('${CLAUDE_PROJECT_DIR}', cwd));
        const { status, stdout, stderr } = spawnSync(handler.command, args ?? [], {
          cwd,
          shell: !args,
          env: {
            ...env,
            CLAUDE_PROJECT_DIR: cwd,
            CLAUDE_CODE_SESSION_ATTENDED: '0',
            AI_AGENT: 'claude-code_2-1-358_harness',
          },
          input: JSON.stringify({ ...event, tool_input: { command } }),
          encoding: 'utf8',
        });
        if (status !== 0 && !stdout) throw new Error(`The hook failed: ${stderr}`);
        return JSON.parse(stdout || '{}').hookSpecificOutput ?? {};
      });
  }

  return {
    home,
    project,
    env,
    git,
    node,
    answers,
    policy: (...args: string[]) => node(CLI, ...args),
    write: (files: Record<string, string>) => writeFiles(project, files),
    read: (name: string) => readFileSync(join(project, name), 'utf8'),
    tracked: () => git('ls-files', '.claude').trim().split('\n'),
    /** The rule that denies a command, if one does. */
    deniedBy: (command: string, from = '.') =>
      answers(command, { from })
        .filter(({ permissionDecision }) => permissionDecision === 'deny')
        .map(({ permissionDecisionReason: reason }) => /^Denied by (\S+):/.exec(reason)?.[1] ?? reason)[0],
    commit() {
      git('add', '--all');
      git('commit', '--allow-empty', '--message', 'Change');
    },
  };
}

export type Member = ReturnType<typeof member>;

/** With `files` committed on `main`. */
export function repository(files: Record<string, string> = {}): Member {
  const made = member();
  made.write(files);
  made.git('init', '--initial-branch=main');
  made.commit();
  return made;
}

/** After the pull request that `policy init` makes. */
export function adopted(files: Record<string, string> = {}): Member {
  const made = repository(files);
  made.policy('init', '--yes');
  made.commit();
  return made;
}

/** A teammate's, on a machine that has never run hookrail. */
export function cloneOf({ project }: Member, ...options: string[]): Member {
  const made = member();
  made.git('clone', ...options, project, '.');
  return made;
}
