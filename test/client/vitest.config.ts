import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    root: import.meta.dirname,
    globalSetup: 'harness/clients.ts',
    // These tests spend much of their time waiting for the client.
    maxWorkers: 3,
    testTimeout: 180_000,
  },
});
