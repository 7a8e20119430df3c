import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { PACKAGE_ROOT } from '../machine/package-files.ts';
import type { Matchers } from '../model/policy.ts';
import { compileMatchers, type DeclaredMatchers } from './matchers.ts';
import { PolicyError } from './problems.ts';
import { type DeclaredPolicy, policySchema } from './schema.ts';
import { shippedPrograms } from './shipped-programs.ts';
import { type Path, readYamlFile } from './yaml-file.ts';

/** A pack that has been parsed and validated. */
export interface Pack {
  readonly declared: DeclaredPolicy;
  /** The line on which each rule and each exception starts. */
  readonly lines: Readonly<Record<string, readonly number[]>>;
  /** Their matchers, compiled with the shipped program data. `null` where they use a list, which a policy may add to. */
  readonly matchers: Readonly<Record<string, readonly (Matchers | null)[]>>;
}

let shipped: Record<string, Pack> | undefined;

function readPack(file: string): Pack {
  const yaml = readYamlFile(file, policySchema);
  const declared = yaml.data;
  const known = shippedPrograms();
  const programs = (name: string) => (Object.hasOwn(known, name) ? known[name] : undefined);
  const unit = { yaml, lists: {}, programs, programNames: Object.keys(known), spend: () => {} };
  const forEach = <T>(work: (entry: DeclaredMatchers, path: Path) => T): Record<string, T[]> => ({
    rules: (declared.rules ?? []).map((entry, at) => work(entry, ['rules', at])),
    exceptions: (declared.exceptions ?? []).map((entry, at) => work(entry, ['exceptions', at])),
  });
  const matchers = forEach((entry, path) =>
    /\blists\b/.test(JSON.stringify(entry)) ? null : compileMatchers(entry, path, unit),
  );
  if (yaml.problems.length > 0) throw new PolicyError(yaml.problems);
  return { declared, matchers, lines: forEach((_, path) => yaml.positionOf(path).line) };
}

/** The packs in policies/, by name, each read when it is first used. The build replaces this module by its result. */
export function packsByName(): Record<string, Pack> {
  if (shipped) return shipped;
  shipped = {};
  const folder = join(PACKAGE_ROOT, 'policies');
  for (const name of readdirSync(folder)
    .filter((each) => each.endsWith('.yaml'))
    .sort()) {
    let pack: Pack | undefined;
    const get = (): Pack => (pack ??= readPack(join(folder, name)));
    Object.defineProperty(shipped, basename(name, '.yaml'), { get, enumerable: true });
  }
  return shipped;
}
