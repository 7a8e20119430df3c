import type { Call } from '../model/call.ts';
import { createBudget, LimitExceeded } from '../model/limits.ts';
import type { Programs } from '../model/program.ts';
import type { Shell, Step } from '../model/step.ts';
import type { World } from '../model/world.ts';
import type { Parse } from '../shell/syntax/tree.ts';
import { diskOver } from './files/disk.ts';
import { markProjectEdits, markSweep } from './files/sweep.ts';
import { markUnseen } from './output/exposure.ts';
import { withoutRepeats } from './repeats.ts';
import { readScript } from './running/host.ts';
import type { Reading, Scope } from './scope.ts';
import { builtInStep, requiredText } from './tools/built-in.ts';
import { mcpStep, runsShell, shellFolder } from './tools/mcp.ts';

export interface Context {
  readonly programs: Programs;
  readonly world: World;
  readonly parse: Parse;
}

const MAX_COMMAND_LENGTH = 1_000_000;
const MAX_WORK = 200_000;

/** What a call would do. Throws `LimitExceeded` past a limit, and `MalformedCall`. */
export function stepsOf(call: Call, context: Context): Step[] {
  const { tool, input } = call;
  if (tool === 'PowerShell') return shellSteps('powershell', call, context);
  if (tool === 'Bash' || (tool === 'Monitor' && !input.ws)) return shellSteps('bash', call, context);
  if (tool.startsWith('mcp__')) {
    const shell = context.world.style === 'windows' ? 'powershell' : 'bash';
    const step = mcpStep(call, context.world);
    if (!runsShell(call)) return [step];
    return [step, ...shellSteps(shell, { ...call, cwd: shellFolder(call, context.world) }, context)];
  }
  const step = builtInStep(call, context.world);
  return tool === 'Monitor' && input.command ? [step, ...shellSteps('bash', call, context)] : [step];
}

function shellSteps(shell: Shell, call: Call, { programs, world, parse }: Context): Step[] {
  const text = requiredText(call, 'command');
  if (text.length > MAX_COMMAND_LENGTH) throw new LimitExceeded('has a command of more than 1,000,000 characters');
  const reading: Reading = {
    programs,
    parse,
    steps: [],
    finished: [],
    branches: new Map(),
    gitSettings: new Map(),
    passedOn: new WeakMap(),
    listers: new WeakSet(),
    left: { entries: 10_000, scriptLength: 131_072, scriptWork: 5_000 },
  };
  const budget = createBudget(MAX_WORK, 'expands to more than 200,000 commands and words');
  const scope: Scope = {
    reading,
    world,
    disk: diskOver(world),
    budget,
    via: [],
    remote: false,
    scripts: [],
    feeders: [],
    depth: 0,
  };
  readScript(shell, { text, top: true, cwd: call.cwd, vars: {}, args: [] }, scope);
  markUnseen(reading.finished);
  markSweep(reading.finished, text, world);
  markProjectEdits(reading.finished, world);
  return withoutRepeats(reading.steps);
}
