import type { KnipConfig } from "knip";

// `npm run lint` runs knip twice: over everything, and over what is marked `!`, to find code that only tests use.
// It finds the library and the program in package.json.
const config: KnipConfig = ({ production }) => ({
  entry: [
    "src/practice/page/browser/main.js!",
    // Kysely calls these, and the pool starts its threads with this.
    "migrations/[0-9]*.ts!",
    "src/table/workers/thread.ts!",
    "bench/{bare-bot.js,rating-fit.ts}",
    // Tests hand these to the compiler.
    "test/{released/library,views/secret}-types.ts",
  ],
  project: ["{src,commands,migrations}/**/*.{ts,js}!", "{bench,test}/**/*.{ts,js}", "!test/fixtures/**"],
  // What its own file uses may be exported for a test.
  ignoreExportsUsedInFile: production,
  // Its fonts are read as files.
  ignoreDependencies: ["@expo-google-fonts/atkinson-hyperlegible"],
});

export default config;
