import { cached } from '../../model/cached.ts';
import type { OptionGroup, Program } from '../../model/program.ts';
import type { Word } from '../../model/step.ts';
import { isKnown } from '../../model/text.ts';
import { wildcardWord } from '../../shell/powershell/paths.ts';
import { asPaths, takesPath } from './cmdlet-paths.ts';
import type { Arguments, Dialect, GivenOption } from './dialect.ts';
import { allSpellings, entryFor, hasRole } from './entries.ts';

/** Every cmdlet has these, or else refuses them and does nothing. */
const COMMON: readonly OptionGroup[] = [
  { names: '-WhatIf|-wi', is: ['dry-run', 'harmless'] },
  { names: '-Verbose|-vb -Debug|-db -Confirm|-cf', is: ['harmless'] },
  {
    names:
      '-ErrorAction|-ea -WarningAction|-wa -InformationAction|-infa -ProgressAction|-proga -OutBuffer|-ob ' +
      '-ErrorVariable|-ev -WarningVariable|-wv -InformationVariable|-iv -OutVariable|-ov -PipelineVariable|-pv',
    is: ['value', 'harmless'],
  },
];

const LITERAL_PATH = ['-LiteralPath', '-PSPath', '-LP'];

type Match = ReturnType<typeof allSpellings<OptionGroup>>[number];

/** The parameters that a spelling could name. There is one, unless it is cut too short. */
function parametersFor(spelled: string, program: Program): Match[] {
  const listed = entryFor(program.options, spelled) ?? entryFor(COMMON, spelled);
  if (listed) return [{ ...listed, spelling: spelled }];
  const lower = spelled.toLowerCase();
  const matching = (groups?: readonly OptionGroup[]): Match[] =>
    allSpellings(groups).filter(({ spelling }) => spelling.toLowerCase().startsWith(lower));
  const [own, common] = [matching(program.options), matching(COMMON)];
  const exact = [...own, ...common].find(({ spelling }) => spelling.length === lower.length);
  if (exact) return [exact];
  // Data may be incomplete, and a letter or two must not pass for -WhatIf.
  const found = own.length > 0 ? own : lower.length > 3 ? common : [];
  return found.filter((match, at) => found.findIndex(({ name }) => name === match.name) === at);
}

const isParameter = ([dash, next = '']: string): boolean =>
  dash === '-' && (next === '?' || next.toLowerCase() !== next.toUpperCase());

const upTo = (end: string, text: string): string => text.split(end, 1)[0] ?? '';

interface Binding {
  readonly options: GivenOption[];
  /** The arguments, each an array, that no name stands before. */
  readonly unnamed: Word[][];
  /** PowerShell would accept every name. */
  readonly named: boolean;
}

function bindNames(words: readonly Word[], program: Program): Binding {
  const options: GivenOption[] = [];
  const unnamed: Word[][] = [];
  const seen = new Map<string, Match[]>();
  let named = true;
  let ended = false;
  let at = 0;
  const isName = (word: Word): boolean => !ended && !word.bound && isParameter(word.text);
  function takeArray(): Word[] {
    const start = at++;
    while (words[at]?.bound === 'more') at++;
    return words.slice(start, at);
  }

  for (let word = words[at]; word; word = words[at]) {
    if (word.text === '--' && !word.bound && !ended) {
      ended = true;
      at++;
    } else if (!isName(word)) {
      named &&= ended || !word.text.startsWith('--');
      unnamed.push(takeArray());
    } else {
      at++;
      const spelling = upTo('=', upTo(':', word.text));
      const matches = cached(seen, spelling, () => parametersFor(spelling, program));
      const [match] = matches;
      const takesValue = hasRole(match?.data.is);
      named &&= matches.length === 1 && (spelling.length > 2 || !takesValue);
      const attached = word.text.slice(spelling.length + 1);
      const next = words[at];
      const takesNext = next && (spelling !== word.text || (takesValue && !isName(next)));
      const values = attached ? [{ text: attached, from: word.from }] : takesNext ? takeArray() : [];
      const option = { name: match?.name ?? unlistedName(spelling), word, spelling, data: match?.data };
      const [first] = values;
      if (first && (takesValue || !match)) {
        const literal = LITERAL_PATH.includes(match?.spelling ?? '');
        for (const value of values) options.push({ ...option, value: literal ? value : withWildcards(value, option) });
      } else if (!first || isOn(first.text, match?.data)) options.push(option);
    }
  }
  return { options, unnamed, named };
}

/** One case for every spelling, in commands and patterns alike. A wildcard has to fit listed names too. */
const unlistedName = (spelling: string): string =>
  spelling.includes('*') ? spelling : spelling.slice(0, 2).toUpperCase() + spelling.slice(2).toLowerCase();

/** `-Force:$x` counts as given, and `-WhatIf:$x` as not. */
const isOn = (value: string, data: OptionGroup | undefined): boolean =>
  isKnown(value) ? !['false', '$false', '0', ''].includes(value.toLowerCase()) : !data?.is?.includes('dry-run');

/** A cmdlet expands wildcards itself, quoted or not. */
const withWildcards = (value: Word, option: Pick<GivenOption, 'data'>): Word =>
  takesPath(option) && value.glob === undefined ? wildcardWord(value) : value;

/** Whether PowerShell would accept these as the cmdlet's arguments. It tells the alias `rm` from the program. */
export function suitsCmdlet(words: readonly Word[], program: Program): boolean {
  const { named, unnamed } = bindNames(words.filter(isSpelled), program);
  return named && unnamed.length <= (program.positional?.length ?? 0);
}

const isSpelled = (word: Word): boolean => word.bound !== 'piped';

/** PowerShell's parameters. What is given by position or by pipe becomes an option too, so roles hang on options. */
export const cmdletDialect: Dialect = (words, program): Arguments => {
  const { options, unnamed } = bindNames(words.filter(isSpelled), program);
  const { positional = [] } = program;
  const isGiven = (name: string): boolean => options.some((option) => option.name === name);
  function give(name: string, values: readonly Word[]): void {
    const data = entryFor(program.options, name)?.data;
    for (const word of data ? values : []) {
      options.push({ name, word, spelling: '', data, value: withWildcards(word, { data }) });
    }
  }

  const free = positional.filter((name) => !isGiven(name));
  // PowerShell refuses an argument too many. It may be that the data is behind, so it is not dropped.
  const spare = positional.includes('-Path') ? '-Path' : positional.at(-1);
  for (const [at, values] of unnamed.entries()) give(free[at] ?? spare ?? '', values);
  const piped = words.filter((word) => !isSpelled(word));
  if (!isGiven('-Path')) give('-Path', piped);

  const valuesOf = (name: string): Word[] => options.flatMap((each) => (each.name === name && each.value) || []);
  return {
    subcommand: [],
    levels: [program],
    options: asPaths(options),
    operands: spare ? positional.flatMap(valuesOf) : unnamed.flat(),
    maybeOptions: unnamed.flat().filter((word) => word.spreads && !word.bound),
  };
};
