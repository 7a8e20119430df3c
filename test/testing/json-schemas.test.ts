import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { z } from 'zod';
import { jsonSchemas } from '../../src/testing/json-schemas.ts';

const accepts = (name, yaml) =>
  z.fromJSONSchema(JSON.parse(jsonSchemas()[name])).safeParse(parse(yaml, { merge: true })).success;

describe.each([
  [
    'policy.schema.json',
    'policies',
    ['rules: [{ id: a, decison: deny }]', 'rules: [{ id: a, except: { comand: ls } }]', 'default: maybe'],
  ],
  ['test.schema.json', 'rules-tests', ['cases: [{ bash: ls }]', 'cases: [{ bash: ls, expect: maybe }]', 'case: []']],
])('%s', (name, folder, mistakes) => {
  test.each(readdirSync(folder).filter((file) => file.endsWith('.yaml')))('accepts the shipped %s', (file) => {
    expect(accepts(name, readFileSync(`${folder}/${file}`, 'utf8'))).toBe(true);
  });

  test.each(mistakes)('refuses %s', (yaml) => expect(accepts(name, yaml)).toBe(false));
});
