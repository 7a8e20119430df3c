import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { homeFolder } from '../../machine/real-world.ts';
import type { Environment } from '../../model/world.ts';

/** The files that a prompt names with `@`. */
export const filesAttachedBy = (prompt: string, cwd: string, env: Environment): string[] =>
  [...mentionsIn(prompt)]
    .map((name) => resolve(cwd, name.startsWith('~/') ? homeFolder(env) + name.slice(1) : name))
    .filter(isFile);

/** `@"a b"` and `@a`, without a `#L1-2`. The client ends a bare name at its last ASCII letter or digit. */
function mentionsIn(prompt: string): Set<string> {
  const mentions = [...prompt.matchAll(/(?<=^|[\s\u3001\u3002\uFF01\uFF1F])@(?=(?:"([^"]{1,1000})"|(\S{1,1000})))/g)];
  const names = mentions.flatMap(([, quoted, bare = '']) => quoted ?? [bare, /^.*\w/.exec(bare)?.[0] ?? '']);
  return new Set(names.map((name) => name.replace(/#.*/s, '').trim()));
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
