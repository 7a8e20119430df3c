import type { Parse, SyntaxNode } from '../../../shell/syntax/tree.ts';
import { unescaped } from './escapes.ts';
import {
  bind,
  byPosition,
  call,
  choice,
  classOf,
  concatenation,
  depthLimited,
  type Expression,
  member,
  name,
  operation,
  other,
  type Parameter,
  type Pattern,
  text,
  unsound,
} from './expression.ts';
import { field, hasNode, partsOf } from './nodes.ts';

/** One side of the comparisons by which a script asks whether it is the one that was started. */
const OWN_NAME = /\brequire\.main\b|\bimport\.meta\.(?:url|filename)|\b__filename\b/;

/** A type that the grammar skips does no harm. With one of these lost, a body may seem to stand outside its function or branch. */
const STRUCTURE = ['function', 'class', 'if', 'else', 'case', 'catch', '=>', '{'];

const losesStructure = ({ type, children }: SyntaxNode): boolean =>
  type === 'ERROR' && children.some((child) => STRUCTURE.includes(child.type));

export function readJavaScript(code: string, parse: Parse): Expression {
  const sourceOf = (node: SyntaxNode | undefined): string => (node ? code.slice(node.start, node.end) : '');
  const all = (node: SyntaxNode): Expression[] => partsOf(node).map(read);

  const read = depthLimited((node: SyntaxNode | undefined): Expression => {
    if (!node) return other();
    const at = (key: string): Expression => read(field(node, key));
    switch (node.type) {
      case 'identifier':
      case 'shorthand_property_identifier':
      case 'import':
      case 'this':
      case 'meta_property':
        return name(sourceOf(node));
      case 'number':
      case 'true':
      case 'false':
      case 'property_identifier':
      case 'string_fragment':
        return text(sourceOf(node));
      case 'escape_sequence':
        return text(unescaped(sourceOf(node), 'dropped'));
      case 'string':
      case 'template_string':
        return concatenation(all(node));
      case 'member_expression':
        return member(at('object'), sourceOf(field(node, 'property')));
      case 'subscript_expression':
        return { kind: 'member', object: at('object'), key: at('index') };
      case 'call_expression':
      case 'new_expression': {
        const args = field(node, 'arguments');
        return call(read(partsOf(node)[0]), args?.type === 'template_string' ? [read(args)] : partsOf(args).map(read));
      }
      case 'binary_expression': {
        const sign = sourceOf(field(node, 'operator'));
        if (sign === '&&') return choice('', at('left'), at('right'));
        if (/^[=!]=/.test(sign) && OWN_NAME.test(sourceOf(node)))
          return { kind: 'sequence', parts: [...all(node), text(String(sign[0] === '='))] };
        return sign === '||' || sign === '??' ? { kind: 'either', options: all(node) } : operation(sign, all(node));
      }
      case 'unary_expression':
        return sourceOf(field(node, 'operator')) === '!' ? operation('!', all(node)) : other(all(node));
      case 'if_statement':
      case 'ternary_expression':
        return choice(sourceOf(field(node, 'condition')), at('condition'), at('consequence'), at('alternative'));
      case 'array':
        return { kind: 'list', items: all(node) };
      case 'spread_element':
        return { kind: 'spread', of: read(partsOf(node)[0]) };
      case 'object':
        return { kind: 'record', entries: partsOf(node).map(entryOf) };
      case 'variable_declarator':
        return bind(patternOf(field(node, 'name')), at('value'));
      case 'assignment_expression':
      case 'augmented_assignment_expression': {
        const sign = sourceOf(field(node, 'operator')).slice(0, -1);
        const value = sign ? operation(sign, [at('left'), at('right')]) : at('right');
        return { kind: 'bind', pattern: patternOf(field(node, 'left')), value, outward: true };
      }
      case 'for_in_statement':
        return other([
          bind(patternOf(field(node, 'left')), { kind: 'item', of: at('right') }),
          { kind: 'loop', parts: [at('body')] },
        ]);
      case 'for_statement':
      case 'do_statement':
        return { kind: 'loop', parts: all(node) };
      case 'while_statement':
        return { kind: 'loop', parts: [choice('', at('condition'), at('body'))] };
      case 'switch_statement':
        return other([bind('switch', at('value')), { kind: 'loop', parts: [at('body')] }]);
      case 'switch_case': {
        const [value = other(), ...body] = all(node);
        return choice('', operation('===', [name('switch'), value]), other(body));
      }
      case 'break_statement':
      case 'continue_statement':
        return { kind: 'leave', what: 'loop' };
      case 'throw_statement':
        return other([...all(node), { kind: 'leave', what: 'script' }]);
      case 'switch_default':
      case 'catch_clause':
        return { kind: 'branch', parts: all(node) };
      case 'arrow_function':
      case 'function_expression':
      case 'method_definition':
        return functionOf(node);
      case 'function_declaration':
        return bind(sourceOf(field(node, 'name')), functionOf(node));
      case 'class_declaration': {
        const parts = partsOf(field(node, 'body'));
        const methods = parts.filter(({ type }) => type === 'method_definition');
        const rest = [...partsOf(node).slice(1, -1), ...parts.filter(({ type }) => type !== 'method_definition')];
        return bind(sourceOf(field(node, 'name')), classOf(other(rest.map(read)), 'this', methods.map(entryOf)));
      }
      case 'return_statement':
        return { kind: 'return', value: read(partsOf(node)[0]) };
      case 'import_statement':
        return other(
          partsOf(partsOf(node)[0]).map((each) => bind(patternOf(each), call(name('import'), [at('source')]))),
        );
      case 'program':
      case 'statement_block':
        return { kind: 'sequence', parts: hoisted(partsOf(node)).map(read) };
      case 'expression_statement':
      case 'parenthesized_expression':
      case 'sequence_expression':
      case 'template_substitution':
      case 'computed_property_name':
      case 'await_expression':
        return { kind: 'sequence', parts: all(node) };
      default:
        return other(all(node));
    }
  });

  const patternOf = depthLimited((node: SyntaxNode | undefined): Pattern => {
    switch (node?.type) {
      case 'identifier':
      case 'shorthand_property_identifier_pattern':
        return sourceOf(node);
      case 'assignment_pattern':
      case 'object_assignment_pattern':
      case 'rest_pattern':
      case 'namespace_import':
        return patternOf(partsOf(node)[0]);
      case 'pair_pattern':
      case 'import_specifier':
        return patternOf(partsOf(node).at(-1));
      case 'array_pattern': {
        // A comma straight after another, or after the bracket, skips an item.
        const slots = node.children.filter((_, at, all) => ['[', ','].includes(all[at - 1]?.type ?? ''));
        return byPosition(
          slots.map(patternOf),
          slots.findIndex(({ type }) => type === 'rest_pattern'),
        );
      }
      case 'object_pattern':
      case 'named_imports':
        return partsOf(node).map((each) => [sourceOf(partsOf(each)[0] ?? each), patternOf(each)]);
      default:
        return [];
    }
  });

  function entryOf(node: SyntaxNode): [Expression, Expression] {
    if (node.type === 'pair') return [read(field(node, 'key')), read(field(node, 'value'))];
    if (node.type === 'spread_element') return [other(), read(partsOf(node)[0])];
    return [text(sourceOf(field(node, 'name') ?? node)), read(node)];
  }

  function functionOf(node: SyntaxNode): Expression {
    const only = field(node, 'parameter');
    const parameters = (only ? [only] : partsOf(field(node, 'parameters'))).map((each): Parameter => {
      const fallback = field(each, 'right');
      return { pattern: patternOf(each), fallback: fallback && read(fallback), rest: each.type === 'rest_pattern' };
    });
    const body = field(node, 'body');
    return {
      kind: 'function',
      parameters,
      body: body?.type === 'statement_block' ? read(body) : { kind: 'return', value: read(body) },
    };
  }

  const tree = parse('javascript', withoutTypes(code));
  return hasNode(tree, losesStructure) ? unsound(read(tree)) : read(tree);
}

