import { baseName, joinPath } from '../../model/path.ts';
import type { Output } from '../../model/program.ts';
import type { Stream, Word } from '../../model/step.ts';
import { ANY, BELOW, FRESH, isKnown, isLiteral, NAME } from '../../model/text.ts';
import { type Argument, valueOfOption } from '../command/usage.ts';
import type { Job } from '../context.ts';
import { baseOf, targetsOf } from '../files/accesses.ts';
import { EVERYTHING } from '../files/expand.ts';
import { listing } from '../files/listing.ts';
import { absolute, locate } from '../files/paths.ts';
import { streamNamed } from '../files/redirects.ts';
import { repositoryAt } from '../programs/git/branches.ts';
import { needsFor } from '../search/filters.ts';
import { mayMatch } from '../search/pattern.ts';
import { asLines, lazyStream, linesOf } from '../words.ts';

const LISTS: readonly Output[] = ['names', 'paths', 'files'];

/** What the command prints, as far as program data tells. */
export function outputOf(job: Job, args: readonly Argument[]): Stream {
  const { usage, step, context } = job;
  const { prints = 'unknown' } = usage.behaviour;
  const { listers, passedOn } = context.reading;
  const filters = prints === 'lines' || prints === 'matches';
  if (LISTS.includes(prints) || (filters && job.stdin?.from.some((each) => listers.has(each)))) listers.add(step);
  if (prints === 'temp') return { text: `${makeTemporary(job, args)}\n`, from: [step] };
  if (prints !== 'input' && prints !== 'decoded' && !filters)
    return lazyStream([step], () => printed(job, args, prints));

  // Which text a file has is settled now, since a later command may change it.
  const inputs = inputsOf(job, args);
  const files = inputs.filter((input) => typeof input === 'string');
  if (prints === 'input' && files.length > 0 && files.length === inputs.length) passedOn.set(step, files);
  return lazyStream([step], () => {
    if (usage.is.includes('no-lines')) return namesOfMatches(job, args);
    const text =
      files.length > 0 && files.length === inputs.length
        ? ANY
        : inputs.map((input) => (typeof input === 'string' ? ANY : input.text)).join('');
    context.budget.spend(text.length / 100);
    if (prints === 'decoded') return isLiteral(text) ? decodeBase64(text, 'utf8') : ANY;
    return prints === 'input' ? text : someLines(job, text, prints === 'matches');
  });
}

export const decodeBase64 = (text: string, encoding: 'utf8' | 'utf16le'): string =>
  Buffer.from(text, 'base64').toString(encoding);

/** Streams, and the paths of files whose text is not known. */
function inputsOf(job: Job, args: readonly Argument[]): (Pick<Stream, 'text'> | string)[] {
  const { stdin = { text: ANY }, context } = job;
  const named = args.filter(({ is }) => is.includes('read'));
  if (named.length === 0) return (job.stdin && context.reading.passedOn.get(job.stdin)?.slice()) ?? [stdin];
  const accessed = new Map<Word | undefined, string[]>();
  for (const { word, path } of job.step.files) accessed.set(word, (accessed.get(word) ?? []).concat(path));
  return named.flatMap<Pick<Stream, 'text'> | string>(({ word }) => {
    const stream = streamNamed(word.text, job);
    if (stream) return stream;
    if (word.text === '/dev/null') return [];
    const paths = accessed.get(word) ?? [];
    if (paths.length === 0) return { text: ANY };
    return paths.map((path) => {
      const text = context.disk.textOf(path);
      return text === undefined ? path : { text };
    });
  });
}

/** As `grep -l` prints them. */
function namesOfMatches(job: Job, args: readonly Argument[]): string {
  const searched = args.filter(({ is, option }) => is.includes('read') && option === undefined);
  const names = searched
    .flatMap((arg) => targetsOf(arg, job))
    .map(({ path, spelled }) =>
      job.usage.is.includes('recursive') && job.context.disk.kind(path) !== 'file'
        ? joinPath(spelled, BELOW)
        : spelled.replace(EVERYTHING, `/${BELOW}`),
    );
  return asLines(names) || ANY;
}

