const ESCAPE =
  /\\(?:[xu]\{([\da-fA-F]{1,6})\}|x([\da-fA-F]{2})|u([\da-fA-F]{4})|U([\da-fA-F]{8})|([0-7]{1,3})|([\s\S]))/g;

/** Decodes the backslash escapes that the four languages share. Only Python keeps the backslash of any other. */
export function unescaped(source: string, others: 'kept' | 'dropped'): string {
  if (!source.includes('\\')) return source;
  return source.replace(ESCAPE, (whole, braced, byte, short, long, octal, char?: string) => {
    if (char === undefined) {
      const point = octal ? Number.parseInt(octal, 8) : Number.parseInt(braced ?? byte ?? short ?? long, 16);
      return point <= 0x10ffff ? String.fromCodePoint(point) : whole;
    }
    if (char === '\n') return '';
    return '\n\r\t\\\'"'['nrt\\\'"'.indexOf(char)] ?? (others === 'kept' ? whole : char);
  });
}
