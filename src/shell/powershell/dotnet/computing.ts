/** Types whose methods only compute, so that a call is no step. */
const COMPUTING_TYPES =
  ' math string char regex convert bitconverter array enum guid random uri version console environment object byte ' +
  'int int32 int64 uint32 uint64 long double decimal bool datetime datetimeoffset timespan io.path io.memorystream ' +
  'diagnostics.stopwatch management.automation.wildcardpattern ';
const COMPUTING_NAMESPACES = [
  'text.',
  'collections.',
  'globalization.',
  'linq.',
  'security.cryptography.',
  'security.principal.',
];

export function onlyComputes(type: string): boolean {
  const name = type.slice('system.'.length);
  return COMPUTING_TYPES.includes(` ${name} `) || COMPUTING_NAMESPACES.some((start) => name.startsWith(start));
}

/** How the names begin of methods that only compute, or that tend an object which an earlier step opened. */
export const COMPUTING_METHODS =
  'to get is has trim pad split replace substring contains starts ends index lastindex compare equals match format ' +
  'normalize insert add append read peek next wait flush close dispose';
