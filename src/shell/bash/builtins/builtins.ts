import type { Launch } from '../run/dispatch.ts';
import { runBuiltin } from '../run/invocations.ts';
import { decided, type Outcome } from '../run/state.ts';
import { declare, unset } from './declare.ts';
import { evaluate, opaque, source, trap } from './evaluate.ts';
import { cd, popd, pushd, pwd } from './folders.ts';
import { jump } from './jumps.ts';
import { echo, printf } from './print.ts';
import { mapfile, read } from './read.ts';
import { alias, getopts, hash, set, shift, shopt, wait } from './settings.ts';
import { arithmetic, test } from './tests.ts';

type Builtin = (launch: Launch) => Outcome;

function constant(launch: Launch): Outcome {
  runBuiltin(launch);
  return decided(launch.context.state, !launch.words[0]?.text.endsWith('false'));
}

let builtins: ReadonlyMap<string, Builtin> | undefined;

/** The builtins that change the shell, or whose output or status is known. The host knows the rest as programs. */
export function builtinNamed(name: string): Builtin | undefined {
  const sharing = (builtin: Builtin, names: string): [string, Builtin][] =>
    names.split(' ').map((each) => [each, builtin]);
  builtins ??= new Map([
    ...Object.entries({ alias, cd, echo, getopts, hash, popd, printf, pushd, pwd, read, set, shift, shopt }),
    ...Object.entries({ eval: evaluate, let: arithmetic, trap, unset, wait }),
    ...sharing(constant, ': true false /bin/true /bin/false /usr/bin/true /usr/bin/false'),
    ...sharing(declare, 'declare typeset local export readonly'),
    ...sharing(jump, 'break continue return exit'),
    ...sharing(mapfile, 'mapfile readarray'),
    ...sharing(opaque, 'compgen emulate enable fc'),
    ...sharing(source, 'source .'),
    ...sharing(test, 'test ['),
  ]);
  return builtins.get(name);
}
