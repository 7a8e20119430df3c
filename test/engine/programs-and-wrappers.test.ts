import { describe, expect, it } from 'vitest';
import { compiledFrom, layerFrom, verdictOn } from '../support/policy.ts';

const rule = (keys, cases, world = {}) =>
  describe(keys, () => {
    const layers = [layerFrom(`rules: [{ id: r, reason: R., ${keys} }]`)];
    it.each(cases)('%s: %s', async (decision, call) => {
      expect((await verdictOn(call, layers, world)).decision).toBe(decision);
    });
  });

describe('a program given by its path', () => {
  rule(
    'command: ./deploy/*, decision: deny',
    [
      ['deny', './deploy/live.sh'],
      ['deny', 'deploy/eu/live --now'],
      ['deny', '/home/dev/app/deploy/live.sh'],
      ['deny', 'cd deploy && ./live.sh'],
      ['deny', 'cd api && ./deploy/live.sh'],
      ['deny', 'cd "$x" && ./deploy/live.sh'],
      ['deny', 'sudo bash deploy/live.sh'],
      ['deny', 'python deploy/live.py'],
      ['deny', 'PATH=deploy:/usr/bin live.sh'],
      ['deny', './ship'],
      ['deny', { tool: 'PowerShell', input: { command: '& .\\deploy\\live.ps1' } }],
      ['ask', './deploy/../$x'],
      ['pass', 'ls deploy'],
      ['pass', 'cat deploy/live.sh'],
      ['pass', './scripts/live.sh'],
      ['pass', '/usr/lib/deploy/live.sh'],
    ],
    { files: ['deploy/live.sh'], links: { ship: 'deploy/live.sh' } },
  );
  rule('command: ./deploy/* --prod, decision: deny', [
    ['deny', './deploy/live.sh --prod'],
    ['pass', './deploy/live.sh'],
    ['pass', 'npm install --prod'],
  ]);
  rule('command: ~/bin/*, decision: deny', [
    ['deny', '$HOME/bin/sync'],
    ['pass', './bin/sync'],
  ]);
  rule('command: [scripts/test, scripts/release, bin/rails db:drop], decision: deny', [
    ['deny', './scripts/test'],
    ['deny', 'release'],
    ['deny', 'rails db:drop'],
    ['pass', 'test -f a'],
    ['pass', './docs/release'],
  ]);
  rule('command: sudo ./deploy/*, decision: deny', [
    ['deny', 'sudo deploy/live.sh'],
    ['pass', 'sudo ls'],
  ]);
  rule('command: [./checks/*, ~/bin/lint], decision: allow', [
    ['allow', './checks/types.sh'],
    ['allow', 'cd checks && ./types.sh'],
    ['allow', '~/bin/lint'],
    ['pass', './checks/../deploy/live.sh'],
    ['pass', 'vendor/checks/types.sh'],
    ['pass', 'types.sh'],
  ]);
  rule('command: "* --force", except: { command: ./checks/* }, decision: deny', [
    ['pass', './checks/types.sh --force'],
    ['deny', './deploy/live.sh --force'],
    ['deny', 'git push --force'],
  ]);

  it('is not a folder', () => {
    expect(() => compiledFrom('rules: [{ id: r, command: ./deploy/, decision: deny }]')).toThrow('write ./deploy/*');
  });
});

describe('via', () => {
  rule('command: rm, via: [ssh prod*, sudo -u postgres], decision: deny', [
    ['deny', 'ssh -p 22 prod-eu rm a'],
    ['deny', 'sudo --user=postgres rm a'],
    ['ask', 'ssh "$host" rm a'],
    ['pass', 'ssh dev rm prod.log'],
    ['pass', 'sudo rm a'],
    ['pass', 'ssh prod ls; rm a'],
  ]);
  rule('command: migrate, except: { via: dotenv -e .env.test }, decision: deny', [
    ['pass', 'dotenv -e .env.test -- migrate'],
    ['deny', 'dotenv -e .env.test -- jest && dotenv -e .env.live -- migrate'],
    ['deny', 'dotenv -e .env.test -e .env.live -- migrate'],
    ['deny', 'dotenv -e "$file" -- migrate'],
  ]);
  rule('command: rm, via: [docker|kubectl exec, "uv run|npm exec"], decision: deny', [
    ['deny', 'kubectl exec web -- rm a'],
    ['deny', 'npm exec rm a'],
    ['pass', 'docker run alpine rm a'],
  ]);
  rule('command: jest, via: dotenv -e .env.test, decision: allow', [
    ['allow', 'dotenv -e .env.test -- jest'],
    ['pass', 'dotenv -e .env.live -- jest'],
  ]);
  rule('command: work, via: "*", decision: deny', [
    ['deny', 'sudo work'],
    ['pass', 'while :; do work & done'],
  ]);
});

describe('an except that ends in ...', () => {
  rule('command: git add *.key, except: { command: git add *public* ... }, decision: deny', [
    ['pass', 'git add a.ts public.key b.ts'],
    ['deny', 'git add a.ts public.key own.key'],
    ['deny', 'git add public.ts own.key'],
  ]);
});

describe('a protected path that is a link', () => {
  const world = {
    files: { '~/dots/npmrc': 'token', '~/dots/vimrc': 'set', '~/dots/aws/keys': 'id', 'conf/local': 'A=1' },
    links: { '~/.npmrc': '~/dots/npmrc', '~/.vimrc': '~/dots/vimrc', '~/.aws': '~/dots/aws', '.env': 'conf/local' },
  };
  rule(
    'reads: [~/.npmrc, ~/.aws/keys, .env], decision: deny',
    [
      ['deny', 'cat ~/dots/npmrc'],
      ['deny', 'cat ~/dots/aws/keys'],
      ['deny', { tool: 'Read', input: { file_path: 'conf/local' } }],
      ['deny', 'grep -r token ~/dots'],
      ['pass', 'grep -r nothing ~/dots'],
      ['pass', 'cat ~/dots/vimrc'],
    ],
    world,
  );
  rule(
    'writes: ~/.npmrc, decision: deny',
    [
      ['deny', 'echo a >> ~/dots/npmrc'],
      ['deny', 'rm -r ~/dots'],
      ['pass', 'rm ~/dots/vimrc'],
    ],
    world,
  );
});

describe('a program that is like another', () => {
  const layers = [
    layerFrom(`
      programs: { pm: { like: npm }, vcs: { like: git }, box: { like: podman }, mk: { like: make } }
      rules:
        - { id: file, writes: data/**, decision: deny }
        - { id: run, command: box run --privileged, decision: deny }
        - { id: push, command: vcs push, when: '"main" in git.pushTargets', decision: deny }`),
  ];
  const files = { 'package.json': '{"scripts":{"purge":"rm -r data"}}' };
  it.each([
    'pm run purge',
    "vcs -c alias.x='!rm -r data' x",
    'vcs push origin HEAD:main',
    'box container run --privileged alpine',
    "mk --eval='all:;rm -r data' all",
  ])('is understood as that one is: %s', async (command) => {
    const { decision, findings } = await verdictOn(command, layers, { files });
    expect([decision, findings[0].unresolved]).toEqual(['deny', undefined]);
  });
});
