import { relative, sep } from 'node:path';
import type { Problem } from '../policy/problems.ts';
import type { CaseResult, TestRun } from '../testing/run.ts';
import { harmless, oneLine } from './terminal.ts';
import { failureLines, hasFailed } from './test-report.ts';

/** Test results in the forms that CI systems read. `root` is where their paths start. */

const fromRoot = (root: string, file: string): string => relative(root, file).replaceAll(sep, '/');

/** A workflow command of GitHub Actions, which shows the message beside the line. */
export function annotation(
  level: 'error' | 'warning',
  { file, line, column, message }: Problem,
  root: string,
  title = 'policy test',
): string {
  const data = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);
  const property = (text: string): string => data(text).replace(/[:,]/g, encodeURIComponent);
  return `::${level} file=${property(fromRoot(root, file))},line=${line},col=${column},title=${property(title)}::${data(message)}`;
}

export const annotationsFor = ({ files, warnings }: TestRun, root: string): string[] => [
  ...files
    .flatMap(({ cases }) => cases.filter(hasFailed))
    .map((result) =>
      annotation(
        'error',
        { ...result.case, message: failureLines(result).join('\n') },
        root,
        oneLine(result.case.title, 200),
      ),
    ),
  ...warnings.map((warning) => annotation('warning', warning, root)),
];

/** XML has no way to write most control characters, lone surrogates, U+FFFE or U+FFFF. */
const xml = (text: string): string =>
  harmless(text)
    .replace(/[\p{Cs}\uFFFE\uFFFF]/gu, '\uFFFD')
    .replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);

function element(name: string, attributes: Readonly<Record<string, string | number>>, content = ''): string {
  const pairs = Object.entries(attributes).map(([key, value]) => ` ${key}="${xml(oneLine(String(value)))}"`);
  return `<${name}${pairs.join('')}${content ? `>${content}</${name}>` : '/>'}`;
}

const lines = (children: readonly string[]): string => `\n${children.join('\n')}\n`;

const documentOf = (counts: Readonly<Record<string, number>>, suites: readonly string[]): string =>
  `<?xml version="1.0" encoding="UTF-8"?>\n${element('testsuites', { name: 'policy test', ...counts }, lines(suites))}\n`;

export function junitFor({ files }: TestRun, root: string): string {
  const countsOf = (cases: readonly CaseResult[]): Record<string, number> => ({
    tests: cases.length,
    failures: cases.filter(hasFailed).length,
  });
  const suites = files.map(({ file, cases }) => {
    const name = fromRoot(root, file);
    const children = cases.map((result) => {
      const said = hasFailed(result) ? failureLines(result) : [];
      const failure = said[0] && element('failure', { message: said[0] }, xml(said.join('\n')));
      return element(
        'testcase',
        { name: result.case.title, classname: name, file: name, line: result.case.line },
        failure,
      );
    });
    return element('testsuite', { name, ...countsOf(cases) }, lines(children));
  });
  return documentOf(countsOf(files.flatMap(({ cases }) => cases)), suites);
}

/** For a run that could not start, so that CI does not show the report of an earlier one. */
export function junitForError({ message }: Error): string {
  const counts = { tests: 1, errors: 1 };
  const testCase = element(
    'testcase',
    { name: 'the policy and its tests load' },
    element('error', { message }, xml(message)),
  );
  return documentOf(counts, [element('testsuite', { name: 'policy test', ...counts }, lines([testCase]))]);
}
