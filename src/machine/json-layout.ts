const WIDTH = 80;

const STRING = String.raw`"(?:[^"\\\n]|\\.)*"`;
const LIST_OF_STRINGS = new RegExp(
  String.raw`^([ \t]+)(${STRING}: )?\[\s*(${STRING}(?:,\s*${STRING})*)\s*\](,?)$`,
  'gm',
);

/** One level of the text's indentation. */
export const indentStepOf = (json: string): string => /^[ \t]+(?=["{[])/m.exec(json)?.[0] ?? '  ';

export const newlineOf = (text: string): string => (text.includes('\r\n') ? '\r\n' : '\n');

/**
 * Puts each list of strings on one line if it fits, and one string on a line if not. For what hookrail writes, that
 * is all that sets Prettier and Biome apart from `JSON.stringify`.
 */
export function withListsFitted(json: string): string {
  const [step, newline] = [indentStepOf(json), newlineOf(json)];
  return json.replace(LIST_OF_STRINGS, (_, indent: string, label = '', list: string, comma: string) => {
    const items = list.match(new RegExp(STRING, 'g')) ?? [];
    const line = `${indent}${label}[${items.join(', ')}]${comma}`;
    if (line.replaceAll('\t', '  ').length <= WIDTH) return line;
    const lines = items.map((item) => indent + step + item).join(`,${newline}`);
    return [`${indent}${label}[`, lines, `${indent}]${comma}`].join(newline);
  });
}

/** JSON as Prettier would leave it, so that a file in a repository passes the team's checks. */
export function jsonText(value: unknown, step = '  '): string {
  const flat = Array.isArray(value) && value.every((item) => typeof item === 'string');
  const line = flat && `[${value.map((item) => JSON.stringify(item)).join(', ')}]`;
  return `${line && line.length <= WIDTH ? line : withListsFitted(JSON.stringify(value, undefined, step))}\n`;
}
