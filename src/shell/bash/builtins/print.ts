import type { Word } from '../../../model/step.ts';
import { ANY, FRESH, isKnown, isLiteral } from '../../../model/text.ts';
import { MAX_PRINTF_WIDTH } from '../../limits.ts';
import { type Context, spendOnText } from '../expand/context.ts';
import { spaced } from '../expand/fields.ts';
import { plainText, withMatches } from '../expand/globs.ts';
import type { Launch } from '../run/dispatch.ts';
import { runBuiltin } from '../run/invocations.ts';
import { either, mayBeSet, type Outcome, SLOT, succeeded } from '../run/state.ts';
import { stepsIn } from '../run/values.ts';
import { decodeEscapes, quote } from '../syntax/escapes.ts';
import { assignNamed } from './declare.ts';
import { optionsIn } from './options.ts';

export function echo(launch: Launch): Outcome {
  const { context, words, frame } = launch;
  let first = 1;
  while (words[first]?.text[0] === '-' && /^-[neE]+$/.test(words[first]?.text ?? '')) first++;
  const flags = spaced(words.slice(1, first));
  const plain = spaced(withMatches(context, words.slice(first)));
  const { text, stopped } = decodeEscapes(plain, 'echo');
  const end = flags.includes('n') ? '' : '\n';
  const [raw, decoded] = [plain + end, stopped ? text : text + end];
  // The echo of zsh and of dash decodes escapes unasked, and a script may be run by either.
  const unsure =
    raw !== decoded &&
    (!frame.session.top || frame.session.mayBeZsh || mayBeSet(context.state, SLOT.option('xpg_echo')));
  const letter = flags.replace(/[^eE]/g, '').at(-1);
  const outputs = letter === 'e' ? [decoded] : letter === undefined && unsure ? [decoded, raw] : [raw];
  runBuiltin(
    launch,
    context.choose(outputs, () => ANY),
  );
  return launch.opened.changed.length > 0 ? either(context.state) : succeeded(context.state);
}

export function printf(launch: Launch): Outcome {
  const { context, words } = launch;
  const { values, operands } = optionsIn(words, 'v');
  const [format = { text: '' }, ...args] = withMatches(context, operands);
  const text = formatted(context, plainText(format), args);
  runBuiltin(launch, values.v ? '' : text);
  if (values.v) assignNamed(context, values.v, { text, from: stepsIn(operands) });
  return either(context.state);
}

function formatted(context: Context, format: string, args: readonly Word[]): string {
  const stretches = format.split(
    /(%[-+ #0']{0,8}(?:\*|\d{0,9})(?:\.(?:\*|\d{0,9}))?(?:\([^)]{0,64}\))?[hlL]{0,2}[a-zA-Z%])/,
  );
  const directives = stretches.filter((stretch, index) => index % 2 === 1 && stretch !== '%%');
  // A hole in the format may use any of the arguments, and a word that spreads may fill any directive.
  if ((format.includes(ANY) && args.length > 0) || (directives.length > 1 && args.some((word) => word.spreads)))
    return ANY;
  let output = '';
  let used = 0;
  const next = (): string => plainText(args[used++] ?? { text: '' });
  do {
    for (const [index, stretch] of stretches.entries()) {
      const { text, stopped } = index % 2 === 0 ? decodeEscapes(stretch, 'format') : converted(stretch, next);
      spendOnText(context, text.length + 64);
      output += text;
      if (stopped) return output;
    }
  } while (used > 0 && used < args.length);
  return output;
}

function converted(directive: string, next: () => string): { text: string; stopped: boolean } {
  if (directive === '%%') return { text: '%', stopped: false };
  const [, flags = '', width = '', precision] =
    /^%([-+ #0']*)(-?\d*)(?:\.(\d*))?/.exec(directive.replaceAll('*', next)) ?? [];
  const letter = directive.slice(-1);
  const argument = next();
  const { text, stopped } =
    letter === 'b' ? decodeEscapes(argument, 'argument') : { text: conversion(letter, argument), stopped: false };
  const cuts = precision !== undefined && 'sb'.includes(letter);
  if (letter === 'T') return { text: directive.slice(directive.indexOf('(') + 1, -2).replace(/%./g, FRESH), stopped };
  if (!isLiteral(text) && (!cuts || Number(precision) > 0)) return { text: cuts ? ANY : text, stopped };
  if ('diuoxX'.includes(letter) && (precision !== undefined || /[+ #]/.test(flags))) return { text: FRESH, stopped };
  const cut = cuts ? text.slice(0, Number(precision)) : text;
  const length = Math.min(Math.abs(Number(width)) || 0, MAX_PRINTF_WIDTH);
  if (flags.includes('-') || width[0] === '-') return { text: cut.padEnd(length), stopped };
  return { text: cut.padStart(length, flags.includes('0') && 'diuoxX'.includes(letter) ? '0' : ' '), stopped };
}

function conversion(letter: string, argument: string): string {
  if (letter === 's') return argument;
  if (letter === 'c') return isKnown(argument.charAt(0)) ? argument.charAt(0) : ANY;
  if (letter === 'q' || letter === 'Q') return quote(argument, 'backslashes');
  const number =
    /^['"]./.test(argument) && isLiteral(argument)
      ? argument.charCodeAt(1)
      : /^(?:0|-?[1-9]\d{0,14}|)$/.test(argument)
        ? Number(argument)
        : undefined;
  if (number === undefined || !'diuoxX'.includes(letter) || (number < 0 && !'di'.includes(letter))) return FRESH;
  const digits = number.toString(letter === 'o' ? 8 : 'xX'.includes(letter) ? 16 : 10);
  return letter === 'X' ? digits.toUpperCase() : digits;
}
