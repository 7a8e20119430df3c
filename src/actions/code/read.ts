import type { Parse } from '../../shell/syntax/tree.ts';
import { prints } from './calls/environment.ts';
import { javascript } from './calls/javascript.ts';
import { perl } from './calls/perl.ts';
import { python } from './calls/python.ts';
import { ruby } from './calls/ruby.ts';
import type { Dialect } from './dialect.ts';
import type { InlineEffect, InlineLanguage, Surroundings } from './effect.ts';
import { TooIntricate } from './syntax/expression.ts';
import { walk } from './walk.ts';

/** What a script would do, as far as its text tells. A call with wholly computed arguments makes no effect. */
export function effectsOf(language: InlineLanguage, code: string, parse: Parse, given: Surroundings): InlineEffect[] {
  const dialect = dialectFor(language, code, given);
  if (!dialect) return [];
  const effects: InlineEffect[] = [];
  const seen = new Set<string>();

  function emit(effect: InlineEffect): void {
    // A script on disk loads settings and keys for its own use.
    if (given.file !== undefined && effect.kind === 'read' && !effect.shown) return;
    if (effect.kind === 'chdir') seen.clear();
    const key = JSON.stringify(effect);
    if (!seen.has(key)) effects.push(effect);
    seen.add(key);
  }

  try {
    const result = walk(code, dialect, parse, { given, emit });
    if (given.printsResult) prints({ args: [result], emit });
  } catch (thrown) {
    // A RangeError is text that has grown past what a string can hold.
    if (!(thrown instanceof TooIntricate || thrown instanceof RangeError)) throw thrown;
    emit({ kind: 'unreadable', why: 'the script is too intricate to follow' });
  }
  return effects;
}

/** Gives nothing for code that names no way to make an effect, which saves loading a grammar. */
function dialectFor(language: InlineLanguage, code: string, given: Surroundings): Dialect | undefined {
  switch (language) {
    case 'python':
      if (/\.(?:exec|query|sql)\w*\(/.test(code) && /\b(?:drop|truncate|delete|update)\s/i.test(code))
        return python(given);
      return /\b(?:open|exec|eval|os|posix|subprocess|shutil|pathlib|pty|pexpect|asyncio|zipfile|tarfile|dotenv_values|pandas|polars|numpy|openpyxl|sqlite3|duckdb|send2trash|configparser|fileinput|linecache|requests|httpx|aiohttp|urllib[23]?|http\.client|socket|ftplib|smtplib|importlib|__import__|getattr)\b/.test(
        code,
      )
        ? python(given)
        : undefined;
    case 'javascript':
      return /\b(?:fs|child_process|eval|Function|vm|fetch|https?|net|tls|axios|WebSocket|rimraf|shelljs|execa|zx|Deno|[Bb]un|require|import|env)\b/.test(
        code,
      )
        ? javascript(given)
        : undefined;
    case 'perl':
      return perl(given);
    case 'ruby':
      return ruby(given);
  }
}
