import { chmodSync, existsSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { saving, tree } from './saving.ts';

function withTopic() {
  const made = saving({ a: 'base' });
  const { git, write, project } = made;
  git('init', '-b', 'main');
  git('add', '.');
  git('commit', '-m', 'Base');
  git('switch', '-c', 'topic');
  write({ a: 'topic' });
  git('commit', '-am', 'Work');
  git('switch', 'main');
  const held = (kind, name, revision = name) => {
    const commit = git('rev-parse', `${revision}^{commit}`);
    return { repository: project, kind, name, commit, count: 1, subject: git('log', '-1', '--format=%s', commit) };
  };
  function collect() {
    git('reflog', 'expire', '--expire=now', '--all');
    git('gc', '--prune=now');
  }
  return { ...made, held, collect };
}

describe('commits', () => {
  it('come back after git has deleted them: a branch, an annotated tag and stashes in order', () => {
    const { git, write, save, held, collect, undo, at } = withTopic();
    git('tag', '-am', 'Notes', 'v1', 'topic');
    for (const text of ['older', 'newer']) {
      write({ a: text, untracked: text });
      git('stash', '-um', text);
    }
    const refs = () => [git('for-each-ref'), git('stash', 'list', '--format=%H %gs')];
    const [before, repository] = [refs(), tree(at('.git'))];
    const stashes = [held('stash', 'stash@{0}'), held('stash', 'stash@{1}')];
    const commits = [held('branch', 'topic'), held('tag', 'v1'), ...stashes];
    save({ commits });
    expect(tree(at('.git'))).toEqual(repository);
    git('branch', '-D', 'topic');
    git('tag', '-d', 'v1');
    git('stash', 'clear');
    collect();
    expect(() => git('cat-file', '-e', commits[0].commit)).toThrow();
    expect(undo('--yes')).toMatchObject({ status: 0, stderr: '' });
    expect(refs()).toEqual(before);
    git('fsck', '--full');
    expect(undo('--yes').stdout).toContain('Nothing to undo');
  });

  it('take another name where theirs is taken, once, and run no hook', () => {
    const { git, save, held, undo, write, at } = withTopic();
    const topic = held('branch', 'topic');
    save({ commits: [topic] });
    git('branch', '-f', 'topic', 'main');
    write({ '.git/hooks/reference-transaction': '#!/bin/sh\ntouch ran\n' });
    chmodSync(at('.git/hooks/reference-transaction'), 0o755);
    expect(undo('--yes').stdout).toContain('branch topic as topic-restored, since its name is taken');
    expect(git('rev-parse', 'topic', 'topic-restored')).toBe(git('rev-parse', 'main', topic.commit));
    expect(existsSync(at('ran'))).toBe(false);
    expect(undo('--yes').stdout).toContain('Nothing to undo');
  });

  it('of a detached head become a branch', () => {
    const { git, save, held, undo, collect } = withTopic();
    git('switch', '--detach', 'topic');
    git('branch', '-D', 'topic');
    const head = held('head', 'HEAD');
    save({ commits: [head] });
    git('switch', 'main');
    collect();
    undo('--yes');
    expect(git('show', `restored-${head.commit.slice(0, 7)}:a`)).toBe('topic');
  });

  it('of a deleted repository come back once there is a new one', () => {
    const { git, save, held, undo, remove } = withTopic();
    save({ commits: [held('branch', 'main'), held('branch', 'topic')] });
    remove('.git');
    expect(undo('--yes')).toMatchObject({ status: 1, stderr: expect.stringContaining('run git init there') });
    git('init', '-b', 'main');
    undo('--yes');
    expect(git('log', '--format=%s', 'topic')).toBe('Work\nBase');
  });

  it('cannot be saved past the limit, or without git', () => {
    const { save, held } = withTopic();
    const commits = [held('branch', 'topic')];
    expect(() => save({ commits, limits: { callSize: 50 } })).toThrow('its commits are larger than 50 B');
    expect(() => save({ commits, env: { PATH: '/nowhere' } })).toThrow('git could not pack its commits');
  });
});
