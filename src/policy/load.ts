import { existsSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import { matchesGlob } from '../model/glob.ts';
import {
  type CompiledPolicy,
  type Exception,
  type Origin,
  type Rule,
  type Settings,
  stricter,
} from '../model/policy.ts';
import type { Program } from '../model/program.ts';
import { compileRule } from './compile-rule.ts';
import { NEVER_BOOLEAN, neverBoolean } from './condition-check.ts';
import { filesExtended, packOf, policyFilesAt } from './extends.ts';
import { gather, type Source, type Wanted } from './gather.ts';
import { compileMatchers, type Unit } from './matchers.ts';
import { Mistake, PolicyError } from './problems.ts';
import { compilePrograms } from './program-schema.ts';
import { ruleSchema } from './schema.ts';
import { shippedPrograms } from './shipped-programs.ts';
import { suggestion } from './suggest.ts';
import type { Path } from './yaml-file.ts';

export interface LoadOptions {
  /** The policy is a repository's, and the reader is a higher layer. */
  readonly untrusted?: boolean;
  /** The main checkout's policy folder, whose personal files also hold in a linked worktree. */
  readonly alsoFrom?: string;
  /** The overridable rules of higher layers, which an exception may name. */
  readonly higherRules?: () => readonly Rule[];
}

/** Loads every policy file in the folder. Throws `PolicyError` with all the mistakes in them. */
export function loadPolicy(folder: string, options: LoadOptions = {}): CompiledPolicy {
  if (!existsSync(folder)) throw new Error(`There is no policy at ${folder}. Run \`policy init\` to make one.`);
  return compile(resolve(folder), () => policyFilesAt(resolve(folder)), options);
}

/** Loads what a file in the folder `from` would get from `extends: names`. */
export const loadExtended = (names: readonly string[], from: string, options: LoadOptions = {}): CompiledPolicy =>
  compile(resolve(from), () => names.flatMap((name) => filesExtended(name, resolve(from))), options);

function compile(folder: string, findFiles: () => string[], { higherRules = () => [] }: LoadOptions): CompiledPolicy {
  const { sources, unparsed } = gather(wanted(folder, findFiles));
  // Whatever an unparsed file declares would be reported missing everywhere else.
  if (unparsed.length > 0) throw new PolicyError([...unparsed, ...sources.flatMap(({ yaml }) => yaml.problems)]);

  const lists = listsOf(sources);
  const programs = programsOf(sources);
  const programNames = Object.keys(programs);
  const lookUp = (name: string): Program | undefined => (Object.hasOwn(programs, name) ? programs[name] : undefined);
  const nameOf = (file: string): string => (packOf(file) ? file : relative(folder, file).replaceAll(sep, '/'));
  const units = sources.map(
    (source): SourceUnit => ({
      ...source,
      lists,
      programs: lookUp,
      programNames,
      originOf: (path) => ({ file: nameOf(source.file), line: source.yaml.positionOf(path).line }),
    }),
  );
  const rules = rulesOf(units);
  const exceptions = units.flatMap((unit) => exceptionsOf(unit, rules, higherRules));

  const problems = sources.flatMap(({ yaml }) => yaml.problems);
  if (problems.length > 0) throw new PolicyError(problems);
  const own = sources.filter(({ file }) => !packOf(file)).map(({ file, yaml }) => [nameOf(file), yaml.text]);
  return { settings: settingsOf(sources), lists, rules, exceptions, programs, sources: Object.fromEntries(own) };
}

interface SourceUnit extends Source, Unit {
  originOf(path: Path): Origin;
}

function wanted(folder: string, findFiles: () => string[]): Wanted[] {
  try {
    return findFiles().map((file) => ({ file }));
  } catch (thrown) {
    if (!(thrown instanceof Mistake)) throw thrown;
    throw new PolicyError([{ file: folder, line: 1, column: 1, message: thrown.message }]);
  }
}

/** Lists of one name are joined, so that a policy can add to a pack's. */
function listsOf(sources: readonly Source[]): CompiledPolicy['lists'] {
  const lists = new Map<string, string[]>();
  for (const [name, entries] of sources.flatMap(({ declared }) => Object.entries(declared.lists ?? {}))) {
    lists.set(name, [...new Set([...(lists.get(name) ?? []), ...entries])]);
  }
  return Object.fromEntries(lists);
}

/** The farthest file first, so that a policy's own data has the last word over what it extends. */
const programsOf = (sources: readonly Source[]): CompiledPolicy['programs'] =>
  sources.reduceRight((base, { yaml, declared: { programs } }) => {
    try {
      return programs ? compilePrograms(programs, base) : base;
    } catch (thrown) {
      yaml.report(['programs'], (thrown as Error).message, 'key');
      return base;
    }
  }, shippedPrograms());

function settingsOf(sources: readonly Source[]): Settings {
  const enforced = sources.filter(({ audit }) => !audit).map(({ declared }) => declared);
  const strictest = (key: 'default' | 'unreadable', otherwise: Settings['default']): Settings['default'] => {
    const given = enforced.flatMap((declared) => declared[key] ?? []);
    return given.length > 0 ? given.reduce(stricter) : otherwise;
  };
  const trusts = enforced.flatMap(({ trustLower }) => (trustLower ? [trustLower] : []));
  return {
    default: strictest('default', 'pass'),
    unreadable: strictest('unreadable', 'ask'),
    log: enforced.some(({ log }) => log) || enforced.every(({ log }) => log === undefined),
    trustLower: (trusts[0] ?? []).filter((what) => trusts.every((each) => each.includes(what))),
  };
}

function rulesOf(units: readonly SourceUnit[]): Rule[] {
  const rules = new Map<string, Rule>();
  // Packs first, so that a clash is reported in the author's file.
  for (const unit of units.toSorted((a, b) => Number(!packOf(a.file)) - Number(!packOf(b.file)))) {
    const { yaml, declared, overridable } = unit;
    for (const [at, each] of (declared.rules ?? []).entries()) {
      const path = ['rules', at];
      const whole = unit.whole || ruleSchema.safeParse((yaml.data as { rules: unknown[] }).rules[at]).success;
      const audit = unit.audit || declared.audit;
      const inherited = { origin: unit.originOf(path), unresolved: declared.unresolved ?? 'ask', audit, overridable };
      const rule = compileRule(each, whole, path, inherited, unit);
      const { file, line } = rules.get(rule.id)?.origin ?? {};
      if (file && rule.id) {
        yaml.report(
          [...path, 'id'],
          `the id "${rule.id}" is already used at ${file}:${line}. Rename this rule, or add an exception.`,
        );
      } else rules.set(rule.id, rule);
    }
  }
  return [...rules.values()];
}

function exceptionsOf(unit: SourceUnit, rules: readonly Rule[], higherRules: () => readonly Rule[]): Exception[] {
  return (unit.declared.exceptions ?? []).flatMap((declared, at) => {
    const path = ['exceptions', at];
    const { layer, reason, expires } = declared;
    const match = compileMatchers(declared, path, unit);
    if (match.when && neverBoolean(match.when)) unit.yaml.report([...path, 'when'], NEVER_BOOLEAN);
    return [declared.rule ?? []].flat().map((rule, index) => {
      const named = ({ id }: Rule): boolean => matchesGlob(rule, id);
      if (!layer && !rules.some(named) && !higherRules().some(named)) {
        const ids = rules.map(({ id }) => id);
        const higher = 'For an overridable rule of a higher layer, add `layer: managed` or `layer: user`.';
        unit.yaml.report(
          [...path, 'rule', index],
          `this policy has no rule "${rule}".${suggestion(rule, ids)} ${higher}`,
        );
      }
      return { rule, origin: unit.originOf(path), match, reason, expires };
    });
  });
}
