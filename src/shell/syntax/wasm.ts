import type * as TreeSitter from 'web-tree-sitter';
import { LimitExceeded } from '../../model/limits.ts';
import { MAX_LEXER_PASSES, MAX_PARSER_MEGABYTES } from '../limits.ts';
import { copyTree, type Grammar, type SyntaxNode } from './tree.ts';

export interface WasmFiles {
  /** A new copy of web-tree-sitter each time, since one that ran out of memory is beyond use. */
  library(): typeof TreeSitter;
  bytes(name: Grammar | 'runtime'): Uint8Array;
}

interface WasmBinding {
  load(grammar: Grammar): Promise<void>;
  /** Gives `undefined` until the grammar is loaded. */
  parse(grammar: Grammar, source: string): SyntaxNode | undefined;
}

declare const WebAssembly: { Memory: new (pages: { initial: number; maximum: number }) => unknown };

const PAGES_PER_MB = 16;

const CHUNK = 256;

export function wasmBinding(files: WasmFiles): WasmBinding {
  let library: Promise<typeof TreeSitter> | undefined;
  const parsers = new Map<Grammar, TreeSitter.Parser>();

  async function start(): Promise<typeof TreeSitter> {
    const started = files.library();
    const wasmMemory = new WebAssembly.Memory({
      initial: 32 * PAGES_PER_MB,
      maximum: MAX_PARSER_MEGABYTES * PAGES_PER_MB,
    });
    await started.Parser.init({ wasmBinary: files.bytes('runtime'), wasmMemory, printErr() {} });
    return started;
  }

  return {
    async load(grammar) {
      library ??= start();
      const loading = library;
      const { Language, Parser } = await loading;
      const language = await Language.load(files.bytes(grammar));
      if (loading === library) parsers.set(grammar, new Parser().setLanguage(language));
    },

    parse(grammar, source) {
      const parser = parsers.get(grammar);
      if (!parser) return undefined;
      let chunksLeft = 20_000 + (MAX_LEXER_PASSES * source.length) / CHUNK;
      try {
        const tree = parser.parse((offset) => {
          if (--chunksLeft < 0) throw new RangeError('The lexer is going round in circles');
          return source.slice(offset, offset + CHUNK);
        }) as TreeSitter.Tree;
        const cursor = tree.walk();
        const root = copyTree(cursor);
        cursor.delete();
        tree.delete();
        return root;
      } catch (cause) {
        library = undefined;
        parsers.clear();
        throw new LimitExceeded('takes too much work or memory to parse', { cause });
      }
    },
  };
}
