import { describe, expect, test } from 'vitest';
import { innermost, stepsOfCall } from './summary.ts';

const world = { files: ['src/a.ts', '~/notes.txt'] };
const lastCommand = async (command, tool = 'Bash') => innermost(await stepsOfCall(tool, { command }, world));

describe('a program without data runs its last words', () => {
  test.each([
    ['after --', 'wrap prod -- rm a', 'wrap > rm a'],
    ['with a subcommand', 'wrap prod git rm a', 'wrap > git rm a'],
    ['with shell code', "wrap sh -c 'rm a'", 'wrap > sh > rm a'],
    ['with other code', `wrap python -c 'import os; os.system("rm a")'`, 'wrap > python > rm a'],
    ["with another shell's command", 'wrap cmd /c del a', 'wrap > cmd > del a'],
    ['with an option that sends text', "wrap psql -c 'DROP TABLE a'", 'wrap > psql -c DROP TABLE a'],
    ['with options and a path that exists', 'wrap --stage prod rm -rf ~', 'wrap > rm -rf ~'],
    ['behind a known wrapper', 'wrap sudo chmod -R 777 src', 'wrap > chmod -R 777 src'],
    ['that move a file', 'wrap mv ~/notes.txt b', 'wrap > mv ~/notes.txt b'],
  ])('%s', async (_, command, expected) =>
    expect((await lastCommand(command)).replace('/home/dev', '~')).toBe(expected),
  );

  test('in PowerShell too', async () =>
    expect(await lastCommand('wrap git push -f', 'PowerShell')).toBe('wrap > git push -f'));
});

test.each([
  'tool rm src/a.ts',
  'tool rm -f model',
  'tool rm -r --cached src',
  'tool format src',
  'tool reboot -f src',
  'tool mv old-name new-name',
])('%s may be a subcommand of its own', async (command) => expect(await lastCommand(command)).toBe(command));
