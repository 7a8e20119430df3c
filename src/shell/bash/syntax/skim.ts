import { MAX_SHORT_FUNCTION, MAX_SKIMMED_LOOP_WORDS } from '../../limits.ts';
import { type Command, type List, listOf, type Statement, type WordNode } from './ast.ts';
import type { Scanner } from './scanner.ts';
import { sieveFor } from './sieve.ts';
import { type Stage, stageOf, statementsOf } from './structure.ts';
import { scanTokens, type Token } from './tokens.ts';

const OPENERS = ['(', '{', 'if', 'while', 'until', 'for x in x;', 'case x in'];
const CLOSERS = [')', '}', 'fi', 'done', 'esac'];
const BRANCHES = ['then', 'elif', 'else', 'x)'];
const OPERATORS = [';', '&', '&&', '||', '|'];

const NOTHING: Command = { kind: 'group', body: [] };
const UNKNOWN: WordNode = { text: '', parts: [{ kind: 'unknown', parts: [] }], braces: [] };
const UNDECIDED: Command = { kind: 'test', words: [UNKNOWN] };

/** A compound command whose end has not been reached. */
interface Block {
  readonly opener?: Token;
  /** The name of the function that it is, or is in. */
  readonly owner: string;
  /** What always runs, then each branch. */
  readonly parts: Statement[][];
  items: (Stage | string)[];
  /** How many statements had been kept before it. */
  readonly start: number;
}

/**
 * Cuts a script that is too long to follow down to one pass over the statements that the sieve keeps. It needs no
 * grammar. Any branch may be taken, and a long function is read once, at the end, with unknown arguments.
 */
export function skimList(scanner: Scanner): List {
  const { text } = scanner;
  const tokens = scanTokens(scanner);
  const short = new Set<string>();
  const matters = sieveFor(tokens, short);
  const last: Statement[] = [];
  const outer: Block[] = [];
  let block: Block = { owner: '', parts: [[]], items: [], start: 0 };
  let kept = 0;

  function endStatement(operator = ';'): void {
    const { items, owner, parts } = block;
    if (items.length === 0) return;
    block.items = [];
    const commands = items.flatMap((item) =>
      typeof item === 'string' || item.command === NOTHING ? [] : item.command,
    );
    if (!matters(commands, owner)) return;
    kept++;
    parts.at(-1)?.push(...statementsOf([...items, operator]));
  }

  function close(closer?: Token): void {
    endStatement();
    const inner = block;
    block = outer.pop() ?? block;
    const stage = stageOf(commandOf(inner), inner.opener, closer);
    const { command } = stage;
    if (command.kind !== 'function') block.items.push(stage);
    else if (kept - inner.start <= MAX_SHORT_FUNCTION) {
      short.add(command.name);
      block.items.push(stage);
    }
    if (command.kind !== 'function' || !isCalled(command.name)) return;
    const call: Command = {
      kind: 'simple',
      text: command.name,
      assignments: [],
      words: [spelling(command.name), UNKNOWN],
      redirects: [],
    };
    last.push(...listOf({ kind: 'subshell', body: [...listOf(command), ...listOf(call)] }));
  }

  function isCalled(name: string): boolean {
    scanner.budget.spend(text.length / 10_000);
    return text.includes(name, text.indexOf(name) + 1);
  }

  for (const token of tokens) {
    const { outline, command } = token;
    if (command) block.items.push(stageOf(withTrapRun(command), token, token));
    else if (OPENERS.includes(outline)) {
      outer.push(block);
      block = { opener: token, owner: token.defines ?? block.owner, parts: [[]], items: [], start: kept };
    } else if (CLOSERS.includes(outline) && outer.length > 0) close(token);
    else if (OPERATORS.indexOf(outline) > 1) block.items.push(outline);
    else {
      endStatement(outline === '&' ? '&' : ';');
      if (BRANCHES.includes(outline) && outer.length > 0) block.parts.push([]);
    }
  }
  while (outer.length > 0) close();
  endStatement();
  return [...block.parts.flat(), ...last];
}

function commandOf({ opener, parts }: Block): Command {
  const [always = [], ...branches] = parts;
  const clauses = branches.filter(({ length }) => length > 0).map((body) => ({ test: listOf(UNDECIDED), body }));
  const body = clauses.length > 0 ? [...always, ...listOf({ kind: 'if', clauses, otherwise: [] })] : always;
  if (body.length === 0) return NOTHING;
  const header = opener?.header;
  // The body is read for each of a few plain words. Otherwise it is read once, with the variable unknown.
  if (header?.kind === 'each') {
    const isPlain =
      header.words.length <= MAX_SKIMMED_LOOP_WORDS && header.words.every(({ text }) => !/[$`*]/.test(text));
    if (isPlain) return { kind: 'for', header, body };
    const assignments = [{ name: header.name, append: false, value: UNKNOWN.parts }];
    const forget = listOf({ kind: 'simple', text: header.name, assignments, words: [], redirects: [] });
    return { kind: 'group', body: [...forget, ...body] };
  }
  return { kind: opener?.outline === '(' ? 'subshell' : 'group', body };
}

const spelling = (text: string): WordNode => ({ text, parts: [{ kind: 'text', text, quoted: false }], braces: [] });

/** A trap's code is read where it is laid, since keeping every later state for it is slow. */
function withTrapRun(command: Command): Command {
  if (command.kind !== 'simple' || command.words[0]?.text !== 'trap') return command;
  const words = [spelling('eval'), ...command.words.slice(1, 2)];
  return { kind: 'subshell', body: listOf({ ...command, words }) };
}
