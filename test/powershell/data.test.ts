import { describe, expect, test } from 'vitest';
import { hasRole } from '../../src/actions/arguments/entries.ts';
import { entriesOf } from '../../src/model/program.ts';
import { shippedPrograms } from '../../src/policy/shipped-programs.ts';
import { askPwsh, hasPwsh } from './oracle.ts';

const programs = shippedPrograms();
const cmdlets = Object.values(programs).filter(({ syntax, name }) => syntax?.includes('cmdlet') && name.includes('-'));

/** On Linux these are stubs, or lack parameters that only Windows or a drive other than the file system has. */
const ELSEWHERE =
  /^(Stop|Restart)-Computer |^New-PSDrive -Persist|^Set-Item\w* -(Type|Options)| -(Stream|ComObject|ShowWindow)$/;

describe.skipIf(!hasPwsh)('cmdlet data agrees with the real PowerShell', { timeout: 60_000 }, () => {
  test('on parameters, which of them take values, and positions', () => {
    const real = askPwsh(
      'parameters',
      cmdlets.map(({ name }) => name),
    );
    const wrong = cmdlets.flatMap(({ name, options = [], positional = [] }, at) => {
      const find = (spelling) =>
        real[at].find(({ names }) => names.some((each) => `-${each}`.toLowerCase() === spelling.toLowerCase()));
      if (!real[at]) return [];
      const misdescribed = options.flatMap((group) =>
        entriesOf(group)
          .flat()
          .filter((each) => find(each)?.switch !== !hasRole(group.is)),
      );
      const misplaced = positional.filter((each, position) => !find(each)?.positions.includes(position));
      return [...misdescribed, ...misplaced].map((each) => `${name} ${each}`);
    });
    expect(wrong.filter((each) => !ELSEWHERE.test(each))).toEqual([]);
    expect(real.filter(Boolean).length).toBeGreaterThan(90);
  });

  test('on aliases', () => {
    const aliases = Object.entries(programs).filter(
      ([key, { name }]) => key.startsWith('powershell:') && name.includes('-'),
    );
    const real = askPwsh(
      'alias',
      aliases.map(([key]) => key.slice('powershell:'.length)),
    );
    expect(aliases.filter(([, { name }], at) => real[at] && real[at] !== name)).toEqual([]);
    expect(real.filter(Boolean).length).toBeGreaterThan(60);
  });
});
