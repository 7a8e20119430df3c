import type { Parse } from '../../syntax/tree.ts';
import type { Block, CommandNode, Node } from './ast.ts';
import { scanScript } from './definitions.ts';
import { fillInFlat } from './flat.ts';
import { lower, Misparsed } from './lower.ts';
import { createScanner, type Fragment, type Masked } from './scanner.ts';

interface Parsed {
  readonly script: Block;
  /** Every command in the text, at any depth. */
  readonly commands: readonly CommandNode[];
  /** Why the script cannot be trusted. It then holds the commands that were found, one after another. */
  readonly fault?: string;
}

export function parsePowerShell(source: string, parse: Parse): Parsed {
  const scanner = createScanner(source);
  if (source[0] === '\ufeff') scanner.at++;
  const script = scanScript(scanner, '');
  const { commands } = scanner;
  const nesting = scanner.fragments.filter((fragment) => !fillInFlat(fragment));
  const fits = nesting.length === 0 || fillIn(nesting, parse);
  const fault = scanner.fault ?? (fits ? undefined : 'its syntax is not understood');
  return { script: fits ? script : { ...script, body: { kind: 'sequence', body: commands } }, commands, fault };
}

/** Parses all fragments at once, each as a subexpression. False unless the tree accounts for every mask. */
function fillIn(fragments: readonly Fragment[], parse: Parse): boolean {
  let text = '';
  const masked = new Map<number, Masked>();
  for (const fragment of fragments) {
    for (const [offset, each] of fragment.masked) masked.set(text.length + '$('.length + offset, each);
    text += `$(${fragment.outline});`;
  }
  let lowered: Node[];
  try {
    lowered = lower(parse('powershell', text), { text, masked });
  } catch (thrown) {
    if (thrown instanceof Misparsed) return false;
    throw thrown;
  }
  if (masked.size > 0 || lowered.length !== fragments.length) return false;
  for (const [at, node] of lowered.entries()) {
    for (const each of node.kind === 'sequence' ? node.body : [node]) fragments[at]?.body.push(each);
  }
  return true;
}
