import { existsSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { stepsOfBash } from '../actions/summary.ts';

// The npm that came with this Node is the oracle. Only its parser is loaded.
const manifest = ['../lib/node_modules', 'node_modules']
  .map((folder) => join(dirname(realpathSync(process.execPath)), folder, 'npm/package.json'))
  .find(existsSync);

const parsed = async (words) => (await stepsOfBash(`npm ${words.join(' ')}`, {}))[0].command;
const starts = (name) => [...name].map((_, at) => name.slice(0, at + 1));

describe.skipIf(!manifest)("npm's data agrees with npm's parser", () => {
  const load = (name) => createRequire(manifest)(name);
  function oracle() {
    const { definitions, shorthands } = load('@npmcli/config/lib/definitions');
    const types = Object.fromEntries(Object.entries(definitions).map(([name, { type }]) => [name, type]));
    return { names: Object.keys(types), shorthands, parse: (words) => load('nopt')(types, shorthands, words, 0) };
  }

  it('on every spelling of a command', async () => {
    const { commands, aliases, deref } = load('./lib/utils/cmd-list.js');
    const names = [...commands, ...Object.keys(aliases)];
    const camel = names.map((name) => name.replace(/-(.)/g, (_, letter) => letter.toUpperCase()));
    // A later npm has more commands, so a start that is unique in this one need not be in the data.
    const spellings = [...names, ...camel, ...['publish', 'unpublish', 'deprecate', 'owner', 'exec'].flatMap(starts)];
    const wrong = [];
    for (const spelling of spellings.filter(deref)) {
      const [ours, full] = [await parsed([spelling]), await parsed([deref(spelling)])];
      if (ours.subcommand[0] !== full.subcommand[0]) wrong.push(spelling);
    }
    expect(wrong).toEqual([]);
  });

  it('on where the command stands, after any setting', async () => {
    const { names, shorthands, parse } = oracle();
    const options = [...names, ...Object.keys(shorthands)].flatMap((name) => [`--${name}`, `-${name}`]);
    const before = (word) => (option) =>
      [[], ['true'], ['false'], [word]].map((value) => [option, ...value, 'publish']);
    const lines = [
      ...options.filter((option) => !option.includes('?')).flatMap(before('install')),
      ...names.map((name) => `--no-${name}`).flatMap(before('word')),
    ];
    const wrong = [];
    for (const words of lines.filter((each) => parse(each).argv.remain[0] === 'publish')) {
      if ((await parsed(words)).subcommand[0] !== 'publish') wrong.push(words.join(' '));
    }
    expect(wrong).toEqual([]);
  }, 30_000);

  it('on whether a dry run still holds', async () => {
    const { parse } = oracle();
    const spellings = ['--dry-run', '-dry-run', '--dry', '--dr', '--no-dry-run', '-no-dry', '--no-no-dry-run'];
    const wrong = [];
    for (const last of spellings.flatMap((each) => [each, `${each} false`, `${each} true`, `${each}=false`])) {
      const words = ['publish', '--dry-run', ...last.split(' ')];
      const ours = (await parsed(words)).options.some(({ name }) => name === '--dry-run');
      if (ours && !parse(words)['dry-run']) wrong.push(last);
    }
    expect(wrong).toEqual([]);
  });
});
