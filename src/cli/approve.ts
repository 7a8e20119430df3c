import { Command } from 'commander';
import { stateFolder } from '../agents/claude/locations.ts';
import { approveCall } from '../records/approvals/store.ts';
import { printDeferredCall, withoutSecrets, withResume } from './pending.ts';
import { printJson } from './terminal.ts';

export function approveCommand(): Command {
  return new Command('approve')
    .description('let a deferred call run, once')
    .argument('<id>', 'the tool_use_id that "policy pending" shows')
    .option('--json', 'print the call as JSON')
    .action(async (id: string, { json }: { json?: boolean }) => {
      const call = await withoutSecrets(approveCall(stateFolder(process.env), id, new Date()));
      if (json) printJson(withResume(call));
      else printDeferredCall(call);
    });
}
