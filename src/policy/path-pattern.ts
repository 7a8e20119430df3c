import { expandBraces } from '../model/glob.ts';
import type { PathPattern } from '../model/policy.ts';
import { Mistake } from './problems.ts';

const ANCHORS: readonly (readonly [RegExp, PathPattern['anchor']])[] = [
  [/^\/\//, 'root'],
  [/^~(?:\/|$)/, 'home'],
  [/^\$TMP(?:\/|$)/, 'temp'],
  [/^\$CLAUDE_CONFIG_DIR(?:\/|$)/, 'config'],
  [/^\.(?:\/|$)/, 'project'],
  [/^\*\*\/(?=.)/, 'anywhere'],
];

export function alternativesOf(glob: string): string[] {
  if (glob.startsWith('!')) throw new Mistake('a glob cannot be negated with "!". Put it under `except`.');
  try {
    return expandBraces(glob);
  } catch (thrown) {
    throw new Mistake(`${(thrown as Error).message}. Use a wildcard.`);
  }
}

export const compilePath = (pattern: string): PathPattern[] => alternativesOf(pattern).map(compileOne);

function compileOne(pattern: string): PathPattern {
  const [prefix, explicit] = ANCHORS.find(([start]) => start.test(pattern)) ?? [];
  const rest = prefix ? pattern.replace(prefix, '') : pattern;
  rejectDeadForms(pattern, rest, explicit !== undefined);
  const names = rest.split('/').filter((name) => name !== '' && name !== '.');
  const anchor = explicit ?? (names.length > 1 ? 'project' : 'anywhere');
  // As in .gitignore, a trailing slash means a folder and what is in it.
  const glob = [...names, ...(names.length > 0 && rest.endsWith('/') ? ['**'] : [])].join('/');
  const plain = glob.split(/\/?\*\*\/?|[*?\\]|\[[!^]?.[^\]]*\]/);
  return { anchor, glob, needle: plain.reduce((a, b) => (b.length > a.length ? b : a)).toLowerCase() };
}

function rejectDeadForms(pattern: string, rest: string, anchored: boolean): void {
  const fail = (message: string): never => {
    throw new Mistake(message);
  };
  if (!anchored && pattern.startsWith('/')) {
    fail(
      `a single leading "/" is ambiguous. Write "/${pattern}" for the file system's root, or ".${pattern}" for the project.`,
    );
  }
  if (/^[a-z]:(?:[\\/]|$)/i.test(rest))
    fail('a path takes no drive letter. Start it with "//", which is the root of any drive.');
  if (/\\[^[\]?\\{}]/.test(rest))
    fail(`paths use forward slashes on every system: "${pattern.replaceAll('\\', '/')}".`);
  if (!anchored && /^(?:\$|%\w+%|~\w+\/)/.test(pattern)) {
    fail('a path can start with "~/", "//", "./", "$TMP/" or "$CLAUDE_CONFIG_DIR/". Variables are not expanded.');
  }
  if (rest.split('/').includes('..')) fail('a path cannot hold "..". Start it from "~/" or "//".');
  if (/\||, /.test(rest)) fail('to give several paths, write a list: [a, b].');
  if (/(?<!\\)\{[^}]*$/.test(rest)) fail('a brace is never closed. Inside [ ], put a glob with braces in quotes.');
  if (/[?*+@!]\(/.test(rest)) fail('extended globs are not supported. Use {a,b}, or `except`.');
  if (/^\^|\$$/.test(rest)) fail('paths are globs, not regular expressions: write *.pem, not ^.*\\.pem$.');
}
