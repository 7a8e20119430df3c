import { basename, resolve } from 'node:path';
import { Command, Option } from 'commander';
import { projectAround, stateFolder } from '../agents/claude/locations.ts';
import { matchesGlob } from '../model/glob.ts';
import { isWithin, resolvePath, styleOf } from '../model/path.ts';
import type { Decision } from '../model/policy.ts';
import type { LogEntry, LoggedFinding } from '../records/audit/entry.ts';
import { loggedCalls } from '../records/audit/read.ts';
import { logFolder } from '../records/audit/write.ts';
import { moment, wholeNumber } from './options.ts';
import { counted, dim, oneLine, print, printError, printJson, printTable } from './terminal.ts';
import { bar, callText, DECISIONS, decisionCounts, inColourOf, numberText, outcomeText } from './views.ts';

interface Options {
  readonly decision?: readonly Decision[];
  readonly rule?: string;
  readonly tool?: string;
  readonly session?: string;
  readonly project?: string | true;
  readonly since?: number;
  readonly grep?: string;
  readonly audit?: boolean;
  readonly limit?: number;
  readonly summary?: boolean;
  readonly json?: boolean;
}

const SHOWN_BY_DEFAULT = 50;

export function logCommand(): Command {
  return new Command('log')
    .description('show the calls that the hook stopped, allowed, changed or audited')
    .addOption(new Option('--decision <decision...>', 'only these decisions').choices(DECISIONS))
    .option('--rule <glob>', 'only calls that this rule matched')
    .option('--tool <glob>', 'only calls of this tool')
    .option('--session <id>', 'only this session; the start of the id will do')
    .option('--project [folder]', 'only this project, or the one in the folder')
    .option('--since <when>', 'only since a date, or within an age such as 30m, 12h or 7d', moment)
    .option('--grep <text>', 'only calls whose input holds the text')
    .option('--audit', 'only calls that a rule in audit mode matched')
    .option('-n, --limit <count>', `only the latest calls (default: ${SHOWN_BY_DEFAULT}, all with --json)`, wholeNumber)
    .addOption(new Option('--summary', 'count the calls by decision and by rule').conflicts('limit'))
    .option('--json', 'print JSON')
    .action(showLog);
}

async function showLog(options: Options): Promise<void> {
  const folder = logFolder(stateFolder(process.env));
  const wanted = filterFor(options);
  const entries: LogEntry[] = [];
  let skipped = 0;
  let total = 0;
  for await (const entry of loggedCalls(folder, () => skipped++)) {
    total++;
    if (wanted(entry)) entries.push(entry);
  }

  const limit = options.limit ?? (options.json ? entries.length : SHOWN_BY_DEFAULT);
  const latest = entries.slice(Math.max(0, entries.length - limit));
  if (options.json) printJson(options.summary ? summaryOf(entries) : latest);
  else if (total === 0) print(`Nothing is logged yet in ${folder}. Calls that pass silently are not logged.`);
  else if (entries.length === 0) print(`No call matches, of ${numberText(total)} in the log.`);
  else if (options.summary) printSummary(summaryOf(entries));
  else printEntries(latest, entries.length, options);
  if (skipped > 0) printError(dim(`Skipped ${counted(skipped, 'line')}: torn, or written by another version.`));
}

function filterFor(options: Options): (entry: LogEntry) => boolean {
  const { decision, rule, tool, session, since, grep, audit } = options;
  const folder =
    options.project && projectAround(resolve(options.project === true ? '.' : options.project), process.env);
  const project = folder && resolvePath(styleOf(folder), '/', folder);
  return (entry) =>
    (!decision || decision.includes(entry.decision)) &&
    (!rule || entry.findings.some((finding) => matchesGlob(rule, finding.rule))) &&
    (!audit || entry.findings.some((finding) => finding.audit)) &&
    (!tool || matchesGlob(tool, entry.tool, { ignoreCase: true })) &&
    (!session || String(entry.session).startsWith(session)) &&
    (!project || isWithin(project, entry.project ?? entry.cwd)) &&
    (!since || Date.parse(entry.time) >= since) &&
    (!grep || `${callText(entry)} ${JSON.stringify(entry.input)}`.toLowerCase().includes(grep.toLowerCase()));
}

/** The one that a filter asked about; else the one that decided, or in a pass, the one that would have. */
function leadingFinding({ decision, findings }: LogEntry, { rule = '*', audit }: Options): LoggedFinding | undefined {
  const named = findings.filter((finding) => matchesGlob(rule, finding.rule));
  return ((audit || decision === 'pass') && named.find((finding) => finding.audit)) || named[0];
}

function printEntries(entries: readonly LogEntry[], matching: number, options: Options): void {
  const projectOf = ({ project, cwd }: LogEntry): string => oneLine(basename(project ?? cwd), 24);
  const severalProjects = new Set(entries.map(projectOf)).size > 1;
  const rows = entries.map((entry) => {
    const first = leadingFinding(entry, options);
    const others = entry.findings.length > 1 ? dim(` +${entry.findings.length - 1}`) : '';
    return [
      dim(new Date(entry.time).toLocaleString('sv-SE')),
      ...(severalProjects ? [projectOf(entry)] : []),
      first && (first.audit || entry.decision === 'pass') ? outcomeText(first) : inColourOf(entry.decision),
      [oneLine(first?.rule ?? '', 40), others],
      oneLine(callText(entry)),
    ];
  });
  printTable(rows, '', true);
  if (entries.length < matching)
    print(dim(`The latest ${entries.length} of ${numberText(matching)}. --limit shows more.`));
}

type RuleCount = Pick<LoggedFinding, 'rule' | 'layer' | 'decision' | 'audit' | 'rewrote' | 'save'> & { calls: number };

interface Summary {
  readonly calls: number;
  readonly decisions: Partial<Record<Decision, number>>;
  readonly rules: readonly RuleCount[];
}

function summaryOf(entries: readonly LogEntry[]): Summary {
  const decisions: Summary['decisions'] = {};
  const rules = new Map<string, RuleCount>();
  for (const entry of entries) {
    decisions[entry.decision] = (decisions[entry.decision] ?? 0) + 1;
    for (const { rule, layer, decision, audit, rewrote, save } of entry.findings) {
      const kind = { rule, layer, decision, audit, rewrote, save };
      const key = JSON.stringify(kind);
      rules.set(key, { ...kind, calls: (rules.get(key)?.calls ?? 0) + 1 });
    }
  }
  return { calls: entries.length, decisions, rules: [...rules.values()].sort((a, b) => b.calls - a.calls) };
}

function printSummary({ calls, decisions, rules }: Summary): void {
  print(counted(calls, 'call'), ': ', decisionCounts(decisions), '\n');
  const most = rules[0]?.calls ?? 1;
  printTable(
    rules.map((each) => [
      outcomeText(each),
      oneLine(each.rule),
      dim(String(each.layer)),
      [inColourOf(each.decision, bar(each.calls, most)), ' ', numberText(each.calls)],
    ]),
  );
}
