import { expect, test } from 'vitest';
import { layerFrom, verdictOn } from '../support/policy.ts';

/** The fact as a message shows it, where `…` is unknown. */
async function factOf(name, program, command, world) {
  const layer = layerFrom(`rules: [{ id: r, command: ${program}, decision: ask, reason: "[{{ ${name} }}]" }]`);
  const { findings } = await verdictOn(command, [layer], world);
  return findings.find(({ rule }) => rule === 'r').reason.slice(1, -1);
}

test.each([
  ['git push', 'topic'],
  ['git push -u origin HEAD', 'topic'],
  ['git push origin a +b:refs/heads/main :old', 'a, main, old'],
  ['git push --delete origin main', 'main'],
  ['git switch main && git push origin', 'main'],
  ['ssh host git push origin HEAD', '…'],
  ['git push --tags', ''],
  ['git push origin tag v1 refs/tags/v2', ''],
  ['git push --all', '…'],
  ['git push origin :', '…'],
  ['git push origin "$B"', '…'],
  ['git -c push.default=upstream push', '…'],
  ['git push', '…', { '.git/config': '[push]\n\tdefault = upstream' }],
  ['git push', 'topic', { '~/.gitconfig': '[push]\n\tdefault = current\n[init]\n\tdefaultBranch = main' }],
])('git.pushTargets of %j is %j', async (command, targets, files = {}) => {
  expect(await factOf('git.pushTargets', 'git push', command, { branch: 'topic', files })).toBe(targets);
});

test.each([
  ['git commit', 'true'],
  ['ssh host git commit', '…'],
  ['docker exec box git commit', '…'],
  ['GIT_DIR=/srv/other git commit', '…'],
  ['git --git-dir=/srv/other commit', '…'],
])('git.linkedWorktree of %j, from a linked worktree, is %j', async (command, expected) => {
  expect(await factOf('git.linkedWorktree', 'git commit', command, { linkedWorktree: true })).toBe(expected);
});

test.each([
  ['ls', ''],
  ['ls | sort | head; wc a', 'sort, head'],
  ['ls > a; wc a', 'wc'],
  ['echo "$(ls)"', 'echo'],
])('command.feeds of ls in %j is %j', async (command, expected) => {
  expect(await factOf('command.feeds', 'ls', command)).toBe(expected);
});

const KUBE = {
  files: {
    '~/.kube/config': 'kind: Config\ncurrent-context: prod\n',
    'dev.json': '{\n "current-context": "dev",\n}',
    none: 'current-context: ""',
  },
};

test.each([
  ['kubectl apply -f a', 'prod'],
  ['kubectl --context staging apply -f a', 'staging'],
  ['helm upgrade --kube-context=staging a b', 'staging'],
  ['kubectl --kubeconfig dev.json apply -f a', 'dev'],
  ['KUBECONFIG=gone:none:dev.json kubectl apply -f a', 'dev'],
  ['KUBECONFIG=none kubectl apply -f a', ''],
  ['kubectl config use-context dev; kubectl apply -f a', '…'],
  ['cp dev.json ~/.kube/config; kubectl apply -f a', '…'],
  ['kubectl --server https://a.example apply -f a', '…'],
  ['ssh host kubectl apply -f a', '…'],
])('kube.context of %j is %j', async (command, context) => {
  expect(await factOf('kube.context', '[kubectl apply, helm]', command, KUBE)).toBe(context);
});

test.each([
  ['tool: Write, when: file.exists, decision: deny', 'Write', { file_path: 'a.ts' }, 'deny'],
  ['tool: Write, when: file.exists, decision: deny', 'Write', { file_path: '/etc/new' }, 'pass'],
  ['tool: Read, when: file.inProject, decision: allow', 'Read', { file_path: 'a.ts' }, 'allow'],
  ['tool: Read, when: file.inProject, decision: allow', 'Read', { file_path: '../a.ts' }, 'pass'],
  ['tool: WebFetch, when: host != "a.example", decision: ask', 'WebFetch', { url: 'https://b.example' }, 'ask'],
  ['tool: WebFetch, when: host != "a.example", decision: ask', 'WebFetch', { url: 'https://a.example' }, 'pass'],
])('with no matcher for it, { %s } judges %s %j as %s', async (rule, tool, input, decision) => {
  const layer = layerFrom(`rules: [{ id: r, ${rule}, reason: Why. }]`);
  expect((await verdictOn({ tool, input }, [layer], { files: ['a.ts'] })).decision).toBe(decision);
});
