import type { Parse, SyntaxNode } from '../../../shell/syntax/tree.ts';
import { unescaped } from './escapes.ts';
import {
  bind,
  byPosition,
  call,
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
} from './expression.ts';
import { field, partsOf } from './nodes.ts';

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
        return sign === '||' || sign === '??' ? { kind: 'either', options: all(node) } : operation(sign, all(node));
      }
      case 'ternary_expression':
        return {
          kind: 'sequence',
          parts: [at('condition'), { kind: 'either', options: [at('consequence'), at('alternative')] }],
        };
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
          { kind: 'branch', parts: [at('body')] },
        ]);
      case 'if_statement':
      case 'for_statement':
      case 'while_statement':
      case 'switch_statement':
      case 'catch_clause':
        return { kind: 'branch', parts: all(node) };
      case 'arrow_function':
      case 'function_expression':
      case 'method_definition':
        return functionOf(node);
      case 'function_declaration':
        return bind(sourceOf(field(node, 'name')), functionOf(node));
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

  return read(parse('javascript', withoutTypes(code)));
}

/** Blanks TypeScript's `: type` in a declaration, which would part the variable from its value. No text moves. */
const withoutTypes = (code: string): string =>
  code.replace(
    /(\b(?:const|let|var) \w+)(:[\w <>[\]|,.]{1,100})(?==)/g,
    (_, name, type) => name + ' '.repeat(type.length),
  );

function hoisted(statements: readonly SyntaxNode[]): SyntaxNode[] {
  const rises = ({ type }: SyntaxNode): boolean => type === 'function_declaration' || type === 'import_statement';
  return [...statements.filter(rises), ...statements.filter((statement) => !rises(statement))];
}
