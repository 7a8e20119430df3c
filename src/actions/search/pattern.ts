import { isLiteral } from '../../model/text.ts';
import { MAX_PATTERN_LENGTH, MAX_PATTERN_NESTING } from '../limits.ts';

/**
 * Whether a search may match a line, judged by the plain text that its pattern cannot do without. No regular
 * expression from a command is ever run, so none can be slow, and the answer errs only towards yes.
 */
export type PatternSyntax = 'basic-regex' | 'extended-regex' | 'fixed';

/** Any one of the sequences; a sequence needs all of its parts. */
type Choice = (string | Choice)[][];

export interface Needs {
  readonly choice: Choice;
  readonly ignoreCase: boolean;
}

const ANYTHING: Choice = [[]];

export function needsOf(patterns: readonly string[], syntax: PatternSyntax, ignoreCase: boolean): Needs {
  const all = patterns.join('\n');
  if (patterns.length === 0 || !isLiteral(all) || all.length > MAX_PATTERN_LENGTH)
    return { choice: ANYTHING, ignoreCase };
  const folds = ignoreCase || all.includes('(?i)');
  const choice = all
    .replaceAll('(?i)', '')
    .split('\n')
    .flatMap((pattern) => (syntax === 'fixed' ? [[pattern]] : choiceOf(pattern, syntax === 'basic-regex')));
  return { choice, ignoreCase: folds };
}

export function mayMatch({ choice, ignoreCase }: Needs, line: string): boolean {
  const text = ignoreCase ? line.toLowerCase() : line;
  const holds = (part: string | Choice): boolean =>
    typeof part === 'string'
      ? text.includes(ignoreCase ? part.toLowerCase() : part)
      : part.some((sequence) => sequence.every(holds));
  return holds(choice);
}

const TOKEN = /\[\^?\]?(?:\[:\w+:\]|[^\]])*\]|\\?\{[\d,]*\\?\}|\(\?:|\\?[\s\S]/g;

function choiceOf(pattern: string, basic: boolean): Choice {
  // Lookaround, flags, and escapes that spell characters or go on for several: nothing is certain about them.
  if (/\(\?[^:]|\\[xuUpPQkgoNc0-9]|\[[^\]]{0,100}\\\]/.test(pattern)) return ANYTHING;
  const open: Choice[] = [];
  let choice: Choice = [[]];
  let run = '';
  let repeated = false;
  const sequence = (): Choice[number] => choice.at(-1) ?? [];
  const endRun = (): void => {
    // An empty part keeps the place of whatever is not plain text, for a quantifier to remove.
    sequence().push(run, '');
    run = '';
  };
  for (const [token] of pattern.matchAll(TOKEN)) {
    const escaped = token[0] === '\\';
    const char = token.charAt(escaped ? 1 : 0);
    const operator = '(){|?+'.includes(char) ? escaped === basic : !escaped && '*.^$['.includes(char);
    // A `+` keeps its character but ends the run, unless another quantifier follows.
    if (repeated && !(operator && '*?{+'.includes(char))) endRun();
    repeated = operator && char === '+';
    if (repeated) continue;
    if (!operator && escaped && /[\w<>`']/.test(char)) endRun();
    else if (!operator) run += token.replaceAll(escaped && char !== '\\' ? '\\' : '\\\\', char === '\\' ? '\\' : '');
    else if ('*?{'.includes(char)) {
      if (run === '') sequence().pop();
      run = run.slice(0, -1);
      endRun();
    } else {
      endRun();
      if (char === '|') choice.push([]);
      else if (char === '(') {
        if (open.push(choice) > MAX_PATTERN_NESTING) return ANYTHING;
        choice = [[]];
      } else if (char === ')') {
        const [group, outer] = [choice, open.pop()];
        if (!outer) return ANYTHING;
        choice = outer;
        sequence().push(group);
      }
    }
  }
  endRun();
  return open.length > 0 ? ANYTHING : choice;
}
