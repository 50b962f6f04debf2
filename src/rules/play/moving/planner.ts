import type { Scale } from "../../battlefield/distances.ts";
import { Wayfinder } from "../../battlefield/wayfinder.ts";
import type { Game, ModelOf } from "../../state/game.ts";
import type { Ref } from "../../state/intents.ts";
import { findWho, idsOf } from "../../state/lookup.ts";
import { attempt, Refusal } from "../../text/refusal.ts";
import type { Bearing } from "./destination.ts";
import { readDestination } from "./destination.ts";
/** What the models of one command share as they plan, so that a batch reads each name, and searches for each goal, once. */
export class Planner<G extends Game = Game> {
  readonly game: G;
  readonly ways = new Wayfinder();
  readonly #bearings = new Map<Ref, Bearing | Refusal>();
  readonly #named = new Map<Ref, ModelOf<G>[] | Refusal>();

  constructor(game: G) {
    this.game = game;
  }

  bearing(to: Ref, scale: Scale): Bearing {
    return readOnce(this.#bearings, to, () => readDestination(this.game, scale, to));
  }

  /** As `findWho`. */
  who(typed: Ref, everyone: readonly ModelOf<G>[]): ModelOf<G>[] {
    const key = `${idsOf(everyone)} ${typed}`;
    return readOnce(this.#named, key, () => findWho(this.game, typed, everyone));
  }
}

function readOnce<T>(known: Map<Ref, T | Refusal>, typed: Ref, read: () => T): T {
  const meaning = known.get(typed) ?? attempt(read);
  known.set(typed, meaning);
  if (meaning instanceof Refusal) throw meaning;
  return meaning;
}
