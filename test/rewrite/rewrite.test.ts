import { describe, expect, test } from 'vitest';
import { layerFrom, verdictOn } from '../support/policy.ts';

const layersFor = (...rules) => [
  layerFrom(
    JSON.stringify({ version: 1, rules: rules.map((rule, at) => ({ id: `r${at}`, reason: 'Why.', ...rule })) }),
  ),
];

/** The command that would run, or the advice that comes with the refusal. */
async function outcome(layers, command, tool = 'Bash') {
  const { decision, updatedInput, findings } = await verdictOn({ tool, input: { command } }, layers);
  return decision === 'deny' ? findings[0].instead : (updatedInput?.command ?? command);
}

function rewrites(command, rewrite, cases, tool = 'Bash') {
  describe(`${tool}: ${command} with ${JSON.stringify(rewrite)}`, () => {
    const layers = layersFor({ command, rewrite });
    test.each(cases)('%j becomes %j', async (given, expected) => {
      expect(await outcome(layers, given, tool)).toBe(expected);
    });
    test.each(cases.filter(([, result]) => !result.startsWith('Th')))(
      '%j is rewritten only once',
      async (_, result) => {
        expect(await outcome(layers, result, tool)).toBe(result);
      },
    );
  });
}

const use = (command) => `This command cannot be changed in place. Use: ${command}`;

rewrites('npm install', { program: 'pnpm' }, [
  ['npm install', 'pnpm install'],
  ['cd "a b" &&  npm   i "x y" # npm install', 'cd "a b" &&  pnpm   i "x y" # npm install'],
  ['CI=1 /usr/bin/npm install >log 2>&1', 'CI=1 pnpm install >log 2>&1'],
  ['timeout 9 npm install', 'timeout 9 pnpm install'],
  ['echo "😀 $(npm install)"; npm install', 'echo "😀 $(pnpm install)"; pnpm install'],
  ['for p in a b; do npm install $p; done', 'for p in a b; do pnpm install $p; done'],
  ['cat <<E\nnpm install\nE\nnpm install', 'cat <<E\nnpm install\nE\npnpm install'],
  ['bash -c "npm install x"', use('pnpm install x')],
  ['bash -c "npm install *.tgz"', use('pnpm install *.tgz')],
  ['tool=npm; $tool install', use('pnpm install')],
]);

rewrites('pip install', { program: 'uv pip' }, [
  ['pip3 install x', 'uv pip install x'],
  ['python3 -m pip install x', 'uv pip install x'],
]);

rewrites('git push --force', { replace: { '-f': '--force-with-lease' } }, [
  ['git push --force', 'git push --force-with-lease'],
  ['git -C api push origin "-f"', 'git -C api push origin --force-with-lease'],
  ['git push -uf origin', 'git push -u --force-with-lease origin'],
  ['git push -fo ci.skip origin', 'git push -o ci.skip --force-with-lease origin'],
  ['git push -f origin --force', 'git push --force-with-lease origin'],
  ['git push -ff', 'git push --force-with-lease'],
  ['for o in -f -v; do git push $o; done', use('git push --force-with-lease')],
  ['git push -{f,v}', use('git push --force-with-lease -v')],
]);

rewrites('git commit', { remove: ['--no-verify', '--author', '--message'] }, [
  ['git commit --no-verify', 'git commit'],
  ['git commit -an', 'git commit -a'],
  ['git commit -nm "a $b" f', 'git commit f'],
  ['git commit -am"a $b" f', 'git commit -a f'],
  ['git commit --author "A <a>" --author="$me" f', 'git commit f'],
  ['git commit 2 -n>log', 'git commit 2 >log'],
  ['git commit a\\  -n', 'git commit a\\ '],
  ['git commit -- -n', 'git commit -- -n'],
]);

rewrites('git branch --force', { remove: '--force' }, [['git branch -D old', use('git branch --delete old')]]);

rewrites('npm ci', { add: '--ignore-scripts' }, [
  ['npm ci', 'npm ci --ignore-scripts'],
  ['npm ci>log', 'npm ci --ignore-scripts >log'],
  ['npm ci --ignore-scripts=false', 'npm ci --ignore-scripts'],
  ['npm ci --no-ignore-scripts', 'npm ci --ignore-scripts'],
]);

rewrites('kubectl delete', { add: '--dry-run=server' }, [
  ['kubectl delete pod a --dry-run=none', 'kubectl delete --dry-run=server pod a'],
]);

rewrites('rm', { add: '-v' }, [
  ['rm -r a -- -b', 'rm -r -v a -- -b'],
  ['rm --verbose a', 'rm --verbose a'],
  ['rm -rv a', 'rm -rv a'],
  ['rm -- -v', 'rm -v -- -v'],
  ['ls build/*.o | xargs rm', 'ls build/*.o | xargs rm -v'],
]);

rewrites('curl', { add: '--max-time 30' }, [
  ['curl -so out https://a.example', 'curl -so out --max-time 30 https://a.example'],
  ['curl -m 5 https://a.example', 'curl -m 5 https://a.example'],
]);

