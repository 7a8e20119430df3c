import { ANY } from '../../model/text.ts';
import { blankSeparated } from '../words.ts';
import type { InlineEffect } from './effect.ts';

const LITERAL = /"((?:[^"\\]|\\.)*)"?|'((?:[^'\\]|\\.)*)'?/gs;

/** The name that a string is the first argument of. A method, such as `$db->exec`, keeps its receiver. */
const CALLEE = /([\w.:>]+|do shell script)\s*\(?\s*$/;

const RUNS = ['system', 'exec', 'shell_exec', 'passthru', 'popen', 'os.execute', 'io.popen', 'do shell script'];
const READS = ['file_get_contents', 'readfile', 'parse_ini_file', 'readLines', 'readlines', 'io.lines'];
const WRITES = ['file_put_contents'];
const DELETES = ['unlink', 'os.remove', 'file.remove', 'rm'];
const CONNECTS = ['fsockopen', 'stream_socket_client', 'socketConnection'];

/** Tcl's `exec` and Expect's `spawn` take a program's words, up to the end of their own command. */
const TCL_COMMAND = /(?:^|[;[])[ \t]*(?:exec|spawn)(?:[ \t]+-\w+)*[ \t]+([\w./](?:"[^"\n]*"|[^;\]\n"])*)/gm;

const tclEffects = (code: string): InlineEffect[] =>
  [...code.matchAll(TCL_COMMAND)].map(([, command = '']) => ({
    kind: 'argv',
    words: blankSeparated(command).map((word) => word.replace(/[$[{].*/, ANY)),
  }));

/** PHP, Lua, R, Julia and AppleScript have no reader here, but a well-known call with one plain string is easy to see. */
export function otherEffects(code: string): InlineEffect[] {
  const effects = tclEffects(code);
  let end = 0;
  for (const { 0: whole, 1: double, 2: single, index } of code.matchAll(LITERAL)) {
    const callee = CALLEE.exec(code.slice(Math.max(end, index - 30), index))?.[1] ?? '';
    end = index + whole.length;
    const after = code.slice(end, end + 30);
    // A string that is joined to more is not the whole argument.
    if (/^\s*[.&*]/.test(after)) continue;
    const text = (double ?? single ?? '').replace(/\\(["'\\])/g, '$1');
    if (RUNS.includes(callee)) effects.push({ kind: 'shell', text });
    else if (CONNECTS.includes(callee) || (READS.includes(callee) && /^https?:/.test(text)))
      effects.push({ kind: 'connect', target: text });
    else if (READS.includes(callee)) effects.push({ kind: 'read', path: text });
    else if (WRITES.includes(callee)) effects.push({ kind: 'write', path: text });
    else if (DELETES.includes(callee))
      effects.push({ kind: 'delete', path: text, recursive: after.includes('recursive') });
  }
  return effects;
}
