import type { Scale } from "../../battlefield/distances.ts";
import type { Route } from "../../battlefield/search.ts";
import type { Wayfinder } from "../../battlefield/wayfinder.ts";
import type { Destination } from "../../state/destinations.ts";
import type { Game, Model } from "../../state/game.ts";
import { findModel } from "../../state/lookup.ts";
import { inContact, requireInPlay } from "../../state/pieces.ts";
import type { Thing } from "../../state/things.ts";
import { refuse } from "../../text/refusal.ts";
/** A move as it was asked for. With no map, it says whom it reaches, and whom it leaves if that is not everyone. */
export interface Journey {
  to: Destination;
  reach?: number[];
  leave?: number[] | null;
}

export interface Stride {
  scale: Scale;
  /** The longest move allowed, in the game's unit. */
  limit: number;
  flies: boolean;
  /** A horse or a car, which flees in a straight line where it can. */
  atSpeed?: boolean;
  /** It may be made by a model that is held. */
  slipsHolds?: boolean;
  /** Go as far as the limit allows, rather than refuse. */
  partway?: boolean;
  /** The nearest foe is the one with the shortest way round any walls, and not the closest. */
  nearestOnFoot?: boolean;
  /** Shared by a batch, so that the way to each place is searched for once. */
  ways?: Wayfinder | undefined;
}

/** A move that has been checked, and not yet made. */
export interface MovePlan<M extends Model = Model> {
  length: number;
  /** The length that was typed, which a map's cells may not allow. */
  asked?: number | undefined;
  route: Route | null;
  /** It is not the model's own doing. */
  pushed?: true;
  /** The vehicle that the mover drives. A rider's move without one takes it off its vehicle. */
  vehicle?: Model;
  /** It is beyond the vehicle's usual moves, and takes a Driving roll. */
  flatOut?: true;
  kind: Destination["kind"];
  /** The model that it set out to reach. */
  towards: Model | null;
  /** With no map, the thing that it makes for. */
  thing?: Thing | undefined;
  /** Contacts that it makes and breaks. */
  reaches: M[];
  leaves: M[];
  /** With no map, its ranges before the move and after, by the other model's id. */
  ranges?: { before: ReadonlyMap<number, number>; after: ReadonlyMap<number, number> };
}

export function settlesForLess(to: Destination, stride: Stride): boolean {
  return Boolean(stride.partway || to.kind === "nearest" || ("partway" in to && to.partway));
}

/** The model that a move closes with, if it does, once it is known who is `nearest` and that there is ground to cover. */
export function closedWith(game: Game, mover: Model, to: Destination, nearest: () => Model | undefined): Model | null {
  if (to.kind !== "model" && to.kind !== "nearest") return null;
  const model =
    to.kind === "model"
      ? findModel(game, to.model)
      : (nearest() ?? refuse(`${mover.name} has no foe here. Name a place to go.`));
  if (model.id === mover.id) refuse(`${mover.name} cannot close with themselves. Name another character, or a place.`);
  requireInPlay(game, model);
  if (inContact(game, mover, model)) refuse(`${mover.name} already touches ${model.name}, and can attack from here.`);
  return model;
}
