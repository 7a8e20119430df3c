import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { PACKAGE_ROOT } from '../machine/package-files.ts';
import { type DeclaredPolicy, policySchema } from './schema.ts';
import { readYamlFile } from './yaml-file.ts';

/** A pack that has been parsed and validated. */
export interface Pack {
  readonly declared: DeclaredPolicy;
  /** The line on which each rule and each exception starts. */
  readonly lines: Readonly<Record<string, readonly number[]>>;
}

let shipped: Record<string, Pack> | undefined;

function readPack(file: string): Pack {
  const { data: declared, positionOf } = readYamlFile(file, policySchema);
  const linesOf = (key: 'rules' | 'exceptions'): number[] =>
    (declared[key] ?? []).map((_, at) => positionOf([key, at]).line);
  return { declared, lines: { rules: linesOf('rules'), exceptions: linesOf('exceptions') } };
}

/** The packs in policies/, by name. The build replaces this module by its result. */
export function packsByName(): Record<string, Pack> {
  const folder = join(PACKAGE_ROOT, 'policies');
  shipped ??= Object.fromEntries(
    readdirSync(folder)
      .filter((name) => name.endsWith('.yaml'))
      .sort()
      .map((name) => [basename(name, '.yaml'), readPack(join(folder, name))]),
  );
  return shipped;
}
