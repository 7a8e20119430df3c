import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Call } from '../../../model/call.ts';
import { escapeGlob, matchesGlob } from '../../../model/glob.ts';
import { parentOf, resolvePath } from '../../../model/path.ts';
import type { Step } from '../../../model/step.ts';
import { display } from '../../../model/text.ts';
import type { World } from '../../../model/world.ts';
import { fileFieldOf, toolNamed } from '../tools.ts';
import { type PermissionEntry, parseEntry } from './entry.ts';

interface EntryDenial {
  readonly decision: 'deny' | 'ask';
  /** A sentence that names the rule and its file. */
  readonly instead: string;
}

/**
 * Claude Code tries its own permission rules on the rewritten input alone. This finds the strictest one that the
 * original would have met. In doubt it matches, since the only cost is a question or a call made again.
 */
export function denialByEntry(
  call: Call,
  steps: readonly Step[],
  settingsFiles: readonly string[],
  world: World,
): EntryDenial | undefined {
  const settings = settingsFiles.map((file) => ({ file, permissions: permissionsIn(file) }));
  for (const decision of ['deny', 'ask'] as const) {
    for (const { file, permissions } of settings) {
      const entry = [permissions?.[decision]]
        .flat()
        .find((each) => typeof each === 'string' && matches(parseEntry(each), { call, steps, world, file }));
      if (entry)
        return { decision, instead: `The ${decision} rule ${entry} in ${file} holds for the call as it was made.` };
    }
  }
  return undefined;
}

/** The client ignores a file that it cannot read, so such a file has no rules to get past. */
function permissionsIn(file: string): { readonly deny?: unknown; readonly ask?: unknown } | undefined {
  try {
    return JSON.parse(readFileSync(file, 'utf8').trim()).permissions;
  } catch {
    return undefined;
  }
}

interface Subject {
  readonly call: Call;
  readonly steps: readonly Step[];
  readonly world: World;
  readonly file: string;
}

function matches({ tool, specifier }: PermissionEntry, subject: Subject): boolean {
  const { call, steps } = subject;
  const named =
    fits(tool, call.tool) ||
    call.tool.startsWith(`${tool}__`) ||
    (tool === 'Bash' && toolNamed(call.tool)?.command?.shell === 'bash');
  if (specifier === undefined)
    return named || (tool === 'Edit' && toolNamed(call.tool)?.writes?.includes(fileFieldOf(call.tool) ?? '') === true);
  if (tool === 'Read' || tool === 'Edit' || tool === 'Write') return touches(specifier, tool === 'Read', subject);
  if (!named) return false;

  const [, field = '', wanted = ''] = /^(\w+):(.*)$/s.exec(specifier) ?? [];
  if (field === 'domain') return steps.some(({ connections }) => connections.some(({ host }) => fits(wanted, host)));
  if (Object.hasOwn(call.input, field) && fits(wanted, String(call.input[field]))) return true;
  const texts = [
    ...Object.values(call.input).filter((value) => typeof value === 'string'),
    ...steps.flatMap(spellings),
  ];
  // `git push *` and the older `git push:*` also cover a bare `git push`.
  const stem = specifier.replace(/[ :]\*$/, '');
  return texts.some((text) => fits(stem, text.trim()) || (stem !== specifier && fits(`${stem} *`, text.trim())));
}

function spellings({ text, command }: Step): string[] {
  if (!command) return [text];
  const words = command.words.map((word) => word.text);
  return [text, words.join(' '), [command.program, ...words.slice(command.programWords)].join(' ')];
}

/** In a permission entry only `*` is special. A hole in the text is taken as it stands, as the client takes `$x`. */
const fits = (pattern: string, text: string): boolean =>
  matchesGlob(pattern.split('*').map(escapeGlob).join('*'), display(text), { ignoreCase: true });

/** Path rules are gitignore patterns, and one that matches a folder covers what is in it. */
function touches(specifier: string, reading: boolean, { call, steps, world, file }: Subject): boolean {
  const rest = specifier.replace(/^(\/\/|~\/|\.\/|\/)/, '').replace(/\/$/, '');
  const settingsFolder = resolvePath(world.style, world.project, dirname(file));
  const bases = specifier.startsWith('~/')
    ? [world.home]
    : specifier.startsWith('/') && !specifier.startsWith('//')
      ? [world.project, settingsFolder, parentOf(settingsFolder)]
      : [world.project, call.cwd];
  const globs = specifier.startsWith('//')
    ? [resolvePath(world.style, '/', `/${rest}`)]
    : bases.map((base) => `${escapeGlob(base)}/${/^[~/]/.test(specifier) ? '' : '**/'}${rest}`);
  const options = { paths: true, ignoreCase: !world.caseSensitive };
  return steps
    .flatMap(({ files }) => files)
    .filter(({ kind }) => kind !== 'unknown' && (reading || kind !== 'read'))
    .flatMap(({ path }) => [path, world.realPath(path)])
    .some((path) => globs.some((glob) => matchesGlob(`${glob}/**`, display(path), options)));
}
