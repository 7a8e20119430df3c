import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import type { Machine } from './machine.ts';

/** Puts programs on the machine's PATH that only note how they were run. Gives the notes so far, one a run. */
export function stubPrograms(machine: Machine, ...names: string[]): () => string[] {
  const [folder, notes] = [join(machine.home, 'bin'), join(machine.home, 'runs')];
  for (const name of names) {
    machine.write(join(folder, name), `#!/bin/sh\necho ${name} "$@" >>'${notes}'\n`);
    chmodSync(join(folder, name), 0o755);
  }
  machine.env.PATH = `${folder}:${machine.env.PATH}`;
  return () => machine.read(notes)?.trimEnd().split('\n') ?? [];
}
