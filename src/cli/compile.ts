import { Command } from 'commander';
import { type OwnScope, ownSite } from '../agents/claude/site.ts';
import { checkCompile, compile, staleParts } from '../install/compile.ts';
import { commandFor } from '../policy/advice.ts';
import { ownScopeOption, printCompilation, printWarning } from './install-views.ts';
import { pathText } from './views.ts';

export function compileCommand(): Command {
  return new Command('compile')
    .description('check the policy, and put it in force')
    .addOption(ownScopeOption().default('project'))
    .option('--check', 'write nothing, and fail if the compiled copy is stale')
    .action(({ scope, check }: { scope: OwnScope; check?: boolean }) => {
      const site = ownSite(scope, process.cwd(), process.env);
      const compilation = check ? checkCompile(site) : compile(site);
      const stale = check ? staleParts(compilation) : [];
      if (stale.length > 0)
        throw new Error(
          `${pathText(site.compiled)} is stale: ${stale.join('; ')}.\nRun \`${commandFor(site, 'compile')}\`.`,
        );
      printCompilation(site, compilation);
      if (!compilation.registered)
        printWarning(`The hook is not registered in ${pathText(site.settings)}. Run \`${commandFor(site, 'init')}\`.`);
    });
}
