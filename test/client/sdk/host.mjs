// Runs one query with the library's callbacks and nothing else in the way.
import { query } from '@anthropic-ai/claude-agent-sdk';
import { loadPolicy, sdkHooks } from 'hookrail';

const options = { hooks: sdkHooks(loadPolicy()), settingSources: [], allowedTools: ['Bash'] };
for await (const _ of query({ prompt: process.argv[2], options }));
