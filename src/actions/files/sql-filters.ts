/** Finds each UPDATE and DELETE whose WHERE keeps no row out. That takes comparing names, which a rule's pattern cannot do. */

const TOKEN = /--.*|\/\*[\s\S]*?(?:\*\/|$)|'[^']*'?|[\w."`[\]]+|[<>=!]+|\S/g;

/** Each level of brackets is gone through again. */
const MAX_DEPTH = 8;

interface Target {
  readonly table: string;
  /** The columns that an UPDATE sets. */
  readonly set: readonly string[];
}

/** The text, and each such statement once more with `WHERE true`, which is the form that rules know. */
export function withPlainFilters(sql: string): string[] {
  if (!/\bwhere\b/i.test(sql) || !/\b(?:update|delete)\s/i.test(sql)) return [sql];
  const tokens = (sql.toLowerCase().match(TOKEN) ?? []).filter((token) => !/^(?:--|\/\*)/.test(token));
  const plain = parted(tokens, ';').flatMap((statement) => {
    const [head = [], filter] = parted(fromVerb(statement), 'where');
    const [verb, ...rest] = head;
    const table = rest.find((token) => token !== 'from' && token !== 'only');
    if (!filter || !table) return [];
    const set = head.filter((_, at) => head[at + 1] === '=' && ['set', ','].includes(head[at - 1] ?? '')).map(bare);
    if (verb === 'update' ? set.length === 0 : rest[0] !== 'from') return [];
    if (!holdsForAll(parted(filter, 'returning')[0] ?? [], { table: bare(table), set }, 0)) return [];
    return verb === 'update' ? `UPDATE ${table} SET ${set[0]} = ? WHERE true` : `DELETE FROM ${table} WHERE true`;
  });
  return [sql, ...new Set(plain)];
}

function fromVerb(statement: readonly string[]): readonly string[] {
  const at = statement.findIndex((token) => token === 'update' || token === 'delete');
  return at === 0 || (at > 0 && ['begin', ')'].includes(statement[at - 1] ?? '')) ? statement.slice(at) : [];
}

/** Splits at a word that stands outside all brackets. */
function parted(tokens: readonly string[], separator: string): string[][] {
  const parts: string[][] = [[]];
  let depth = 0;
  for (const token of tokens) {
    depth += token === '(' ? 1 : token === ')' ? -1 : 0;
    if (depth === 0 && token === separator) parts.push([]);
    else parts.at(-1)?.push(token);
  }
  return parts;
}

const bare = (name: string): string => name.slice(name.lastIndexOf('.') + 1).replace(/["`[\]]/g, '');

function holdsForAll(filter: readonly string[], target: Target, depth: number): boolean {
  return parted(filter, 'or').some((alternative) =>
    parted(alternative, 'and').every((test) =>
      test[0] === '(' && test.at(-1) === ')'
        ? depth < MAX_DEPTH && holdsForAll(test.slice(1, -1), target, depth + 1)
        : isEmptyTest(test, target),
    ),
  );
}

function isEmptyTest([left = '', ...others]: readonly string[], { table, set }: Target): boolean {
  const rest = others.join(' ');
  const column = bare(left);
  const isKey =
    /^(?:_?id|uuid|pk|rowid|ctid)$/.test(column) ||
    [table, table.replace(/s$/, '')].some((name) => column === `${name}_id` || column === `${name}id`);
  if (rest === '') return /^(?:true|[1-9])$/.test(left);
  if (left === 'not') return rest === 'false' || rest === '0';
  if ([`= ${left}`, `>= ${left}`, `<= ${left}`].includes(rest)) return true;
  if (/^\d+$/.test(left)) return comparesTrue(Number(left), others);
  if (/^(?:: : \w+ )?i?like '%+'$/.test(rest)) return true;
  if (rest === 'is not null' || rest === 'notnull') return isKey || set.includes(column);
  return isKey && /^(?:(?:>=?|<>|!=) (?:0|- \d+|''|'0{8}[-0]{28}')|>= 1)$/.test(rest);
}

function comparesTrue(left: number, [sign = '', right = '', ...more]: readonly string[]): boolean {
  if (more.length > 0 || !/^\d+$/.test(right)) return false;
  const [isLess, isMore] = [left < Number(right), left > Number(right)];
  return sign === '!=' ? isLess || isMore : sign.includes(isLess ? '<' : isMore ? '>' : '=');
}
