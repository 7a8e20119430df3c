import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { packageParser } from '../../src/machine/package-files.ts';
import { LimitExceeded } from '../../src/model/limits.ts';
import { isLiteral } from '../../src/model/text.ts';
import { parsePowerShell } from '../../src/shell/powershell/syntax/parse.ts';
import { damagedSyntax, harmlessFlow, syntax } from './generate.ts';
import { askPwsh, hasPwsh } from './oracle.ts';
import { POSIX, stepsFor } from './support.ts';

const numRuns = Number(process.env.FUZZ_RUNS ?? 200);
const sample = (arbitrary) => [...new Set(fc.sample(arbitrary, { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns }))];
const shortest = (failures) => failures.sort((a, b) => a.source.length - b.source.length).slice(0, 25);

const native = packageParser();
const wasm = packageParser({ native: false, lifetime: 'long' });
const sources = [...sample(syntax), ...sample(damagedSyntax)];
const timeout = 60_000 + numRuns * 50;

async function summary(source, parser) {
  try {
    const steps = await stepsFor(source, { parser });
    return JSON.stringify(steps.map(({ command, unreadable }) => [command?.words.map(({ text }) => text), unreadable]));
  } catch (thrown) {
    return thrown instanceof LimitExceeded ? 'limit' : `crash: ${thrown.stack}`;
  }
}

function wordsOf(source, { elements }) {
  return elements.flatMap((element) => {
    if (element.kind === 'verbatim') return ['--%', element.text];
    const isConstant = element.kind === 'argument' && element.value.kind === 'text' && !element.value.number;
    return isConstant ? element.value.text : source.slice(element.range.start, element.range.end);
  });
}

/** A name with a variable in it is expanded here and not there, and nothing after `--%` may or may not be a word. */
const comparable = (commands) =>
  JSON.stringify(commands.map(([name, ...rest]) => [name.includes('$') || name, ...rest])).replaceAll(
    '"--%",""',
    '"--%"',
  );

test('no script crashes a reader, and the two bindings agree', { timeout }, async () => {
  const failures = [];
  for (const source of sources.flatMap((each) => [each, `cmd /c '${each.replaceAll("'", "''")}'`])) {
    const [ours, theirs] = [await summary(source, native), await summary(source, wasm)];
    if (ours !== theirs || ours.startsWith('crash')) failures.push({ source, ours, theirs });
  }
  expect(shortest(failures)).toEqual([]);
});

describe.skipIf(!hasPwsh)('against the real PowerShell', () => {
  test('a valid script has the same commands and words, or is unreadable', { timeout }, async () => {
    const real = askPwsh('parse', sources);
    const valid = sources.flatMap((source, at) => (real[at] ? { source, real: real[at] } : []));
    const [failures, unreadable] = [[], []];
    for (const { source, real } of valid) {
      const { commands, fault } = await native.using((parse) => parsePowerShell(source, parse));
      const ours = commands
        .filter(({ elements }) => elements.length > 0)
        .sort((a, b) => a.range.start - b.range.start)
        .map((command) => wordsOf(source, command));
      if (fault) unreadable.push({ source, fault });
      else if (comparable(ours) !== comparable(real)) failures.push({ source, ours, real });
    }
    expect(shortest(failures)).toEqual([]);
    expect(valid.length).toBeGreaterThan(sources.length / 4);
    expect(unreadable.length > valid.length / 25 ? shortest(unreadable) : []).toEqual([]);
  });

  test('every call that a script makes is found, with the same arguments or with holes', { timeout }, async () => {
    const scripts = sample(harmlessFlow);
    const real = askPwsh('run', scripts);
    const failures = [];
    for (const [at, source] of scripts.entries()) {
      const steps = await stepsFor(source, { machine: POSIX });
      const found = steps
        .filter(({ command }) => command?.program === 'stub')
        .map(({ command }) => command.words.slice(1));
      const missed = real[at].find((args) => !found.some((words) => covers(words, args)));
      if (missed)
        failures.push({
          source: source.slice(source.indexOf('$b = 0 }; ') + 10),
          missed,
          found: found.map((words) => words.map(({ text }) => text)),
        });
    }
    expect(shortest(failures)).toEqual([]);
    expect(real.flat().length).toBeGreaterThan(scripts.length / 2);
  });
});

/** Each real argument is among the words. Their order is left out, since a sorted or filtered list has none here. */
function covers(words, args) {
  const escaped = (text) => text.replace(/[^\w\uFDD0-\uFDD3]/g, '\\$&').replace(/[\uFDD0-\uFDD3]+/g, '.*');
  const fits = ({ text }, arg) => (isLiteral(text) ? text === arg : new RegExp(`^${escaped(text)}$`, 's').test(arg));
  return args.every((arg) => arg === '' || words.some((word) => fits(word, arg)));
}
