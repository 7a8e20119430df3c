import type { Stream } from '../../model/step.ts';
import { ANY } from '../../model/text.ts';
import { hasOption } from '../command/usage.ts';
import type { Job } from '../context.ts';
import { MAX_EARLIER_WRITERS } from '../limits.ts';
import type { Made } from './disk.ts';
import type { Written } from './effects.ts';

/** Notes what the command leaves in the files that it writes, for a later command that reads or runs them. */
export function remember(job: Job, written: readonly Written[], output: Stream): void {
  const { usage, step } = job;
  const { disk } = job.context;
  for (const { path, is } of written) {
    const before = disk.made(path);
    const printed = is.includes('output') && (usage.behaviour.prints !== undefined || step.connections.length > 0);
    if (printed && usage.behaviour.prints) step.content.push(output.text);
    const texts = printed ? [output.text] : textsLeft(job, before);
    const kind =
      is.includes('folder') || usage.is.includes('folder')
        ? 'folder'
        : (disk.kind(path) ?? (texts.length > 0 ? 'file' : undefined));
    const from = [...(before?.from ?? []).slice(-MAX_EARLIER_WRITERS), step];
    disk.make(path, { kind, texts, origin: printed ? undefined : before ? before.origin : path, from });
  }
}

function textsLeft({ usage, step }: Job, before: Made | undefined): string[] {
  const kept = hasOption(usage, '--append') ? (before?.texts.at(-1) ?? '') : '';
  if (!usage.is.includes('in-place')) return step.content.length > 0 ? [kept + step.content.join('\n')] : [];
  // An edit may turn the call's own text into anything. A file on disk is still read as it was.
  return before?.texts.length && before.origin === undefined ? [ANY] : [];
}
