import type { Game, Model } from "../../state/game.ts";
import { sideOf } from "../../state/pieces.ts";
import { isAt, samePlace, thingById } from "../../state/places.ts";
import type { Place, SceneGoal } from "../../state/things.ts";
import { exitOf, sidesAfter } from "./goals.ts";

function isFor(game: Game, goal: SceneGoal, model: Model): boolean {
  if (goal.kind === "carry") return thingById(game, goal.prize)?.carrier === model.id;
  return goal.kind === "escape" && (!Array.isArray(goal.who) || goal.who.includes(model.id));
}

/** The exits, and the places for its prize, that a model stands at without having moved there. A move takes one. */
export function waysOutAtHand(game: Game, model: Model): Place[] {
  return (game.scene?.goals ?? []).flatMap((goal) => {
    const exit = isFor(game, goal, model) && exitOf(goal);
    return exit && isAt(game, model, exit) && sidesAfter(game, goal).includes(sideOf(game, model)) ? exit : [];
  });
}

export function isWayOutAtHand(game: Game, model: Model, place: Place): boolean {
  return waysOutAtHand(game, model).some((exit) => samePlace(exit, place));
}
