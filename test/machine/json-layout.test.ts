import { expect, test } from 'vitest';
import { appendTo, removeAt } from '../../src/machine/json-edit.ts';
import { jsonText } from '../../src/machine/json-layout.ts';

test('a list takes one line up to 80 columns, comma included', () => {
  const text = (length) => jsonText({ a: ['x'.repeat(length), '", "'], b: [] });
  expect(text(58)).toBe(`{\n  "a": ["${'x'.repeat(58)}", "\\", \\""],\n  "b": []\n}\n`);
  expect(text(59)).toBe(`{\n  "a": [\n    "${'x'.repeat(59)}",\n    "\\", \\""\n  ],\n  "b": []\n}\n`);
});

test.each([
  ['a formatter', jsonText],
  ['a formatter, with tabs and CRLF', (value) => jsonText(value, '\t').replaceAll('\n', '\r\n')],
  ['Claude Code', (value) => JSON.stringify(value, undefined, 2)],
])('an edit keeps to the layout of %s, and is undone exactly', (_, write) => {
  const long = 'x'.repeat(70);
  const before = write({ allow: ['a'], deny: ['b'] });
  const after = appendTo(before, ['deny'], long);
  expect(after).toBe(write({ allow: ['a'], deny: ['b', long] }));
  expect(removeAt(after, ['deny', 1])).toBe(before);
});
