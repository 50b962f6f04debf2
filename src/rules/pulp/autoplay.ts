import { Planner } from "../play/planner.ts";
import type { Intent } from "../state/intents.ts";
import { ownerOf } from "../state/lookup.ts";
import { attempt, Refusal } from "../text/refusal.ts";
import { moveAction, planPulpMove } from "./moving.ts";
import { returnFire } from "./reactions.ts";
import type { PulpGame } from "./state.ts";
import { modelsUp } from "./turn-order.ts";

/** Pulp Action is a story told by people, so the bot only stands in: it fires at the nearest foe, or else advances. */
export function standInMove(game: PulpGame): Intent {
  const models = modelsUp(game).filter((model) => ownerOf(game, model) === "bot");
  for (const { id } of models) {
    const shot = returnFire(game, { model: id, to: [], attackers: [] }, false);
    if (shot) return { kind: "attack", character: id, target: shot.target, with: shot.weapon };
  }
  const planner = new Planner(game);
  const mover = models.find(
    (model) => !(attempt(() => planPulpMove(game, moveAction(model, "nearest"), planner)) instanceof Refusal),
  );
  return mover ? { kind: "move", character: mover.id, to: "nearest" } : { kind: "done", character: models[0]?.id };
}
