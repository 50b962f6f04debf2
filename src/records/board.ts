import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { cellSchema, readCell } from "../rules/battlefield/cells.ts";
import { battlefieldSchema } from "../rules/battlefield/field.ts";
import type { GameEvent } from "../rules/state/events.ts";
import type { Game } from "../rules/state/game.ts";
import { LIMITS, nameSchema } from "../rules/text/limits.ts";

const figureSchema = z.object({
  name: nameSchema,
  side: z.int().nonnegative(),
  cell: cellSchema,
  vitality: z.int().nonnegative(),
  maxVitality: z.int().positive(),
});
/** One model on the battlefield. */
export type Figure = z.infer<typeof figureSchema>;

/** Where everyone stands, for a replay. It is never told. `field` is null if it is as it was. */
export const boardSchema = z.object({
  kind: z.literal("board"),
  field: battlefieldSchema.nullable(),
  models: z.array(figureSchema).max(LIMITS.models),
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

/** Where everyone stands after an event. */
export function figuresAfter(models: readonly Figure[], event: GameEvent | BoardEvent): readonly Figure[] {
  const changed = (name: string, change: Partial<Figure>): Figure[] =>
    models.map((model) => (model.name === name ? { ...model, ...change } : model));
  if (event.kind === "board") return event.models;
  if (event.kind === "vitality") return changed(event.name, { vitality: event.vitality, maxVitality: event.max });
  const cell = event.kind === "moved" && event.to ? readCell(event.to) : null;
  return event.kind === "moved" && cell ? changed(event.name, { cell }) : models;
}

/** A board is recorded only when a step's own events do not account for it: at the start, or when the GM places a model. */
export function untoldBoard(before: Game, events: readonly GameEvent[], after: Game): BoardEvent[] {
  if (!after.scene || !after.field) return [];
  const models = figuresIn(after);
  if (events.some(({ kind }) => kind === "scene-started") || !isDeepStrictEqual(before.field, after.field))
    return [{ kind: "board", field: after.field, models }];
  const told = events.reduce(figuresAfter, figuresIn(before));
  return isDeepStrictEqual(told, models) ? [] : [{ kind: "board", field: null, models }];
}
