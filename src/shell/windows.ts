import { resolvePath, rootOf } from '../model/path.ts';
import type { Word } from '../model/step.ts';
import type { World } from '../model/world.ts';
import type { Host } from './host.ts';

/** A variable of the environment, or else the place that Windows gives that name. */
export function windowsVariable(world: World, name: string): string | undefined {
  const given = world.env(name);
  if (given !== undefined) return given;
  const drive = world.style === 'windows' ? rootOf(world.home).slice(0, 2) : 'C:';
  switch (name.toUpperCase()) {
    case 'HOME':
    case 'USERPROFILE':
      return world.home;
    case 'TEMP':
    case 'TMP':
      return world.temp[0];
    case 'APPDATA':
      return `${world.home}/AppData/Roaming`;
    case 'LOCALAPPDATA':
      return `${world.home}/AppData/Local`;
    case 'HOMEDRIVE':
      return world.style === 'windows' ? drive : '';
    case 'HOMEPATH':
      return world.home.replace(drive, '');
    case 'USERNAME':
      return world.home.split('/').at(-1);
    case 'SYSTEMDRIVE':
      return drive;
    case 'SYSTEMROOT':
    case 'WINDIR':
      return `${drive}\\Windows`;
    case 'COMSPEC':
      return `${drive}\\Windows\\System32\\cmd.exe`;
    case 'PROGRAMFILES':
      return `${drive}\\Program Files`;
    case 'PROGRAMFILES(X86)':
      return `${drive}\\Program Files (x86)`;
    case 'PROGRAMDATA':
    case 'ALLUSERSPROFILE':
      return `${drive}\\ProgramData`;
    case 'PUBLIC':
      return `${drive}\\Users\\Public`;
    default:
      return undefined;
  }
}

/** Windows hands a program one line, which it splits at blanks outside double quotes. */
export const splitCommandLine = (line: string): string[] =>
  (line.match(/(?:"[^"]*"?|[^\s"]+)+/g) ?? []).map((word) => word.replaceAll('"', ''));

/** cmd and `Start-Process` look for a program in the working folder first. */
export function programIn(cwd: string, name: Word, host: Host): Word {
  const isHere =
    /^[^\\/]+\.\w+$/.test(name.text) && host.kind(resolvePath(host.world.style, cwd, name.text)) === 'file';
  return isHere ? { ...name, text: `./${name.text}` } : name;
}
