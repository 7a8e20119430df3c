// Preloaded with --require: kills the process just before its DIE_AT-th change to the file system.
const fs = require('node:fs');

let left = Number(process.env.DIE_AT);
for (const name of ['mkdirSync', 'writeFileSync', 'fsyncSync', 'renameSync', 'linkSync', 'rmSync']) {
  const real = fs[name];
  fs[name] = (...args) => {
    if (--left === 0) process.kill(process.pid, 'SIGKILL');
    return real(...args);
  };
}
require('node:module').syncBuiltinESMExports();
