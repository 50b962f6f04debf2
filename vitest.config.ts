import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

const patience = { testTimeout: 120_000, hookTimeout: 60_000 };

export default defineConfig({
  test: {
    // By default one core is left idle, which on a small machine is half of it. Tests that run the program often wait.
    maxWorkers: availableParallelism() + 1,
    projects: [
      {
        test: {
          name: "main",
          include: ["test/**/*.test.ts"],
          exclude: ["test/browser/**"],
          // Each test has its own bot and database, so a worker need not load the whole program again for every file.
          isolate: false,
          ...patience,
        },
      },
      { test: { name: "browser", include: ["test/browser/**/*.test.ts"], ...patience } },
    ],
  },
});
