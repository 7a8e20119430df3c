/** Perl and Ruby have no grammar here. Their tokens are enough to tell code from strings, patterns and comments. */
export type OneLinerLanguage = 'perl' | 'ruby';

export type Token =
  | { readonly kind: 'word' | 'sign' | 'literal'; readonly text: string }
  /** Quoted text, still with its escapes and interpolations. */
  | { readonly kind: 'string' | 'command' | 'words'; readonly text: string }
  /** A regular expression or other data. `text` is any code in it: the replacement of `s///e`. */
  | { readonly kind: 'data'; readonly text: string };

/** Blanks, comments and blocks of documentation. */
const SPACE = /(?:[ \t\r]+|\\\n|#[^\n]*|(?<=^|\n)=(?:pod|head\d|item|over|begin)\s[\s\S]*?(?:\n=(?:cut|end)|$))*/y;
const WORD = /\$[^\w\s{]|[$@]{0,2}(?:::)?\w+(?:::\w+)*[?!]?/y;
const SIGN = /=>|->|&&|\|\||<<|[=!]~|[=!<>+.]=|\.\.|[\s\S]/y;
const HEREDOC = /<<[~-]?(["'`]?)([A-Za-z_]\w*)\1/y;
const PERL_QUOTE = /(q[qwxr]?|m|s|tr|y)(?:\s*(?=[({[/'"])|(?=[^\w\s,;)}=]))/y;
const RUBY_QUOTE = /%([qQwWxri]?)(?=[^\w\s=])/y;
const FLAGS = /[a-z]*/y;

export function tokensOf(code: string, language: OneLinerLanguage): Token[] {
  const tokens: Token[] = [];
  let at = 0;
  /** Where the code goes on after this line, if heredocs follow it. */
  let resume: number | undefined;

  function take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = at;
    const match = pattern.exec(code);
    if (match) at = pattern.lastIndex;
    return match;
  }

  /** From an opening delimiter to past its closing one. Brackets nest, and so does Ruby's `#{...}`. */
  function delimited(): string {
    const open = code.charAt(at++);
    const close = ')]}>'['([{<'.indexOf(open)] ?? open;
    const start = at;
    for (let depth = 1, braces = 0; at < code.length; at++) {
      const char = code[at];
      if (char === '\\') at++;
      else if (braces > 0) braces += char === '{' ? 1 : char === '}' ? -1 : 0;
      else if (language === 'ruby' && open !== "'" && char === '{' && code[at - 1] === '#') braces = 1;
      else if (char === close && --depth === 0) break;
      else if (char === open) depth++;
    }
    return code.slice(start, at++);
  }

  function quoted(operator: string): Token {
    const open = code.charAt(at);
    const text = delimited();
    if (operator === 's' || operator === 'tr' || operator === 'y') {
      if ('([{<'.includes(open)) take(SPACE);
      else at--;
      const replacement = delimited();
      return { kind: 'data', text: take(FLAGS)?.[0].includes('e') ? replacement : '' };
    }
    if (operator === 'm' || operator.endsWith('r')) take(FLAGS);
    return quote(operator, text);
  }

  function heredoc(mark: string, name: string): Token {
    const start = resume ?? (code.indexOf('\n', at) + 1 || code.length);
    const end = new RegExp(`^[ \\t]*${name}$|$(?![\\s\\S])`, 'gm');
    end.lastIndex = start;
    const text = code.slice(start, end.exec(code)?.index);
    resume = end.lastIndex;
    // Unlike a quoted string, such a heredoc has no escapes at all.
    return mark === "'" ? { kind: 'literal', text } : quote(mark, text);
  }

  function next(spaced: boolean): Token {
    const char = code.charAt(at);
    const last = tokens.at(-1);
    const isMethod = last?.kind === 'sign' && (last.text === '->' || (language === 'ruby' && last.text === '.'));
    // After a value, `/` and `%` are operators. After the name of a function, spacing tells.
    const startsValue =
      !last ||
      (last.kind === 'sign' && !')]}'.includes(last.text)) ||
      (last.kind === 'word' && last.text[0] !== '$' && spaced && code[at + 1] !== ' ');
    if ('"\'`'.includes(char)) return quoted(char);
    if (char === '/' && startsValue) return quoted('m');
    const operator = language === 'perl' ? !isMethod && take(PERL_QUOTE) : startsValue && take(RUBY_QUOTE);
    if (operator) return quoted(operator[1] ?? '');
    const opening = startsValue && take(HEREDOC);
    if (opening) return heredoc(opening[1] ?? '', opening[2] ?? '');
    const word = take(WORD)?.[0];
    if (word) return { kind: /^\d/.test(word) ? 'literal' : 'word', text: word };
    if (char === '\n' && resume !== undefined) [at, resume] = [resume - 1, undefined];
    const sign = take(SIGN)?.[0] ?? '';
    return { kind: 'sign', text: char === '\n' ? char : sign };
  }

  for (let space = take(SPACE); at < code.length; space = take(SPACE)) {
    const token = next(Boolean(space?.[0]));
    const last = tokens.at(-1);
    const goesOn = language === 'perl' || (last?.kind === 'sign' && !')]}'.includes(last.text));
    if (token.kind !== 'sign' || token.text !== '\n' || !goesOn) tokens.push(token);
  }
  return tokens;
}

function quote(operator: string, text: string): Token {
  if (operator === "'" || operator === 'q') return { kind: 'literal', text: text.replace(/\\([\\'])/g, '$1') };
  if (operator === '`' || operator.endsWith('x')) return { kind: 'command', text };
  if (/[wW]$/.test(operator)) return { kind: 'words', text };
  return /[mri]$/.test(operator) ? { kind: 'data', text: '' } : { kind: 'string', text };
}
