import { withRole } from '../command/usage.ts';
import type { Job } from '../context.ts';
import { pythonFile, runWritten } from '../running/modules.ts';
import { settingWithin } from '../running/setting.ts';

/** `python -m name`, where the call wrote that module. */
export function runModule(job: Job): void {
  const { usage, stdin } = job;
  const [module] = withRole(usage, 'module');
  if (!module) return;
  const start = { setting: settingWithin(job), args: [module.word, ...usage.command.operands], stdin };
  runWritten(job, 'python', [pythonFile(module.word.text)], start);
}
