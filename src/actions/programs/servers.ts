import { hasOption, withRole } from '../command/usage.ts';
import type { Job } from '../context.ts';
import { baseOf } from '../files/accesses.ts';
import { absolute } from '../files/paths.ts';

/** A file server serves what has the role `name`, or else `fallback`. */
export function noteServed(job: Job, fallback = '.'): void {
  const named = withRole(job.usage, 'name').map(({ word }) => word.text);
  serve(job, named.length > 0 ? named : [fallback]);
}

function serve(job: Job, folders: readonly string[]): void {
  if (!job.context.remote) job.step.serves = folders.map((folder) => absolute(folder, baseOf(job)));
}

export const runHttpServer = (job: Job): void =>
  noteServed(job, job.context.disk.kind(absolute('public', baseOf(job))) === 'folder' ? 'public' : '.');

/** BusyBox's. Apache's program of the same name takes its folders from its settings. */
export function runHttpd(job: Job): void {
  if (hasOption(job.usage, '-p') || hasOption(job.usage, '-h') || job.step.via.some(({ name }) => name === 'busybox'))
    noteServed(job);
}

export function runCaddy(job: Job): void {
  if (job.usage.command.subcommand[0] === 'file-server') noteServed(job);
}

/** With a router script, that decides what is served. */
export function runPhpServer(job: Job): void {
  const { options, operands } = job.usage.command;
  const root = options.findLast(({ name }) => name === '--docroot')?.value?.text;
  if (hasOption(job.usage, '--server') && operands.length === 0) serve(job, [root ?? '.']);
}

/** `ruby -run -e httpd FOLDER`. */
export function runRubyServer(job: Job): void {
  const { options, words } = job.usage.command;
  const given = (name: string, text: string): boolean =>
    options.some((option) => option.name === name && option.value?.text === text);
  if (!given('-r', 'un') || !given('-e', 'httpd')) return;
  const isFolder = (text: string): boolean => job.context.disk.kind(absolute(text, baseOf(job))) === 'folder';
  const rest = words.slice(words.findIndex(({ text }) => text.endsWith('httpd')) + 1);
  // To ruby these are mere operands, which no rule could name as options.
  if (/--bind-address[= ](?:localhost|127\.|::1)/.test(rest.map(({ text }) => text).join(' '))) return;
  serve(job, [rest.find(({ text }) => isFolder(text))?.text ?? '.']);
}
