import { BadEvent } from '../agents/agent.ts';
import { FAILURE } from '../agents/failure.ts';
import { printable } from '../model/text.ts';
import { UnusablePolicy } from '../policy/compiled/read.ts';

export function failureFrom(thrown: unknown): string {
  if (thrown instanceof BadEvent || thrown instanceof UnusablePolicy) return printable(`${FAILURE} ${thrown.message}`);
  const cause = (thrown instanceof Error ? thrown.message : String(thrown)).slice(0, 500).replace(/\.$/, '');
  return printable(
    `${FAILURE} ${cause}. If the call is well formed, ask the user to run \`policy compile\` and \`policy doctor\`.`,
  );
}
