const TOKEN = /[ \t]+|\\\n|#[^\n]*|"(?:[^"\\\n]|\\.)*"?|\|[|&]?|>[>=]?|<=?|&&|\+\+|--|[A-Za-z_]\w*|\$?[\d.][\w.]*|./sy;

/** Awks agree on where this ends, or refuse it: brackets that hold a slash hold nothing else that is special. */
const REGEX = /\/(?:[^/\\[\n]|\\.|\[(?!\^?\])(?:(?:\[:\w+:\]|\\[^/\n]|[^[\]\\/\n])+|(?=[^[\]/]*\/)[^[\]\\\n]+)\])*\//y;
const ROUGH_REGEX = /\/(?:[^/\\\n]|\\.)*\/?/y;

const PLAIN = /^(?:"(?:[^"\\]|\\.)*"|[A-Za-z_]\w*|\$?(?:\d+\.?\d*|\.\d+)(?:[eE]\d*)?|[-+*/%^=!<>|&~?:,;$()[\]{}\n]+)$/s;
const ENDS_OPERAND = /^(?:\$?[\w.]|[")\]]|\/.|\+\+|--)/;
const TAKES_OPERAND = ['print', 'printf', 'return', 'exit', 'case', 'do', 'else', 'in'];
/** After these, some awks divide and others start a regular expression. */
const DISPUTED = ['++', '--', 'length', 'getline'];
const CONTINUES_LINE = [',', '&&', '||', '?', ':', '(', '['];

/** A program's tokens, less comments and the line ends that end nothing. `certain` if every awk would find the same. */
export function awkTokens(program: string): { tokens: string[]; certain: boolean } {
  const tokens: string[] = [];
  /** For each open parenthesis, whether a statement follows it. */
  const conditions: boolean[] = [];
  let closedCondition = false;
  let certain = true;
  let at = 0;
  const match = (form: RegExp): string | undefined => {
    form.lastIndex = at;
    return form.exec(program)?.[0];
  };

  while (at < program.length) {
    const last = tokens.at(-1) ?? '';
    const divides = ENDS_OPERAND.test(last) && !TAKES_OPERAND.includes(last) && !(last === ')' && closedCondition);
    const isRegex = program[at] === '/' && !divides;
    const known = match(isRegex ? REGEX : TOKEN);
    const token = known ?? match(ROUGH_REGEX) ?? '/';
    at += token.length;
    if (/^(?:[ \t#]|\\\n)/.test(token) || (token === '\n' && CONTINUES_LINE.includes(last))) {
      // Some awks join the halves of a name around it.
      if (token === '\\\n' && /^\w\\\n\w$/.test(program.slice(at - 3, at + 1))) certain = false;
      continue;
    }
    if (isRegex ? known === undefined : !PLAIN.test(token)) certain = false;
    if (token[0] === '/' && (DISPUTED.includes(last) || (last === ')' && closedCondition))) certain = false;
    if (token === '(') conditions.push(['if', 'while', 'for'].includes(last));
    if (token === ')') closedCondition = conditions.pop() ?? false;
    tokens.push(token);
  }
  return { tokens, certain };
}
