import { unescaped } from './escapes.ts';
import {
  bind,
  call,
  concatenation,
  depthLimited,
  type Expression,
  member,
  name,
  operation,
  other,
  text,
} from './expression.ts';
import { type OneLinerLanguage, type Token, tokensOf } from './one-liner-tokens.ts';

const KEYWORD =
  /^(?:if|unless|elsif|else|then|while|until|for|foreach|do|end|and|or|not|my|our|local|rescue|begin|return)$/;
const PERL_INTERPOLATION = /\\[\s\S]|@\{\[([^[\]]*)\]\}|\$\{(\w+)\}|(\$\w+(?:\{[^{}]*\})?)/g;
const RUBY_INTERPOLATION = /\\[\s\S]|#\{([^{}]*)\}/g;

/** Reads calls, assignments and string building in Perl or Ruby, and steps over whatever else it meets. */
export function readOneLiner(code: string, language: OneLinerLanguage): Expression {
  const perl = language === 'perl';
  let tokens: readonly Token[] = [];
  let at = 0;

  const sees = (spelling: string, ahead = 0): boolean => {
    const token = tokens[at + ahead];
    return token?.text === spelling && (token.kind === 'sign' || token.kind === 'word');
  };
  const skips = (spelling: string): boolean => sees(spelling) && ++at > 0;

  function startsTerm(): boolean {
    const token = tokens[at];
    if (token?.kind === 'word') return !KEYWORD.test(token.text) || token.text === 'my';
    return token !== undefined && token.kind !== 'sign';
  }

  function script(source: string): Expression {
    const outer = { tokens, at };
    [tokens, at] = [tokensOf(source, language), 0];
    const parts = until('');
    ({ tokens, at } = outer);
    return { kind: 'sequence', parts };
  }

  /** The expressions before `close`, with `key: value` and `key => value` gathered in a last record. */
  function until(close: string): Expression[] {
    const items: Expression[] = [];
    while (at < tokens.length && !skips(close)) {
      if (startsTerm() || sees('(') || sees('[') || sees('{')) for (const item of commaList()) items.push(item);
      else if (perl && (skips('for') || skips('foreach'))) items.push(...loop(items));
      else at++;
    }
    return items;
  }

  /** Perl's `for my $name (LIST)` comes before its body, and `for LIST` after it. */
  function loop(earlier: Expression[]): Expression[] {
    skips('my');
    const variable = sees('(', 1) && tokens[at]?.text[0] === '$' ? tokens[at++]?.text : undefined;
    const binding = bind(variable ?? '$_', { kind: 'item', of: { kind: 'list', items: commaList().map(spread) } });
    return sees('{') ? [binding] : [binding, ...earlier.splice(-1)];
  }

  function commaList(): Expression[] {
    const items: Expression[] = [];
    const entries: [Expression, Expression][] = [];
    do {
      if (tokens[at]?.kind === 'word' && (sees(':', 1) || sees('=>', 1))) {
        at += 2;
        entries.push([text(tokens[at - 2]?.text ?? ''), expression()]);
      } else items.push(expression());
    } while (skips(','));
    return entries.length > 0 ? [...items, { kind: 'record', entries }] : items;
  }

  const expression = depthLimited((): Expression => {
    skips('my');
    const target = tokens[at];
    if (target?.kind === 'word' && sees('=', 1)) {
      at += 2;
      return bind(target.text, expression());
    }
    const parts = [chain()];
    while (skips(perl ? '.' : '+')) parts.push(chain());
    const value = parts.length === 1 ? (parts[0] as Expression) : concatenation(parts);
    if (!skips('?')) return value;
    const then = expression();
    return {
      kind: 'sequence',
      parts: [value, { kind: 'either', options: [then, skips(':') ? expression() : other()] }],
    };
  });

  function chain(): Expression {
    let value = term();
    for (;;) {
      if (skips(perl ? '->' : '.')) value = invocation(member(value, tokens[at++]?.text ?? ''));
      else if (value.kind === 'name' && skips(perl ? '{' : '[')) {
        const [key = other()] = perl && sees('}', 1) ? [text(tokens[at++]?.text ?? '')] : commaList();
        skips(perl ? '}' : ']');
        value = { kind: 'member', object: value, key };
      } else if (perl && value.kind === 'name' && value.name[0] === '$' && skips('['))
        value = { kind: 'member', object: name(`@${value.name.slice(1)}`), key: grouped(until(']')) };
      else return value;
    }
  }

  function term(): Expression {
    if (skips('(')) return grouped(until(')'));
    if (skips('[')) return { kind: 'list', items: until(']') };
    if (skips('{')) return perl ? { kind: 'branch', parts: until('}') } : hash(until('}'));
    if (!perl && skips('*')) return { kind: 'spread', of: expression() };
    if (!perl && skips(':')) return text(tokens[at++]?.text ?? '');
    if (!startsTerm()) return other();
    const token = tokens[at++] as Token;
    switch (token.kind) {
      case 'literal':
        return text(token.text);
      case 'string':
        return interpolated(token.text);
      case 'command':
        return operation('`', [interpolated(token.text)]);
      case 'words':
        return { kind: 'list', items: token.text.trim().split(/\s+/).map(text) };
      case 'word':
        return word(token.text.replace(/^(?:CORE)?::/, ''));
      default:
        return other([script(token.text)]);
    }
  }

  function word(spelling: string): Expression {
    if (!perl && spelling === 'include') return { kind: 'import-all', module: tokens[at++]?.text ?? '' };
    if (spelling[0] === '$' || spelling[0] === '@') return name(spelling);
    return sees('(') || startsTerm() || (perl ? !sees('->') : sees('{') || sees('do'))
      ? invocation(name(spelling))
      : name(spelling);
  }

  function invocation(callee: Expression): Expression {
    const args = skips('(') ? until(')') : startsTerm() || (!perl && (sees('*') || sees('['))) ? commaList() : [];
    if (perl) return call(callee, args.length > 0 ? args.map(spread) : [name('$_')]);
    const close = skips('{') ? '}' : skips('do') ? 'end' : undefined;
    if (!close) return call(callee, args);
    const names = skips('|') ? until('|') : [];
    const parameters = names.map((each) => ({ pattern: each.kind === 'name' ? each.name : [] }));
    return call(callee, [...args, { kind: 'function', parameters, body: other(until(close)) }]);
  }

  function interpolated(source: string): Expression {
    const parts: Expression[] = [];
    let from = 0;
    for (const match of source.matchAll(perl ? PERL_INTERPOLATION : RUBY_INTERPOLATION)) {
      if (match[0][0] === '\\') continue;
      parts.push(text(unescaped(source.slice(from, match.index), 'dropped')));
      parts.push(script(match[1] ?? match[3] ?? `$${match[2]}`));
      from = match.index + match[0].length;
    }
    return concatenation([...parts, text(unescaped(source.slice(from), 'dropped'))]);
  }

  return script(code);
}

const grouped = (items: Expression[]): Expression =>
  items.length === 1 ? (items[0] as Expression) : { kind: 'list', items };

const hash = (parts: Expression[]): Expression => ({ kind: 'record', entries: parts.map((part) => [other(), part]) });

/** Perl flattens lists into the list that holds them. */
const spread = (of: Expression): Expression => ({ kind: 'spread', of });
