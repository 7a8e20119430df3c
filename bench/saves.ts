import { eventFor } from './calls.ts';
import { createMachine, type Machine } from './machine.ts';
import { printTable, quantile, run } from './measure.ts';

const WARM_UPS = 3;

/** With `more` files besides the usual 200, all committed, and 20 files of uncommitted work. */
function withWork(name: string, more: number): Machine {
  const machine = createMachine(name);
  for (let at = 0; at < more; at++) machine.write(`packages/p${at % 40}/m${at % 2000}/file${at}.ts`, `// ${at}\n`);
  const git = ['git', '-c', 'user.name=Bench', '-c', 'user.email=bench@example.com', '-c', 'gc.auto=0'];
  run([...git, 'add', '--all'], machine);
  // Git reads again each file that is as new as its index.
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1100);
  run([...git, 'commit', '--message', 'First'], machine);
  for (let at = 0; at < 10; at++) {
    machine.write(`src/part${at}/file${at}.ts`, `// changed ${at}\n`);
    machine.write(`drafts/note${at}.md`, `note ${at}\n`.repeat(500));
  }
  return machine;
}

/** What a save adds to a call, and a checkpoint to a prompt. Before each, one file has new content. */
export function benchSaves(runs: number): void {
  const machines = [withWork('saves', 0), withWork('saves-large', 50_000)];
  const call = (tool: string, input: Record<string, unknown>) => (cwd: string) => eventFor({ tool, input }, cwd);
  const prompt = (cwd: string): string =>
    JSON.stringify({ session_id: 'bench', cwd, hook_event_name: 'UserPromptSubmit', prompt: 'Go on.' });
  const events = {
    'ls drafts': call('Bash', { command: 'ls drafts' }),
    'rm, of a file that is not there': call('Bash', { command: 'rm -f drafts/none.md' }),
    'rm, of a committed file': call('Bash', { command: 'rm src/part0/file20.ts' }),
    'rm, saving 1 file': call('Bash', { command: 'rm drafts/note0.md' }),
    'rm -rf, saving 10 files': call('Bash', { command: 'rm -rf drafts' }),
    'A prompt, with 20 uncommitted files': prompt,
  };
  let version = 0;
  function time(event: (cwd: string) => string, machine: Machine): number {
    machine.write('drafts/note0.md', `version ${++version}\n`.repeat(500));
    return run(machine.hook, machine, event(machine.project).replace('toolu_bench', `toolu_${version}`)).ms;
  }
  // The events take turns, so that a busy moment slows them all alike.
  const rounds = Array.from({ length: WARM_UPS + runs }, () =>
    Object.values(events).map((event) => machines.map((machine) => time(event, machine))),
  ).slice(WARM_UPS);
  const median = (row: number, column: number): number =>
    quantile(
      rounds.flatMap((round) => round[row]?.[column] ?? []),
      0.5,
    );
  const rows = Object.keys(events).map((name, row) => [
    name,
    ...machines.map((_, column) => median(row, column).toFixed(1)),
  ]);
  printTable(['Median ms', '200 files', '50,000 files'], rows);
}