rewrites('docker run', { add: '--rm' }, [['docker run -it alpine ls -l', 'docker run -it --rm alpine ls -l']]);

rewrites('python', { add: '-u' }, [
  ['python -B run.py -u', 'python -B -u run.py -u'],
  ['python -m app', 'python -u -m app'],
]);

rewrites('python manage.py test', { add: '--keepdb' }, [
  ['python manage.py test a', 'python manage.py test a --keepdb'],
]);

rewrites('find', { add: '-maxdepth 3' }, [['find src -name x', 'find src -maxdepth 3 -name x']]);

rewrites('npm test', { add: '-- --ci' }, [
  ['npm test', 'npm test -- --ci'],
  ['npm test -- a', 'npm test -- a --ci'],
]);

rewrites('shipit', { add: ['--note', "it's $HOME; `x`"] }, [
  ['shipit deploy --env prod -- a', 'shipit deploy --env prod --note "it\'s \\$HOME; \\`x\\`" -- a'],
  ['echo `shipit`', use('shipit --note "it\'s \\$HOME; \\`x\\`"')],
]);

rewrites('shipit', { replace: { 'prod*': 'staging' } }, [['shipit to production now', 'shipit to staging now']]);

rewrites('npm install', { program: 'pnpm', replace: { install: 'add' } }, [['npm i x', 'pnpm add x']]);

rewrites('pytest', { prefix: 'timeout 60' }, [
  ['A=1 pytest -q', 'A=1 timeout 60 pytest -q'],
  ['timeout 600 pytest', 'timeout 600 timeout 60 pytest'],
  ['timeout 60 ls; pytest', 'timeout 60 ls; timeout 60 pytest'],
]);

rewrites('pytest', { prefix: ['MODE=a b'] }, [
  ['pytest', "MODE='a b' pytest"],
  ['nice pytest', "nice env MODE='a b' pytest"],
]);

rewrites(
  'npm install',
  { program: ['C:\\my tools\\pnpm.exe'], add: ['--note', "it's ‘$x’", '-Da.b=c'] },
  [
    ['npm install', "& 'C:\\my tools\\pnpm.exe' install --note 'it''s ‘‘$x’’' '-Da.b=c'"],
    ['ls && & npm.cmd install', "ls && & 'C:\\my tools\\pnpm.exe' install --note 'it''s ‘‘$x’’' '-Da.b=c'"],
  ],
  'PowerShell',
);

rewrites(
  'Remove-Item',
  { add: '-Verbose', remove: ['-Force', 'keep*'] },
  [
    ['ri a,b -fo; Get-Date', 'ri -Verbose a,b; Get-Date'],
    ['Remove-Item a keep*.log -verbose', 'Remove-Item a -verbose'],
    ['Remove-Item a -Force:$true', use('Remove-Item -Verbose a')],
    ['Remove-Item a, keep', use('Remove-Item -Verbose a')],
  ],
  'PowerShell',
);

rewrites(
  'Remove-Item',
  { add: ['-Confirm:$false'], remove: '-Filter' },
  [['Remove-Item -Filter *.log a', 'Remove-Item -Confirm:$false a']],
  'PowerShell',
);

rewrites('npm ci', { program: ['my npm'] }, [['$out = npm ci', "$out = & 'my npm' ci"]], 'PowerShell');

describe('several rules', () => {
  const both = (a, b) => layersFor({ command: 'git push', rewrite: a }, { command: 'git push', rewrite: b });

  test.each([
    [{ add: '-v' }, { add: '-v' }, 'git push -uf -v'],
    [{ remove: '-u' }, { remove: '-f' }, 'git push'],
    [{ prefix: 'nice' }, { program: 'hub' }, 'nice hub push -uf'],
    [
      { program: 'hub' },
      { program: 'lab' },
      'The rewrites conflict. Use one of: hub push -uf (r0); or lab push -uf (r1)',
    ],
    [{ remove: '-u' }, { add: '-u' }, 'The rewrites conflict. Use one of: git push -f (r0); or git push -uf (r1)'],
    [
      { set: { timeout: 1 } },
      { set: { timeout: 2 } },
      'Rewrites disagree about "timeout": 1 or 2. The policy needs mending.',
    ],
  ])('%j and %j give %j', async (a, b, expected) => {
    expect(await outcome(both(a, b), 'git push -uf')).toBe(expected);
  });
});

test('set changes its fields and keeps the others', async () => {
  const layers = layersFor({ tool: 'mcp__db__query', rewrite: { set: { limit: 10, readOnly: true } } });
  const { updatedInput } = await verdictOn({ tool: 'mcp__db__query', input: { sql: 'select 1', limit: 500 } }, layers);
  expect(updatedInput).toEqual({ sql: 'select 1', limit: 10, readOnly: true });
});

test('a command with too many words to edit is denied', async () => {
  const layers = layersFor({ command: 'shipit', rewrite: { remove: 'a' } });
  expect(await outcome(layers, `shipit${' a'.repeat(2000)}`)).toBe('Split it into smaller calls.');
});
