import { packageParser } from '../machine/package-files.ts';
import type { Parser } from '../shell/syntax/parser.ts';

/** One for the whole process. It loads a grammar when a call first needs it. */
export const parser: Parser = packageParser({ lifetime: 'long' });
