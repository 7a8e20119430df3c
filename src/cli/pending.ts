import { Command } from 'commander';
import { quoteWord } from '../engine/rewrite/quote.ts';
import type { ToolInput } from '../model/call.ts';
import { type DeferredCall, findCalls } from '../runtime/approvals.ts';
import { stateFolder } from '../runtime/locations.ts';
import { bold, dim, oneLine, print, printJson, printTable, type Text } from './terminal.ts';

export function pendingCommand(): Command {
  return new Command('pending')
    .description('list the deferred calls that wait for approval, in every project')
    .option('--all', 'include calls that are approved, rejected, used or expired')
    .option('--json', 'print an array of the calls as JSON')
    .action(({ all, json }: { all?: boolean; json?: boolean }) => {
      const calls = findCalls(stateFolder(process.env), new Date())
        .map(({ call }) => call)
        .filter(({ status }) => all || status === 'pending');
      if (json) return printJson(calls.map(withResume));
      if (calls.length === 0) print('No call is waiting for approval.');
      for (const [at, call] of calls.entries()) {
        if (at > 0) print();
        printDeferredCall(call);
      }
    });
}

/** `resume` is the command, as words, that continues a parked session from the project's folder. */
export const withResume = (call: DeferredCall): DeferredCall & { readonly resume?: readonly string[] } =>
  call.parked && call.session ? { ...call, resume: ['claude', '-p', '--resume', call.session] } : call;

const commandLine = (words: readonly string[]): string =>
  words.map((word) => quoteWord(word, process.platform === 'win32' ? 'powershell' : 'bash')).join(' ');

/** Nothing of the input is left out or shortened, since an approval is for all of it. */
export function printDeferredCall(call: DeferredCall): void {
  const { id, status, tool, input, updatedInput, rules, project, cwd, reason } = call;
  const { resume } = withResume(call);
  const fields = (each: ToolInput): string[] =>
    Object.entries(each).map(
      ([name, value]) => `${name}: ${typeof value === 'string' ? value : JSON.stringify(value)}`,
    );
  const decide = `${commandLine(['policy', 'approve', id])}, or ${commandLine(['policy', 'reject', id])} --reason TEXT`;
  const next = resume ? `${commandLine(resume)}, in the project` : 'have Claude make the same call again';
  const open = status === 'pending' || status === 'approved';
  const sections: Record<string, readonly string[]> = {
    Tool: [tool],
    Input: fields(input),
    'Runs as': fields(updatedInput ?? {}),
    Rule: rules.map((each) => `${each.rule} (${each.layer})${each.reason ? `: ${each.reason}` : ''}`),
    Project: [project],
    Folder: cwd === project ? [] : [cwd],
    Reason: reason ? [reason] : [],
    Expires: open ? [call.expiresAt] : [],
    Decide: status === 'pending' ? [decide] : [],
    Then: open || (status === 'rejected' && resume) ? [next] : [],
  };
  print(bold(oneLine(id)), '  ', status);
  const rows = Object.entries(sections).flatMap(([label, lines]) =>
    lines.map((line, at): Text[] => [dim(at === 0 ? label : ''), oneLine(line)]),
  );
  printTable(rows, '  ');
}
