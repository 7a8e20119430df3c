import type { Agent } from '../agents/agent.ts';
import type { Layer, Scope } from '../model/policy.ts';
import type { Environment } from '../model/world.ts';
import type { Parser } from '../shell/syntax/parser.ts';

export interface Hook<Answer = unknown> {
  readonly agent: Agent<Answer>;
  readonly scope: Scope;
  /** Tells it from the other hooks that judge the same call. In an SDK host it is `library`. */
  readonly name: string;
  readonly env: Environment;
  readonly parser: Parser;
  /** The folder of the log and the approvals. */
  readonly state: string;
  /** The call will never run, so nothing is saved for it. */
  readonly probing?: boolean;
  /** If it throws, the call is denied. */
  inForce(cwd: string): InForce;
}

export interface InForce {
  /** Highest first. */
  readonly layers: readonly Layer[];
  /** The project's root, if the session began somewhere else. */
  readonly project?: string;
  readonly notices?: readonly Notice[];
}

/** Something to tell the user, whatever the verdict. */
export interface Notice {
  readonly text: string;
  readonly oncePerSession?: boolean;
}
