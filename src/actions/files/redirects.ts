import type { Step, Stream } from '../../model/step.ts';
import { ANY } from '../../model/text.ts';
import type { Redirect } from '../../shell/host.ts';
import { socketAt } from '../addresses.ts';
import type { Job } from '../context.ts';
import { connect, record } from './accesses.ts';
import { absolute, isStream, locate, namesStream } from './paths.ts';

type Redirected = Pick<Job, 'invocation' | 'step' | 'context'>;

/** Records one redirect, and returns the files that it opens. */
function open({ kind, target }: Redirect, job: Redirected): string[] {
  const { invocation, context } = job;
  const base = { cwd: invocation.cwd, shell: invocation.shell, context };
  const socket = socketAt(target.text);
  connect(job, socket && { ...socket, redirect: true });
  if (socket || namesStream(target.text, base)) return [];
  const found = locate(target, base)
    // Where a glob matches nothing, the shell makes a file of that very name.
    .map((each) => (each.absent && kind !== 'read' ? { path: absolute(target.text, base), absent: false } : each))
    .filter(({ path }) => !isStream(path));
  for (const { path, absent } of found) {
    record(job, {
      kind: kind === 'read' ? 'read' : 'write',
      path,
      redirect: true,
      appends: kind === 'append',
      word: target,
      ...(absent && { absent }),
    });
  }
  return found.map(({ path }) => path);
}

export const namesInput = (text: string): boolean => ['-', '/dev/stdin', '/dev/fd/0', '/proc/self/fd/0'].includes(text);

/** The input, process substitution or open descriptor that a word gives a program in place of a file. */
export const streamNamed = (text: string, { invocation, stdin }: Job): Stream | undefined =>
  invocation.pipes?.[text] ?? (namesInput(text) ? stdin : undefined);

/** Records the `<` redirects, and returns the command's standard input. */
export function openInput(job: Redirected): Stream | undefined {
  const { invocation, step, context } = job;
  let { stdin } = invocation;
  for (const redirect of invocation.redirects.filter(({ kind }) => kind === 'read')) {
    const pipe = invocation.pipes?.[redirect.target.text];
    const [path] = open(redirect, job);
    step.from.push(...(pipe?.from ?? []));
    if (redirect.fd !== 0 || redirect.target.text === '/dev/stdin') continue;
    const text = path === undefined ? undefined : context.disk.textOf(path);
    stdin = pipe ?? (redirect.target.text === '/dev/null' ? undefined : { text: text ?? ANY, from: [step] });
    if (stdin && path !== undefined && text === undefined) context.reading.passedOn.set(stdin, [path]);
  }
  return stdin;
}

/** An earlier `echo` of plain text says nothing about where a file's text came from. */
const tells = ({ inert, from }: Step): boolean => !inert || from.length > 0;

/** Records the `>` redirects, with `output` as the text written. */
export function writeOutput(job: Redirected, output: Stream): void {
  const { invocation, step, context } = job;
  let diverted = false;
  for (const redirect of invocation.redirects.filter(({ kind }) => kind !== 'read')) {
    const paths = open(redirect, job);
    const takesOutput = redirect.fd === 1 && (paths.length > 0 || socketAt(redirect.target.text) !== undefined);
    if (takesOutput && !diverted) {
      step.content.push(output.text);
      step.from.push(...output.from.filter((each) => each !== step && !each.from.includes(step)));
    }
    diverted ||= takesOutput;
    // After `exec 3>file`, each command that writes there says so.
    const onlyOpens = redirect.fd > 2 && invocation.output?.text === '';
    for (const path of paths) {
      const before =
        redirect.kind === 'append' ? (context.disk.made(path) ?? { texts: [], origin: path, from: [] }) : undefined;
      const text = (before?.texts.at(-1) ?? '') + (takesOutput || onlyOpens ? output.text : ANY);
      context.budget.spend((takesOutput ? output.text.length / 100 : 0) + (before?.from.length ?? 0) / 100);
      const copied = takesOutput && !before && text === ANY ? context.reading.passedOn.get(step) : undefined;
      const made = copied?.length === 1 ? { texts: [], origin: copied[0] } : { texts: [text], origin: before?.origin };
      const from = [...new Set([...(before?.from.filter(tells) ?? []), step, ...output.from])];
      context.disk.make(path, { kind: 'file', ...made, from }, before && 'extends');
    }
  }
}
