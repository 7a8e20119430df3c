import type { Watch } from '../actions/scope.ts';
import { remembering } from '../model/cached.ts';
import { matchesGlob } from '../model/glob.ts';
import { baseName } from '../model/path.ts';
import type { Layer, Matchers, PathPattern } from '../model/policy.ts';
import type { World } from '../model/world.ts';
import { globFrom } from './match-files.ts';
import { placesIn } from './places.ts';
import { grants } from './try-rule.ts';

/** The patterns by which a file makes a verdict stricter. An `except` turns leave into restriction, and back. */
function restricting({ files, from = [], executes = [], except = [] }: Matchers, restricts: boolean): PathPattern[] {
  return [
    ...(restricts ? (files?.paths ?? []) : []),
    ...[...from, ...executes].flatMap((each) => restricting(each, restricts)),
    ...except.flatMap((each) => restricting(each, !restricts)),
  ];
}

/** The longest plain text in the pattern's last name, in lower case. */
export const nameNeedle = ({ glob }: PathPattern): string =>
  baseName(glob)
    .split(/[*?\\]|\[[!^]?.[^\]]*\]/)
    .reduce((a, b) => (b.length > a.length ? b : a))
    .toLowerCase();

/** Finds any of the texts. With none, it finds nothing. */
export const anyOf = (texts: readonly string[]): RegExp =>
  new RegExp([...new Set(texts)].map((text) => text.replace(/[^\w]/g, '\\$&')).join('|') || '[]', 'i');

/** Most calls list few files or none, and never ask. */
export function watchOf(layers: readonly Layer[], world: World): Watch {
  let watch: Watch | undefined;
  const made = (): Watch => (watch ??= makeWatch(layers, world));
  return { namesIn: (folder) => made().namesIn(folder), patternsOf: (path) => made().patternsOf(path) };
}

function makeWatch(layers: readonly Layer[], world: World): Watch {
  const places = placesIn(world);
  const options = { paths: true, ignoreCase: !world.caseSensitive };
  const all = layers.flatMap(({ policy }) =>
    policy.allRules().flatMap((rule) => restricting(rule.match, !grants(rule))),
  );
  // One without plain text, such as `./**`, tells no file from another.
  const patterns = [...new Map(all.map((each) => [`${each.anchor} ${each.glob}`, each])).values()]
    .filter(({ needle }) => needle !== '')
    .map((pattern, id) => ({ ...pattern, id, inName: nameNeedle(pattern) }));
  const byName = anyOf(patterns.map(({ inName }) => inName).filter(Boolean));
  const nameless = patterns.filter(({ inName }) => inName === '');
  const byFolder = anyOf(nameless.map(({ needle }) => needle));
  const withName = remembering((name) => patterns.filter(({ inName }) => name.includes(inName)), 10_000);

  function patternsOf(path: string): number[] {
    const folded = path.toLowerCase();
    const name = baseName(folded);
    return (byName.test(name) ? withName(name) : nameless)
      .filter(
        (pattern) =>
          folded.includes(pattern.needle) &&
          places.bases(pattern.anchor, path).some((base) => matchesGlob(globFrom(base, pattern), path, options)),
      )
      .map(({ id }) => id);
  }

  const namesIn = remembering((folder) => {
    const prefix = folder.endsWith('/') ? folder : `${folder}/`;
    const wholly = byFolder.test(prefix);
    return (name: string) =>
      (wholly || byName.test(name) || byFolder.test(name)) && patternsOf(prefix + name).length > 0;
  });
  return { namesIn, patternsOf };
}
