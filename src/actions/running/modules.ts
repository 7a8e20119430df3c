import type { Language } from '../../model/program.ts';
import type { Job } from '../context.ts';
import { pathFrom } from '../files/paths.ts';
import type { Start } from './code.ts';
import { runPath } from './scripts.ts';

/** Modules that the call wrote itself are read when it loads them. */

export const pythonFile = (module: string): string => `${module.replaceAll('.', '/')}.py`;

export function runImports(job: Job, language: Language, code: string, start: Start): void {
  const named = (pattern: RegExp): string[] => [...code.matchAll(pattern)].map(([, name = '']) => name);
  if (language === 'python')
    runWritten(job, language, named(/(?:^|;)[ \t]{0,40}(?:import|from) +(\w[\w.]*)/gm).map(pythonFile), start);
  if (language === 'javascript') {
    const paths = named(/\b(?:require|import|from) ?\(?['"](\.{0,2}\/[^'"\n]+)/g);
    const files = paths.flatMap((path) => (path.endsWith('.json') ? [] : [path, `${path}.js`]));
    runWritten(job, language, files, start);
  }
}

export function runWritten(job: Job, language: Language, files: readonly string[], start: Start): void {
  const { context, cwd } = start.setting;
  for (const path of new Set(files.map((file) => pathFrom(cwd, file, context.world)))) {
    if (!context.disk.made(path)?.texts.length || context.scripts.includes(path)) continue;
    const setting = { ...start.setting, context: { ...context, scripts: [...context.scripts, path] } };
    runPath(job, language, path, { ...start, setting });
  }
}
