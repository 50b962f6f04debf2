import { pathToFileURL } from "node:url";
import pLimit from "p-limit";
import { Piscina } from "piscina";
import { packageFile } from "../../package-files.ts";
import { refuse } from "../../rules/text/refusal.ts";
import type { Answer, Task } from "./thread.ts";

/** Threads run built code, whether or not the main thread does. */
function built(source: string): string {
  return pathToFileURL(packageFile("dist", source.replace(/\.ts$/, ".js"))).href;
}

/** A thread starts when a job needs one, stops when it has been idle a while, and never keeps the process alive. */
export const pool = new Piscina<Task, Answer>({
  filename: built("src/table/workers/thread.ts"),
  minThreads: 0,
  // More than all the jobs' shares together, so that a map never waits behind a simulation.
  maxThreads: 8,
  idleTimeout: 60_000,
  // A thread that waits on Atomics never runs the finalizers that free native memory.
  atomics: "disabled",
  // Built code needs none of the loaders that the main thread may have.
  execArgv: [],
  resourceLimits: { maxYoungGenerationSizeMb: 4, maxOldGenerationSizeMb: 384 },
});

export interface Job<Input, Output> {
  /** Aborting stops the thread. */
  run(input: Input, signal?: AbortSignal): Promise<Output>;
  /** How many runs wait for their turn. */
  waiting(): number;
}

/**
 * Work for another thread: the default export of the file at `source`, which takes and gives plain data and may refuse.
 * It has at most `threads` of the pool. Import only that export's type, and the main thread never loads it.
 */
export function job<Work extends (input: never) => unknown>(
  source: string,
  threads = 1,
): Job<Parameters<Work>[0], ReturnType<Work>> {
  const limit = pLimit(threads);
  return {
    async run(input, signal) {
      const answer = await limit(() => pool.run({ file: built(source), input }, { signal }));
      return "refusal" in answer ? refuse(answer.refusal) : (answer.output as ReturnType<Work>);
    },
    waiting: () => limit.pendingCount,
  };
}
