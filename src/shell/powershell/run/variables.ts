import { parentOf, resolvePath } from '../../../model/path.ts';
import { ANY, FRESH } from '../../../model/text.ts';
import { widening } from '../../possible.ts';
import { entryOf, withEntry } from '../../table.ts';
import { windowsVariable } from '../../windows.ts';
import { withSlashes } from '../paths.ts';
import { either } from '../values/possibilities.ts';
import { textOf } from '../values/text.ts';
import { NULL, number, optionsOf, text, unknown, type Value } from '../values/value.ts';
import type { Run } from './state.ts';

const SCOPES = ['global:', 'script:', 'local:', 'private:', 'using:', 'variable:'];

function bareName(name: string): string {
  const scope = name.slice(0, name.indexOf(':') + 1);
  return SCOPES.includes(scope) ? name.slice(scope.length) : name;
}

const envKey = (run: Run, name: string): string => (run.host.world.style === 'windows' ? name.toUpperCase() : name);

export function inherited(run: Run, name: string): Value {
  const given = Object.entries(run.script.vars).find(([key]) => envKey(run, key) === envKey(run, name));
  return text(given?.[1] ?? windowsVariable(run.host.world, name) ?? ANY);
}

export function variable(run: Run, spelled: string): Value {
  if (spelled.startsWith('env:')) {
    return run.state.env.get(envKey(run, spelled.slice(4))) ?? inherited(run, spelled.slice(4));
  }
  const name = bareName(spelled);
  return entryOf(run.state.variables, name) ?? automatic(run, name);
}

/** What `+=` starts from. It does not see a caller's variable, and starts from `$null` instead. */
export function ownVariable(run: Run, name: string): Value {
  const value = variable(run, name);
  const { scope } = run;
  const inherited =
    scope && !scope.block.parameters.some((each) => each.name === name) && entryOf(scope.inherited, name);
  const mayBeInherited = inherited && optionsOf(value).some((option) => optionsOf(inherited).includes(option));
  return mayBeInherited ? either([value, NULL]) : value;
}

export const location = (run: Run): Value => either(run.state.cwd.map((cwd) => ({ ...text(cwd), is: 'file' })));

export function automatic(run: Run, name: string): Value {
  const { world } = run.host;
  switch (name) {
    case 'null':
      return NULL;
    case 'true':
      return text('True');
    case 'false':
      return text('False');
    case 'home':
      return text(world.home);
    case 'pwd':
      return location(run);
    case 'psitem':
      return variable(run, '_');
    case 'profile': {
      const folder = world.style === 'windows' ? 'Documents/PowerShell' : '.config/powershell';
      return { ...text(`${world.home}/${folder}/Microsoft.PowerShell_profile.ps1`), is: 'file' };
    }
    case 'psscriptroot': {
      const path = run.script.args[0]?.text ?? '';
      return /\.ps1$/i.test(path)
        ? text(parentOf(resolvePath(world.style, run.script.cwd, withSlashes(path))))
        : unknown();
    }
    case 'pid':
    case 'lastexitcode':
      return number();
    case '?':
    case 'iswindows':
    case 'islinux':
    case 'ismacos':
      return text(FRESH);
    default:
      return unknown();
  }
}

export function setVariable(run: Run, spelled: string, value: Value): void {
  const { state } = run;
  const name = bareName(spelled);
  if (spelled.startsWith('env:')) {
    run.host.budget.spend(state.env.size / 16);
    run.state = { ...state, env: new Map(state.env).set(envKey(run, spelled.slice(4)), value) };
  } else if (name.startsWith('function:') || name.startsWith('alias:'))
    define(run, name.slice(name.indexOf(':') + 1), value);
  // PowerShell refuses to change these, so `$home = 'out'; Remove-Item $home` deletes the real one.
  else if (!['null', 'true', 'false', 'home', 'pid'].includes(name)) {
    if (spelled.startsWith('global:') || spelled.startsWith('script:')) run.shared.add(name);
    run.state = { ...state, variables: withEntry(state.variables, name === 'psitem' ? '_' : name, value) };
  }
}

/** For a change to the object that a variable holds, which every scope sees. */
export const changeVariable = (run: Run, name: string, value: Value): void =>
  setVariable(run, name.startsWith('env:') ? name : `script:${bareName(name)}`, value);

export function define(run: Run, name: string, value: Value): void {
  run.state = { ...run.state, commands: withEntry(run.state.commands, bareName(name.toLowerCase()), value) };
}

/** The text with each `%NAME%` filled in. */
export const withEnvironment = (run: Run, line: string): string =>
  line.replace(/%(\w+)%/g, (_, name: string) => textOf(variable(run, `env:${name}`), widening).text);
