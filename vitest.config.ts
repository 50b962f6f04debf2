import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

const patience = { testTimeout: 120_000, hookTimeout: 60_000, chaiConfig: { truncateThreshold: 2000 } };
/** These count the threads of the process's one pool, or time them, and so need a process of their own. */
const ALONE = ["test/**/drawing.test.ts", "test/**/simulator.test.ts"];
/** These play thousands of random games or files. `npm run test:rules` leaves them to `npm test`. */
const SLOW_RULES = ["**/sparring/**", "**/{options,battles,scenario-play,properties,*round-trip}.test.ts"];

export default defineConfig({
  test: {
    // By default a core is left idle. The extra worker fills the time in which a test waits for the program.
    maxWorkers: availableParallelism() + 1,
    projects: [
      {
        test: {
          name: "main",
          include: ["test/**/*.test.ts"],
          exclude: ["test/browser/**", ...ALONE],
          // Each test has its own bot and database, so a worker need not load the program again for every file.
          isolate: false,
          ...patience,
        },
      },
      {
        test: { name: "rules", include: ["test/rules/**/*.test.ts"], exclude: SLOW_RULES, isolate: false, ...patience },
      },
      { test: { name: "alone", include: ALONE, ...patience } },
      { test: { name: "browser", include: ["test/browser/**/*.test.ts"], ...patience } },
    ],
  },
});
