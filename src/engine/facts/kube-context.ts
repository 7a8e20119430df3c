import { resolvePath } from '../../model/path.ts';
import type { Step } from '../../model/step.ts';
import { ANY, isKnown } from '../../model/text.ts';
import type { MatchContext } from '../context.ts';
import { MAX_KUBECONFIG_BYTES } from '../limits.ts';

/** Words of the commands that change the current context: kubectl's own, kubectx, and the clouds' sign-ins. */
const SWITCHES = /^(?:use|use-context|current-context|kubectx|kubie|ctx|update-kubeconfig|get-credentials|login)$/;

/** The Kubernetes context that the step would use: `null` if there is none, and `ANY` if it cannot be told. */
export function kubeContext(step: Step, { world, steps }: MatchContext): string | null {
  const option = (...names: string[]): string | undefined => {
    const given = step.command?.options.findLast(({ name }) => names.includes(name));
    return given && (given.value?.text ?? ANY);
  };
  if (option('--cluster', '--server', '--kube-apiserver') !== undefined) return ANY;
  const named = option('--context', '--kube-context') ?? step.vars.HELM_KUBECONTEXT;
  if (named !== undefined) return named;

  const list = option('--kubeconfig') ?? step.vars.KUBECONFIG ?? world.env('KUBECONFIG');
  const files = (list || `${world.home}/.kube/config`)
    .split(world.style === 'windows' ? ';' : ':')
    .map((file) => resolvePath(world.style, step.cwd, file));
  const changesIt = ({ command, files: accesses }: Step): boolean =>
    accesses.some(({ kind, path }) => kind !== 'read' && files.includes(path)) ||
    (command?.words.some(({ text }) => SWITCHES.test(text)) ?? false);
  const elsewhere = step.via.some(({ harmless }) => !harmless);
  const unsure = !files.every(isKnown) || (step.command?.maybeOptions.length ?? 0) > 0;
  if (elsewhere || unsure || steps.some((other) => other !== step && changesIt(other))) return ANY;

  for (const file of files) {
    const text = world.kind(file) ? world.read(file, MAX_KUBECONFIG_BYTES) : '';
    if (text === undefined) return ANY;
    const context = /^\s*"?current-context"?:[ \t]*["']?([^\s"',]+)/m.exec(text)?.[1];
    if (context) return context;
  }
  return null;
}
