import { describe, expect, test } from 'vitest';
import { misspellings } from '../../src/actions/command/misspellings.ts';
import { parseCommand } from '../../src/actions/command/understand.ts';
import { ANY } from '../../src/model/text.ts';
import { compilePrograms, programsSchema } from '../../src/policy/program-schema.ts';
import { shippedPrograms } from '../../src/policy/shipped-programs.ts';
import { shown } from './summary.ts';

const compiled = compilePrograms(
  programsSchema.parse({
    ship: {
      names: ['ship2', 'ship.*'],
      syntax: 'abbreviations negations',
      options: { '--verbose|-v': 'harmless', '--config|-c': 'read', '--color': 'value attached' },
      subcommands: {
        'push|p': {
          options: {
            '--force|-f --force-with-lease --delete|-d': 'flag',
            '-D': { implies: '--delete --force' },
            '--soft': { cancels: '-f' },
            '--dry-run': 'value attached dry-run',
            '--tags': 'value many',
            '--set': 'value pair',
            '--wait': 'value optional',
          },
        },
        remote: { subcommands: { 'remove|rm': {}, 'list-*': 'readonly' } },
      },
    },
    gotool: { syntax: 'single-dash', options: { '-race': 'flag', '-tags': 'value' } },
    rm: { options: { '-f': 'harmless', '--nuke': 'recursive' } },
    sail: { like: 'ship' },
  }),
  shippedPrograms(),
);
const programs = (name: string) => compiled[name];
const parsed = (line: string) =>
  parseCommand(
    line.split(' ').map((text) => ({ text: text.replace('$x', ANY) })),
    programs,
    'bash',
  );

function summary(line: string) {
  const { program, subcommand, options, operands } = parsed(line);
  const spelled = options.map(({ name, value }) => (value ? `${name}(${value.text})` : name));
  return shown(
    [[program, ...subcommand].join(' '), spelled.join(' '), operands.map(({ text }) => text).join(' ')].join(' | '),
  );
}

describe('a command is sorted into program, options and operands', () => {
  test.each([
    ['/opt/bin/ship2 p -fv x', 'ship push | --force --verbose | x'],
    ['C:\\tools\\SHIP.EXE push', 'ship push |  | '],
    ['ship.beta push', 'ship push |  | '],
    ['sail push -f', 'sail push | --force | '],
    ['python3.12 -u -m ship push -f', 'ship push | --force | '],
    ['python -m unlisted -c x', 'python | -m(unlisted) | -c x'],
    ['python -m ls', 'python | -m(ls) | '],
    ['python -c code -m ship', 'python | -c(code) | -m ship'],
    ['python run.py -m ship', 'python |  | run.py -m ship'],
    ['ship -c a push -cb --config=c --config d', 'ship push | --config(a) --config(b) --config(c) --config(d) | '],
    ['ship push --config --force', 'ship push | --config(--force) | '],
    ['ship push --color always', 'ship push | --color | always'],
    ['ship push --forc', 'ship push | --force | '],
    ['ship push --force-w', 'ship push | --force-with-lease | '],
    ['ship push -f --no-force', 'ship push | --no-force | '],
    ['ship push --no-forc -f', 'ship push | --force | '],
    ['ship push -f --soft', 'ship push | --soft | '],
    ['ship push -D', 'ship push | -D --delete --force | '],
    ['ship push --force=false', 'ship push |  | '],
    ['ship push --dry-run --dry-run=none', 'ship push |  | '],
    ['ship push --dry-run=$x', 'ship push |  | '],
    ['ship push -- -f', 'ship push |  | -f'],
    ['ship push --tags a b -f', 'ship push | --tags(a) --tags(b) --force | '],
    ['ship push --set k v x', 'ship push | --set(v) | x'],
    ['ship push --wait -f --wait 5', 'ship push | --wait --force --wait(5) | '],
    ['ship remote rm x', 'ship remote remove |  | x'],
    ['ship remote list-all', 'ship remote list-all |  | '],
    ['ship psuh x', 'ship psuh |  | x'],
    ['ship --new value push', 'ship push | --new(value) | '],
    ['ship $x push', 'ship |  | <any> push'],
    ['ship push --config', 'ship push | --config | '],
    ['gotool --race -tags a -other', 'gotool | -race -tags(a) -other | '],
    ['unlisted -uf --a=b c -', 'unlisted | -u -f --a(b) | c -'],
    ['unlisted -o/tmp/x', 'unlisted | -o(/tmp/x) | '],
    ['cut -d= -f1', 'cut | --delimiter(=) --fields(1) | '],
    ['dd if=a of=b', 'dd | if=(a) of=(b) | '],
    ['head -20 a', 'head | --lines(20) | a'],
    ['tar czf a.tgz src', 'tar | --create --gzip --file(a.tgz) | src'],
    ['sudo -u root rm -rf x', 'sudo | --user(root) | rm -rf x'],
    ['find . -name -delete -exec rm -f {} ; -print', 'find | -name(-delete) -exec -print | .'],
    ['rm -rf --nuke x', 'rm | --recursive --force --nuke | x'],
  ])('%s', (line, expected) => expect(summary(line)).toBe(expected));
});

test.each([
  ['rm $x', ['<any>']],
  ['rm -r$x', ['-r<any>']],
  ['rm ./$x', []],
  ['rm -- $x', []],
])('unknown words that could be options: %s', (line, expected) => {
  expect(parsed(line).maybeOptions.map(({ text }) => shown(text))).toEqual(expected);
});

test('an entry for a shipped program extends it', () => {
  expect(parsed('rm --force -r').options.map(({ name, harmless }) => [name, harmless])).toEqual([
    ['--force', true],
    ['--recursive', false],
  ]);
});

test.each([
  ['ship psuh --froce', ['psuh']],
  ['ship push --froce -v', ['--froce']],
  ['ship remote list-x', []],
  ['unlisted --anything', []],
])('misspellings of %s', (line, expected) => {
  expect(misspellings(parsed(line), programs).map(({ word }) => word)).toEqual(expected);
});

test.each([
  [{ operands: 'raed' }],
  [{ operands: ['read...', 'write...'] }],
  [{ options: { '-f | --force': 'flag' } }],
  [{ wraps: 'comand' }],
  [{ subcommands: { a: { operand: 'read' } } }],
])('%j is not valid program data', (entry) => expect(programsSchema.safeParse({ x: entry }).success).toBe(false));
