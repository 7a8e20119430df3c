import { rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { COMPILED_POLICY } from '../agents/claude/locations.ts';
import { WRITTEN_ENTRIES } from '../agents/claude/permissions/written.ts';
import { PARTIAL } from '../machine/atomic-write.ts';
import {
  type FileTree,
  filesIn,
  jsonText,
  merged,
  readJson,
  readTree,
  removeIfEmpty,
  removePartials,
  treeOf,
  writeTree,
} from '../machine/file-tree.ts';
import { BUILT_HOOK } from '../machine/package-files.ts';
import type { CompiledPolicy } from '../model/policy.ts';
import { encodePolicy } from '../policy/compiled/encode.ts';
import { jsonSchemas } from '../testing/json-schemas.ts';
import { ADDON_FILES, nativeAddons } from './addons.ts';

/** All that the hook needs. The policy comes last: until it is replaced, the old one is in force. */
export const hookTree = (policy: CompiledPolicy): FileTree =>
  merged(readTree(BUILT_HOOK), treeOf({ [COMPILED_POLICY]: encodePolicy(policy) }));

/** For git, which must keep all of these, byte for byte, whatever the repository's own settings are; and for editors. */
const companions = (): FileTree =>
  treeOf({
    '.gitignore': `!*.cjs\n!*.json\n!*.wasm\n/native/\n/cache/\n*${PARTIAL}\n`,
    '.gitattributes': '* -text -filter linguist-generated\n',
    ...jsonSchemas(),
  });

/** Lists what a compile writes, so that another version can remove those files and no others. */
const INVENTORY = 'files.json';

/** The part of a compiled folder that is committed. It is the same on every machine. */
export function committedFiles(policy: CompiledPolicy): FileTree {
  const tree = merged(companions(), hookTree(policy));
  return merged(tree, treeOf({ [INVENTORY]: jsonText([...tree.keys(), ...ADDON_FILES].sort()) }));
}

/** The inventory comes with the repository, so it can only pick among the files that the folder really holds. */
function writtenEarlier(folder: string): string[] {
  const listed = readJson(join(folder, INVENTORY), z.array(z.string())) ?? [];
  return filesIn(folder).filter((name) => listed.includes(name));
}

function remove(folder: string, names: readonly string[]): void {
  for (const name of names) rmSync(join(folder, name), { force: true });
  for (const each of foldersOf(folder, names)) {
    removePartials(each);
    removeIfEmpty(each);
  }
}

const foldersOf = (folder: string, names: readonly string[]): string[] =>
  [...new Set(names.map((name) => dirname(join(folder, name))))].sort().reverse();

/** Returns the names of the files that it replaced. */
export function writeCompiled(folder: string, policy: CompiledPolicy): string[] {
  const tree = merged(nativeAddons(), committedFiles(policy));
  const obsolete = writtenEarlier(folder).filter((name) => !tree.has(name));
  for (const each of foldersOf(folder, [...tree.keys()])) removePartials(each);
  const replaced = writeTree(folder, tree);
  remove(folder, obsolete);
  return replaced;
}

/** Removes hookrail's files, and returns the names of any others, which stay. */
export function removeCompiled(folder: string): string[] {
  const current = [COMPILED_POLICY, WRITTEN_ENTRIES, ...filesIn(BUILT_HOOK), ...companions().keys(), ...ADDON_FILES];
  rmSync(join(folder, 'cache'), { force: true, recursive: true });
  remove(folder, [...current, ...writtenEarlier(folder), INVENTORY]);
  removeIfEmpty(dirname(folder));
  return filesIn(folder);
}