/** Every line that might get through, so that a rule sees all that a later command could be given. */
function someLines(job: Job, text: string, searched: boolean): string {
  const { usage } = job;
  const args = usage.selectors;
  if (text === ANY) return ANY;
  const lines = linesOf(text.replaceAll(EVERYTHING, `/${BELOW}`));
  job.context.budget.spend((lines.length * job.usage.selectors.length) / 100);
  const exact = job.stdin?.text === text && isLiteral(text) && job.stdin.from.every(({ inert }) => inert);
  const kept = exact ? linesKept(job, text) : undefined;
  if (kept) return asLines(kept);
  const needs = searched ? needsFor({ is: usage.is, args }) : undefined;
  if (!needs) return asLines(lines);
  if (!usage.is.includes('invert')) return asLines(lines.filter((line) => !isLiteral(line) || mayMatch(needs, line)));
  const plain = args.filter(
    ({ is, word }) => is.includes('pattern') && !is.includes('read') && /^[\w./ -]+$/.test(word.text),
  );
  return asLines(lines.filter((line) => !plain.some(({ word }) => line.includes(word.text))));
}

/** What head, tail and tac make of text whose order is known. */
function linesKept({ usage, known }: Job, text: string): string[] | undefined {
  if (usage.options.some(({ name }) => name !== '--lines')) return undefined;
  return known.picksLines?.(text.replace(/\n$/, '').split('\n'), usage.options.at(-1)?.value?.text ?? '10');
}

function makeTemporary(job: Job, args: readonly Argument[]): string {
  const { usage, context, step } = job;
  const template = usage.command.operands[0]?.text;
  const given = args.findLast(({ is }) => is.includes('into'))?.word.text;
  const inTemp = template === undefined || usage.options.some(({ name }) => name === '-t' || name === '--tmpdir');
  const folder = given ?? (inTemp ? (step.vars.TMPDIR ?? context.world.temp[0] ?? '/tmp') : '.');
  // The number tells two temporary paths of one call apart.
  const name = `${(template ?? 'tmp.').replace(/X{3,}[^X/]*$/, '')}${FRESH}${context.reading.steps.length}`;
  const path = absolute(name, { ...baseOf(job), cwd: absolute(folder, baseOf(job)) });
  context.disk.make(path, { kind: usage.is.includes('folder') ? 'folder' : 'file', texts: [], from: [] });
  return path;
}

function printed(
  job: Job,
  args: readonly Argument[],
  prints: Exclude<Output, 'input' | 'decoded' | 'lines' | 'matches' | 'temp'>,
): string {
  const { step, context, usage } = job;
  const operands = (): string[] =>
    usage.command.operands.flatMap((word) =>
      word.glob === undefined ? word.text : locate(word, baseOf(job)).map(({ spelled }) => spelled),
    );
  switch (prints) {
    case 'unknown':
      return ANY;
    case 'nothing':
      return '';
    case 'fresh':
      return `${FRESH}\n`;
    case 'date':
      return `${valueOfOption(usage, '+')?.text.replace(/%[-_0^#:]*\d*./g, FRESH) ?? FRESH}\n`;
    case 'user':
      return `${baseName(context.world.home)}\n`;
    case 'operands':
      return `${operands().join(' ')}\n`;
    case 'basename': {
      const [path = '', suffix] = operands();
      const name = baseName(path.replace(/(?<=[^/])\/+$/, '')).replace(/^.*[\uFDD0\uFDD1]/s, NAME);
      return `${suffix && name.endsWith(suffix) ? name.slice(0, -suffix.length) : name}\n`;
    }
    case 'dirname':
      return asLines(operands().map(folderOf));
    case 'realpath': {
      const targets = args.flatMap((arg) => (arg.is.includes('name') ? targetsOf(arg, job) : []));
      return asLines(targets.map(({ path }) => (isKnown(path) ? context.world.realPath(path) : path))) || ANY;
    }
    case 'which':
      return asLines(usage.command.operands.map(({ text }) => (text.includes('/') ? text : `${ANY}/${text}`)));
    case 'cwd':
      return `${step.cwd}\n`;
    case 'repository':
      return `${repositoryAt(step.cwd, context)?.root ?? ANY}\n`;
    case 'branch':
      return `${step.otherRepository ? NAME : (step.branch ?? repositoryAt(step.cwd, context)?.branch ?? NAME)}\n`;
    case 'names':
    case 'paths':
    case 'files':
      return asLines(listing(job, args, prints));
  }
}

function folderOf(spelled: string): string {
  const path = spelled.replace(/(?<=[^/])\/+$/, '');
  const slash = path.lastIndexOf('/');
  const name = path.slice(slash + 1);
  const folder = slash < 0 ? '.' : path.slice(0, slash) || '/';
  if (name.includes(ANY)) return slash < 0 ? ANY : joinPath(folder, ANY);
  return name.includes(BELOW) ? joinPath(folder, BELOW) : folder;
}
