import { isUtf8 } from 'node:buffer';
import {
  accessSync,
  constants,
  existsSync,
  lstatSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  statSync,
} from 'node:fs';
import { dirname, resolve } from 'node:path';
import { findNodeAtLocation, type JSONPath, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { writeAtomically } from '../../../machine/atomic-write.ts';
import { type ClientSettings, readableSettings } from './schema.ts';

/** One of Claude Code's settings files, valid, and perhaps with edits that are not saved yet. */
export interface SettingsFile {
  readonly path: string;
  /** Without the byte order mark. */
  readonly text: string;
  readonly value: ClientSettings;
  /** What the disk held. A file that does not exist held nothing. */
  readonly original: string;
}

export class SettingsError extends Error {
  constructor(
    readonly problem: string,
    readonly fix: string,
  ) {
    super(`${problem}\n${fix} The file was not changed.`);
  }
}

const BOM = '\uFEFF';

function contentOf(path: string): string {
  if (!existsSync(path)) return '';
  if (!statSync(path).isFile()) throw new SettingsError(`${path} is not a file.`, 'Move it out of the way.');
  const bytes = readFileSync(path);
  if (!isUtf8(bytes)) throw new SettingsError(`${path} is not UTF-8.`, 'Save it as UTF-8.');
  return bytes.toString();
}

export function readSettings(path: string): SettingsFile {
  const original = contentOf(path);
  const text = original.trim() === '' ? '{}\n' : original.replace(/^\uFEFF/, '');
  const invalid = (offset: number, what: string): SettingsError => {
    const lines = text.slice(0, offset).split('\n');
    const place = `${path}:${lines.length}:${(lines.at(-1)?.length ?? 0) + 1}`;
    return new SettingsError(`${place}  ${what}.`, 'Correct it: Claude Code ignores an invalid file, hooks and all.');
  };

  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { disallowComments: true });
  if (errors[0]) throw invalid(errors[0].offset, `not valid JSON: ${syntaxProblem(text, errors[0])}`);

  const parsed = readableSettings.safeParse(JSON.parse(text));
  if (parsed.success) return { path, text, value: parsed.data, original };
  const { path: keys = [], message } = parsed.error.issues[0] ?? {};
  const node = tree && findNodeAtLocation(tree, keys as JSONPath);
  const holder = tree && findNodeAtLocation(tree, keys.slice(0, -1) as JSONPath);
  throw invalid((node ?? holder)?.offset ?? 0, `${keys.join('.') || 'the settings'}: ${message}`);
}

function syntaxProblem(text: string, { error, offset }: ParseError): string {
  const code = printParseErrorCode(error);
  if (code === 'InvalidCommentToken') return 'comments are not allowed';
  if (/[\]}]/.test(text.charAt(offset)) && text.slice(0, offset).trimEnd().endsWith(',')) return 'a trailing comma';
  return code.replace(/\B[A-Z]/g, ' $&').toLowerCase();
}

export const withText = (file: SettingsFile, text: string): SettingsFile => ({
  ...file,
  text,
  value: JSON.parse(text),
});

/** Dotfile managers link settings into place, and the link must survive, even one whose target is yet to be made. */
function linkTarget(path: string): string {
  if (existsSync(path)) return realpathSync(path);
  const dangling = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return dangling ? resolve(realpathSync(dirname(path)), readlinkSync(path)) : path;
}

/** Writes the file if it was edited, and says whether it was. */
export function saveSettings({ path, text, original }: SettingsFile): boolean {
  const content = (original.startsWith(BOM) ? BOM : '') + text;
  if (content === original || (original.trim() === '' && text === '{}\n')) return false;
  if (contentOf(path) !== original)
    throw new SettingsError(`${path} changed while hookrail was editing it.`, 'Try again.');
  // Replacing a file needs no permission on the file itself, but a read-only one is so for a reason.
  if (existsSync(path)) accessSync(path, constants.W_OK);
  writeAtomically(linkTarget(path), content);
  return true;
}

/** Copies the file as it is on disk, and returns the copy's path. */
export function backUp({ path, original }: SettingsFile): string {
  let backup = `${path}.backup`;
  for (let count = 2; existsSync(backup); count++) backup = `${path}.backup-${count}`;
  writeAtomically(backup, original, statSync(path).mode & 0o777);
  return backup;
}
