// Preloaded with --require: kills the process just before its DIE_AT-th change to the file system.
const fs = require('node:fs');

let left = Number(process.env.DIE_AT);
for (const name of ['mkdir', 'writeFile', 'appendFile', 'rename', 'rm', 'symlink', 'chmod', 'lutimes']) {
  const real = fs[`${name}Sync`];
  fs[`${name}Sync`] = (...args) => {
    if (--left === 0) process.kill(process.pid, 'SIGKILL');
    return real(...args);
  };
}
require('node:module').syncBuiltinESMExports();
