import type { Game, Model, ModelOf } from "./game.ts";
import { modelById, modelsById, ownerOf } from "./lookup.ts";
import { isInPlay, pieceOf } from "./pieces.ts";
import { isSheetPrivate } from "./secrets.ts";

/* A rider stands in its vehicle's cell. With no map, it touches its vehicle and shares its ranges. */

export const MOST_RIDERS = 6;

/** Pulp Action keeps a speed on the sheet, and SuperSystem beside it. */
export function speedOf({ speed, sheet }: Model): number | undefined {
  return speed ?? (sheet as { speed?: number }).speed;
}

export function vehicleOf<G extends Game>(game: G, model: Model): ModelOf<G> | undefined {
  const id = pieceOf(game, model)?.rides;
  return id === undefined ? undefined : modelById(game, id);
}

export function ridersOf<G extends Game>(game: G, vehicle: Model): ModelOf<G>[] {
  const ids = game.scene?.pieces.filter(({ rides }) => rides === vehicle.id).map(({ model }) => model) ?? [];
  return modelsById(game, ids).filter((rider) => isInPlay(game, rider));
}

/** All that move when this one does, the vehicle first. On foot, it is alone. */
export function partyOf<G extends Game>(game: G, model: ModelOf<G>): ModelOf<G>[] {
  const vehicle = vehicleOf(game, model) ?? model;
  return [vehicle, ...ridersOf(game, vehicle)];
}

/** The speed at which a model goes: its vehicle's, or its own. */
export function paceOf(game: Game, model: Model): number | undefined {
  return speedOf(vehicleOf(game, model) ?? model);
}

/** It has a speed that the players may know of. A private sheet hides one until it is ridden, or set apart for them. */
export function isOpenVehicle(game: Game, model: Model): boolean {
  if (speedOf(model) === undefined) return false;
  const apart = model.side === "none" || model.side === "players";
  return apart || !isSheetPrivate(game, model) || ridersOf(game, model).length > 0;
}

/** It is no player's, and has players aboard. So no plan and no bot drives off with them. */
export function ferriesPlayers(game: Game, model: Model): boolean {
  const isPlayers = (each: Model): boolean => typeof ownerOf(game, each) === "number";
  return speedOf(model) !== undefined && !isPlayers(model) && ridersOf(game, model).some(isPlayers);
}
