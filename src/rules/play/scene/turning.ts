import type { Model } from "../../state/game.ts";
import { ownerOf, teamOf } from "../../state/lookup.ts";
import { hasComeOver, NO_SIDE, pieceOf } from "../../state/pieces.ts";
import type { Step } from "../../state/rule-set.ts";
import { note } from "../../state/step.ts";
import { readSide, sideAmong, sideFor } from "../roster/sides.ts";
import { asSet } from "./draft.ts";

/** Puts one model on another side, at once and in later scenes. `typed` is as `/gm set side:` takes it. Its team stays as it was. */
export function turnSide(step: Step, model: Model, typed: string): void {
  const { game, rules } = step;
  const side = readSide(game, teamOf(game, model), typed);
  const stage = { rules, game: asSet(game, rules) };
  // It is asked while the model has a side of its own, or it would stand for its team.
  model.side = "none";
  const name = sideFor(stage, { ...model, side });
  if (side) model.side = side;
  else delete model.side;

  const { scene } = stage.game;
  const piece = pieceOf(stage.game, model);
  const sides = scene?.sides.length;
  const now = piece && scene && name !== null ? sideAmong(scene.sides, name) : NO_SIDE;
  if (piece && piece.side !== now) {
    piece.was ??= piece.side;
    piece.side = now;
    if (now === NO_SIDE) model.points = 0;
    if (game.scene) rules.changedSide(game, model);
  }
  const which =
    scene?.sides.length === sides || !side || ["players", "cast"].includes(side) ? "the side of" : "a new side,";
  note(step, "gm", `${model.name} ${name === null ? "is a bystander, on no side" : `is now on ${which} ${name}`}.`);
  if (ownerOf(game, model) === "gm" && !scene?.free && hasComeOver(game, model))
    note(step, "routine", `The bot plays ${model.name}, unless the GM gives other /orders.`);
}
