import { parseArgs } from 'node:util';
import { isUserFolder, type Site, siteOf } from '../agents/claude/site.ts';
import { damageIn, pinsAnother, restorePin } from '../install/pin.ts';
import { runPinned } from '../install/pinned-cli.ts';
import { isAdopted } from '../policy/compiled/cache-folder.ts';

/** What these say of a policy must be what its hook does. */
const PINNED_COMMANDS = ['test', 'compile', 'explain', 'rules', 'replay'];

/** The scope whose pinned version is to run the command. Its options are read loosely, since it may have new ones. */
function pinnedSite([command = '', ...args]: readonly string[]): Site | undefined {
  if (!PINNED_COMMANDS.includes(command)) return undefined;
  const { scope, dir, check } = parseArgs({ args, options: { scope: { type: 'string' } }, strict: false }).values;
  const site = siteOf(scope === 'user' ? 'user' : 'project', process.cwd(), process.env);
  if (dir || args.includes('--help') || isUserFolder(site) || !pinsAnother(site.compiled)) return undefined;
  // Looking at a stranger's repository must not run its code. To compile its policy is to adopt it.
  const compiling = command === 'compile' && !check;
  if (site.scope === 'project' && !compiling && !isAdopted(site.policies, site.env)) return undefined;
  if (compiling) restorePin(site);
  return damageIn(site.compiled).length === 0 ? site : undefined;
}

/** Says whether another version ran the command. */
export function handOver(args: readonly string[]): boolean {
  const site = pinnedSite(args);
  if (!site) return false;
  const { status, error } = runPinned(site, args, { stdio: 'inherit' });
  if (error) throw error;
  process.exitCode = status ?? 1;
  return true;
}
