import { cached } from '../../model/cached.ts';
import { escapeGlob, hasWildcard, matchesGlob, mayMatchGlob } from '../../model/glob.ts';
import { joinPath } from '../../model/path.ts';
import type { FileVerb, Matchers, PathPattern } from '../../model/policy.ts';
import type { FileAccess, Step } from '../../model/step.ts';
import { ANY, BELOW, isKnown, knownStart } from '../../model/text.ts';
import type { MatchContext, MatchedPart } from '../context.ts';
import { COST_OF_LISTING, MAX_FILES_MATCHED_BELOW } from '../limits.ts';
import { best, CERTAIN, type Fit, globFit, NAMED, NO, POSSIBLE } from './fit.ts';
import { throughLinks } from './links.ts';

export function verbTakes(verb: FileVerb, kind: FileAccess['kind']): boolean {
  if (verb === 'touches' || kind === 'unknown') return true;
  return verb === 'reads' ? kind === 'read' : verb === 'deletes' ? kind === 'delete' : kind !== 'read';
}

/** An operand of a program without data might be used in any way that the rule looks for. */
export const verbCovers = (verb: FileVerb, { kind }: FileAccess, matchedAs: FileVerb = 'touches'): boolean =>
  kind === 'unknown'
    ? [matchedAs, 'touches'].includes(verb) || (verb === 'writes' && matchedAs === 'deletes')
    : verbTakes(verb, kind);

interface FileFit {
  readonly file: FileAccess;
  readonly fit: Fit;
}

/** Generous: the files that the step may reach and the matcher names, directly or by way of a protected link. */
export function filesReached(
  { verb, paths }: NonNullable<Matchers['files']>,
  step: Step,
  context: MatchContext,
): Omit<MatchedPart, 'step'>[] {
  const parts = [];
  for (const access of step.files) {
    if (!verbTakes(verb, access.kind)) continue;
    const own = reachedBy(paths, access, context);
    const linked = own.some(({ file }) => file === access) ? [] : throughLinks(access, context);
    for (const { file, fit } of own.concat(...linked.map((each) => reachedBy(paths, each, context))))
      parts.push({ file, fit, verb });
  }
  return parts;
}

/** What the access may reach that the patterns name, by either spelling, at its path or below it. */
function reachedBy(patterns: readonly PathPattern[], access: FileAccess, context: MatchContext): FileFit[] {
  const { path, kind, recursive, remote, reaches } = access;
  const spellings = context.lookup.spellings(access);
  const onDisk = (): string | undefined => (isKnown(path) && !remote ? context.world.kind(path) : undefined);
  let own = best(spellings, (each) => pathFit(patterns, each, remote, context));
  // A search reaches only the files that it would show lines of.
  if (own > NO && reaches && (onDisk() === 'folder' || (onDisk() && kind === 'read' && !reaches(path)))) own = NO;
  const found: FileFit[] = own > (access.absent ? POSSIBLE : NO) ? [{ file: access, fit: own }] : [];
  if (recursive && isKnown(path) && !remote && onDisk() !== 'file') {
    for (const each of spellings) {
      const spelled = { ...access, path: each };
      for (const pattern of patterns) addBelow(pattern, spelled, context, found);
    }
  }
  if (kind !== 'unknown') return found;
  // Neither the use nor the path is known of `some-tool "$x"`, so nothing in it fits.
  return found.filter(({ fit }) => fit > POSSIBLE && path !== ANY).map(({ file }) => ({ file, fit: NAMED }));
}

/** Exact: the patterns name the path by both spellings, whatever its holes stand for. */
export const coversFile = (patterns: readonly PathPattern[], access: FileAccess, context: MatchContext): boolean =>
  !access.path.includes(ANY) &&
  context.lookup.spellings(access).every((path) => pathFit(patterns, path, access.remote, context) === CERTAIN);

