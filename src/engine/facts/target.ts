import { among, wordsIn } from '../../actions/tools/intent.ts';
import type { Command, Step } from '../../model/step.ts';
import type { MatchContext } from '../context.ts';
import { kubeContext } from './kube-context.ts';

const PRODUCTION = 'prod production prd live';
const PREVIEW =
  'preview staging stage stg dev develop development test testing qa uat sandbox demo local localhost preprod nonprod pr';

/** Their values say what is deployed or how, and not where. */
const NOT_A_PLACE =
  /^(?:-m|--(?:message|commit-message|description|only|except|source|dir|image|tag|version|set.*|build-.*|.*env-vars))$/;
/** `NODE_ENV=production` is how any deployment is built. */
const PLACE_VARIABLE = /^(?!NODE_ENV$)(?:.*_)?(?:ENV|ENVIRONMENT|STAGE|PROFILE|PROJECT|APP|TARGET)$/;

/** The kind of environment that a command's words name. Production wins over a preview. */
export function targetOf(step: Step, context: MatchContext): 'production' | 'preview' | undefined {
  const names = [
    ...[step, ...step.via].flatMap(({ command }) => (command ? placesIn(command) : [])),
    ...Object.entries(step.vars).flatMap(([name, value]) => (PLACE_VARIABLE.test(name) ? value : [])),
    /^(?:kubectl|oc|helm|helmfile|skaffold)$/.test(step.command?.program ?? '') ? kubeContext(step, context) : '',
  ];
  const words = wordsIn(names.join(' ').replace(/(pre|non)[-_]prod(?:uction)?/gi, '$1prod'));
  return among(words, PRODUCTION) ? 'production' : among(words, PREVIEW) ? 'preview' : undefined;
}

function placesIn({ program, options, operands }: Command): string[] {
  const values = options.flatMap(({ name, value }) =>
    NOT_A_PLACE.test(name) ? [] : (value?.text ?? (/^--(?:prod|production|preview|staging)$/.test(name) ? name : [])),
  );
  return (
    [program, ...operands.map(({ text }) => text), ...values]
      .filter((text) => !/\s/.test(text))
      // The folders above a project, such as /home/dev, say nothing.
      .map((text) => text.replace(/^(?:\/|[a-z]:[\\/]).*[\\/]|^\w+=/i, ''))
  );
}
