import type { Step, Word } from '../../model/step.ts';
import { ANY } from '../../model/text.ts';
import { connectionTo, isUrl } from '../addresses.ts';
import type { Job, RunContext } from '../context.ts';
import { MAX_SKIMMED_SQL_LENGTH, MAX_SQL_MEGABYTES, MAX_WHOLE_SQL_LENGTH } from '../limits.ts';
import { baseOf, connect, record } from './accesses.ts';
import { recordTooLarge, textOnDisk } from './contents.ts';
import { isStream, locate } from './paths.ts';

// These take statements with single blanks, which keeps them from backtracking.
const READ = /\b(?:(?:from|join) |read_?\w{1,20} ?\( ?\[? ?)'([^']+)'/gi;
const WRITE = /\bwritefile ?\( ?'([^']+)'/gi;
/** psql's `\copy` needs no quotes. */
const COPY = /^ ?\\?copy (?:\(.*\)|[^(]*?(?:\([^)]*\))?) ?\b(from|to) (?:'([^']+)'|([^ ']+))/i;

/** Records the files that a client's SQL names. */
export function recordSqlFiles(job: Job): void {
  function add(kind: 'read' | 'write', text = ''): void {
    // Other text follows `FROM` too: `trim(both from 'x')`, `COPY t FROM stdin`.
    if (!/[./]/.test(text)) return;
    job.context.budget.spend(1);
    if (isUrl(text)) connect(job, connectionTo(text));
    const glob = kind === 'read' && text.includes('*') ? text : undefined;
    for (const { path, absent } of isUrl(text) ? [] : locate({ text, glob }, baseOf(job)))
      if (!isStream(path)) record(job, { kind, path, absent });
  }
  for (const sql of job.step.content) {
    job.context.budget.spend(sql.length / 100);
    for (const statement of sql.split(/;|\n(?=\\)/).map((each) => each.replace(/\s+/g, ' '))) {
      const [, way, quoted, bare] = COPY.exec(statement) ?? [];
      if (way?.toLowerCase() === 'to') add('write', quoted ?? bare);
      else add('read', bare);
      for (const [, path] of statement.matchAll(READ)) add('read', path);
      for (const [, path] of statement.matchAll(WRITE)) add('write', path);
    }
  }
}

export const isSqlFile = (path: string): boolean => /\.(?:p?g?sql|ddl|cql)$/i.test(path);

/** The text, with the SQL files that were substituted into it: `"$(cat wipe.sql)"`. */
export function withSqlFiles({ text, from = [] }: Pick<Word, 'text' | 'from'>, context: RunContext): string[] {
  if (!text.includes(ANY)) return [text];
  const echoes = ({ command }: Step): boolean => command?.program === 'echo' || command?.program === 'printf';
  const feeders = from.flatMap((step) => (echoes(step) ? step.from : step));
  const files = new Set(feeders.flatMap((step) => context.reading.passedOn.get(step) ?? []).filter(isSqlFile));
  const texts = [...files].map((path) => sqlOnDisk(path, context) ?? ANY);
  const [before, ...after] = text.split(ANY);
  // With more holes than one, which file fills which is not known.
  return texts.length === 1 && after.length === 1 && feeders.length === 1
    ? [`${before}${texts[0]}${after[0]}`]
    : [text, ...texts];
}

/** A statement, or a client's own command. Of an `INSERT` and a `COPY` from the input, only what precedes the rows. */
const STATEMENT =
  /(?<=^|[;(]|\*\/|\bbegin|\bthen)[ \t]*(?:(?:insert|replace)\s+into\s+[^\s(;]+|\\[a-z!].*|(?:alter|attach|call|copy|create|delete|do|drop|exec|execute|grant|load|merge|rename|revoke|select|set|truncate|update|use|with)\s[^;]*;?)/gim;

/** A long file is mostly rows. It is cut down to one statement of each form, and a hole for the rest. */
export function sqlOnDisk(path: string, context: RunContext): string | undefined {
  const text = textOnDisk(path, MAX_SQL_MEGABYTES, context);
  if (text === undefined || text.length <= MAX_WHOLE_SQL_LENGTH) return text;
  context.budget.spend(text.length / 1_000);
  const forms = new Set<string>();
  let kept = '';
  for (const [statement] of text.matchAll(STATEMENT)) {
    // `WHERE id > 0` and `WHERE 1 = 1` differ in kind from the same with other numbers.
    const form = statement.replace(/(?<=[=,(] ?)'[^']*'|\b(?:[2-9]|\d{2,})\b/g, '?');
    if (forms.has(form)) continue;
    forms.add(form);
    kept += statement.endsWith(';') ? `${statement}\n` : `${statement}\n;\n`;
    if (kept.length > MAX_SKIMMED_SQL_LENGTH) {
      recordTooLarge(path, context);
      return undefined;
    }
  }
  return kept + ANY;
}
