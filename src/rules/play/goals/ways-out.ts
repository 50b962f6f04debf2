import type { Game, Model } from "../../state/game.ts";
import { inPlay, isBystander, pieceOf, sceneOf, sideOf } from "../../state/pieces.ts";
import { isAt, placeName, samePlace } from "../../state/places.ts";
import { partyOf } from "../../state/riders.ts";
import type { Step } from "../../state/rule-set.ts";
import type { Place } from "../../state/things.ts";
import { namesOf } from "../../text/names.ts";
import { withdraw } from "../scene/leaving.ts";
import { aimsOf, exitOf, modelsNamedIn, sidesAfter } from "./goals.ts";
import { kindOf } from "./kinds.ts";

/** Whether this is its exit, or the place for its prize, and it stands there without having moved there. A move takes it. */
export function isWayOutAtHand(game: Game, model: Model, place: Place): boolean {
  if (!game.scene?.goals.some(exitOf)) return false;
  return exitsOf(game, model).some((exit) => samePlace(exit, place)) && isAt(game, model, place);
}

/** Where the goals want a model to leave by, or to bring its prize. */
export function exitsOf(game: Game, model: Model): Place[] {
  return aimsOf(game, model).flatMap((aim) => (aim.kind === "bring" || aim.kind === "leave" ? aim.place : []));
}

/** Whoever has moved to their way out takes it. */
export function letEscape(step: Step): void {
  const { game } = step;
  for (const goal of sceneOf(game).goals) {
    const exit = exitOf(goal);
    if (!exit) continue;
    const sides = sidesAfter(game, goal);
    const arrived = inPlay(game)
      .filter((model) => pieceOf(game, model)?.moved)
      .filter((model) =>
        isBystander(game, model)
          ? sides.length > 0 && modelsNamedIn(goal).includes(model.id)
          : sides.includes(sideOf(game, model)),
      )
      .filter((model) => kindOf(goal).pursue(game, goal, model)?.kind === "leave" && isAt(game, model, exit));
    if (arrived.length === 0) continue;
    const leaving = [...new Set([...arrived, ...arrived.flatMap((model) => partyOf(game, model))])];
    withdraw(game, leaving);
    for (const model of leaving) Object.assign(pieceOf(game, model) ?? {}, { escaped: exit });
    step.events.push({ kind: "got-away", names: namesOf(leaving), by: placeName(game, exit) });
  }
}
