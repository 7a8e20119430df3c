import type { Role } from '../../model/program.ts';
import { hasOption, type Usage, valueOfOption, withRole } from '../command/usage.ts';

export const headOf = (lines: string[], count: string): string[] | undefined =>
  /^-?[1-9]\d*$/.test(count) ? lines.slice(0, Number(count)) : undefined;

export const tailOf = (lines: string[], count: string): string[] | undefined =>
  /^\+?[1-9]\d*$/.test(count) ? lines.slice(count[0] === '+' ? Number(count) - 1 : -Number(count)) : undefined;

function isOnly(usage: Usage, role: Role, form: RegExp): boolean {
  const [only, ...others] = withRole(usage, role);
  return only !== undefined && others.length === 0 && form.test(only.word.text);
}

const hasOnly = ({ options }: Usage, ...names: string[]): boolean => options.every(({ name }) => names.includes(name));

export const cutMasks = (usage: Usage): boolean =>
  valueOfOption(usage, '--delimiter')?.text === '=' &&
  valueOfOption(usage, '--fields')?.text === '1' &&
  hasOnly(usage, '--delimiter', '--fields', '-s');

export const sedMasks = (usage: Usage): boolean =>
  isOnly(usage, 'code:sed', /^s([/|#])=\.[*+]\$?\1[\w =*<>[\].-]*\1[gp]?$/) &&
  hasOnly(usage, '--expression', '--regexp-extended', '--quiet');

export const awkMasks = (usage: Usage): boolean =>
  isOnly(usage, 'code:awk', /^(?:!?\/[^/]*\/ ?)?\{ ?print \$1(?: ?"[^"\\]*")? ?\}$/) &&
  valueOfOption(usage, '--field-separator')?.text === '=' &&
  hasOnly(usage, '--field-separator');

export const grepMasks = (usage: Usage): boolean =>
  isOnly(usage, 'pattern', /^\^(?:\w|(?:\[(?:\^#?=#?|(?:A-Z|a-z|0-9|_)+)\]|\\w)(?:\*|\\?\+)?)+=?$/) &&
  hasOption(usage, '--only-matching') &&
  hasOnly(usage, '--only-matching', '--extended-regexp', '--perl-regexp', '--line-number', '-h');
