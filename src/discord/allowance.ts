import { LRUCache } from "lru-cache";
import { refuse } from "../rules/text/refusal.ts";

const BURST = 12;
const MILLISECONDS_EACH = 5000;
/** Far more than can be served in the minute that a ration takes to refill. */
const USERS_KEPT = 10_000;

/** Rations costly commands for each user: a burst, then one every few seconds, and one at a time. Nobody else is slowed. */
export class Allowance {
  /** When each user's ration will be whole again. */
  readonly #wholeAt = new LRUCache<string, number>({ max: USERS_KEPT });
  readonly #busy = new Set<string>();
  readonly #clock: () => number;

  constructor(clock: () => number) {
    this.#clock = clock;
  }

  /** Refuses, or gives back what to call when the work is done. */
  take(userId: string): () => void {
    const now = this.#clock();
    if (this.#busy.has(userId))
      refuse("Your last map, file or simulation is still being made. Try again when it arrives.");
    const wholeAt = Math.max(now, this.#wholeAt.get(userId) ?? now) + MILLISECONDS_EACH;
    const wait = wholeAt - now - BURST * MILLISECONDS_EACH;
    if (wait > 0)
      refuse(`That is a lot of maps, files and simulations at once. Try again in ${Math.ceil(wait / 1000)} s.`);
    this.#wholeAt.set(userId, wholeAt);
    this.#busy.add(userId);
    return () => this.#busy.delete(userId);
  }
}
