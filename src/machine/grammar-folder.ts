import { readFileSync } from 'node:fs';
import type { LoadAddon } from '../shell/syntax/native.ts';
import type { WasmFiles } from '../shell/syntax/wasm.ts';

/** The WebAssembly files of a compiled hook's folder, or of the package's copy of it. */
export function wasmFilesIn(folder: string, require: NodeJS.Require, lifetime: 'short' | 'long'): WasmFiles {
  return {
    library() {
      // A process waits at exit for V8's optimiser, which needs seconds for a grammar.
      if (lifetime === 'short') require('node:v8').setFlagsFromString('--liftoff-only');
      const file = require.resolve(`${folder}/grammars/runtime.cjs`);
      delete require.cache[file];
      return require(file);
    },
    bytes: (name) => readFileSync(`${folder}/grammars/${name}.wasm`),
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
