import { withRole } from '../command/usage.ts';
import type { Job } from '../context.ts';
import { baseOf } from '../files/accesses.ts';
import { absolute } from '../files/paths.ts';
import { pythonFile, runWritten } from '../running/modules.ts';
import { runPath } from '../running/scripts.ts';
import { settingWithin } from '../running/setting.ts';

/** `python -m name`, where that module is in the working folder. */
export function runModule(job: Job): void {
  const { usage, stdin } = job;
  const [module] = withRole(usage, 'module');
  if (!module) return;
  const start = { setting: settingWithin(job), args: [module.word, ...usage.command.operands], stdin };
  const files = [module.word.text, `${module.word.text}.__main__`].map(pythonFile);
  runWritten(job, 'python', files, start);
  for (const path of files.map((file) => absolute(file, baseOf(job))))
    if (!job.context.disk.made(path)?.texts.length) runPath(job, 'python', path, start);
}
