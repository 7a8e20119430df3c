import { existsSync, readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join, resolve } from 'node:path';
import { filesBelow, isPolicyFile } from './compiled/sources.ts';
import { Mistake } from './problems.ts';
import { packsByName } from './shipped-packs.ts';
import { suggestion } from './suggest.ts';

/** A pack has no file. This and its name stand for one. */
const PACK_PREFIX = 'hookrail:';

export const shippedPacks = (): string[] => Object.keys(packsByName());

export const packOf = (file: string): string | undefined =>
  file.startsWith(PACK_PREFIX) ? file.slice(PACK_PREFIX.length) : undefined;

/** The files that an entry of `extends` stands for, in a file that lies in `folder`. */
export function filesExtended(entry: string, folder: string): string[] {
  if (shippedPacks().includes(entry)) return [PACK_PREFIX + entry];
  if (/^(?:https?|git|ssh)[:@+]/.test(entry)) {
    throw new Mistake('policies are never fetched. Check the repository out, or install it with npm, and name that.');
  }
  const local = resolve(folder, entry.replaceAll('\\', '/'));
  if (/^[./\\]|^[a-z]:/i.test(entry) || (isPolicyFile(entry) && existsSync(local))) return sharedFilesAt(local);

  const roots = createRequire(join(folder, 'index.js')).resolve.paths('package') ?? [];
  const installed = roots.map((root) => join(root, entry)).find((path) => existsSync(path));
  if (installed) return sharedFilesAt(entryOfPackage(installed));
  throw new Mistake(
    `"${entry}" is no shipped pack, file or installed npm package.${suggestion(entry, shippedPacks())}`,
  );
}

function entryOfPackage(folder: string): string {
  const manifest = join(folder, 'package.json');
  if (!existsSync(manifest)) return folder;
  const { hookrail, main } = JSON.parse(readFileSync(manifest, 'utf8')) as Record<string, unknown>;
  const named = [hookrail, isPolicyFile(String(main)) && main].filter((each) => typeof each === 'string');
  const entry = [...named, 'policy.yaml', 'policy.yml', 'policies'].find((each) => existsSync(join(folder, each)));
  if (entry === undefined) {
    throw new Mistake(
      'the package has no policy.yaml, policies/ or "hookrail" field. Name a file in it: PACKAGE/FILE.yaml.',
    );
  }
  return join(folder, entry);
}

/** The hidden files of a checkout or a package, such as .gitlab-ci.yml, belong to other tools. */
const sharedFilesAt = (path: string): string[] =>
  policyFilesAt(path).filter((file) => file === path || !basename(file).startsWith('.'));

export function policyFilesAt(path: string): string[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new Mistake(`there is nothing at ${path}.`);
  if (!stats.isDirectory()) return [path];
  const names = filesBelow(path);
  const disguised = names.find((name) => /\.ya?ml\.txt$|\.(?:yam|ymal|yalm)$/i.test(name));
  if (disguised) throw new Mistake(`${disguised} would not be loaded. Rename it to end in .yaml.`);
  const files = names.filter(isPolicyFile).map((name) => join(path, name));
  if (files.length === 0) throw new Mistake('the folder holds no .yaml file.');
  return files;
}
