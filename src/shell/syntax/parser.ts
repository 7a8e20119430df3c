import { createBudget, LimitExceeded } from '../../model/limits.ts';
import { MAX_NATIVE_LENGTH, MAX_PARSED_LENGTH, MAX_PARSED_LENGTH_PER_CALL } from '../limits.ts';
import { type LoadAddon, nativeBinding } from './native.ts';
import type { Grammar, Parse } from './tree.ts';
import { type WasmFiles, wasmBinding } from './wasm.ts';

export interface Parser {
  /**
   * Runs `read` with a synchronous `parse`. WebAssembly loads asynchronously, and which grammars a call needs
   * shows only while reading it, so `read` is abandoned and run again after each load. It must be pure.
   */
  using<T>(read: (parse: Parse) => T): Promise<T>;
}

/** Native trees are freed only when the event loop turns, which a loop that awaits verdicts would never let it do. */
const READS_A_TURN = 100;

/** Taken now, since a library user's tests may fake the timers later. */
const { setImmediate } = globalThis;

class GrammarNeeded {
  constructor(readonly grammar: Grammar) {}
}

/** Nothing is loaded until something is parsed. Without `addons`, all goes through WebAssembly. */
export function createParser(files: WasmFiles, addons?: LoadAddon): Parser {
  const native = addons && nativeBinding(addons);
  const wasm = wasmBinding(files);
  let reads = 0;

  const parse: Parse = (grammar, source) => {
    if (source.length > MAX_PARSED_LENGTH)
      throw new LimitExceeded('has more than 200,000 characters of code in one script');
    const tree = (source.length <= MAX_NATIVE_LENGTH && native?.(grammar, source)) || wasm.parse(grammar, source);
    if (!tree) throw new GrammarNeeded(grammar);
    return tree;
  };

  return {
    async using(read) {
      if (++reads % READS_A_TURN === 0) await new Promise((resume) => setImmediate(resume));
      for (;;) {
        const budget = createBudget(MAX_PARSED_LENGTH_PER_CALL, 'has more than 500,000 characters of code to parse');
        try {
          return read((grammar, source) => {
            budget.spend(source.length);
            return parse(grammar, source);
          });
        } catch (thrown) {
          if (!(thrown instanceof GrammarNeeded)) throw thrown;
          await wasm.load(thrown.grammar);
        }
      }
    },
  };
}
