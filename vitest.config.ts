import { defineConfig } from 'vitest/config';

// The limits are generous because no test measures speed: they only end a test that hangs.
const patience = { testTimeout: 60_000, hookTimeout: 60_000 };

export default defineConfig({
  test: {
    // By default one core is left idle, which on a machine with two is half of it.
    maxWorkers: '100%',
    projects: [
      {
        test: {
          name: 'unit',
          include: ['test/**/*.test.ts'],
          exclude: ['test/system', '**/node_modules'],
          ...patience,
        },
      },
      { test: { name: 'system', include: ['test/system/**/*.test.ts'], fileParallelism: false, ...patience } },
    ],
  },
});