export function pathFit(
  patterns: readonly PathPattern[],
  path: string,
  remote: boolean | undefined,
  context: MatchContext,
): Fit {
  const known = isKnown(path);
  const haystack = path.toLowerCase();
  const start = knownStart(haystack);
  const options = { paths: true, ignoreCase: !context.world.caseSensitive };
  context.budget.spend(patterns.length);
  let fit = NO;
  for (let at = 0; at < patterns.length && fit < CERTAIN; at++) {
    const pattern = patterns[at] as PathPattern;
    // Without the needle, only a hole can make it fit, and one such fit is as good as another unless it is named.
    if (!haystack.includes(pattern.needle) && (known || (fit > NO && !mayName(haystack, pattern)))) continue;
    for (const base of context.lookup.bases(pattern.anchor, path, remote)) {
      if (base !== '' && !context.lookup.holds(base, path) && (known || !base.toLowerCase().startsWith(start)))
        continue;
      const glob = globFrom(base, pattern);
      context.budget.spend(path.length);
      fit = Math.max(fit, globFit(glob, path, options, glob.length - pattern.glob.length));
    }
  }
  return fit;
}

const mayName = (haystack: string, pattern: PathPattern): boolean => haystack.includes(stemOf(pattern).opening);

export function globFrom(base: string, { glob }: PathPattern): string {
  if (base === '') return `**/${glob}`;
  return glob === '' ? escapeGlob(base) : joinPath(escapeGlob(base), glob);
}

/** A glob, cut before the first name that has a wildcard. */
interface Stem {
  readonly plain: string;
  readonly rest: string;
  /** Its first few plain characters, in lower case. */
  readonly opening: string;
}

const stems = new WeakMap<PathPattern, Stem>();

const stemOf = (pattern: PathPattern): Stem => cached(stems, pattern, cut);

function cut({ glob }: PathPattern): Stem {
  const names = glob.split('/');
  const firstWild = names.findIndex(hasWildcard);
  const rest = firstWild < 0 ? '' : names.splice(firstWild).join('/');
  return { plain: names.join('/'), rest, opening: /[^*?[\]\\/]{1,3}/.exec(glob)?.[0].toLowerCase() ?? '' };
}

/** Adds to `found` what the pattern names below the folder that a recursive access reaches. */
function addBelow(pattern: PathPattern, access: FileAccess, context: MatchContext, found: FileFit[]): void {
  const { lookup, world } = context;
  const add = (path: string, fit: Fit): number => found.push({ file: { ...access, path }, fit });
  const { plain, rest } = stemOf(pattern);
  const changes = access.kind !== 'read' && !access.reaches;

  for (const base of lookup.bases(pattern.anchor, access.path)) {
    // The folder, or the file, that the pattern names in plain text.
    const fixed = plain === '' ? base : joinPath(base, plain);
    const inside = base !== '' && fixed.length > access.path.length && lookup.holds(access.path, fixed);
    if (inside && changes) {
      add(rest === '' || rest === '**' ? fixed : joinPath(fixed, BELOW), CERTAIN);
    } else if (inside && rest === '') {
      if (world.kind(fixed) && (access.reaches?.(fixed) ?? true)) add(fixed, CERTAIN);
    } else if (inside || needsListing(pattern, base, access, context)) {
      const { candidates, complete } = lookup.below(inside ? fixed : access.path, access.enters, context.budget);
      context.budget.spend(COST_OF_LISTING);
      let left = MAX_FILES_MATCHED_BELOW;
      for (const path of candidates(pattern)) {
        if (pathFit([pattern], path, false, context) < CERTAIN) continue;
        if (--left < 0) break;
        if (reaches(access, path, context)) add(path, CERTAIN);
      }
      if (!complete || left < 0) add(joinPath(access.path, BELOW), NAMED);
    }
  }
}

/** Not when the pattern cannot match below the folder, and not when it has matched the folder itself. */
function needsListing(
  pattern: PathPattern,
  base: string,
  access: FileAccess,
  { world, lookup }: MatchContext,
): boolean {
  const options = { paths: true, ignoreCase: !world.caseSensitive };
  if (base !== '' && !lookup.holds(base, access.path)) return false;
  if (world.kind(access.path) !== 'folder') return false;
  const glob = globFrom(base, pattern);
  if (base !== '' && !mayMatchGlob(glob, joinPath(access.path, BELOW), options)) return false;
  if (access.reaches || !access.path.toLowerCase().includes(pattern.needle)) return true;
  return !matchesGlob(glob, access.path, options);
}

const reaches = (access: FileAccess, path: string, { world }: MatchContext): boolean =>
  !access.reaches || (world.kind(path) === 'file' && access.reaches(path));
