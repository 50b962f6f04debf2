import { availableParallelism } from "node:os";
import { pathToFileURL } from "node:url";
import { Piscina } from "piscina";
import { packageFile } from "../package-files.ts";
import type { Dice } from "../rules/dice/dice.ts";
import type { MatchUp, Trial } from "../rules/referee/simulation.ts";
import { refuse } from "../rules/text/refusal.ts";
import type { TrialRequest } from "./simulator-thread.ts";

export const BATTLES = 1000;
/** Being fought, or waiting. */
const MOST_TRIALS = 3;
/** Each thread warms up alone, so a trial is split in two only when it has more models than this. */
const SPLIT_ABOVE = 8;
const THREADS = Math.min(2, availableParallelism());

/** Fights simulated battles on threads of its own, which start when needed and never keep an idle process alive. */
export class Simulator {
  readonly #milliseconds: number;
  #pool: Piscina<TrialRequest, Trial | string> | undefined;
  #trials = 0;

  /** A trial that has run for `milliseconds` stops, and counts the battles that it has fought. */
  constructor(milliseconds = 15_000) {
    this.#milliseconds = milliseconds;
  }

  /** `dice` supplies only the seed. */
  async run(matchUp: MatchUp, dice: Dice): Promise<Trial> {
    if (this.#trials >= MOST_TRIALS) refuse("The bot is busy simulating other battles. Try again in a minute.");
    this.#pool ??= new Piscina({
      filename: pathToFileURL(packageFile("dist", "src", "table", "simulator-thread.js")).href,
      minThreads: 0,
      maxThreads: THREADS,
      // A warm thread is much quicker, and a group that is balancing a fight asks again soon.
      idleTimeout: 300_000,
      // The threads run built code, so they need none of the loaders that the main thread may have.
      execArgv: [],
    });
    const seed = dice.roll(3, 1000).faces.reduce((digits, face) => digits * 1000 + face - 1, 0);
    const parts = matchUp.teams.flatMap(({ members }) => members).length > SPLIT_ABOVE ? 2 : 1;
    const share = { matchUp, battles: BATTLES / parts, milliseconds: this.#milliseconds / Math.ceil(parts / THREADS) };
    const pool = this.#pool;
    this.#trials++;
    const runs = Array.from({ length: parts }, (_, part) => pool.run({ ...share, seed: seed + part }));
    const results = await Promise.all(runs).finally(() => this.#trials--);
    const trials = results.map((result) => (typeof result === "string" ? refuse(result) : result));
    const total = (key: keyof Trial): number => trials.reduce((sum, trial) => sum + trial[key], 0);
    return { battles: total("battles"), won: total("won"), lost: total("lost"), rounds: total("rounds") };
  }
}
