import { isKnown } from '../../../model/text.ts';
import type { Behaviour, Library, Site } from '../dialect.ts';
import { textOf, textValue, UNKNOWN, type Value } from '../value.ts';
import { ABSENT } from './conditions.ts';
import { option } from './effects.ts';

const PARSER: Value = { kind: 'reference', name: 'argparse' };

const namesOf = ({ args }: Site): string[] => args.filter(({ kind }) => kind !== 'record').map(textOf);

/** What Python's argparse makes of the script's arguments: flags, options with one value, and leading operands. */
export function argparse(given: readonly string[]): Library {
  const declared: Site[] = [];
  const words = given.flatMap((word) => /^(--[^=]+)=(.*)/s.exec(word)?.slice(1) ?? word);
  const isFlag = (site: Site): boolean => textOf(option(site, 'action')) === 'store_true';
  const takesValue = (word = ''): boolean =>
    word[0] === '-' && !declared.some((site) => isFlag(site) && namesOf(site).includes(word));

  const parses: Behaviour = ({ args }) => {
    if (args.length > 0 || !words.every(isKnown)) return undefined;
    const operands = words.filter((word, at) => word[0] !== '-' && !takesValue(words[at - 1]));
    const entries = new Map<string, Value>();
    for (const site of declared) {
      const names = namesOf(site);
      const name = names.find((each) => each.startsWith('--')) ?? names[0] ?? '';
      const at = words.findLastIndex((word) => names.includes(word));
      const text = name[0] !== '-' ? operands.shift() : at < 0 ? undefined : words[at + 1];
      const plain = text === undefined ? (option(site, 'default') ?? ABSENT) : textValue(text);
      const isPlain = !option(site, 'action') && (!option(site, 'nargs') || textOf(option(site, 'nargs')) === '?');
      const dest = option(site, 'dest');
      entries.set(
        dest ? textOf(dest) : name.replace(/^-+/, '').replaceAll('-', '_'),
        isFlag(site) ? textValue(String(at >= 0)) : isPlain ? plain : UNKNOWN,
      );
    }
    return { kind: 'record', entries };
  };

  return {
    'argparse.ArgumentParser': () => PARSER,
    'argparse.add_argument': (site) => void declared.push(site),
    // The operands that follow belong to a subcommand's parser.
    'argparse.add_subparsers': (site) => void declared.push({ ...site, args: [option(site, 'dest') ?? UNKNOWN] }),
    'argparse.parse_args': parses,
  };
}
