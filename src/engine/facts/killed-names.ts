import type { Step } from '../../model/step.ts';
import { isKnown } from '../../model/text.ts';

/** With one of these, a name is only part of the choice. */
const NARROWING = /^(?:--(?:parent|pgroup|session|terminal|pidfile|newest|oldest)|\/fi)$/i;

const NAME_TEST = /^\S+ ?\{? ?(?:\$_\.)?(?:process)?name -(?:eq|like|match) ['"]?([^'" }]+)['"]? ?\}?$/i;

/**
 * The names by which a command, or the listing that feeds it, picks processes to end.
 * There are none if anything else narrows the choice, as the second filter does in `ps | grep node | grep vite`.
 */
export function killedNames(step: Step, all: readonly Step[]): string[] | undefined {
  if (!/^(?:p?kill|killall|taskkill|Stop-Process)$/.test(step.command?.program ?? '')) return undefined;
  const steps = new Set([step]);
  for (const { from } of steps) for (const feeder of from) steps.add(feeder);
  // A Where-Object passes on what it was given, so it stands beside the feeders and not among them.
  for (const other of all.slice(0, all.indexOf(step)))
    if (other.command?.program === 'Where-Object' && other.from.some((feeder) => steps.has(feeder))) steps.add(other);
  const commands = [...steps].flatMap(({ command }) => command ?? []);
  const [only = [], ...others] = [...steps].map(patternsOf).filter(({ length }) => length > 0);
  if (others.length > 0 || commands.some(({ options }) => options.some(({ name }) => NARROWING.test(name)))) return [];
  return only
    .flatMap((pattern) => pattern.toLowerCase().split(/\\?\||,/))
    .filter(isKnown)
    .map((name) => name.replace(/^\S*\/bin\/|\.exe|\.?\*|[[\]()^$\\]/g, '').trim());
}

function patternsOf({ command, text }: Step): string[] {
  if (!command) return [];
  const { program, options, operands } = command;
  const given = operands.map(({ text }) => text);
  const valuesOf = (...names: string[]): string[] =>
    options.flatMap(({ name, value }) => (names.includes(name) && value ? value.text : []));
  switch (program) {
    case 'pkill':
    case 'killall':
    case 'pgrep':
    case 'pidof':
      return given;
    case 'taskkill':
      return options.some(({ name }) => name === '/im') ? given : [];
    case 'ps':
      return valuesOf('-C');
    case 'Stop-Process':
      return valuesOf('-Name');
    case 'Get-Process':
      return [...given, ...valuesOf('-Name')];
    case 'grep':
    case 'egrep':
    case 'rg':
      return options.some(({ name }) => name === '--invert-match') ? [] : [...given, ...valuesOf('--regexp')];
    case 'awk':
      return /(?<!!)\/([^/]+)\//.exec(given[0] ?? '')?.slice(1) ?? [];
    case 'Where-Object':
      return NAME_TEST.exec(text.replace(/\s+/g, ' '))?.slice(1) ?? [text];
    default:
      return [];
  }
}
