import { resolvePath } from '../../model/path.ts';
import type { Stream } from '../../model/step.ts';
import { ANY, FRESH } from '../../model/text.ts';
import { perhaps, type Reader, type Redirect } from '../host.ts';
import { type Possible, TEXTS, unite, uniteSteps, widenText } from '../possible.ts';
import { withSlashes } from '../powershell/paths.ts';
import { runWords } from './commands.ts';
import { expand, partsOf, unquoted } from './expand.ts';
import { type Context, type Run, together } from './state.ts';
import { parseCmd, type Redirection, type Statement } from './syntax.ts';

export const readCmd: Reader = (script, host) => {
  const vars = Object.fromEntries(Object.entries(script.vars).map(([name, value]) => [name.toUpperCase(), value]));
  const run: Run = { host, script, vars, loops: new Map(), cwd: [script.cwd], pushed: [] };
  host.budget.spend(script.text.length / 4);
  // `cmd /c ""a b" c"` drops the outer pair of quotes.
  const text = script.text.replace(/^"(".*)"$/s, '$1');
  return runStatement(run, parseCmd(text), { stdin: script.stdin, redirects: [], unsure: false });
};

function runStatement(run: Run, statement: Statement, context: Context): Stream {
  run.host.budget.spend(1);
  switch (statement.kind) {
    case 'command':
      return runWords(run, statement.words, redirected(run, context, statement.redirects));
    case 'list':
      return runList(run, statement, redirected(run, context, statement.redirects ?? []));
    case 'if': {
      const { branches, absent } = statement;
      const missing = absent && resolvePath(run.host.world.style, widenText(run.cwd), unquoted(expand(run, absent)));
      const first = { ...context, missing: missing ?? context.missing };
      return together(branches.map((branch, at) => runPerhaps(run, branch, at === 0 ? first : context)));
    }
    case 'for':
      return runFor(run, statement, context);
  }
}

function runPerhaps(run: Run, statement: Statement, context: Context): Stream {
  const before = run.cwd;
  const output = perhaps(run.host, () => runStatement(run, statement, { ...context, unsure: true }));
  run.cwd = unite(TEXTS, run.cwd, before);
  return output;
}

function runList(run: Run, { parts }: Extract<Statement, { kind: 'list' }>, context: Context): Stream {
  const outputs: Stream[] = [];
  let skipped: Possible<string> = [];
  for (const { operator, statement } of parts) {
    const { arrived } = run;
    run.arrived = undefined;
    if (operator === '&&') [skipped, run.cwd] = [unite(TEXTS, skipped, run.cwd), arrived ?? run.cwd];
    else if (operator !== '|') [skipped, run.cwd] = [[], unite(TEXTS, run.cwd, skipped)];
    if (operator === '&') outputs.push(runStatement(run, statement, context));
    else
      outputs.push(
        perhapsAfter(run, operator, statement, { ...context, stdin: operator === '|' ? outputs.pop() : undefined }),
      );
  }
  run.cwd = unite(TEXTS, run.cwd, skipped);
  return together(outputs);
}

const perhapsAfter = (run: Run, operator: string, statement: Statement, context: Context): Stream =>
  operator === '&&' ? runStatement(run, statement, { ...context, unsure: true }) : runPerhaps(run, statement, context);

function runFor(run: Run, { header, set, body }: Extract<Statement, { kind: 'for' }>, context: Context): Stream {
  const letter = header.at(-1)?.at(-1) ?? '';
  const [mode, root] = header.slice(0, -1).map((word) => unquoted(expand(run, word)));
  const line = set.join(' ');
  const command = /^(['`])(.*)\1$/s.exec(line)?.[2];
  let items = set.flatMap((word) => partsOf(expand(run, word))).map(unquoted);
  if (mode?.toLowerCase() === '/f') {
    const source = command?.replace(/\^(.)/g, '$1') ?? (line.startsWith('"') ? '' : `type ${line}`);
    const printed = runPerhaps(run, parseCmd(source), { redirects: [], unsure: true });
    context = { ...context, stdin: { text: ANY, from: uniteSteps(context.stdin?.from, printed.from) } };
    items = [ANY];
  } else if (mode?.toLowerCase() === '/l') items = [FRESH];
  else if (header.some((word) => word.toLowerCase() === '/r')) {
    const folder = root === undefined || root.startsWith('/') ? '.' : root;
    items = items.map((item) => `${withSlashes(folder)}/**/${item}`);
  }
  const outputs = items.map((item) => {
    run.loops.set(letter, item);
    return runPerhaps(run, body, context);
  });
  run.loops.delete(letter);
  return together(outputs);
}

function redirected(run: Run, context: Context, own: readonly Redirection[]): Context {
  const redirects = own.map(({ operator, target }): Redirect => {
    const kind = operator.endsWith('<') ? 'read' : operator.endsWith('>>') ? 'append' : 'write';
    return {
      kind,
      fd: Number.parseInt(operator, 10) || Number(kind !== 'read'),
      target: { text: unquoted(expand(run, target)) },
    };
  });
  return { ...context, redirects: [...context.redirects, ...redirects] };
}
