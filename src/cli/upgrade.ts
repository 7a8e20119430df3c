import { Command } from 'commander';
import { type OwnScope, ownSite } from '../agents/claude/site.ts';
import { ownPin } from '../install/engine.ts';
import type { RuleChanges } from '../install/rule-changes.ts';
import { upgrade } from '../install/upgrade.ts';
import { commandFor } from '../policy/advice.ts';
import { ownScopeOption, printCompilation, printDone, printWarning } from './install-views.ts';
import { bold, counted, oneLine, print } from './terminal.ts';
import { pathText } from './views.ts';

export function upgradeCommand(): Command {
  return new Command('upgrade')
    .description("pin this command's version of hookrail, and list the rules that change")
    .addOption(ownScopeOption().default('project'))
    .option('--force', 'go back to an older version, or go on although an older hook will deny every call')
    .action(({ scope, force = false }: { scope: OwnScope; force?: boolean }) => {
      const site = ownSite(scope, process.cwd(), process.env);
      const { from, moved, changes, compilation } = upgrade(site, force);
      const [folder, { version }] = [pathText(site.compiled), ownPin()];
      printDone(
        moved
          ? `Moved ${folder} ${from ? `from hookrail ${oneLine(from)} ` : ''}to ${version}`
          : `${folder} has hookrail ${version} already`,
      );
      printCompilation(site, compilation);
      if (!moved) return;
      if (changes) printChanges(changes);
      else printWarning('The version that was installed did not list its rules, so they were not compared.');
      const commit = scope === 'project' ? `, then commit ${pathText(site.root)}` : '';
      print(`\nRun \`${commandFor(site, 'test')}\` to see what that does to your cases${commit}.`);
    });
}

function printChanges(changes: RuleChanges): void {
  const kinds = (['added', 'removed', 'changed'] as const).filter((kind) => changes[kind].length > 0);
  if (kinds.length === 0) printDone('No rule changed');
  for (const kind of kinds) {
    print('\n', bold(`${counted(changes[kind].length, 'rule')} ${kind}`));
    for (const id of changes[kind]) print('  ', oneLine(id));
  }
}
