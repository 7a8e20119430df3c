import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    root: import.meta.dirname,
    globalSetup: 'harness/clients.ts',
    testTimeout: 180_000,
  },
});
