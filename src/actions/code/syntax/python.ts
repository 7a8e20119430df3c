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
  type FunctionExpression,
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

export function readPython(code: string, parse: Parse): Expression {
  const sourceOf = (node: SyntaxNode | undefined): string => (node ? code.slice(node.start, node.end) : '');
  const all = (node: SyntaxNode): Expression[] => partsOf(node).map(read);

  const read = depthLimited((node: SyntaxNode | undefined): Expression => {
    if (!node) return other();
    const at = (key: string): Expression => read(field(node, key));
    switch (node.type) {
      case 'identifier':
      case 'none':
        return name(sourceOf(node));
      case 'integer':
      case 'true':
      case 'false':
        return text(sourceOf(node));
      case 'string':
        return stringOf(node);
      case 'concatenated_string':
        return concatenation(all(node));
      case 'attribute':
        return member(at('object'), sourceOf(field(node, 'attribute')));
      case 'subscript': {
        const key = field(node, 'subscript');
        const bounds = key?.type === 'slice' ? /^(-?\d*):(-?\d*)$|^::-1$/.exec(sourceOf(key)) : null;
        if (!bounds) return { kind: 'member', object: at('value'), key: read(key) };
        const [, start, end = ''] = bounds;
        return start === undefined
          ? call(name('reversed'), [at('value')])
          : call(member(at('value'), 'slice'), [text(start), text(end)]);
      }
      case 'call':
        return call(at('function'), argumentsOf(field(node, 'arguments')));
      case 'binary_operator':
        return operation(sourceOf(field(node, 'operator')), [at('left'), at('right')]);
      case 'boolean_operator':
        // `and` gives its left side only when that is empty.
        return sourceOf(field(node, 'operator')) === 'and'
          ? choice('', at('left'), at('right'))
          : { kind: 'either', options: all(node) };
      case 'conditional_expression': {
        const [then, condition, otherwise] = partsOf(node);
        return choice('', read(condition), read(then), read(otherwise));
      }
      case 'not_operator':
        return operation('!', all(node));
      case 'comparison_operator':
        return operation(sourceOf(field(node, 'operators')).replace(/\s+/, '-'), all(node));
      case 'list':
      case 'tuple':
      case 'set':
      case 'expression_list':
        return { kind: 'list', items: all(node) };
      case 'list_splat':
        return { kind: 'spread', of: read(partsOf(node)[0]) };
      case 'dictionary':
        return { kind: 'record', entries: partsOf(node).map(entryOf) };
      case 'list_comprehension':
      case 'set_comprehension':
      case 'dictionary_comprehension':
      case 'generator_expression':
        return {
          kind: 'sequence',
          parts: [...partsOf(node).slice(1).map(read), { kind: 'list', items: [at('body')] }],
        };
      case 'assignment':
        return bind(patternOf(field(node, 'left')), at('right'));
      case 'augmented_assignment':
        return bind(
          patternOf(field(node, 'left')),
          operation(sourceOf(field(node, 'operator')).slice(0, -1), [at('left'), at('right')]),
        );
      case 'named_expression':
        return bind(patternOf(field(node, 'name')), at('value'));
      case 'as_pattern':
        return bind(patternOf(partsOf(field(node, 'alias'))[0]), read(partsOf(node)[0]));
      case 'for_statement':
      case 'for_in_clause':
        return other([
          bind(patternOf(field(node, 'left')), { kind: 'item', of: at('right') }),
          { kind: 'loop', parts: [at('body')] },
          { kind: 'branch', parts: [at('alternative')] },
        ]);
      case 'if_statement':
        return choiceOf([node, ...node.children.filter((child) => child.field === 'alternative')]);
      case 'while_statement':
        return { kind: 'loop', parts: [choice('', at('condition'), at('body')), at('alternative')] };
      case 'break_statement':
      case 'continue_statement':
        return { kind: 'leave', what: 'loop' };
      case 'raise_statement':
        return other([...all(node), { kind: 'leave', what: 'script' }]);
      case 'except_clause':
      case 'case_clause':
        return { kind: 'branch', parts: all(node) };
      case 'lambda':
        return functionOf(node, { kind: 'return', value: at('body') });
      case 'function_definition':
        return bind(sourceOf(field(node, 'name')), functionOf(node, at('body')));
      case 'class_definition': {
        const parts = partsOf(field(node, 'body'));
        const isMethod = ({ type }: SyntaxNode): boolean => type === 'function_definition';
        const rest = other(parts.filter((part) => !isMethod(part)).map(read));
        return bind(sourceOf(field(node, 'name')), classOf(rest, 'self', parts.filter(isMethod).map(methodOf)));
      }
      case 'return_statement':
        return { kind: 'return', value: read(partsOf(node)[0]) };
      case 'import_statement':
        return other(partsOf(node).map(importOf));
      case 'import_from_statement':
        return other(importsFrom(node));
      case 'module':
      case 'expression_statement':
      case 'parenthesized_expression':
      case 'await':
        return { kind: 'sequence', parts: all(node) };
      default:
        return other(all(node));
    }
  });

  const patternOf = depthLimited((node: SyntaxNode | undefined): Pattern => {
    if (node?.type === 'identifier') return sourceOf(node);
    if (!node || !/pattern|tuple/.test(node.type)) return [];
    const parts = partsOf(node);
    if (node.type === 'list_splat_pattern') return patternOf(parts[0]);
    return byPosition(
      parts.map(patternOf),
      parts.findIndex(({ type }) => type === 'list_splat_pattern'),
    );
  });

  /** An `if` with its `elif` and `else` clauses. */
  function choiceOf(clauses: readonly SyntaxNode[]): Expression {
    return clauses.reduceRight((rest, clause) => {
      const condition = field(clause, 'condition');
      if (!condition) return read(field(clause, 'body'));
      return choice(sourceOf(condition), read(condition), read(field(clause, 'consequence')), rest);
    }, other());
  }

  function stringOf(node: SyntaxNode): Expression {
    const prefix = sourceOf(node.children[0]).toLowerCase();
    return concatenation(
      node.children.flatMap((part) => {
        if (part.type === 'interpolation') return read(field(part, 'expression'));
        if (part.type !== 'string_content') return [];
        const content = prefix.includes('f') ? sourceOf(part).replace(/([{}])\1/g, '$1') : sourceOf(part);
        return text(prefix.includes('r') ? content : unescaped(content, 'kept'));
      }),
    );
  }

  function entryOf(node: SyntaxNode): [Expression, Expression] {
    if (node.type === 'dictionary_splat') return [other(), read(partsOf(node)[0])];
    const key = node.type === 'pair' ? read(field(node, 'key')) : text(sourceOf(field(node, 'name')));
    return [key, read(field(node, 'value'))];
  }

  function argumentsOf(node: SyntaxNode | undefined): Expression[] {
    if (node?.type !== 'argument_list') return [read(node)];
    const isKeyword = ({ type }: SyntaxNode): boolean => type === 'keyword_argument' || type === 'dictionary_splat';
    const positional = partsOf(node).flatMap((part) => (isKeyword(part) ? [] : read(part)));
    const entries = partsOf(node).filter(isKeyword).map(entryOf);
    return entries.length > 0 ? [...positional, { kind: 'record', entries }] : positional;
  }

  function methodOf(node: SyntaxNode): [Expression, Expression] {
    const method = functionOf(node, read(field(node, 'body')));
    return [text(sourceOf(field(node, 'name'))), { ...method, parameters: method.parameters.slice(1) }];
  }

  function functionOf(node: SyntaxNode, body: Expression): FunctionExpression {
    const parameters = partsOf(field(node, 'parameters')).map((each): Parameter => {
      const fallback = field(each, 'value');
      return {
        pattern: patternOf(partsOf(each)[0] ?? each),
        fallback: fallback && read(fallback),
        rest: sourceOf(each).startsWith('*'),
      };
    });
    return { kind: 'function', parameters, body };
  }

  function importOf(node: SyntaxNode): Expression {
    const aliased = node.type === 'aliased_import';
    // `import os.path` binds `os`.
    const module = sourceOf(partsOf(node)[0]);
    return bind(aliased ? sourceOf(field(node, 'alias')) : module, { kind: 'module', name: module });
  }

  function importsFrom(node: SyntaxNode): Expression[] {
    const [from, ...imported] = partsOf(node);
    const module = sourceOf(from);
    return imported.map((each) => {
      if (each.type === 'wildcard_import') return { kind: 'import-all', module };
      const value = member({ kind: 'module', name: module }, sourceOf(field(each, 'name') ?? each));
      return bind(sourceOf(field(each, 'alias') ?? each), value);
    });
  }

  const tree = parse('python', code);
  return hasNode(tree, ({ type, missing }) => type === 'ERROR' || missing) ? unsound(read(tree)) : read(tree);
}
