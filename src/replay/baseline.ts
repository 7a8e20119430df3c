import { execFileSync } from 'node:child_process';
import { existsSync, realpathSync, statSync, symlinkSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { inScratchFolder } from '../machine/scratch-folder.ts';
import type { Policy } from '../model/policy.ts';
import { policyFromSources } from '../policy/compiled/encode.ts';
import { PIN_FILE } from '../policy/pin-file.ts';

/**
 * The policy that `--against` names: a folder, or else what `folder` held at a git revision. It is `undefined`
 * for a revision from before there was a policy.
 */
export function baselinePolicy(reference: string, folder: string): Policy | undefined {
  if (!statSync(reference, { throwIfNoEntry: false })?.isDirectory()) {
    return inScratchFolder((scratch) => policyAtRevision(reference, folder, scratch));
  }
  const inside = [join(reference, '.claude', 'policies'), join(reference, 'policies')].find((each) => existsSync(each));
  return policyFromSources(inside ?? reference);
}

const nearestExisting = (path: string): string => (existsSync(path) ? path : nearestExisting(dirname(path)));

function policyAtRevision(revision: string, folder: string, scratch: string): Policy | undefined {
  const tree = join(scratch, 'tree');
  // An index of its own leaves the user's checkout alone.
  const env = { ...process.env, GIT_INDEX_FILE: join(scratch, 'index') };
  const git = (cwd: string, args: string[], input = ''): string =>
    execFileSync('git', args, {
      cwd,
      env,
      input,
      encoding: 'utf8',
      stdio: 'pipe',
      maxBuffer: Number.POSITIVE_INFINITY,
    });
  const near = nearestExisting(folder);
  let root: string;
  try {
    root = realpathSync(git(near, ['rev-parse', '--show-toplevel']).trimEnd());
    git(root, ['read-tree', '--end-of-options', revision]);
  } catch (error) {
    const { stderr, message } = error as Error & { stderr?: string };
    throw new Error(`--against ${revision} is neither a folder nor a git revision: ${(stderr || message).trim()}`);
  }
  // `extends` may reach any YAML file of the repository.
  const files = git(root, ['ls-files', '-z', '--', ':(icase)*.yaml', ':(icase)*.yml', `*${PIN_FILE}`]);
  git(root, ['checkout-index', '-z', '--stdin', `--prefix=${tree}/`], files);
  const within = relative(root, join(realpathSync(near), relative(near, folder)));
  if (!existsSync(join(tree, within))) return undefined;
  lendPackages(root, tree, within);
  return policyAt(join(tree, within), tree, revision, folder);
}

/** Packs from npm are not in git, so the revision gets those that are installed now. */
function lendPackages(root: string, tree: string, folder: string): void {
  const [installed, link] = [join(root, folder, 'node_modules'), join(tree, folder, 'node_modules')];
  if (existsSync(installed) && !existsSync(link)) symlinkSync(installed, link, 'junction');
  if (dirname(folder) !== folder) lendPackages(root, tree, dirname(folder));
}

/** Personal files are in no revision. They hold on both sides, so that they show as no change. */
function policyAt(folder: string, tree: string, revision: string, alsoFrom: string): Policy {
  try {
    return policyFromSources(folder, { alsoFrom });
  } catch (error) {
    const problems = (error as Error).message
      .replaceAll(`${relative(process.cwd(), tree)}/`, '')
      .replaceAll(`${tree}/`, '');
    throw new Error(`The policy at ${revision} does not compile:\n${problems}`);
  }
}
