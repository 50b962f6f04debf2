import { makeBoarding, planBoarding } from "../play/moving/boarding.ts";
import { barToDriving } from "../play/moving/driving.ts";
import type { Model } from "../state/game.ts";
import type { IntentOf } from "../state/intents.ts";
import { sceneOf } from "../state/pieces.ts";
import { vehicleOf } from "../state/riders.ts";
import { note, requireGm } from "../state/step.ts";
import { named } from "../text/names.ts";
import { refuse } from "../text/refusal.ts";
import { trial } from "./checks.ts";
import { spend, takeTurn } from "./round.ts";
import { superSkills } from "./sheets/format.ts";
import { INCHES, isHeld, type SuperGame, type SuperModel, type SuperStep } from "./state.ts";

/*
 * Our rulings, as the book has no vehicles. A model with a speed goes that far once a round, for an action of its own or of
 * a rider's. A rider may drive it once more, with a roll.
 */

const DRIVING_TN = 3;

export function outfit(step: SuperStep, model: SuperModel, { speed }: IntentOf<"set">): void {
  if (typeof speed !== "number") return;
  requireGm(step, "give a speed");
  if (speed > 0) model.speed = speed;
  else delete model.speed;
  note(
    step,
    "gm",
    speed > 0 ? `${model.name} now goes ${speed}″ for 3 AP, once a round.` : `${model.name} is on foot.`,
  );
}

export function drivesMade(game: SuperGame, model: SuperModel): number {
  const { id } = vehicleOf(game, model) ?? model;
  return sceneOf(game).turn.drives?.filter((driven) => driven === id).length ?? 0;
}

/** For a rider, or a model with a speed. */
export function mayDrive(game: SuperGame, model: SuperModel): boolean {
  const vehicle = vehicleOf(game, model);
  if (vehicle && (isHeld(game, vehicle) || barToDriving(game, model))) return false;
  return drivesMade(game, model) < (vehicle ? 2 : 1);
}

/** With a Driving power, or else with Dodge. */
export function drivesFlatOut(step: SuperStep, driver: SuperModel, vehicle: Model): boolean {
  const skill = named(superSkills(driver.sheet), "Driving")?.name ?? "Dodge";
  return trial(step, driver, { skill, hardness: DRIVING_TN, doing: `drive ${vehicle.name} flat out` });
}

export function ride(step: SuperStep, intent: IntentOf<"ride">): void {
  const { game } = step;
  const model = takeTurn(step, intent.character);
  const boarding = planBoarding(game, INCHES, model, intent);
  if (isHeld(game, model)) refuse(`${model.name} is held, and must break free first.`);
  spend(game, model, 1, "That");
  makeBoarding(step, model, boarding);
}
