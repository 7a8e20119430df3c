import { matchesGlob, mayMatchGlob } from '../../../model/glob.ts';
import type { CompiledPolicy, Matchers, PathPattern, Rule, Scope } from '../../../model/policy.ts';
import { ANY, NAME } from '../../../model/text.ts';

/**
 * A file that a skill imports with `@` passes no hook, so only a `Read(...)` deny entry can stop it. That knows
 * no conditions, so there is one only for a path that the policy denies to every reader, always.
 */
export function readDenials({ rules, exceptions }: CompiledPolicy, scope: Scope): string[] {
  const entries = rules.flatMap((rule) => {
    const excepted = exceptions.filter((exception) => matchesGlob(exception.rule, rule.id));
    const carvedOut = [...(rule.match.except ?? []), ...excepted.map(({ match }) => match)];
    return pathsAlwaysDenied(rule, scope)
      .filter((pattern) => !carvedOut.some((carving) => mayCarve(carving, pattern)))
      .flatMap((pattern) => entryPath(pattern, scope) ?? []);
  });
  return [...new Set(entries.map((path) => `Read(${path.replace(/[()]/g, '\\$&')})`))].sort();
}

function pathsAlwaysDenied({ decision, audit, overridable, on, match }: Rule, scope: Scope): readonly PathPattern[] {
  const { files, except: _, ...conditions } = match;
  const liftable = overridable && scope !== 'project';
  if (decision !== 'deny' || audit || liftable || on) return [];
  if (Object.values(conditions).some((condition) => condition !== undefined)) return [];
  return files?.verb === 'reads' || files?.verb === 'touches' ? files.paths : [];
}

const mayCarve = ({ files }: Matchers, pattern: PathPattern): boolean =>
  !files || files.paths.some((other) => mayOverlap(pattern, other));

/** Errs towards yes. One glob is matched against the other, whose wildcards become unknown text. */
function mayOverlap(a: PathPattern, b: PathPattern): boolean {
  const options = { paths: true, ignoreCase: true };
  const asText = (glob: string): string =>
    glob.replace(/\\(.)|(\/?\*\*\/?)|[*?]|\[.[^\]]*\]/g, (_, plain, deep) => plain ?? (deep ? ANY : NAME));
  if (a.anchor === b.anchor && a.anchor !== 'anywhere') return mayMatchGlob(a.glob, asText(b.glob), options);
  // Any anchor may lie below any other.
  return mayMatchGlob(a.glob ? `**/${a.glob}` : '**', ANY + asText(`/${b.glob}`), options);
}

function entryPath({ anchor, glob }: PathPattern, scope: Scope): string | undefined {
  const path = glob || '**';
  switch (anchor) {
    case 'anywhere':
      return `//**/${path}`;
    case 'root':
      return `//${path}`;
    case 'home':
      return `~/${path}`;
    case 'project':
      // One slash is the folder that the settings belong to. Elsewhere `./name` would match at any depth.
      if (scope === 'project') return `/${path}`;
      return path.replace(/\/\*\*$/, '').includes('/') ? `./${path}` : `.//${path}`;
    case 'config':
      return scope === 'user' ? `/${path}` : undefined;
    case 'temp':
      return undefined;
  }
}
