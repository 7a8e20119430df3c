import { cached } from '../../model/cached.ts';
import type { Budget } from '../../model/limits.ts';
import { ANY } from '../../model/text.ts';
import { hasOption, valueOfOption } from '../command/usage.ts';
import type { Job } from '../context.ts';
import { baseOf } from '../files/accesses.ts';
import { absolute } from '../files/paths.ts';
import { streamNamed } from '../files/redirects.ts';
import { isUnknown, markUnreadable } from '../running/code.ts';
import { readFromDisk } from '../running/scripts.ts';
import { settingWithin } from '../running/setting.ts';

interface Rule {
  readonly needs: string[];
  readonly recipe: string[];
}

/** A makefile that the call spells out. It is read roughly, so like a script on disk it counts only for what is certain. */
export function runMakefile(job: Job): void {
  const { usage } = job;
  const operands = usage.command.operands.map(({ text }) => text);
  const text = [valueOfOption(usage, '--eval')?.text, makefileOf(job)].join('\n');
  const run = (code: string): void =>
    readFromDisk('bash', 'the makefile that it is given', code, { setting: settingWithin(job), args: [] });
  const targets = targetsIn(text, operands, run, job.context.budget);
  if (hasOption(usage, '--dry-run')) return;

  const asked = operands.filter((operand) => !operand.includes('='));
  const goals = new Set(asked.length > 0 ? asked : [...targets.keys()].filter((name) => name[0] !== '.').slice(0, 1));
  for (const goal of goals) {
    // A goal with no rule of its own may be built by any pattern.
    const names = targets.has(goal) ? [goal] : [...targets.keys()].filter((name) => /[%\uFDD0]/.test(name));
    for (const { needs, recipe } of names.flatMap((name) => targets.get(name) ?? [])) {
      for (const need of needs) goals.add(need);
      recipe.forEach(run);
    }
  }
}

function makefileOf(job: Job): string | undefined {
  const { usage, context } = job;
  const file = valueOfOption(usage, '--file')?.text;
  const piped = streamNamed(file ?? '', job);
  if (piped && !context.reading.passedOn.has(piped) && isUnknown(piped.text))
    markUnreadable(job, 'the makefile is not known', piped.from);
  const names = file === undefined ? ['GNUmakefile', 'makefile', 'Makefile'] : [file];
  return piped?.text ?? names.map((name) => context.disk.textOf(absolute(name, baseOf(job)))).find(Boolean);
}

/** The rules of each target, with variables filled in. `$(shell ...)` goes to `run` as it is met. */
function targetsIn(
  makefile: string,
  operands: readonly string[],
  run: (code: string) => void,
  budget: Budget,
): Map<string, Rule[]> {
  const variables = new Map([['HOME', '$HOME']]);
  const expanded = (text: string): string =>
    text.replace(/\$(?:[({]([^$)}]*)[)}]|(.))/g, (_, long?: string, short?: string) => {
      if (long?.startsWith('shell ')) run(long.slice('shell '.length));
      const value = short === '$' ? '$' : (variables.get(long ?? short ?? '') ?? ANY);
      budget.spend(value.length / 100);
      return value;
    });
  const lines = makefile.replace(/\\\r?\n/g, ' ').split(/\r?\n/);
  const assignment = /^ *(\w+) *[:?]*=[ \t]*(.*)/;
  for (const line of [...lines, ...operands]) {
    const [, name, value = ''] = assignment.exec(line) ?? [];
    if (name) variables.set(name, expanded(value));
  }

  const targets = new Map<string, Rule[]>();
  let current: Rule = { needs: [], recipe: [] };
  for (const line of lines.filter((each) => !assignment.test(each) && each[0] !== '#').map(expanded)) {
    const [, names, needs = '', inline] = /^([^\t:=]+):+([^;=]*)(?:;(.*))?$/.exec(line) ?? [];
    if (names) current = { needs: needs.match(/\S+/g) ?? [], recipe: [] };
    for (const name of names?.match(/\S+/g) ?? []) cached(targets, name, () => []).push(current);
    const recipe = line[0] === '\t' ? line : inline;
    if (recipe) current.recipe.push(recipe.replace(/^[\s@+-]+/, ''));
  }
  return targets;
}
