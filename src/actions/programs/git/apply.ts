import { type Usage, valueOfOption } from '../../command/usage.ts';
import type { Patching } from '../../files/patches.ts';

/** `git apply` and `git am`. Without `-p`, git drops the first folder of a name. */
export const gitPatching = (usage: Usage): Patching => ({
  strip: valueOfOption(usage, '-p')?.text ?? '1',
  prefix: valueOfOption(usage, '--directory')?.text,
  isFromRoot: ({ git }) => git !== undefined || usage.command.subcommand[0] === 'am',
});
