import { fieldInView } from "../play/things/things.ts";
import type { Game } from "../state/game.ts";
import type { Intent, IntentOf } from "../state/intents.ts";
import type { Scenario } from "./scenario.ts";
import { termsOf } from "./scenario.ts";
import type { Cue } from "./scenery.ts";

/** The rounds in a challenge or a spar. Few battles last so long, and `bench/plans.ts` shows how few. */
export const USUAL_LIMIT = 40;

export interface SceneStart extends Omit<IntentOf<"start-scene">, "kind" | "scenario"> {
  scenario?: Scenario | undefined;
}

/** All that it takes to begin a scene. An adventure, a scenario, a spar and a challenge differ only in this. */
export interface SceneOpening {
  /** Readies the teams, the cast and the scenery. */
  setup?: Cue[];
  /** Left out for a scene that has only a cast. */
  start?: SceneStart | undefined;
  /** Follows the start at once, before anything is rolled. */
  after?: Cue[];
  /** Comes last, when the scene's events have given what they give. */
  ending?: IntentOf<"finish-adventure"> | undefined;
}

export function startOf(game: Game, { scenario, ...start }: SceneStart): Intent {
  return { kind: "start-scene", ...start, scenario: scenario && termsOf(scenario, fieldInView(game) !== null) };
}

/** An opening as the intents that a GM would give, in order. */
export function cuesOf(game: Game, { setup = [], start, after = [] }: SceneOpening): Cue[] {
  return [...setup, ...(start ? [{ intent: startOf(game, start) }] : []), ...after];
}
