import type { Scale } from "../../battlefield/distances.ts";
import type { Route } from "../../battlefield/search.ts";
import type { Game, Model } from "../../state/game.ts";
import { requireInPlay } from "../../state/pieces.ts";
import type { Thing } from "../../state/things.ts";
import { refuse } from "../../text/refusal.ts";
import type { Destination, Goal } from "./destination.ts";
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
}

/** A move that has been checked, and not yet made. */
export interface MovePlan<M extends Model = Model> {
  length: number;
  /** The length that was typed, which a map's cells may not allow. */
  asked?: number | undefined;
  route: Route | null;
  kind: Goal["kind"];
  /** The model that it set out to reach. */
  goal: Model | null;
  /** With no map, the thing that it makes for. */
  thing?: Thing | undefined;
  /** Contacts that it makes and breaks. */
  reaches: M[];
  leaves: M[];
  /** With no map, its ranges before the move and after, by the other model's id. */
  ranges?: { before: ReadonlyMap<number, number>; after: ReadonlyMap<number, number> };
}

export function settlesForLess(to: Goal, stride: Stride): boolean {
  return Boolean(stride.partway || ("partway" in to && to.partway));
}

/** Where a move is bound, once it is known who is `nearest` and that there is ground to cover. */
export function goalOf(
  game: Game,
  mover: Model,
  to: Destination,
  nearest: () => Model | undefined,
  touches: (model: Model) => boolean,
): Goal {
  if (to.kind !== "model" && to.kind !== "nearest") return to;
  const model =
    to.kind === "model" ? to.model : (nearest() ?? refuse(`${mover.name} has no foe here. Name a place to go.`));
  if (model.id === mover.id) refuse(`${mover.name} cannot close with themselves. Name another character, or a place.`);
  requireInPlay(game, model);
  if (touches(model)) refuse(`${mover.name} already touches ${model.name}, and can attack from here.`);
  return { kind: "model", model, partway: to.kind === "nearest" || to.partway };
}
