import { eventFor, largeSamples } from './calls.ts';
import { createMachine } from './machine.ts';
import { printTable, runWithMemory } from './measure.ts';

export function benchLimits(): void {
  const machine = createMachine('limits');
  const rows = Object.entries(largeSamples(machine.project)).map(([name, sample]) => {
    const { ms, mb, stdout } = runWithMemory(machine.hook, machine, eventFor(sample, machine.project));
    const [, decision = 'pass', rule] = /"permissionDecision":"(\w+)".*?(?: by ([\w/-]+)|$)/m.exec(stdout) ?? [];
    return [name, decision === 'pass' ? decision : `${decision} (${rule ?? 'failure'})`, Math.round(ms), mb];
  });
  printTable(['Input', 'Answer', 'ms', 'Peak MB'], rows);
}
