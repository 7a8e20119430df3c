import type { Program, Programs } from '../../model/program.ts';
import type { Shell, Word } from '../../model/step.ts';
import { suitsCmdlet } from '../arguments/cmdlet.ts';
import { programNamed } from './program-name.ts';

/** The program that a command runs. In PowerShell the name alone does not always tell. */
export function programMeant(words: readonly Word[], programs: Programs, shell: Shell): Program {
  const spelled = words[0]?.text ?? '';
  const { program, listed } = programNamed(spelled, programs, shell);
  if (!listed) return isCmdletName(spelled, shell) ? { ...program, syntax: ['cmdlet'] } : program;
  const isAlias = shell === 'powershell' && programs(`powershell:${spelled.toLowerCase()}`) !== undefined;
  const args = words.slice(1);
  if (!isAlias || suitsCmdlet(args, program)) return program;
  // `rm` is an alias on Windows and a program elsewhere, and whoever writes `rd /s` means cmd's.
  const other = programNamed(spelled, programs, args.some(({ text }) => /^\/[a-z]$/i.test(text)) ? 'cmd' : 'bash');
  return other.listed ? other.program : program;
}

function isCmdletName(name: string, shell: Shell): boolean {
  if (!name.includes('-')) return false;
  const verbs =
    /^(add|clear|disable|enable|get|import|install|invoke|new|publish|remove|set|start|stop|test|un[a-z]+)-\w+$/i;
  return /^[A-Z][a-zA-Z]+-[A-Z]\w+$/.test(name) || (shell === 'powershell' && verbs.test(name));
}
