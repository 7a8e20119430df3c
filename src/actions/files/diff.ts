import { unescaped } from '../code/syntax/escapes.ts';
import { MAX_DIFF_HEADER_LENGTH } from '../limits.ts';

/** One file of a diff. Names are as the diff spells them, with any `a/` and `b/`. */
export interface FileDiff {
  /** Absent for a file that the diff creates. */
  before?: string;
  /** Absent for a file that the diff deletes. */
  after?: string;
  /** Set under a `diff --git` line. Git takes those names from the repository's root. */
  git?: 'edit' | 'rename' | 'copy';
  readonly added: string[];
  readonly removed: string[];
}

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`;
const QUOTED_NAME = new RegExp(`^${QUOTED}`);
const GIT_HEADER = new RegExp(`^diff --git (?:(${QUOTED}|\\S+) (${QUOTED}|\\S+)|(.*) (b/.*))$`);

/** Reads unified, context and git diffs. Line counts are ignored, as they are often wrong and tools forgive that. */
export function filesOfDiff(text: string): FileDiff[] {
  const files: FileDiff[] = [];
  const lines = text.split(/\r?\n/);
  const start = (git?: 'edit'): FileDiff => {
    const next = { git, added: [], removed: [] };
    files.push(next);
    return next;
  };
  let file: FileDiff | undefined;
  let inGitHeader = false;
  for (let at = 0; at < lines.length; at++) {
    const [line = '', next = '', third = ''] = [lines[at], lines[at + 1], lines[at + 2]];
    const header = line.length < MAX_DIFF_HEADER_LENGTH ? GIT_HEADER.exec(line) : null;
    if (header) {
      file = Object.assign(start('edit'), {
        before: nameIn(header[1] ?? header[3]),
        after: nameIn(header[2] ?? header[4]),
      });
      inGitHeader = true;
    } else if (namesFiles(line.trimStart(), next.trimStart(), third.trimStart())) {
      if (!file || !inGitHeader) file = start();
      file.before = nameIn(line.trimStart().slice(4));
      file.after = nameIn(next.trimStart().slice(4));
      inGitHeader = false;
      at++;
    } else if (file && inGitHeader) readGitHeader(line, file);
    else if (line[0] === '+' || line.startsWith('! ')) file?.added.push(line.slice(1));
    else if (line[0] === '-') file?.removed.push(line.slice(1));
  }
  return files;
}

const namesFiles = (first: string, second: string, third: string): boolean =>
  (first.startsWith('--- ') && second.startsWith('+++ ') && third.startsWith('@@')) ||
  (first.startsWith('*** ') && second.startsWith('--- ') && third.startsWith('****'));

function readGitHeader(line: string, file: FileDiff): void {
  if (line.startsWith('new file mode')) file.before = undefined;
  else if (line.startsWith('deleted file mode')) file.after = undefined;
  const [, how, end, name] = /^(rename|copy) (from|to) (.*)/.exec(line) ?? [];
  if (!how) return;
  file.git = how === 'copy' ? 'copy' : 'rename';
  // These lines alone have no folder to strip.
  file[end === 'from' ? 'before' : 'after'] = `${end === 'from' ? 'a' : 'b'}/${nameIn(name)}`;
}

/** Without the time that may follow it, and with C's escapes decoded if it is quoted. */
function nameIn(field = ''): string | undefined {
  const quoted = QUOTED_NAME.exec(field)?.[0];
  const name = quoted ? unquoted(quoted) : (field.split(/\t| \d{4}-\d\d-\d\d /, 1)[0] ?? '').trim();
  return name === '/dev/null' ? undefined : name;
}

/** An octal escape is one byte of UTF-8. */
const unquoted = (quoted: string): string =>
  Buffer.from(unescaped(Buffer.from(quoted.slice(1, -1)).toString('latin1'), 'dropped'), 'latin1').toString();
