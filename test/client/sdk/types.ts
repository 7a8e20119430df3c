// Compiles only while the published declarations fit the SDK's.
import type { HookCallbackMatcher, Options, SyncHookJSONOutput } from '@anthropic-ai/claude-agent-sdk';
import { type Decision, judge, loadPolicy, type SdkHooks, sdkHooks } from 'hookrail';

const policy = loadPolicy();

export const options: Options = { hooks: sdkHooks(policy) };

export const decision: Decision = (await judge(policy, { tool: 'Bash', input: { command: 'ls' } })).decision;

// @ts-expect-error A call needs its input, which also shows that the types are not `any`.
await judge(policy, { tool: 'Bash' });

// An assignment overlooks an optional key that the SDK does not have, and the client would ignore that key.
type Keys<T> = T extends readonly (infer Item)[]
  ? Keys<Item>
  : T extends object
    ? string extends keyof T
      ? never
      : { [K in keyof T & string]-?: K | `${K}.${Keys<T[K]>}` }[keyof T & string]
    : never;
type Matcher = SdkHooks['PreToolUse'][number];
type Output = Awaited<ReturnType<Matcher['hooks'][number]>>;
type Unknown = Exclude<Keys<Output>, Keys<SyncHookJSONOutput>> | Exclude<keyof Matcher, keyof HookCallbackMatcher>;

export const unknownKeys: Record<Unknown, never> = {};
