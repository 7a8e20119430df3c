import { ANY, isKnown } from '../../../model/text.ts';
import type { Behaviour, Library, Site } from '../dialect.ts';
import type { Surroundings } from '../effect.ts';
import { optionsOf, textOf, textValue, type Value } from '../value.ts';

/** The behaviours that read the environment, and that follow it to where it is shown. */

const WHOLE = /^(?:os\.environ|process\.env|Bun\.env|ENV)$/;
const ONE_VARIABLE = /^(?:os\.environ|process\.env|Bun\.env|\$?ENV)\.(\w+)$/;

export const readsVariable: Behaviour = ({ args, given: { vars } }) => {
  const name = textOf(args[0]);
  const given = Object.hasOwn(vars, name) ? vars[name] : undefined;
  if (given !== undefined) return textValue(given, undefined, isKnown(given) ? [] : [name]);
  if (name === 'HOME' || name === 'USERPROFILE') return textValue('~');
  if (name === 'PWD') return textValue('.');
  return /^\w+$/.test(name) ? { kind: 'reference', name: `ENV.${name}` } : undefined;
};

/** A property for each variable that is known, such as `os.environ.HOME`. */
export const variablesIn = (object: string, { vars }: Surroundings): Library =>
  Object.fromEntries(
    ['HOME', 'USERPROFILE', 'PWD', ...Object.keys(vars)].map((name): [string, Behaviour] => [
      `=${object}.${name}`,
      (site) => readsVariable({ ...site, args: [textValue(name)] }),
    ]),
  );

export function holdsEnvironment(value: Value, depth = 3): boolean {
  if (value.kind === 'reference') return WHOLE.test(value.name);
  if (value.kind === 'hidden') return value.origin === 'inherits';
  return (
    value.kind === 'record' &&
    depth > 0 &&
    [...value.entries.values()].some((each) => holdsEnvironment(each, depth - 1))
  );
}

/** `json.dumps` and its kin, whose text is followed only if the environment or a GraphQL query is in it. */
export const serialises: Behaviour = ({ args: [value] }) =>
  value && holdsEnvironment(value)
    ? { kind: 'hidden', origin: 'inherits' }
    : value?.kind === 'hidden'
      ? value
      : queryIn(value);

function queryIn(body: Value | undefined): Value | undefined {
  const query = body?.kind === 'record' ? body.entries.get('query') : undefined;
  return query?.kind === 'text' ? textValue(ANY + query.text + ANY) : undefined;
}

/** The variables whose whole values are among these. */
export function variablesAmong(values: readonly Value[]): string[] {
  const names = values.flatMap(optionsOf).flatMap((value) => {
    if (value.kind === 'reference') return ONE_VARIABLE.exec(value.name)?.[1] ?? [];
    return (value.kind === 'text' && value.variables) || [];
  });
  return [...new Set(names)];
}

export function prints({ args, emit }: Pick<Site, 'args' | 'emit'>): undefined {
  const file = args.flatMap((arg) => (arg.kind === 'record' && arg.entries.get('file')) || [])[0];
  if (file?.kind === 'text' && file.type === 'File') return;
  const shown = args.flatMap((arg) => (arg.kind === 'record' ? [...arg.entries.values()] : arg));
  if (shown.some((value) => holdsEnvironment(value))) emit({ kind: 'environment' });
  for (const name of variablesAmong(shown)) if (name[0] !== '<') emit({ kind: 'environment', name });
  showsFiles(shown, emit);
}

/** Emits a read of each file whose text is in these values. */
export function showsFiles(values: readonly Value[], emit: Site['emit'], depth = 3): void {
  for (const name of variablesAmong(values))
    if (name[0] === '<') emit({ kind: 'read', path: name.slice(1), shown: true });
  for (const value of depth > 0 ? values : [])
    if (value.kind === 'record') showsFiles([...value.entries.values()], emit, depth - 1);
}
