import { isKnown } from '../../../model/text.ts';
import type { Script } from '../../host.ts';

/** The code that a new Bash runs before its script, because of the variables that it was given. */
export function startupCode({ vars }: Script): string {
  const lines = Object.entries(vars).flatMap(([name, value]) => {
    if (name === 'BASH_ENV' && value !== '') return 'source "${BASH_ENV@P}"';
    // These are for zsh, and for an interactive shell.
    if (name === 'ZDOTDIR' && isKnown(value)) return 'source "$ZDOTDIR/.zshenv"';
    if (name === 'PROMPT_COMMAND' && isKnown(value)) return value;
    if (name === 'PS4') return 'PS4=$PS4';
    const imported = name.startsWith('BASH_FUNC_') && name.endsWith('%%');
    return imported ? `${name.slice('BASH_FUNC_'.length, -2)} ${value}` : [];
  });
  return lines.join('\n');
}
