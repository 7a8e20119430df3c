import { parentOf } from '../../model/path.ts';
import type { Program, Programs } from '../../model/program.ts';
import type { Shell } from '../../model/step.ts';
import { ANY } from '../../model/text.ts';

const EXECUTABLE_ENDINGS = ['.exe', '.cmd', '.bat', '.com'];

const lastSeparator = (spelled: string): number => Math.max(spelled.lastIndexOf('/'), spelled.lastIndexOf('\\'));

export const hasFolder = (spelled: string): boolean => lastSeparator(spelled) >= 0;

/** The program that a command's first word names. One without data has only its name. */
export function programNamed(spelled: string, programs: Programs, shell: Shell): { program: Program; listed: boolean } {
  const file = spelled.slice(lastSeparator(spelled) + 1);
  const name = EXECUTABLE_ENDINGS.includes(file.slice(-4).toLowerCase()) ? file.slice(0, -4) : file;
  const key = name.toLowerCase();
  const dot = key.indexOf('.');
  const found =
    (shell !== 'bash' && name === spelled ? programs(`${shell}:${key}`) : undefined) ??
    programs(key) ??
    (dot > 0 ? programs(`${key.slice(0, dot)}.*`) : undefined);
  const program = found?.see === undefined ? found : programs(found.see);
  // An unknown value may hold folders of its own, so nothing before it is part of the name for certain.
  return program
    ? { program, listed: true }
    : { program: { name: name.slice(Math.max(0, name.lastIndexOf(ANY))) }, listed: false };
}

/** Whether the path is in a folder that holds the system's own programs. */
export const isSystemProgram = (path: string): boolean =>
  /^(?:(?:\/usr(?:\/local)?|\/opt\/homebrew)?\/s?bin|[A-Z]:\/Windows\/System32)$/i.test(parentOf(path));
