import { isLiteral } from '../../../model/text.ts';
import { widening } from '../../possible.ts';
import type { Node } from '../syntax/ast.ts';
import { textOf } from '../values/text.ts';
import { unknown, type Value } from '../values/value.ts';
import { invocationAt } from './commands.ts';
import { runImplied } from './implied.ts';
import type { Run } from './state.ts';
import { variable } from './variables.ts';

/** Whether the script sets variables of the environment by computed names, as one does to load a `.env` file. */
export function fillsEnvironment(source: string): boolean {
  const lower = source.toLowerCase();
  return lower.includes('setenvironmentvariable') || (lower.includes('set-item') && lower.includes('env:'));
}

/** Runs code whose commands are taken to print nothing, until `reveal` says otherwise. */
export function capturing(run: Run, body: () => Value): Value {
  const { captured } = run;
  run.captured = run.hasCaptured = true;
  const value = body();
  run.captured = captured;
  return value;
}

/** Notes that these values reach the conversation, or go where they cannot be followed. */
export function reveal(run: Run, values: readonly Value[]): void {
  const output = run.hasCaptured ? unknown(...values) : undefined;
  if (output?.from.length) run.host.run({ ...invocationAt(run, 'the output of the script', []), output });
}

/** A value that no statement takes is printed, so `$env:TOKEN` alone is `Write-Output $env:TOKEN`. */
export function printEnvironment(run: Run, script: Node): void {
  for (const name of new Set(printedVariables(script))) {
    const value = name.startsWith('env:') ? textOf(variable(run, name), widening).text : '';
    if (!isLiteral(value)) runImplied(run, `$${name}`, 'Write-Output', value);
  }
}

function printedVariables(node: Node | undefined): string[] {
  switch (node?.kind) {
    case 'variable':
      return [node.name];
    case 'template':
      return node.parts.flatMap(printedVariables);
    case 'sequence':
      return node.body.flatMap(printedVariables);
    case 'array':
      return node.items.flatMap(printedVariables);
    case 'operation':
      return node.rest.every(([operator]) => operator === '+' || operator === '-f')
        ? [node.first, ...node.rest.map(([, operand]) => operand)].flatMap(printedVariables)
        : [];
    case 'if':
      return [...node.clauses.map(({ body }) => body), node.otherwise].flatMap(printedVariables);
    case 'foreach':
    case 'try':
      return printedVariables(node.body);
    case 'member': {
      const [first] = node.args ?? [];
      const looksUp = node.name.kind === 'text' && node.name.text.toLowerCase() === 'getenvironmentvariable';
      return looksUp && first?.kind === 'text' ? [`env:${first.text}`] : [];
    }
    default:
      return [];
  }
}
