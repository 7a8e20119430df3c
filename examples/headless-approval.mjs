// A headless run that stops whenever a rule says `defer`, asks at the terminal, and carries on.
//
//   npm install HOOKRAIL_GIT_URL @anthropic-ai/claude-agent-sdk
//   node headless-approval.mjs 'Publish the release'
//
// It reads the policy in .claude/policies, where one rule might be:
//
//   - { id: publish, command: npm publish, decision: defer, reason: A release needs a second person. }
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { query } from '@anthropic-ai/claude-agent-sdk';
import { approve, loadPolicy, pendingCalls, reject, sdkHooks } from 'hookrail';

const manifest = new URL('package.json', import.meta.resolve('@anthropic-ai/claude-agent-sdk'));
const { claudeCodeVersion } = JSON.parse(readFileSync(manifest, 'utf8'));
const hooks = sdkHooks(loadPolicy(), { claudeCodeVersion });

async function run(prompt, resume) {
  let result;
  for await (const message of query({ prompt, options: { hooks, resume, settingSources: [] } })) {
    if (message.type === 'result') result = message;
  }
  return result;
}

const terminal = createInterface({ input: process.stdin });
const answers = terminal[Symbol.asyncIterator]();

let result = await run(process.argv[2]);
while (result.deferred_tool_use) {
  const call = pendingCalls().find(({ id }) => id === result.deferred_tool_use.id);
  console.log(JSON.stringify(call, undefined, 2));
  console.log('Type "yes" to approve, or a reason to reject:');
  const { value: answer } = await answers.next();
  if (answer === 'yes') approve(call.id);
  else reject(call.id, { reason: answer });
  // With no prompt, the session takes up the parked call again.
  result = await run((async function* () {})(), result.session_id);
}
terminal.close();
console.log(result.result);
