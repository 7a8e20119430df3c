import { isKnown } from '../../../model/text.ts';
import type { SourceSpan } from '../run/commands.ts';
import type { Run } from '../run/state.ts';
import { eachValue } from '../values/possibilities.ts';
import { textOf } from '../values/text.ts';
import { cast, isFileType, typeNamed } from '../values/types.ts';
import { collect, isLoose, itemsOf, leavesOf, NOTHING, table, unknown, type Value } from '../values/value.ts';
import { onlyComputes } from './computing.ts';
import { startInfo } from './processes.ts';
import { step } from './steps.ts';

export function construct(run: Run, place: SourceSpan, type: string, args: readonly Value[]): Value {
  if (!isKnown(type)) return unknown(...args, step(run, place, 'system.object::new', args));
  if (/hashtable|dictionary|psobject/.test(type)) return table(new Map());
  if (type.startsWith('system.collections.')) return collect(args, true);
  if (type === 'system.string')
    return eachValue((choose) => (args.length === 1 ? textOf(collect(args), choose, '') : unknown(...args)));
  if (isFileType(type)) return cast(type, args[0] ?? NOTHING);
  if (type.endsWith('.processstartinfo')) return startInfo(args);
  if (type.endsWith('.process')) return table(new Map([['startinfo', startInfo([])]]));
  const made = onlyComputes(type) ? NOTHING : step(run, place, `${type}::new`, args);
  return { kind: 'object', type, args: [unknown(made, ...args)] };
}

/** A cast from text calls the type's constructor, which for `[IO.StreamWriter]'a'` empties a file. */
export function convert(run: Run, spelled: string, value: Value): Value {
  const type = typeNamed(spelled);
  const each = type.replace('[]', '');
  const constructs = each.includes('.', 'system.'.length) && !onlyComputes(each);
  if (!constructs) return cast(type, value);
  return collect(
    itemsOf(value).map((item) => (item.kind === 'text' ? construct(run, `[${spelled}]`, each, [item]) : item)),
    isLoose(value),
  );
}

/** Setting a property of a file changes the file, and of an object that is not known, perhaps anything. */
export function setProperty(run: Run, place: SourceSpan, holder: Value, name: string): void {
  for (const each of leavesOf(holder)) {
    if (each.kind === 'text' && each.is === 'file') step(run, place, 'system.io.file::setattributes', [each]);
    else if (each.kind === 'text') step(run, place, `system.object::set_${name}`, []);
    else if (each.kind === 'object' && !onlyComputes(each.type)) step(run, place, `${each.type}::set_${name}`, []);
  }
}
