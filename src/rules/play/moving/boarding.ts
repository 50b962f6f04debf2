import type { Scale } from "../../battlefield/distances.ts";
import { guessFrom } from "../../state/bounds.ts";
import type { Game, Model } from "../../state/game.ts";
import type { Intent, IntentOf } from "../../state/intents.ts";
import { findModel, modelById } from "../../state/lookup.ts";
import { areFoes, cellOf, inContact, inPlay, isInPlay, pieceOf, statedFrom } from "../../state/pieces.ts";
import { thingMeant } from "../../state/places.ts";
import { isOpenVehicle, partyOf, speedOf, vehicleOf } from "../../state/riders.ts";
import type { Step } from "../../state/rule-set.ts";
import { note } from "../../state/step.ts";
import { candidates, namesOf } from "../../text/names.ts";
import { listed, refuse } from "../../text/refusal.ts";
import { conditionOf } from "../conditions.ts";
import { followCarriers } from "../things/things.ts";
import { putAboard, requireSeat, shareRanges } from "./aboard.ts";
import { standUp } from "./placing.ts";

type Ride = IntentOf<"ride">;

/** Getting on or off, checked and not yet done. */
export interface Boarding {
  vehicle: Model;
  how: NonNullable<Ride["how"]>;
}

/** The plain use of a vehicle is to board it, or to get off. Any other intent is left as it is. */
export function asRide(game: Game, intent: Intent): Intent {
  if (intent.kind !== "handle" || intent.how || intent.to) return intent;
  const { thing, character } = intent;
  const meant = typeof thing === "string" && candidates(game.models, thing).some((each) => isOpenVehicle(game, each));
  return meant && !thingMeant(game, thing) ? { kind: "ride", vehicle: thing, character } : intent;
}

/** With no map, a vehicle is at hand unless what is known says otherwise. */
export function isAtHand(game: Game, scale: Scale, model: Model, vehicle: Model): boolean {
  if (game.field) return inContact(game, model, vehicle);
  return (statedFrom(game, model).get(vehicle.id) ?? guessFrom(game, scale, model)(vehicle, 0)) === 0;
}

/** All but whether the vehicle is within reach. Checking changes nothing. */
export function boardingMeant(game: Game, model: Model, given: Pick<Ride, "vehicle" | "how">): Boarding {
  const thing = thingMeant(game, given.vehicle);
  if (thing) refuse(`${thing.name} is a ${thing.kind}. Only a model with a speed takes riders; leave how out.`);
  const ridable = inPlay(game).filter((each) => isOpenVehicle(game, each));
  const [only, another] = typeof given.vehicle === "string" ? candidates(ridable, given.vehicle) : [];
  const vehicle = only && !another ? only : findModel(game, given.vehicle);
  const own = vehicleOf(game, model);
  const how = given.how ?? (own?.id === vehicle.id ? "leave" : "board");
  if (conditionOf(game, model, "held")) refuse(`${model.name} is held, and must break free first.`);
  if (how === "leave")
    return own?.id === vehicle.id ? { vehicle, how } : refuse(`${model.name} is not aboard ${vehicle.name}.`);
  if (own?.id === vehicle.id) refuse(`${model.name} is aboard ${vehicle.name} already. /move drives it.`);
  requireSeat(game, model, vehicle);
  return { vehicle, how };
}

export function planBoarding(game: Game, scale: Scale, model: Model, given: Pick<Ride, "vehicle" | "how">): Boarding {
  const boarding = boardingMeant(game, model, given);
  const { vehicle, how } = boarding;
  if (how === "board" && !isAtHand(game, scale, model, vehicle))
    refuse(`${vehicle.name} is out of ${model.name}'s reach. Get there first, with /move to:${vehicle.name}`);
  return boarding;
}

function putDown(game: Game, model: Model): void {
  delete pieceOf(game, model)?.rides;
  if (game.field && isInPlay(game, model)) standUp(game, model);
}

export function makeBoarding(step: Step, model: Model, { vehicle, how }: Boarding): void {
  if (how === "board") putAboard(step.game, model, vehicle);
  else putDown(step.game, model);
  note(step, "map", `${model.name} ${how === "board" ? "boards" : "gets off"} ${vehicle.name}.`);
}

/** Riders are where their vehicle is. They are put down when it falls, leaves or loses its speed, or has their foes aboard. */
function followVehicles(step: Step): void {
  const { game } = step;
  const riding = game.scene?.pieces.filter(({ rides }) => rides !== undefined) ?? [];
  if (riding.length === 0) return;
  const thrown: Model[] = [];
  // Whoever has changed sides is the one who must go.
  for (const piece of riding.sort((a, b) => Number(b.was !== undefined) - Number(a.was !== undefined))) {
    const [rider, vehicle] = [findModel(game, piece.model), modelById(game, piece.rides ?? 0)];
    const sound = vehicle && isInPlay(game, vehicle) && speedOf(vehicle) !== undefined;
    if (sound && isInPlay(game, rider) && !partyOf(game, vehicle).some((other) => areFoes(game, rider, other))) {
      if (game.field) piece.cell = cellOf(game, vehicle);
      else if (!game.draft) shareRanges(game, partyOf(game, vehicle));
      continue;
    }
    putDown(game, rider);
    if (isInPlay(game, rider)) thrown.push(rider);
  }
  if (thrown.length > 0) note(step, "map", `On foot again: ${listed(namesOf(thrown))}.`);
}

/** Riders go with their vehicles, and then prizes with their carriers. */
export function followCarried(step: Step): void {
  followVehicles(step);
  followCarriers(step);
}
