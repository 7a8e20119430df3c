import { expect, test } from 'vitest';
import { isWithin, parentOf, resolvePath, styleOf } from '../../src/model/path.ts';
import { ANY } from '../../src/model/text.ts';

test.each([
  ['/home/dev', 'posix'],
  ['C:\\Users', 'windows'],
  ['d:/work', 'windows'],
  ['\\\\server\\share', 'windows'],
])('the working folder %s makes paths %s', (cwd, style) => expect(styleOf(cwd)).toBe(style));

test.each([
  ['a/./b//c/', '/app/a/b/c'],
  ['../../..', '/'],
  ['//etc', '/etc'],
  ['a\\b.', '/app/a\\b.'],
  ['d:\\a', 'D:/a'],
  ['D:/../a', ANY],
  [`a/${ANY}/../b`, `${ANY}/b`],
])('on POSIX, %s is %s', (spelled, path) => expect(resolvePath('posix', '/app', spelled)).toBe(path));

test.each([
  ['a\\b/c\\', 'C:/app/a/b/c'],
  ['..\\..', 'C:/'],
  ['\\Windows', 'C:/Windows'],
  ['d:\\a', 'D:/a'],
  ['C:a', 'C:/app/a'],
  ['D:a', 'D:/a'],
  ['\\\\?\\D:\\a', 'D:/a'],
  ['\\\\server\\share\\a\\..\\..', '//server/share'],
  ['\\\\?\\UNC\\server\\share\\a', '//server/share/a'],
  ['\\\\localhost\\c$\\a', 'C:/a'],
  ['/c/a', 'C:/a'],
  ['/cygdrive/d', 'D:/'],
  ['/mnt/d/a', 'D:/a'],
  ['.env. .', 'C:/app/.env'],
  ['.env::$DATA', 'C:/app/.env'],
])('on Windows, %s is %s', (spelled, path) => expect(resolvePath('windows', 'C:/app', spelled)).toBe(path));

test.each([
  ['/a/b', '/a'],
  ['/a', '/'],
  ['C:/a', 'C:/'],
  ['C:/', 'C:/'],
  ['//server/share/a', '//server/share'],
  ['//server/share', '//server/share'],
])('the parent of %s is %s', (path, parent) => expect(parentOf(path)).toBe(parent));

test.each([
  ['/a', '/a', true],
  ['/a', '/a/b', true],
  ['/a', '/ab', false],
  ['C:/', 'C:/a', true],
])('whether %s holds %s is %s', (folder, path, within) => expect(isWithin(folder, path)).toBe(within));
