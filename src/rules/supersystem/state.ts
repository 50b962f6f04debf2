import { z } from "zod";
import type { Scale } from "../battlefield/distances.ts";
import { conditionOf } from "../play/conditions.ts";
import { type Game, gameSchema, type Model, modelsWith, sceneSchema } from "../state/game.ts";
import type { RuleSet, Step } from "../state/rule-set.ts";
import { amount, oneOf, paceSchema } from "../state/settings.ts";
import { type SuperSheet, superSheetSchema } from "./sheets/sheet.ts";

export const INCHES: Scale = { unit: "in", perCell: 1 };

/** What an attack costs, and by our ruling any other action. */
export const ACTION_COST = 3;

export const superSettingsSchema = paceSchema.extend({
  activation: oneOf("Sides take turns a model at a time, or a whole side at once", ["alternate", "sides"]),
  measuring: oneOf("Ranges are told once an attack is declared, or at any time", ["declared", "free"]),
  cover: amount("Dice that the target of a shot gains in cover", { min: 1, max: 5, initial: "off", or: "off" }),
  cap: amount("The most that a player's team may be rated", { min: 50, max: 20000, initial: "off", or: "off" }),
});

const id = z.int().positive();
const side = z.int().nonnegative();

const turnSchema = z.object({
  /** The sides in this round's order, and the one that is up. */
  order: z.array(side),
  up: side.nullable(),
  active: id.nullable(),
  /** Until the active model has spent something, its side may still pick another. */
  spent: z.boolean(),
  attacked: z.boolean(),
  /** Models that have been given this round's AP, and those whose turn is over. */
  ready: z.array(id),
  acted: z.array(id),
  /** One entry for each time that a model with a speed has been driven this round. */
  drives: z.array(id).optional(),
  holds: z.array(z.object({ holder: id, held: id })),
  /** With no map, the models that were last said to be in cover. It lasts until they move. */
  covered: z.array(id).optional(),
});
type SuperTurn = z.infer<typeof turnSchema>;

export interface SuperGame extends Game<SuperSheet, SuperTurn> {
  rules: "supersystem";
  settings: z.infer<typeof superSettingsSchema>;
}
export type SuperModel = Model<SuperSheet>;
export type SuperStep = Step<SuperGame>;
export type SuperRules = RuleSet<SuperGame>;

export const superGameSchema: z.ZodType<SuperGame> = gameSchema.extend({
  rules: z.literal("supersystem"),
  settings: superSettingsSchema,
  ...modelsWith(superSheetSchema),
  scene: sceneSchema.extend({ turn: turnSchema }).nullable(),
});

export function holdersOf(game: SuperGame, model: Model): SuperModel[] {
  const holds = game.scene?.turn.holds ?? [];
  return holds.length === 0
    ? []
    : game.models.filter(({ id }) => holds.some((hold) => hold.holder === id && hold.held === model.id));
}

export function isHeld(game: SuperGame, model: Model): boolean {
  return (
    game.scene?.turn.holds.some((hold) => hold.held === model.id) || conditionOf(game, model, "held") !== undefined
  );
}

export function isSuperGame(game: Game): game is SuperGame {
  return game.rules === "supersystem";
}

/** The targets of an escape: those who have grabbed a model, and itself if it has the held condition. */
export function captorsOf(game: SuperGame, model: SuperModel): SuperModel[] {
  return [...holdersOf(game, model), ...(conditionOf(game, model, "held") ? [model] : [])];
}
