// Preloaded into `policy`, to end it at a chosen change to the disk: FAULT is `kill N`, or `full N` for a full disk.
const fs = require('node:fs');

const [fault, nth] = process.env.FAULT.split(' ');
let changes = 0;

function before(name, counts) {
  const original = fs[name];
  fs[name] = (target, ...rest) => {
    if (counts(target) && ++changes === Number(nth)) {
      if (fault === 'kill') process.kill(process.pid, 'SIGKILL');
      throw Object.assign(new Error('ENOSPC: no space left on device, write'), { code: 'ENOSPC' });
    }
    return original(target, ...rest);
  };
}

const inProject = (path) => String(path).startsWith(process.cwd()) && fs.existsSync(path);
if (fault === 'kill') {
  before('renameSync', inProject);
  before('rmSync', (path) => inProject(path) && !path.endsWith('.partial'));
} else before('fsyncSync', () => true);
require('node:module').syncBuiltinESMExports();
