import type { Word } from '../../../model/step.ts';
import { ANY, isKnown } from '../../../model/text.ts';
import { MAX_CWD_LENGTH } from '../../limits.ts';
import { entryOf } from '../../table.ts';
import type { Context } from '../expand/context.ts';
import { plainText, withMatches } from '../expand/globs.ts';
import { bashPath } from '../paths.ts';
import type { Launch } from '../run/dispatch.ts';
import { runBuiltin } from '../run/invocations.ts';
import { dead, failed, mapOutcome, type Outcome, SLOT, succeeded, withValues } from '../run/state.ts';
import { assign, cwdOf, setSlot, slotValue, textOf } from '../run/variables.ts';
import { optionsIn } from './options.ts';

export function cd(launch: Launch): Outcome {
  const { context, words } = launch;
  const { flags, operands } = optionsIn(words);
  const [target] = withMatches(context, operands);
  const spelled =
    target === undefined
      ? textOf(context, 'HOME')
      : target.text === '-'
        ? textOf(context, 'OLDPWD')
        : plainText(target);
  runBuiltin(launch, target?.text === '-' ? `${spelled}\n` : '');
  // With two operands Bash fails, and zsh edits the current path.
  if (operands.length > 1 || /[^LPe@]/.test(flags))
    return { ok: moveTo(context, spelled ?? ANY, false).ok, failed: context.state };
  return moveTo(context, spelled ?? '.', flags.endsWith('P'));
}

/** A folder that is there is entered for certain. Any other may have been made by then, or not. */
function moveTo(outer: Context, spelled: string, physical: boolean): Outcome {
  const context = { ...outer };
  const { host } = context.frame.session;
  const cwd = cwdOf(context);
  const path = bashPath(host.world, searchedIn(context, spelled) ?? cwd, spelled);
  const logical = path.length > MAX_CWD_LENGTH ? ANY : path;
  host.budget.spend(path.length >> 4);
  const there = isKnown(logical) && host.kind(logical) === 'folder';
  const folder = physical && there ? host.world.realPath(logical) : logical;
  setSlot(context, SLOT.cwd, [{ text: folder }]);
  assign(context, { name: 'OLDPWD' }, { text: cwd });
  assign(context, { name: 'PWD' }, { text: folder });
  // `cd missing/..` fails, though the path that it comes to is there.
  const certain = there && !/[^./]\/+\.\.(?:\/|$)/.test(spelled);
  return { ok: context.state, failed: certain ? dead(outer.state) : outer.state };
}

/** The folder of a `CDPATH` set in the call, in which `cd` finds the name. */
function searchedIn(context: Context, spelled: string): string | undefined {
  if (!entryOf(context.state.variables, 'CDPATH') || /^\.{0,2}(?:\/|$)/.test(spelled)) return undefined;
  const { host } = context.frame.session;
  return (textOf(context, 'CDPATH') ?? '')
    .split(':')
    .map((folder) => bashPath(host.world, cwdOf(context), folder))
    .find((folder) => !isKnown(folder) || host.kind(bashPath(host.world, folder, spelled)) === 'folder');
}

export function pushd(launch: Launch): Outcome {
  const { context, words } = launch;
  runBuiltin(launch, `${ANY}\n`);
  const stack = slotValue(context, SLOT.folders).items;
  const here = { text: cwdOf(context) };
  const { flags, operands } = optionsIn(words);
  const [target] = withMatches(context, operands);
  if (flags !== '' || target?.text.startsWith('+')) return lost(context);
  if (!target) return moveWithStack(context, stack[0], [here, ...stack.slice(1)]);
  return moveWithStack(context, target.text === '-' ? { text: textOf(context, 'OLDPWD') ?? ANY } : target, [
    here,
    ...stack,
  ]);
}

export function popd(launch: Launch): Outcome {
  const { context, words } = launch;
  runBuiltin(launch, `${ANY}\n`);
  const stack = slotValue(context, SLOT.folders).items;
  if (words.length > 1) return lost(context);
  const outcome = moveWithStack(context, stack[0], stack[0]?.spreads ? stack : stack.slice(1));
  // The shell has been in that folder, so it is there.
  return stack[0] && !stack[0].spreads ? succeeded(outcome.ok) : outcome;
}

function moveWithStack(context: Context, target: Word | undefined, items: readonly Word[]): Outcome {
  if (!target) return failed(context.state);
  context.frame.session.host.budget.spend(items.length >> 6);
  const outcome = moveTo(context, plainText(target), false);
  return { ...outcome, ok: withValues(outcome.ok, SLOT.folders, [{ items, flags: '' }]) };
}

/** Rotating the stack is not followed. */
function lost(context: Context): Outcome {
  const outcome = moveTo(context, ANY, false);
  return mapOutcome(outcome, (state) =>
    withValues(state, SLOT.folders, [{ items: [{ text: ANY, spreads: true }], flags: '' }]),
  );
}

export function pwd(launch: Launch): Outcome {
  const { context, words } = launch;
  const cwd = cwdOf(context);
  const physical = optionsIn(words).flags.endsWith('P') && isKnown(cwd);
  runBuiltin(launch, `${physical ? context.frame.session.host.world.realPath(cwd) : cwd}\n`);
  return succeeded(context.state);
}
