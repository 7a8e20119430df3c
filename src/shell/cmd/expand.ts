import { ANY, FRESH, NAME } from '../../model/text.ts';
import { widenText } from '../possible.ts';
import { windowsVariable } from '../windows.ts';
import type { Run } from './state.ts';

export function expand(run: Run, word: string): string {
  const references = /%([a-z_][\w()]*)(:[^%]{0,200})?%|!([a-z_]\w*)!|%%?(~[a-z]*)?([a-z\d*])/gi;
  // forfiles puts a file of its folder in the place of these.
  const filled = word.includes('@') ? word.replace(/@(path|file|relpath)\b/gi, NAME) : word;
  return filled.replace(references, (all, name, edit, delayed, form, letter) => {
    const value = letter ? parameter(run, letter) : variable(run, (name ?? delayed).toUpperCase());
    if (value === undefined) return all;
    run.host.budget.spend(value.length / 16);
    // `%~dp0` and `%a:x=y%` give a part of the value.
    return edit || (form && form !== '~' && form !== '~f') ? ANY : value;
  });
}

function variable({ cwd, vars, host }: Run, name: string): string {
  if (name === 'CD') return widenText(cwd);
  if (['RANDOM', 'DATE', 'TIME', 'ERRORLEVEL'].includes(name)) return FRESH;
  return vars[name] ?? windowsVariable(host.world, name) ?? ANY;
}

/** A loop's variable, or a batch file's argument. */
function parameter({ loops, script: { args } }: Run, letter: string): string | undefined {
  const isArgument = args.length > 0 && /[\d*]/.test(letter);
  return isArgument ? (args[Number(letter)]?.text ?? ANY) : loops.get(letter);
}

export const unquoted = (word: string): string => word.replace(/"([^"]*)"?|\^(.?)/g, '$1$2');

/** Built-in commands take commas and semicolons for blanks. */
export const partsOf = (text: string): string[] => text.match(/(?:"[^"]*"?|[^\s",;]+)+/g) ?? [];
