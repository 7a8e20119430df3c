import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { MANAGED_ROOTS } from '../../agents/claude/locations.ts';
import { FAILURE } from '../../agents/failure.ts';
import { quoteWord } from '../../engine/rewrite/quote.ts';
import { type FileTree, treeOf } from '../../machine/file-tree.ts';
import { PACKAGE_ROOT } from '../../machine/package-files.ts';
import { probeEvent } from '../probe.ts';
import { DROP_IN, MANIFEST } from './manifest.ts';
import { commandLine, entryName, executableName, type Target } from './target.ts';

export const scriptName = ({ os }: Target, job: 'install' | 'uninstall'): string =>
  `${job}.${os === 'windows' ? 'ps1' : 'sh'}`;

/** The files of the hook's folder that are started directly. */
export const executablesOf = (target: Target): string[] => [
  scriptName(target, 'install'),
  scriptName(target, 'uninstall'),
  ...(target.node ? [] : [executableName(target)]),
];

/** The install and removal scripts, for an MDM tool to run. */
export function scriptsFor(target: Target): FileTree {
  const { os } = target;
  const quote = (word: string): string => quoteWord(word, os === 'windows' ? 'powershell' : 'bash');
  const staged = `"$hook/${entryName(target)}"`;
  const fields: Readonly<Record<string, string>> = {
    root: quote(MANAGED_ROOTS[os]),
    manifest: MANIFEST,
    dropIn: DROP_IN,
    command: commandLine(target, staged)
      .map((word) => (word === staged ? word : quote(word)))
      .join(' '),
    event: quote(probeEvent(os === 'windows' ? 'C:\\' : '/')),
    failure: quote(FAILURE),
    executables: executablesOf(target).join(' '),
    sha256: os === 'macos' ? 'shasum -a 256' : 'sha256sum',
    replaceLink: os === 'macos' ? 'mv -fh' : 'mv -fT',
  };
  const scripts = (['install', 'uninstall'] as const).map((job) => {
    const name = scriptName(target, job);
    const template = readFileSync(join(PACKAGE_ROOT, 'templates', name), 'utf8').replaceAll('\r\n', '\n');
    const text = template.replace(/\{\{(\w+)\}\}/g, (whole, field) => fields[field] ?? whole);
    // Without the mark, Windows PowerShell reads a script in the system's code page.
    return [name, os === 'windows' ? `\uFEFF${text}` : text];
  });
  return treeOf(Object.fromEntries(scripts));
}
