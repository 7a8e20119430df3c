import type { Level, OptionGroup } from '../../model/program.ts';
import type { Word } from '../../model/step.ts';
import { wildcardWord } from '../../shell/powershell/paths.ts';
import { restOf } from '../words.ts';
import type { Arguments, Dialect, GivenOption } from './dialect.ts';
import { allSpellings, type DataEntry, entryFor, hasRole } from './entries.ts';
import { optionsAt } from './levels.ts';

/** Windows' switches: `/s`, `/S/Q`, `/out:file`, `-f`, and `//c` from Git Bash. Data spells them in lower case. */
export const slashDialect: Dialect = (words, program): Arguments => {
  const levels: Level[] = [program];
  const subcommand: string[] = [];
  const options: GivenOption[] = [];
  const operands: Word[] = [];
  const syntax = program.syntax ?? [];
  function listed(name: string): DataEntry<OptionGroup> | undefined {
    const groups = optionsAt(levels);
    const spelled = `/${name.toLowerCase()}`;
    const starts = name !== '' && syntax.includes('abbreviations') ? allSpellings(groups) : [];
    return entryFor(groups, spelled) ?? starts.find(({ spelling }) => spelling.startsWith(spelled));
  }

  /** A word such as `/home/dev` is a path, unless the data lists `/home`. */
  function switchesIn(text: string): string[] {
    const [, body = ''] = /^(?:\/\/?|--?)(.+)/s.exec(text) ?? [];
    const [name = ''] = body.split(/[:=]/, 1);
    const cluster = body.split('/');
    if (body === '' || listed(name)) return body ? [body] : [];
    if (cluster.length > 1) return cluster.every((each) => listed(each.split(':', 1)[0] ?? '')) ? cluster : [];
    return /^[\w?*+-]+$/.test(name) ? [body] : [];
  }

  const withRest = (start: number, quoted: boolean): Arguments => {
    const rest = words.slice(start);
    return { subcommand, levels, options, operands: quoted ? requoted(rest) : rest, maybeOptions: [] };
  };

  for (let at = 0; at < words.length; at++) {
    const word = words[at] as Word;
    const switches = switchesIn(word.text);
    // cmd needs no blank after `/c`.
    const glued = word.text[0] === '/' && word.text.includes(' ') ? listed(word.text.charAt(1)) : undefined;
    if (glued?.data.wraps?.includes('cmd')) {
      const rest = [{ text: word.text.slice(0, 2) }, restOf(word, 2)];
      return slashDialect(words.toSpliced(at, 1, ...rest), program);
    }
    for (const each of switches) {
      const [spelling = ''] = each.split(/[:=]/, 1);
      const entry = listed(spelling);
      const option = { name: entry?.name ?? `/${spelling.toLowerCase()}`, word, spelling, data: entry?.data };
      const traits = entry?.data.is;
      const values: Word[] = each === spelling ? [] : [{ text: each.slice(spelling.length + 1), from: word.from }];
      while (hasRole(traits) && !traits?.includes('attached') && (values.length === 0 || traits?.includes('many'))) {
        const next = words[at + 1];
        if (!next || (traits?.includes('many') && switchesIn(next.text).length > 0)) break;
        values.push(next);
        at++;
      }
      options.push(...(values.length > 0 ? values.map((value) => ({ ...option, value })) : [option]));
      if (entry?.data.wraps) return withRest(at + 1, entry.data.wraps.includes('cmd'));
    }
    if (switches.length > 0) continue;
    if (syntax.includes('options-first')) return withRest(at, false);
    const entry = operands.length === 0 ? entryFor(levels.at(-1)?.subcommands, word.text.toLowerCase()) : undefined;
    if (entry) {
      subcommand.push(entry.name);
      levels.push(entry.data);
    } else operands.push(word.glob === undefined ? wildcardWord(word) : word);
  }
  return { subcommand, levels, options, operands, maybeOptions: operands.filter((word) => word.spreads) };
};

/** `cmd /c` gets one line, in which the caller has quoted each word that has a space. A lone word loses its quotes. */
const requoted = (words: readonly Word[]): Word[] =>
  words.map((word) =>
    words.length > 1 && /^[^"]* [^"]*$/.test(word.text) ? { ...word, text: `"${word.text}"` } : word,
  );
