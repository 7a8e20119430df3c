import type { Scope } from '../model/policy.ts';

/** A `policy` command as the user would type it for this scope. */
export const commandFor = ({ scope }: { readonly scope: Scope }, command: string): string =>
  scope === 'user' ? `policy ${command} --scope user` : `policy ${command}`;

/** How to put a scope's files back as they should be. */
export const repair = (where: { readonly scope: Scope }, command: 'init' | 'compile'): string =>
  where.scope === 'managed'
    ? 'Ask your administrator to install the policy bundle again.'
    : `Run \`${commandFor(where, command)}\` in a terminal.`;
