import { connectionTo, isUrl } from '../addresses.ts';
import type { Job } from '../scope.ts';
import { connect, placeOf, record } from './accesses.ts';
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
    job.scope.budget.spend(1);
    if (isUrl(text)) connect(job, connectionTo(text));
    const glob = kind === 'read' && text.includes('*') ? text : undefined;
    for (const { path, absent } of isUrl(text) ? [] : locate({ text, glob }, placeOf(job)))
      if (!isStream(path)) record(job, { kind, path, absent });
  }
  for (const sql of job.step.content) {
    job.scope.budget.spend(sql.length / 100);
    for (const statement of sql.split(/;|\n(?=\\)/).map((each) => each.replace(/\s+/g, ' '))) {
      const [, way, quoted, bare] = COPY.exec(statement) ?? [];
      if (way?.toLowerCase() === 'to') add('write', quoted ?? bare);
      else add('read', bare);
      for (const [, path] of statement.matchAll(READ)) add('read', path);
      for (const [, path] of statement.matchAll(WRITE)) add('write', path);
    }
  }
}
