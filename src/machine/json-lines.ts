import { createReadStream } from 'node:fs';

/** `undefined` for a line that is not JSON, as when its writer died half way. */
export function parseLine(line: string): unknown {
  try {
    return JSON.parse(line.trim());
  } catch {
    return undefined;
  }
}

/** Streams a file's lines that are not blank. Not `readline`, which also breaks at U+2028, a legal character in JSON. */
export async function* linesOf(file: string): AsyncGenerator<string> {
  let unfinished = '';
  for await (const chunk of createReadStream(file, 'utf8')) {
    const lines: string[] = chunk.split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    for (const line of lines) if (line.trim()) yield line;
  }
  if (unfinished.trim()) yield unfinished;
}
