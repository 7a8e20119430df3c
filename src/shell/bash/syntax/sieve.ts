import { MAX_SKIMMED_ASSIGNMENTS, MAX_WRITES_OF_TEXT } from '../../limits.ts';
import type { Command, SimpleCommand } from './ast.ts';
import type { Token } from './tokens.ts';

const PRINTS = ['echo', 'printf'];
const IDLE = new Set([
  ...PRINTS,
  ...'test [ : true false exit return break continue export local unset shift read expr basename dirname pwd'.split(
    ' ',
  ),
]);

const SUBSTITUTED_PROGRAM = /(?<=(?:\$\(|`|[<>]\(|[|;&])\s{0,9})[a-z.~/][\w./-]*/g;

const assignedBy = ({ assignments, words }: SimpleCommand): string[] =>
  [...assignments, ...words.flatMap(({ assignment }) => assignment ?? [])].map(({ name }) => name);

const variablesIn = (text: string): string[] => text.match(/(?<=\$\{?)[A-Za-z_]\w*/g) ?? [];

function count(counts: Map<string, number>, key: string): number {
  const total = (counts.get(key) ?? 0) + 1;
  counts.set(key, total);
  return total;
}

/**
 * Tells, for each statement of a long script in turn, whether it may certainly do something that no earlier one did.
 * `short` holds the functions so far that are worth calling with each of their arguments.
 */
export function sieveFor(
  tokens: readonly Token[],
  short: ReadonlySet<string>,
): (commands: readonly Command[], owner: string) => boolean {
  const all = tokens.flatMap(({ command }) => (command?.kind === 'simple' ? command : []));
  const functions = new Set(tokens.map(({ defines }) => defines));
  const assignments = new Map([['LINENO', Number.POSITIVE_INFINITY]]);
  for (const command of all) for (const name of assignedBy(command)) count(assignments, name);
  const isSteady = (name: string): boolean => (assignments.get(name) ?? 0) <= MAX_SKIMMED_ASSIGNMENTS && name !== 'IFS';
  const isInherited = (name: string): boolean => !assignments.has(name) && name === name.toUpperCase();

  /** Whether a command of these words may run a program that can be told. */
  function runs(program: string, text: string): boolean {
    if (IDLE.has(program)) return false;
    if (functions.has(program)) return short.has(program) && variablesIn(text).every(isSteady);
    if (program === 'eval' || program === 'set') return !/\$|^set\s+[^-+]/.test(text);
    return variablesIn(program).every((name) => assignments.get(name) === 1 || isInherited(name));
  }

  const used = new Set<string>();
  for (const command of all.toReversed()) {
    const { words, redirects, text } = command;
    const feeds = assignedBy(command).some((name) => used.has(name) && isSteady(name));
    const spelled = feeds || !IDLE.has(words[0]?.text ?? ':') ? [text] : redirects.map(({ target }) => target.text);
    for (const name of spelled.flatMap(variablesIn)) used.add(name);
  }

  const writes = new Map<string, number>();
  function acts(command: SimpleCommand): boolean {
    const { words, redirects, text } = command;
    // Descriptors that stay open would slow every later command.
    const program = /^exec +\d*[<>](?:&|\/dev\/null)/.test(text) ? ':' : (words[0]?.text ?? ':');
    const isHeredoc = program === 'cat' && redirects.some(({ body }) => body);
    return (
      (!isHeredoc && runs(program, text)) ||
      (/\$\(|`|[<>]\(/.test(text) && (text.match(SUBSTITUTED_PROGRAM) ?? []).some((name) => runs(name, text))) ||
      assignedBy(command).some((name) => isSteady(name) && (used.has(name) || program === 'export')) ||
      (PRINTS.includes(program) && variablesIn(text).some(isInherited)) ||
      redirects.some(
        ({ operator, target, body }) =>
          !body &&
          !operator.endsWith('&') &&
          target.text !== '/dev/null' &&
          count(writes, target.text) <= MAX_WRITES_OF_TEXT,
      )
    );
  }

  /** The statement that last set each steady variable, and the working folder. */
  const setBy = new Map<string, number>();
  const seen = new Set<string>();
  return (commands, owner) => {
    if (commands.some(({ kind }) => kind !== 'simple' && kind !== 'test' && kind !== 'arithmetic')) return true;
    const simple = commands.filter((command) => command.kind === 'simple');
    if (!simple.some(acts)) return false;
    const spelled = simple
      .map(({ text, redirects }) => text + JSON.stringify(redirects.map(({ body }) => body)))
      .join();
    const key = [owner, spelled, ...['PWD', ...variablesIn(spelled)].map((name) => setBy.get(name))].join('\n');
    const changed = simple.flatMap((each) =>
      /^(?:cd|pushd|popd)$/.test(each.words[0]?.text ?? '') ? 'PWD' : assignedBy(each).filter(isSteady),
    );
    if (changed.length === 0 && seen.has(key)) return false;
    seen.add(key);
    for (const name of changed) setBy.set(name, seen.size);
    return true;
  };
}
