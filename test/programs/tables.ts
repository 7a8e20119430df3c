import { expect, it } from 'vitest';
import { effects, innermost, shown, stepsOfBash } from '../actions/summary.ts';

const WORLD = { files: ['.env', 'a.txt', 'src/main.ts'] };

/** Program and subcommand, then options, then operands. */
function parsed([{ command }]) {
  const options = command.options.map(({ name, value }) => (value ? `${name}=${value.text}` : name));
  const operands = command.operands.map(({ text }) => text);
  return shown(
    [[command.program, ...command.subcommand], options, operands].map((part) => part.join(' ')).join(' | '),
  ).trim();
}

const table = (view) => (cases) =>
  it.each(cases)('%s', async (command, expected) => expect(view(await stepsOfBash(command, WORLD))).toEqual(expected));

export const parses = table(parsed);
export const does = table(effects);
export const runs = table(innermost);
export const sends = table((steps) => steps.flatMap(({ content }) => content).join(' | '));

const readonly = table((steps) => steps.every((step) => step.readonly));
export const onlyLooks = (commands) => readonly(commands.map((command) => [command, true]));
export const mayChange = (commands) => readonly(commands.map((command) => [command, false]));
