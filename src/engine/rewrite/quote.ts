import quote from 'shell-quote/quote.js';
import type { Shell } from '../../model/step.ts';

/** Source text that gives the program exactly `text` as one argument. */
export const quoteWord = (text: string, shell: Shell): string =>
  shell === 'bash' ? quoteForBash(text) : quoteForPowerShell(text);

/** `quote()` would escape `=`, `:`, `@` and `,`, and the user's native permission rules would then not match. */
const quoteForBash = (text: string): string => (/^[\w@%+:,./-][\w@%+:,./=-]*$/.test(text) ? text : quote([text]));

function quoteForPowerShell(text: string): string {
  // A parameter stops being one when it is quoted, and a bare one is split at a dot.
  const [parameter = ''] = /^-[a-z]+:(?=.)/i.exec(text) ?? [];
  const value = text.slice(parameter.length);
  const bare = parameter ? /^(\$true|\$false|\w+)$/i : /^(--?[\w-]*|(--[\w-]+=|[\w./\\])[\w./\\:=+-]*)$/;
  // Curly quotes end a string too.
  return bare.test(value) ? text : `${parameter}'${value.replace(/['\u2018-\u201b]/g, '$&$&')}'`;
}
