import { baseName, joinPath } from '../../model/path.ts';
import type { Word } from '../../model/step.ts';
import { isKnown, isLiteral } from '../../model/text.ts';
import { hasOption } from '../command/usage.ts';
import type { Job, Reading } from '../context.ts';
import { MAX_EDITED_BYTES, MAX_PATTERN_LENGTH } from '../limits.ts';
import { mayMatch, type Needs, needsOf } from '../search/pattern.ts';
import { withFeeders } from '../words.ts';

/** Searching this much text costs about as much as listing one name. */
const BYTES_PER_ENTRY = 4_096;

/** The word came out of `find`, `git ls-files` or the like. */
export const isListed = (word: Word | undefined, { listers }: Reading): boolean =>
  word?.from?.some((step) => listers.has(step)) ?? false;

export type ChangeTest = (word: Word, file: string) => boolean;

/** For an edit in place: whether it may change a file that a listing came across, going by the text that it replaces. */
export function changeTest(job: Job): ChangeTest | undefined {
  const { reading, disk, world, remote } = job.context;
  const needs = job.usage.is.includes('in-place') && !remote && replacedText(job);
  if (!needs) return undefined;
  return (word, file) => {
    if (!isKnown(file) || isAimedAt(word, file, world.project) || disk.made(file) || reading.left.entries <= 0)
      return true;
    const text = world.read(file, MAX_EDITED_BYTES);
    reading.left.entries -= (text?.length ?? 0) / BYTES_PER_ENTRY;
    return text === undefined ? world.kind(file) !== 'folder' : mayMatch(needs, text);
  };
}

/** The file is outside the project, or the listing names it or the folder at the top that holds it. */
function isAimedAt({ from }: Word, file: string, project: string): boolean {
  const prefix = joinPath(project, '');
  const names = [baseName(file), ...file.slice(prefix.length).split('/', 1)];
  const spelled = withFeeders(from).flatMap(({ cwd, command }) => [
    cwd.slice(prefix.length),
    ...(command?.words ?? []).map(({ text }) => text),
  ]);
  return !file.startsWith(prefix) || spelled.some((text) => names.some((name) => text.includes(name)));
}

/** What a file must hold to be changed, if the script is nothing but substitutions. */
function replacedText({ usage }: Job): Needs | undefined {
  const isPerl = usage.command.family === 'perl' && hasOption(usage, '-p');
  const plain = isPerl ? ['-p', '-i', '-e'] : ['--in-place', '--expression', '--regexp-extended'];
  if (!usage.options.every(({ name }) => plain.includes(name))) return undefined;
  const scripts = usage.args.filter(({ is }) => is.includes(isPerl ? 'code:perl' : 'code:sed'));
  const script = scripts.map(({ word }) => word.text).join(';');
  // Perl puts the values of variables into a pattern.
  if (!isLiteral(script) || script.length > MAX_PATTERN_LENGTH || (isPerl && /[$@][a-z_{]/i.test(script)))
    return undefined;
  const patterns: string[] = [];
  const rest = script.replace(
    /\s*s([/|#,:@!])((?:\\.|(?!\1)[^\\\n])+)\1(?:\\.|(?!\1)[^\\\n])*\1[giI\d]*\s*(?:;|$)/gy,
    (_, _delimiter, pattern: string) => {
      patterns.push(pattern);
      return '';
    },
  );
  if (rest !== '') return undefined;
  const syntax = isPerl || hasOption(usage, '--regexp-extended') ? 'extended-regex' : 'basic-regex';
  return needsOf(patterns, syntax, /[/|#,:@!][g\d]*[iI][g\d]*\s*(?:;|$)/.test(script));
}