/** Each has what stays, and then a type. */
const TYPES = [
  /(\b(?:const|let|var) \w+)(:[\w <>[\]|,.]{1,100})(?==)/g,
  /(\))(: [\w<>[\]|,. ]{1,100})(?= (?:\{$|=>))/gm,
  /([\w)\]])( as (?:string|number|const|unknown|any)(?:\[\])?(?=[,;)]))/g,
  /^()((?:export )?(?:interface \w[^{\n]{0,100}|type \w+ = )\{(?:.*\}|.*(?:\n[ \t].*|\n(?=\n)){0,200}\n\})|import type .*from.*)/gm,
];

const PARAMETERS = /\((?<=(?:\bfunction \w{0,80}|\bcatch )\()[^(){}'"`]{1,400}\)|\([^(){}'"`]{1,400}\)(?= {1,110}=>)/g;
const PARAMETER_TYPE = /\??: (?:<[^<>]*>|[\w[\]|. ])+/g;

const blank = (type: string): string => ' '.repeat(type.length);

/** Blanks the commonest of TypeScript's types, which would part a name from its value. No text moves. */
const withoutTypes = (code: string): string =>
  TYPES.reduce((rest, types) => rest.replace(types, (_, kept, type) => kept + blank(type)), code).replace(
    PARAMETERS,
    (parameters) => parameters.replace(PARAMETER_TYPE, blank),
  );

function hoisted(statements: readonly SyntaxNode[]): SyntaxNode[] {
  const rises = ({ type }: SyntaxNode): boolean => type === 'function_declaration' || type === 'import_statement';
  return [...statements.filter(rises), ...statements.filter((statement) => !rises(statement))];
}
