import { symlinkSync } from 'node:fs';
import { expect, inject, test } from 'vitest';
import { settingsSchema } from '../../src/agents/claude/settings/schema.ts';
import { initialised, SETTINGS } from '../install/machine.ts';

const FAULTS = [
  { includeCoAuthoredBy: 'false' },
  { sandbox: true },
  { sandbox: { network: { allowedDomains: 'example.com', allowUnixSockets: true, allowLocalBinding: 'yes' } } },
  { sandbox: { filesystem: { allowWrite: '.', denyWrite: '.', denyRead: '.' } } },
  { permissions: { defaultMode: 'bypass' } },
  { fileSuggestion: { type: 'command' } },
];

const SOUND = { permissions: { defaultMode: 'manual' }, attribution: false, effortLevel: 'most', mine: 1 };

test.each(['current', 'old'])('doctor takes the word of the %s client on each file', (name) => {
  const made = initialised();
  symlinkSync(inject('clients')[name], made.path('../bin/claude'));
  const invalid = (file, value) => {
    made.write({ [file]: JSON.stringify(value) });
    const { findings } = JSON.parse(made.run('doctor', '--json').stdout);
    expect(findings.map(({ id }) => id)).not.toContain('settings-unchecked');
    return findings.filter(({ id, problem }) => id === 'invalid-settings' && problem.includes(made.path(file)));
  };
  for (const file of ['../.claude/settings.json', '.claude/settings.local.json'])
    expect(invalid(file, { sandbox: true })).toMatchObject([{ severity: 'weakened' }]);
  expect(invalid(SETTINGS, { ...made.json(), sandbox: true })).toMatchObject([{ severity: 'off' }]);
  if (name === 'old') return;

  for (const value of [...FAULTS, SOUND]) {
    const issues = settingsSchema.safeParse(value).error?.issues ?? [];
    expect(invalid(SETTINGS, value), JSON.stringify(value)).toHaveLength(issues.length);
  }
});
