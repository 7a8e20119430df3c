import { type Cursor, copyTree, type Grammar, type SyntaxNode } from './tree.ts';

/**
 * The addon of the `tree-sitter` package, without the JavaScript around it, which builds a class for every node
 * type at start-up. package.json pins the version, and the tests compare its trees with WebAssembly's.
 */
interface Runtime {
  readonly Parser: new () => NativeParser;
  readonly NodeMethods: { walk(tree: NativeTree): Cursor };
}

interface NativeParser {
  setLanguage(language: unknown): void;
  parse(read: (offset: number) => string): NativeTree;
}

interface NativeTree {
  /** Puts the root in the buffer from which `NodeMethods` take their node. */
  rootNode(): unknown;
}

/** Loads an addon, or throws where there is none that suits this machine. */
export type LoadAddon = (name: Grammar | 'runtime') => unknown;

/** Gives `undefined` for a grammar whose addon does not load. */
export function nativeBinding(load: LoadAddon): (grammar: Grammar, source: string) => SyntaxNode | undefined {
  const parsers = new Map<Grammar, NativeParser | undefined>();
  let runtime: Runtime | undefined;

  function open(grammar: Grammar): NativeParser | undefined {
    try {
      runtime ??= load('runtime') as Runtime;
      const parser = new runtime.Parser();
      parser.setLanguage(load(grammar));
      return parser;
    } catch {
      return undefined;
    }
  }

  return (grammar, source) => {
    if (!parsers.has(grammar)) parsers.set(grammar, open(grammar));
    const tree = parsers.get(grammar)?.parse((offset) => source.slice(offset));
    if (!tree || !runtime) return undefined;
    tree.rootNode();
    return copyTree(runtime.NodeMethods.walk(tree));
  };
}
