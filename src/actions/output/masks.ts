import type { Step } from '../../model/step.ts';
import { hasOption, valueOfOption, withRole } from '../command/usage.ts';
import type { Job } from '../context.ts';

/** The steps that print no more of `NAME=value` lines than the names, given lines that are still as the file has them. */
export function stepsThatMask(finished: readonly Job[]): Set<Step> {
  const whole = new Set<Step>();
  const masking = new Set<Step>();
  for (const job of finished) {
    const { step, stdin } = job;
    if (!step.readonly || !step.from.every((feeder) => whole.has(feeder) && stdin?.from.includes(feeder))) continue;
    if (dropsValues(job)) masking.add(step);
    else if (keepsLines(job)) whole.add(step);
  }
  return masking;
}

const keepsLines = ({ usage }: Job): boolean =>
  ['cat', 'grep', 'sort'].includes(usage.command.family) && !hasOption(usage, '--only-matching');

function dropsValues({ usage }: Job): boolean {
  const isOnly = (role: 'code:sed' | 'code:awk' | 'pattern', form: RegExp): boolean => {
    const [only, ...others] = withRole(usage, role);
    return only !== undefined && others.length === 0 && form.test(only.word.text);
  };
  const hasOnly = (...names: string[]): boolean => usage.options.every(({ name }) => names.includes(name));
  const is = (name: string, value: string): boolean => valueOfOption(usage, name)?.text === value;
  switch (usage.command.family) {
    case 'cut':
      return is('--delimiter', '=') && is('--fields', '1') && hasOnly('--delimiter', '--fields', '-s');
    case 'sed':
      return (
        isOnly('code:sed', /^s([/|#])=\.[*+]\$?\1[\w =*<>[\].-]*\1[gp]?$/) &&
        hasOnly('--expression', '--regexp-extended', '--quiet')
      );
    case 'awk':
      return (
        isOnly('code:awk', /^(?:!?\/[^/]*\/ ?)?\{ ?print \$1(?: ?"[^"\\]*")? ?\}$/) &&
        is('--field-separator', '=') &&
        hasOnly('--field-separator')
      );
    case 'grep':
      return (
        isOnly('pattern', /^\^(?:\w|(?:\[(?:\^#?=#?|(?:A-Z|a-z|0-9|_)+)\]|\\w)(?:\*|\\?\+)?)+=?$/) &&
        hasOption(usage, '--only-matching') &&
        hasOnly('--only-matching', '--extended-regexp', '--perl-regexp', '--line-number', '-h')
      );
    default:
      return false;
  }
}
