import { cached } from '../../model/cached.ts';
import { joinPath, parentOf } from '../../model/path.ts';
import type { World } from '../../model/world.ts';

/** Where a call's moves have put what was on disk before it. */
export interface Moves {
  add(from: string, to: string): void;
  /** The paths, as they are before the call, of what now lies at or below this one. */
  originsOf(path: string): string[];
}

function ancestry(path: string): string[] {
  const paths = [path];
  for (let at = path; parentOf(at) !== at; at = parentOf(at)) paths.push(parentOf(at));
  return paths;
}

export function movesIn(world: World): Moves {
  const arrived = new Map<string, string[]>();
  const arrivedBelow = new Map<string, Set<string>>();
  const left = new Set<string>();
  const leftBelow = new Set<string>();

  const carried = (path: string): string[] =>
    ancestry(path).flatMap((at) => (arrived.get(at) ?? []).map((origin) => origin + path.slice(at.length)));
  const hasLeft = (path: string): boolean => ancestry(path).some((at) => left.has(at));
  const remaining = (path: string): string[] =>
    left.has(path)
      ? []
      : leftBelow.has(path)
        ? world.list(path).flatMap(({ name }) => remaining(joinPath(path, name)))
        : [path];

  function put(path: string, origins: string[]): void {
    arrived.set(path, origins);
    for (const folder of ancestry(path).slice(1)) cached(arrivedBelow, folder, () => new Set()).add(path);
  }

  return {
    add(from, to) {
      if (from === to) return;
      const origins = [...carried(from), ...(hasLeft(from) ? [] : [from])];
      for (const inner of [...(arrivedBelow.get(from) ?? [])]) {
        put(to + inner.slice(from.length), arrived.get(inner) ?? []);
        arrived.delete(inner);
      }
      arrived.delete(from);
      put(to, origins);
      left.add(from);
      for (const folder of ancestry(from).slice(1)) leftBelow.add(folder);
    },
    originsOf: (path) => [
      ...carried(path),
      ...[...(arrivedBelow.get(path) ?? [])].flatMap((inner) => arrived.get(inner) ?? []),
      ...(hasLeft(path) ? [] : remaining(path)),
    ],
  };
}
