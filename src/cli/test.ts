import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Command } from 'commander';
import { projectAround, scopeFiles } from '../agents/claude/locations.ts';
import { writeAtomically } from '../machine/atomic-write.ts';
import { packageParser } from '../machine/package-files.ts';
import type { Scope } from '../model/policy.ts';
import { filesBelow } from '../policy/compiled/sources.ts';
import { PolicyError } from '../policy/problems.ts';
import { runTests, type TestPlan, type TestRun } from '../testing/run.ts';
import { scopeOption } from './options.ts';
import { clearScreen, dim, print, printError } from './terminal.ts';
import { annotation, annotationsFor, junitFor, junitForError } from './test-ci.ts';
import { printTestRun } from './test-report.ts';

interface Options {
  readonly update?: boolean;
  readonly strict?: boolean;
  readonly watch?: boolean;
  readonly verbose?: boolean;
  readonly scope?: Scope;
  readonly dir?: string;
  readonly junit?: string;
  readonly github?: boolean;
}

type Plan = TestPlan & { readonly policies: string };

const POLL_MS = 250;

export function testCommand(): Command {
  return new Command('test')
    .description('run the cases in rules-tests/ against the policy sources')
    .argument('[filters...]', 'only cases whose file, name, command or claimed rule holds one of these; or FILE:LINE')
    .option('-u, --update', "record the hook's output in the golden files")
    .option('--strict', 'fail on warnings too: untriggered rules, and cases with no golden output')
    .option('-w, --watch', 'run again whenever a policy or a test changes')
    .option('-v, --verbose', 'list every case')
    .addOption(scopeOption('whose policy to test (default: project)').conflicts('dir'))
    .option('--dir <folder>', 'test the policies/ and rules-tests/ in this folder')
    .option('--junit <file>', 'also write a JUnit report')
    .option('--github', 'also print GitHub annotations (default: in GitHub Actions)')
    .action(async (filter: string[], options: Options) => {
      const { update, strict, scope = 'project', dir } = options;
      const { tests, policies } = dir
        ? { tests: resolve(dir, 'rules-tests'), policies: resolve(dir, 'policies') }
        : scopeFiles(scope, projectAround(process.cwd(), process.env), process.env);
      const plan = { tests, policies, scope, update, strict, filter, parser: packageParser() };
      if (options.watch) await watch(plan, options);
      else if (!(await runAndReport(plan, options)).passed) process.exitCode = 1;
    });
}

async function runAndReport(
  plan: Plan,
  { verbose, junit, github = process.env.GITHUB_ACTIONS === 'true' }: Options,
): Promise<TestRun> {
  const root = process.env.GITHUB_WORKSPACE || projectAround(process.cwd(), process.env);
  const run = await runTests(plan).catch((error: Error) => {
    if (junit) writeAtomically(junit, junitForError(error));
    if (github && error instanceof PolicyError)
      for (const problem of error.problems) print(annotation('error', problem, root));
    throw error;
  });
  printTestRun(run, verbose);
  if (github) for (const line of annotationsFor(run, root)) print(line);
  if (junit) writeAtomically(junit, junitFor(run, root));
  return run;
}

/** Polls, which also works where file events do not: in containers, on shares, and with editors that replace files. */
async function watch(plan: Plan, options: Options): Promise<never> {
  let elsewhere: readonly string[] = [];
  for (;;) {
    const folders = stateOf([plan.policies, plan.tests]);
    clearScreen();
    try {
      elsewhere = (await runAndReport(plan, options)).sources;
    } catch (error) {
      if (error instanceof PolicyError)
        elsewhere = [...new Set([...elsewhere, ...error.problems.map(({ file }) => file)])];
      printError((error as Error).message);
    }
    print(dim('\nWatching for changes. Ctrl+C stops.'));
    const extended = stateOf(elsewhere);
    while (stateOf([plan.policies, plan.tests]) === folders && stateOf(elsewhere) === extended) await sleep(POLL_MS);
  }
}

function stateOf(paths: readonly string[]): string {
  const states = paths.map((path) => {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats?.isDirectory()
      ? stateOf(filesBelow(path).map((name) => join(path, name)))
      : `${path} ${stats?.mtimeMs} ${stats?.size}`;
  });
  return states.join('\n');
}
