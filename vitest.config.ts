import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    // Tests in these folders need the real client, Bun or the network, and have their own scripts.
    exclude: ['**/node_modules/**', 'test/client/**', 'test/package/**'],
    include: ['test/**/*.test.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
