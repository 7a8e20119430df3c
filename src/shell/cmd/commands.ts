import { resolvePath } from '../../model/path.ts';
import type { Stream, Word } from '../../model/step.ts';
import { ANY } from '../../model/text.ts';
import { TEXTS, unite, widenText } from '../possible.ts';
import { holesFor, wildcardWord, withSlashes } from '../powershell/paths.ts';
import { programIn } from '../windows.ts';
import { expand, partsOf, unquoted } from './expand.ts';
import { type Context, type Run, together } from './state.ts';

export function runWords(run: Run, spelled: readonly string[], context: Context): Stream {
  const line = spelled
    .map((word) => expand(run, word))
    .join(' ')
    .replace(/^[@,;\s]*(call\s+)*/i, '');
  // A built-in command's name ends where a switch or a path starts: `rd/s`, `cd..`, `echo.`.
  const builtin =
    /^(cd|chdir|pushd|popd|set|echo|start|rd|rmdir|del|erase|copy|move|type|dir)(?=$|[\s/\\,;]|\.(?![a-z]))/i.exec(
      unquoted(line.slice(0, 20)),
    )?.[1];
  const name = builtin?.toLowerCase();
  const rest = name ? line.replace(new RegExp(`^(?:["^]*[a-z]){${name.length}}"?`, 'i'), '').trim() : '';
  const tokens = name && name !== 'start' ? [name, ...partsOf(rest)] : (line.match(/(?:"[^"]*"?|[^\s"]+)+/g) ?? []);
  const texts = (name === 'start' ? started(tokens.slice(1)) : tokens).map(unquoted);
  const words = texts.map((text, at): Word => {
    const word = { text, from: text.includes(ANY) ? context.stdin?.from : undefined, spreads: text === ANY };
    return at > 0 ? wildcardWord(word) : word;
  });
  const output = name === 'echo' ? { text: `${rest.replace(/\^(.)/g, '$1')}\n`, from: [] } : undefined;
  const { stdin, redirects } = context;
  const vars = { ...run.vars };
  run.host.budget.spend((words.length + Object.keys(vars).length) / 16);
  const text = spelled.join(' ');
  const outputs = run.cwd.map((cwd) => {
    const located = words.map((word, at) => (at === 0 ? programIn(cwd, word, run.host) : word));
    return run.host.run({
      shell: 'cmd',
      text,
      words: located,
      cwd,
      vars,
      stdin,
      redirects,
      output,
      missing: context.missing,
    });
  });

  if (name === 'set') setVariable(run, rest, context.unsure);
  else if (name === 'popd') run.cwd = run.pushed.pop() ?? run.cwd;
  else if (name === 'cd' || name === 'chdir' || name === 'pushd') {
    if (name === 'pushd') run.pushed.push(run.cwd);
    const path = rest.replace(/^\/d\s*/i, '');
    changeFolder(run, unquoted(path), name === 'pushd' || path !== rest);
  } else if (line.length === 2 && line[1] === ':') changeFolder(run, line, true);
  return together(outputs);
}

/** The command in `start "title" /switches command`. */
function started(tokens: readonly string[]): readonly string[] {
  const titled = tokens.findIndex((token) => !token.startsWith('/'));
  const rest = tokens.filter((token, at) => at !== titled || !token.startsWith('"'));
  const first = rest.findIndex((token, at) => !token.startsWith('/') && rest[at - 1]?.toLowerCase() !== '/d');
  return first < 0 ? [] : rest.slice(first);
}

function setVariable(run: Run, rest: string, unsure: boolean): void {
  const [, flag, name, value = ''] = /^(\/[ap]\s*)?"?([^=]+)=(.*?)"?$/is.exec(rest) ?? [];
  if (name === undefined) return;
  const key = name.toUpperCase();
  const given = flag ? ANY : value;
  const before = run.vars[key];
  run.vars[key] = unsure && before !== undefined ? widenText([before, given]) : given;
}

/** A plain `cd` to another drive stays on this one, until a later command names that drive. */
function changeFolder(run: Run, path: string, changesDrive: boolean): void {
  const { host } = run;
  const spelled = holesFor(withSlashes(path));
  run.arrived = unite(
    TEXTS,
    [],
    run.cwd.map((cwd) => resolvePath(host.world.style, cwd, spelled)),
  );
  const stays = !changesDrive && path[1] === ':' && run.cwd.some((cwd) => cwd[0] !== path[0]?.toUpperCase());
  if (stays) run.arrived = unite(TEXTS, run.arrived, run.cwd);
  run.cwd = run.arrived.every((folder) => host.kind(folder) === 'folder')
    ? run.arrived
    : unite(TEXTS, run.arrived, run.cwd);
}
