import { escapeGlob } from '../../../model/glob.ts';
import { holesFor } from '../paths.ts';
import { concat } from './text.ts';
import { type Text, text } from './value.ts';

export const joinPaths = (parts: readonly Text[]): Text =>
  concat(
    parts.map((part, at) => (at < parts.length - 1 ? { ...part, text: part.text.replace(/[\\/]$/, '') } : part)),
    '/',
  );

export function fileFor(glob: string, from: Text['from']): Text {
  const path = holesFor(glob);
  return { ...text(path, from), is: 'file', glob: escapeGlob(path) === glob ? undefined : glob };
}
