import type { Job } from '../context.ts';
import { recordSynonym } from '../running/synonyms.ts';

/** `docker-compose` is also `docker compose`. */
export function recordComposeSynonym(job: Job): void {
  const { program, words, programWords } = job.usage.command;
  if (program.includes('-'))
    recordSynonym(job, [...program.split('-').map((text) => ({ text })), ...words.slice(programWords)]);
}

/** `docker container run` is also `docker run`. There is no `docker prune`, and the listing goes by `ps`. */
export function recordContainerSynonym(job: Job): void {
  const { subcommand, words } = job.usage.command;
  const [group, verb = 'prune'] = subcommand;
  if (group !== 'container' || verb === 'prune') return;
  const at = words.findIndex(({ text }) => text === 'container');
  recordSynonym(job, words.toSpliced(at, 2, { text: verb === 'ls' ? 'ps' : verb }));
}
