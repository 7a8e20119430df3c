import type { Environment } from '../agents/claude/locations.ts';
import type { PastCall } from '../agents/claude/transcripts.ts';
import { declaredWorld } from '../machine/declared-world.ts';
import { realWorld } from '../machine/real-world.ts';
import type { World } from '../model/world.ts';

type PastWorld = (past: PastCall) => World;

const HOME = /^(?:\/home\/[^/]+|(?:[A-Z]:)?\/Users\/[^/]+|\/root)(?=\/|$)/;

/** These tools work only on a file that exists. */
const NEED_A_FILE = ['Read', 'Edit', 'NotebookEdit'];

/**
 * Only what the transcript tells, since today's files are not those of the day. `home` is for a project whose
 * path does not show one.
 */
export const recordedWorld =
  (home: string, now: Date): PastWorld =>
  ({ call, branch, project }) => {
    const file = call.input.file_path ?? call.input.notebook_path;
    return declaredWorld({
      project,
      home: HOME.exec(project)?.[0] ?? home,
      files: typeof file === 'string' && NEED_A_FILE.includes(call.tool) ? [file] : [],
      branch,
      now: now.toISOString(),
    });
  };

/** This machine's files as they are now, on the branch that was checked out then. */
export const diskWorld =
  (env: Environment): PastWorld =>
  ({ call, branch, project }) => {
    const world = realWorld({ cwd: call.cwd, env: { ...env, CLAUDE_PROJECT_DIR: project } });
    return {
      ...world,
      repository(folder) {
        const found = world.repository(folder);
        return found && found.root === world.repository(call.cwd)?.root ? { ...found, branch } : found;
      },
    };
  };
