// npm's `prepare` script: builds dist/. It is plain JavaScript because it may run before any dependency is there.
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';

const run = (command) => execSync(command, { stdio: ['ignore', 2, 2] });

// For `npm install --global GIT_URL`, npm prepares its temporary clone with --global still in force. So it installs
// none of the clone's dependencies, and leaves a link to the clone where it is about to unpack the package.
const clone = realpathSync('.');
if (basename(clone).startsWith('git-clone')) {
  if (!existsSync('node_modules'))
    run(
      'npm install --global=false --location=project --include=dev --include=optional --ignore-scripts --no-save --no-audit',
    );
  const { npm_config_global_prefix: prefix = '', npm_package_name: name } = process.env;
  const installed = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', name);
  if (existsSync(installed) && realpathSync(installed) === clone) {
    unlinkSync(installed);
    mkdirSync(installed);
  }
}

run('npm run build');
