import { readFileSync } from 'node:fs';
import type { LoadAddon } from '../shell/syntax/native.ts';
import type { WasmFiles } from '../shell/syntax/wasm.ts';

/** The WebAssembly files of a built hook. `restore` mends one that is damaged. */
export function wasmFilesIn(
  folder: string,
  require: NodeJS.Require,
  lifetime: 'short' | 'long',
  restore?: (file: string) => void,
): WasmFiles {
  function whole(name: string): string {
    const file = `${folder}/grammars/${name}`;
    restore?.(file);
    return file;
  }
  return {
    library() {
      // A process waits at exit for V8's optimiser, which needs seconds for a grammar.
      if (lifetime === 'short') require('node:v8').setFlagsFromString('--liftoff-only');
      const file = require.resolve(whole('runtime.cjs'));
      delete require.cache[file];
      return require(file);
    },
    bytes: (name) => readFileSync(whole(`${name}.wasm`)),
  };
}

/** Opens addons directly: that is quicker than `require`, and shares no prototypes with a host's own tree-sitter. */
export function addonsAt(fileOf: (name: Parameters<LoadAddon>[0]) => string): LoadAddon {
  return (name) => {
    const addon = { exports: {} };
    process.dlopen(addon, fileOf(name));
    return addon.exports;
  };
}
