import { FRESH, isKnown } from '../../../model/text.ts';
import type { Choose } from '../../possible.ts';
import { eachValue } from './possibilities.ts';
import { integer, textOf } from './text.ts';
import {
  isLoose,
  isPlural,
  itemsOf,
  list,
  NOTHING,
  number,
  stepsIn,
  type Text,
  text,
  unknown,
  type Value,
} from './value.ts';

const ROOTS = ['system.', 'microsoft.', 'scripting.', 'wscript.', 'shell.'];

/** The types with data that `using namespace` lets a script name alone. */
const NAMESPACES: Readonly<Record<string, string>> = {
  'system.io.': ' file directory path fileinfo directoryinfo filestream streamreader streamwriter ',
  'system.io.compression.': ' zipfile ',
  'system.diagnostics.': ' process processstartinfo ',
  'system.net.': ' webclient webrequest ',
  'system.net.http.': ' httpclient ',
  'system.net.sockets.': ' tcpclient ',
  'microsoft.win32.': ' registry ',
};

/** A type's full name in lower case. `System.` may be left out, and `using namespace` drops more. */
export function typeNamed(name: string): string {
  if (ROOTS.some((root) => name.startsWith(root))) return name;
  return (Object.keys(NAMESPACES).find((each) => NAMESPACES[each]?.includes(` ${name} `)) ?? 'system.') + name;
}

export const isFileType = (type: string): boolean =>
  type === 'system.io.fileinfo' || type === 'system.io.directoryinfo';

export function cast(type: string, value: Value): Value {
  if (type === 'system.void') return NOTHING;
  if (type === 'system.type' && value.kind === 'text' && isKnown(value.text))
    return { kind: 'object', type: typeNamed(value.text.toLowerCase()) };
  // A document has methods that text has not.
  if (type === 'system.xml') return unknown(value);
  if (type === 'system.string') return eachValue((choose) => ({ ...textOf(value, choose), is: undefined }));
  if (type === 'system.char') return eachValue((choose) => character(textOf(value, choose)));
  if (type === 'system.char[]') {
    const characters = (choose: Choose): Value[] => itemsOf(value).map((item) => character(textOf(item, choose)));
    return isPlural(value) ? eachValue((choose) => list(characters(choose), isLoose(value))) : unknown(value);
  }
  if (isFileType(type)) return eachValue((choose) => ({ ...textOf(value, choose), is: 'file' }));
  if (/^system\.(u?int\d*|long|byte|double|decimal|bool|datetime)$/.test(type)) {
    return value.kind === 'text' && integer(value) !== undefined
      ? number(value.text)
      : { ...number(), from: stepsIn([value]) };
  }
  return /\[\]$|array|list/.test(type) ? list(itemsOf(value), isLoose(value)) : value;
}

function character(value: Text): Text {
  const code = value.is === 'number' ? integer(value) : undefined;
  if (code !== undefined) return text(String.fromCharCode(code));
  return value.is === 'number' ? unknown(value) : value;
}

export function staticProperty(type: string, name: string): Value {
  if (type.endsWith('.encoding')) return { kind: 'object', type: `system.text.${name}encoding`, args: [] };
  if (name === 'directoryseparatorchar') return text('/');
  if (name === 'newline') return text('\n');
  if (type === 'system.string' && name === 'empty') return text('');
  if (type.endsWith('specialfolder') || type.endsWith('searchoption')) return text(name);
  return type.startsWith('system.datetime') ? text(FRESH) : unknown();
}
