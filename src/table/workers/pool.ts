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
function poolOf(maxThreads: number, idleTimeout: number): Piscina<Task, Answer> {
  return new Piscina({
    filename: built("src/table/workers/thread.ts"),
    minThreads: 0,
    maxThreads,
    idleTimeout,
    // A thread that waits on Atomics never runs the finalizers that free native memory.
    atomics: "disabled",
    // Built code needs none of the loaders that the main thread may have.
    execArgv: [],
    resourceLimits: { maxYoungGenerationSizeMb: 4, maxOldGenerationSizeMb: 384 },
  });
}

/** A thread keeps all that its jobs have loaded, so those that draw, and are seldom idle, do nothing else. */
export const POOLS = {
  /** One for maps, and one for a replay. */
  drawing: poolOf(2, 60_000),
  /** Files and simulations. Reading a file loads some 60 MiB, which only the thread's end gives back. */
  occasional: poolOf(6, 5000),
};

export interface Job<Input, Output> {
  /** Aborting stops the thread. */
  run(input: Input, signal?: AbortSignal): Promise<Output>;
  /** How many runs wait for their turn. */
  waiting(): number;
}

/**
 * Work for another thread: the default export of the file at `source`, which takes and gives plain data and may refuse.
 * It has at most `threads` of its pool, which for a view is the one that draws.
 * Import only that export's type, and the main thread never loads it.
 */
export function job<Work extends (input: never) => unknown>(
  source: string,
  threads = 1,
): Job<Parameters<Work>[0], Awaited<ReturnType<Work>>> {
  const limit = pLimit(threads);
  const pool = source.startsWith("src/views/") ? POOLS.drawing : POOLS.occasional;
  return {
    async run(input, signal): Promise<Awaited<ReturnType<Work>>> {
      const answer = await limit(() => pool.run({ file: built(source), input }, { signal }));
      return "refusal" in answer ? refuse(answer.refusal) : (answer.output as Awaited<ReturnType<Work>>);
    },
    waiting: () => limit.pendingCount,
  };
}
