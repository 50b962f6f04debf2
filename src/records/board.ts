import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { cellSchema, readCell } from "../rules/battlefield/cells.ts";
import { battlefieldSchema } from "../rules/battlefield/field.ts";
import { coverCounts } from "../rules/play/moving/cover.ts";
import type { GameEvent } from "../rules/state/events.ts";
import type { Game } from "../rules/state/game.ts";
import { thingsOf } from "../rules/state/places.ts";
import { LOOKS, lookOf, MOST_CELLS } from "../rules/state/things.ts";
import { LIMITS, nameSchema } from "../rules/text/limits.ts";

const figureSchema = z.object({
  name: nameSchema,
  side: z.int().min(-1),
  cell: cellSchema,
  vitality: z.int().nonnegative(),
  maxVitality: z.int().positive(),
});
/** One model on the battlefield. */
export type Figure = z.infer<typeof figureSchema>;

const sightSchema = z.object({
  name: nameSchema,
  look: z.enum(LOOKS),
  /** A carried prize has none, and is wherever its `carrier` is. */
  cells: z.array(cellSchema).max(MOST_CELLS.zone),
  carrier: nameSchema.optional(),
});
/** One thing on the battlefield, as everyone sees it. */
export type Sight = z.infer<typeof sightSchema>;

/** Where everyone stands, for a replay. It is never told. `field` is null, and `things` left out, if as they were. */
export const boardSchema = z.object({
  kind: z.literal("board"),
  field: battlefieldSchema.nullable(),
  models: z.array(figureSchema).max(LIMITS.models),
  /** With a field, whether its cover counts. Older boards do not say. */
  cover: z.boolean().optional(),
  things: z.array(sightSchema).max(LIMITS.things).optional(),
});
export type BoardEvent = z.infer<typeof boardSchema>;

function figuresIn({ scene, models }: Game): Figure[] {
  const byId = new Map(models.map((model) => [model.id, model]));
  return (scene?.pieces ?? []).flatMap(({ model: id, side, cell }) => {
    const model = byId.get(id);
    return model && cell
      ? { name: model.name, side, cell, vitality: model.vitality, maxVitality: model.maxVitality }
      : [];
  });
}

function sightsIn(game: Game): Sight[] {
  return thingsOf(game).map((thing) => {
    const carrier = game.models.find(({ id }) => id === thing.carrier)?.name;
    return { name: thing.name, look: lookOf(thing), ...(carrier ? { cells: [], carrier } : { cells: thing.cells }) };
  });
}

/** Where everyone stands after an event. */
export function figuresAfter(models: readonly Figure[], event: GameEvent | BoardEvent): readonly Figure[] {
  const changed = (name: string, change: Partial<Figure>): Figure[] =>
    models.map((model) => (model.name === name ? { ...model, ...change } : model));
  if (event.kind === "board") return event.models;
  if (event.kind === "vitality") return changed(event.name, { vitality: event.vitality, maxVitality: event.max });
  const cell = event.kind === "moved" && event.to ? readCell(event.to) : null;
  if (event.kind !== "moved" || !cell) return models;
  const moved = [event.name, ...(event.carries ?? [])];
  return models.map((model) => (moved.includes(model.name) ? { ...model, cell } : model));
}

/** A board is recorded only when a step's own events do not account for it: at the start, or when a model is placed or a thing changes. */
export function untoldBoard(before: Game, events: readonly GameEvent[], after: Game): BoardEvent[] {
  if (!after.scene || !after.field) return [];
  const board = { kind: "board", field: null, models: figuresIn(after) } as const;
  const [cover, things] = [coverCounts(after), sightsIn(after)];
  const started = events.some(({ kind }) => kind === "scene-started");
  if (started || cover !== coverCounts(before) || !isDeepStrictEqual(before.field, after.field))
    return [{ ...board, field: after.field, cover, things }];
  if (!isDeepStrictEqual(sightsIn(before), things)) return [{ ...board, things }];
  return isDeepStrictEqual(events.reduce(figuresAfter, figuresIn(before)), board.models) ? [] : [board];
}
