import { ANY } from '../../../model/text.ts';

const LETTERS = 'abeEfnrtv\\';
const MEANINGS = '\x07\b\x1b\x1b\f\n\r\t\v\\';

/** `$'..'` and a format of printf write octal as `\101`, echo as `\0101`, and printf's `%b` as either. */
type Dialect = 'quotes' | 'format' | 'echo' | 'argument';

/** Decodes backslash escapes. `stopped` tells that a `\c` cut the output short. */
export function decodeEscapes(text: string, dialect: Dialect): { text: string; stopped: boolean } {
  if (!text.includes('\\')) return { text, stopped: false };
  const prints = dialect === 'echo' || dialect === 'argument';
  const escapes =
    /\\(?:[xuU]?[\da-fA-F]{0,7}([\uFDD0-\uFDD3])|(0[0-7]{0,3}|[1-7][0-7]{0,2})|(x[\da-fA-F]{1,2}|u[\da-fA-F]{1,4}|U[\da-fA-F]{1,8})|(c.?|.))/gs;
  let decoded = '';
  let done = 0;
  for (const { 0: written, 1: hole, 2: octal, 3: hex, 4: other = '', index } of text.matchAll(escapes)) {
    decoded += text.slice(done, index);
    done = index + written.length;
    if (hole !== undefined) decoded += ANY;
    else if (octal !== undefined && (dialect !== 'echo' || octal[0] === '0')) {
      const digits = prints ? octal : octal.slice(0, 3);
      decoded += String.fromCharCode(Number.parseInt(digits, 8) & 0xff) + octal.slice(digits.length);
    } else if (hex !== undefined)
      decoded += String.fromCodePoint(Math.min(Number.parseInt(hex.slice(1), 16), 0x10ffff));
    else if (other[0] === 'c' && prints) return { text: decoded, stopped: true };
    else if (other[0] === 'c' && dialect === 'quotes') decoded += String.fromCharCode(other.charCodeAt(1) & 0x1f);
    else if (other.length === 1 && LETTERS.includes(other)) decoded += MEANINGS.charAt(LETTERS.indexOf(other));
    else decoded += !prints && other.length === 1 && `'"?`.includes(other) ? other : written;
  }
  return { text: withBytesDecoded(decoded) + text.slice(done), stopped: false };
}

/** Escapes spell a character beyond ASCII as its bytes in UTF-8. */
const withBytesDecoded = (text: string): string =>
  text.replace(/[\xc2-\xf4][\x80-\xbf]+/g, (bytes) => Buffer.from(bytes, 'latin1').toString());

/** Text as `${x@Q}` writes it, with quotes, or as `printf %q` does, with backslashes. */
export function quote(text: string, style: 'quotes' | 'backslashes'): string {
  if (text.includes('\n') || text.includes('\t')) {
    return `$'${text.replace(/['\\]/g, '\\$&').replaceAll('\n', '\\n').replaceAll('\t', '\\t')}'`;
  }
  if (style === 'quotes' || text === '') return `'${text.replaceAll("'", "'\\''")}'`;
  return text.replace(/^[#~]|[ !"$&'()*,;<>?[\\\]^`{|}]/g, '\\$&');
}
