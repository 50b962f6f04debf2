import { availableParallelism } from "node:os";
import type { Dice } from "../../rules/dice/dice.ts";
import type { MatchUp, Trial } from "../../rules/simulation/battles.ts";
import { BATTLES } from "../../rules/simulation/battles.ts";
import { refuse } from "../../rules/text/refusal.ts";
import { job } from "./pool.ts";
import type runTrial from "./trial.ts";

/** Being fought, or waiting. */
const MOST_TRIALS = 3;
/** Each thread warms up alone, so a trial is split in two only when it has more models than this. */
const SPLIT_ABOVE = 8;
const THREADS = Math.min(2, availableParallelism());

const trialJob = job<typeof runTrial>("src/table/workers/trial.ts", THREADS);

/** Fights simulated battles on other threads. */
export class Simulator {
  readonly #milliseconds: number;
  #trials = 0;

  /** A trial that has run for `milliseconds` stops, and counts the battles that it has fought. */
  constructor(milliseconds = 15_000) {
    this.#milliseconds = milliseconds;
  }

  /** `dice` supplies only the seed. */
  async run(matchUp: MatchUp, dice: Dice, effort = 1): Promise<Trial> {
    if (this.#trials >= MOST_TRIALS) refuse("The bot is busy simulating other battles. Try again in a minute.");
    const seed = dice.roll(3, 1000).faces.reduce((digits, face) => digits * 1000 + face - 1, 0);
    const parts = matchUp.teams.flatMap(({ members }) => members).length > SPLIT_ABOVE ? 2 : 1;
    const share = {
      matchUp,
      battles: Math.ceil((effort * BATTLES) / parts),
      milliseconds: this.#milliseconds / Math.ceil(parts / THREADS),
    };
    this.#trials++;
    const runs = Array.from({ length: parts }, (_, part) => trialJob.run({ ...share, seed: seed + part }));
    const trials = await Promise.all(runs).finally(() => this.#trials--);
    const total = (key: keyof Trial): number => trials.reduce((sum, trial) => sum + trial[key], 0);
    return { battles: total("battles"), won: total("won"), lost: total("lost"), rounds: total("rounds") };
  }
}
