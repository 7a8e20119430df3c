import { Option } from 'commander';
import type { Site } from '../agents/claude/site.ts';
import type { Compilation } from '../install/compile.ts';
import { checkInstalledTrust } from '../install/doctor/check-policy.ts';
import type { Diagnosis } from '../install/doctor/diagnosis.ts';
import { bold, counted, dim, green, oneLine, print, red, type Text, yellow } from './terminal.ts';
import { pathText } from './views.ts';

/** What `init`, `compile`, `uninstall`, `doctor` and `bundle` have in common. */

export const ownScopeOption = (): Option =>
  new Option('--scope <scope>', 'this project, or all of your projects').choices(['project', 'user']);

export const printDone = (...parts: Text[]): void => print(green('✓ '), ...parts);

export const printWarning = (...parts: Text[]): void => print(yellow('! '), ...parts);

export function printCompilation(site: Site, { policy, files, added, removed }: Compilation): void {
  const rules = counted(policy.rules.length, 'rule');
  printDone(
    files.length > 0
      ? `Compiled ${rules} into ${pathText(site.compiled)}`
      : `${pathText(site.compiled)} is up to date, with ${rules}`,
  );
  const list = (entries: readonly string[]): Text => dim(entries.map((entry) => `\n    ${oneLine(entry)}`));
  const settings = pathText(site.settings);
  if (added.length > 0) printDone(`Denied in ${settings} too, for reads that pass no hook:`, list(added));
  if (removed.length > 0) printDone(`No longer denied in ${settings}:`, list(removed));
  for (const { problem, fix } of checkInstalledTrust(site.project, site.env)) printWarning(`${problem} ${fix}`);
}

const LABELS = { off: red('✗ off'), weakened: yellow('! weakened'), note: dim('· note') };

export function printDiagnosis({ id, severity, problem, fix }: Diagnosis): void {
  print('\n', LABELS[severity], dim(`  ${id}`));
  print('  ', problem.replaceAll('\n', '\n  '));
  print('  ', bold('Fix: '), fix);
}
