import { LimitExceeded } from '../../model/limits.ts';
import type { Shell, Stream } from '../../model/step.ts';
import { readBash } from '../../shell/bash/read.ts';
import { readCmd } from '../../shell/cmd/read.ts';
import type { Host, Script } from '../../shell/host.ts';
import { readPowerShell } from '../../shell/powershell/read.ts';
import { programMeant } from '../command/powershell-names.ts';
import { understand } from '../command/understand.ts';
import { expandGlob } from '../files/expand.ts';
import { blankStep, type Scope } from '../scope.ts';
import { forkBranches } from './branches.ts';
import { evaluateCode } from './code.ts';
import { finishJob, runCommand, startJob } from './command.ts';

const MAX_DEPTH = 50;

export function deeper(scope: Scope): Scope {
  if (scope.depth >= MAX_DEPTH) throw new LimitExceeded(`nests commands more than ${MAX_DEPTH} deep`);
  return { ...scope, depth: scope.depth + 1 };
}

/** Reads a script in a shell of its own, and returns what it prints. */
export function readScript(shell: Shell, script: Script, scope: Scope): Stream {
  const read = shell === 'bash' ? readBash : shell === 'powershell' ? readPowerShell : readCmd;
  const { functions, varsFrom, traced, remote } = scope;
  return read({ ...script, functions: remote ? undefined : functions, varsFrom, traced }, hostFor(scope, script.cwd));
}

function hostFor(outer: Scope, cwd: string): Host {
  // `eval` reads its code with the same host, in a scope that lasts as long as the reading does.
  let scope = outer;
  const { world, budget, disk, reading } = outer;
  const host = {
    world,
    budget,
    parse: reading.parse,
    kind: disk.kind,
    expand: (glob, from) => expandGlob(glob, from, scope),
    programOf: (words, shell) => programMeant(words, reading.programs, shell),
    describe(words, shell) {
      reading.described = understand(words, reading.programs, shell);
      return reading.described.command;
    },
    knows: (program) => reading.programs(program) !== undefined,
    fork: () => forkBranches(reading),
    run: (invocation) => runCommand(invocation, scope),
    evaluate(invocation, code, read) {
      const before = scope;
      const job = startJob(invocation, scope);
      evaluateCode(job, code, (text, inner) => {
        scope = inner;
        read(text);
        scope = before;
      });
      finishJob(job, { text: '', from: [] });
    },
    unreadable(why, text, range) {
      const { via, feeders, scripts } = scope;
      budget.spend(1);
      reading.steps.push({
        ...blankStep(text, cwd),
        range,
        unreadable: why,
        via,
        from: feeders,
        codeFrom: feeders,
        script: scripts.at(-1),
      });
    },
  } satisfies Host;
  return host;
}
