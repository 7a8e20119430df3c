import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { type FileTree, readTree } from '../machine/file-tree.ts';
import { addonsAt } from '../machine/grammar-folder.ts';
import { addonFile, TREE_SITTER_PACKAGES } from '../machine/package-files.ts';
import { nativeBinding } from '../shell/syntax/native.ts';
import { GRAMMARS } from '../shell/syntax/tree.ts';

const NAMES = ['runtime', ...GRAMMARS] as const;

const fileOf = (name: string): string => `native/${name}.node`;

/** Their places in a compiled folder. */
export const ADDON_FILES: readonly string[] = NAMES.map(fileOf);

/** The native parsers that work on this machine. The hook uses WebAssembly for the rest. */
export function nativeAddons(): FileTree {
  const parse = nativeBinding(addonsAt(addonFile));
  const working = GRAMMARS.filter((grammar) => parse(grammar, 'a') !== undefined);
  const names = working.length > 0 ? (['runtime', ...working] as const) : [];
  return new Map(names.map((name) => [fileOf(name), readFileSync(addonFile(name))]));
}

/** Those that the packages bring for another platform, such as `darwin-arm64`. None, if a package is not installed. */
export function prebuiltAddons(platform: string): FileTree {
  const { resolve } = createRequire(import.meta.url);
  try {
    return new Map(
      NAMES.flatMap((name) => {
        const folder = join(dirname(resolve(`${TREE_SITTER_PACKAGES[name]}/package.json`)), 'prebuilds', platform);
        return [...readTree(folder).values()].map((content) => [fileOf(name), content]);
      }),
    );
  } catch {
    return new Map();
  }
}
