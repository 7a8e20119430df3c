import { createRequire } from 'node:module';
import { basename, join, resolve } from 'node:path';
import { isPolicyFile } from './compiled/sources.ts';
import { Absent, type Disk } from './disk.ts';
import { Mistake } from './problems.ts';
import { packsByName } from './shipped-packs.ts';
import { suggestion } from './suggest.ts';

/** A pack has no file. This and its name stand for one. */
export const PACK_PREFIX = 'hookrail:';

export const shippedPacks = (): string[] => Object.keys(packsByName());

export const packOf = (file: string): string | undefined =>
  file.startsWith(PACK_PREFIX) ? file.slice(PACK_PREFIX.length) : undefined;

export const isPath = (entry: string): boolean => /^[./\\]|^[a-z]:/i.test(entry);

/** The files on this machine for an entry of `extends` that is no pack, in a file that lies in `folder`. */
export function filesInstalled(entry: string, folder: string, disk: Disk): { files: string[]; packagesIn?: string } {
  if (/^(?:https?|git|ssh)[:@+]/.test(entry)) {
    throw new Mistake('policies are never fetched. Check the repository out, or install it with npm, and name that.');
  }
  const local = resolve(folder, entry.replaceAll('\\', '/'));
  if (isPath(entry) || (isPolicyFile(entry) && disk.kind(local))) return { files: sharedFilesAt(local, disk) };

  const roots = createRequire(join(folder, 'index.js')).resolve.paths('package') ?? [];
  const packagesIn = roots.find((root) => disk.kind(join(root, entry)));
  if (packagesIn) return { files: sharedFilesAt(entryOfPackage(join(packagesIn, entry), disk), disk), packagesIn };
  throw new Absent(`"${entry}" is no shipped pack, file or installed npm package.${suggestion(entry, shippedPacks())}`);
}

function manifestAt(file: string, disk: Disk): Record<string, unknown> {
  try {
    return { ...JSON.parse(disk.text(file)) };
  } catch {
    throw new Mistake("the package's package.json cannot be read as JSON. Install it again.");
  }
}

function entryOfPackage(folder: string, disk: Disk): string {
  const manifest = join(folder, 'package.json');
  if (!disk.kind(manifest)) return folder;
  const { hookrail, main } = manifestAt(manifest, disk);
  const named = [hookrail, isPolicyFile(String(main)) && main].filter((each) => typeof each === 'string');
  const entry = [...named, 'policy.yaml', 'policy.yml', 'policies'].find((each) => disk.kind(join(folder, each)));
  if (entry === undefined) {
    throw new Mistake(
      'the package has no policy.yaml, policies/ or "hookrail" field. Name a file in it: PACKAGE/FILE.yaml.',
    );
  }
  return join(folder, entry);
}

/** The hidden files of a checkout or a package, such as .gitlab-ci.yml, belong to other tools. */
function sharedFilesAt(path: string, disk: Disk): string[] {
  const files = disk.filesAt(path).filter((file) => file === path || !basename(file).startsWith('.'));
  // As with a submodule that has not been checked out.
  if (files.length === 0) throw new Absent('the folder holds no .yaml file.');
  return files;
}
