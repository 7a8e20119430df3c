import { resolvePath } from '../../../model/path.ts';
import type { Word } from '../../../model/step.ts';
import { ANY } from '../../../model/text.ts';
import { MAX_PUSHED_LOCATIONS } from '../../limits.ts';
import { TEXTS, unite, widenText } from '../../possible.ts';
import { holesFor, isProviderPath, wildcardWord, withSlashes } from '../paths.ts';
import type { Run } from '../run/state.ts';
import { location, variable } from '../run/variables.ts';
import { keyOf } from '../values/text.ts';
import { NOTHING, type Value } from '../values/value.ts';
import { type CmdletCall, valuesFor } from './call.ts';

export function absolute({ host: { world }, state }: Run, spelled: string): string {
  const path = withSlashes(spelled);
  const inHome = path === '~' || path.startsWith('~/');
  return resolvePath(world.style, widenText(state.cwd), inHome ? world.home + path.slice(1) : path);
}

export function runFolderCmdlet(run: Run, call: CmdletCall, path: Word | undefined): Value | undefined {
  const { locations, cwd } = run.state;
  switch (call.command.program) {
    case 'Get-Location':
      return location(run);
    case 'Set-Location':
      return changeFolder(run, call, path ?? { text: run.host.world.home });
    case 'Push-Location':
      run.state = { ...run.state, locations: [...locations.slice(1 - MAX_PUSHED_LOCATIONS), cwd] };
      return path ? changeFolder(run, call, path) : NOTHING;
    case 'Pop-Location':
      run.state = { ...run.state, cwd: locations.at(-1) ?? cwd, locations: locations.slice(0, -1) };
      return NOTHING;
    default:
      return undefined;
  }
}

function changeFolder(run: Run, call: CmdletCall, path: Word): Value {
  const isPlain = !isProviderPath(path.text) && path.text !== '-' && path.text !== '+';
  const { glob } = wildcardWord(path);
  const folder = isPlain ? absolute(run, glob === undefined ? path.text : holesFor(glob)) : ANY;
  const [action = variable(run, 'erroractionpreference')] = valuesFor(call, '-ErrorAction');
  const isSure = run.host.kind(folder) === 'folder' || keyOf(action) === 'stop';
  run.arrived = [folder];
  run.state = { ...run.state, cwd: isSure ? [folder] : unite(TEXTS, [folder], run.state.cwd) };
  return NOTHING;
}
