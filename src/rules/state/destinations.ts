import { z } from "zod";
import type { Model } from "./game.ts";
import { type Place, placeSchema } from "./things.ts";

/** Where a move is bound. `partway` settles for getting as near as one move allows. */
export const destinationSchema = z.discriminatedUnion("kind", [
  /** `asked` is the length of a way, as in `4 north`. */
  z.object({ kind: z.literal("place"), place: placeSchema, partway: z.boolean(), asked: z.number().optional() }),
  z.object({ kind: z.literal("model"), model: z.int().positive(), partway: z.boolean() }),
  /** With no map. */
  z.object({ kind: z.literal("distance"), distance: z.number() }),
  z.object({ kind: z.literal("nearest") }),
  z.object({ kind: z.literal("away") }),
  z.object({ kind: z.literal("cover") }),
]);
export type Destination = z.infer<typeof destinationSchema>;

/** Whatever can be attacked or made for: a model, a thing, a cell or an edge. */
export type Target<M extends Model = Model> = M | Place;

export function isModel<M extends Model>(target: Target<M> | undefined): target is M {
  return target !== undefined && "sheet" in target;
}

/** All the way there, or not at all. */
export function allTheWay(target: Target): Destination {
  return isModel(target)
    ? { kind: "model", model: target.id, partway: false }
    : { kind: "place", place: target, partway: false };
}

export function towards(target: Target): Destination {
  return isModel(target)
    ? { kind: "model", model: target.id, partway: true }
    : { kind: "place", place: target, partway: true };
}
