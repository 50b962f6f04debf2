import { z } from "zod";
import { cellSchema } from "../battlefield/cells.ts";
import type { Scale } from "../battlefield/distances.ts";
import { DIFFICULTIES, type DifficultyTable } from "../dice/action-roll.ts";
import { ownerSchema } from "../dice/dice.ts";
import { itemSchema } from "../roster-files/items.ts";
import { destinationSchema } from "../state/destinations.ts";
import { type Game, gameSchema, type Model, modelsWith, sceneSchema } from "../state/game.ts";
import { teamOf } from "../state/lookup.ts";
import { hasComeOver } from "../state/pieces.ts";
import { offerSchema } from "../state/questions.ts";
import type { Step } from "../state/rule-set.ts";
import { amount, oneOf, paceSchema } from "../state/settings.ts";
import { RIDES, USES } from "../state/things.ts";
import { STANDARD_WEAPONS, type Weapon, weaponSchema } from "./gear/weapons.ts";
import { type PulpSheet, pulpSheetSchema } from "./sheets/sheet.ts";

export const CENTIMETRES: Scale = { unit: "cm", perCell: 2 };

export const pulpSettingsSchema = paceSchema.extend({
  budget: amount("Points that each player may spend", { min: 10, max: 5000, initial: 100 }),
  "hero-vitality": amount("A Hero's Vitality", { min: 1, max: 99, initial: 3 }),
  "sidekick-vitality": amount("A Sidekick's Vitality", { min: 1, max: 99, initial: 2 }),
  "extra-vitality": amount("An Extra's Vitality", { min: 1, max: 99, initial: 1 }),
  "simple-times": amount("Simple rolls this many times the level", { min: 1, max: 5, initial: 2 }),
  "difficult-rounds": oneOf("Which way Difficult rounds half the level", ["up", "down"]),
  "extreme-dice": amount("Dice for an Extreme action", { min: 1, max: 5, initial: 1 }),
  "save-lowers-luck": oneOf("Whether a failed saving throw lowers Luck", ["no", "yes"]),
  "points-rolled": oneOf("When action points are rolled", ["each-turn", "once"]),
  "gm-points": amount("Action points for each of the cast", { min: 1, max: 12, initial: 3 }),
  ties: oneOf("Who acts first on equal points", ["players", "gm"]),
  "free-reactions": amount("Free reactions for a model each round", {
    min: 0,
    max: 20,
    initial: "unlimited",
    or: "unlimited",
  }),
});

const id = z.int().positive();
const difficulty = z.enum(DIFFICULTIES);

/** An action that has been declared. It is checked again when its moment comes, which may be days later. */
const actionSchema = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("move"),
    model: id,
    /** Whom it closes with. */
    target: id.nullable(),
    to: destinationSchema,
    reach: z.array(id),
    leave: z.array(id).nullable(),
    partway: z.boolean(),
  }),
  z.object({
    kind: z.literal("fire"),
    model: id,
    target: id,
    weapon: z.string(),
    luck: z.boolean(),
    cover: z.boolean().nullable(),
    difficulty: difficulty.nullable(),
  }),
  z.object({
    kind: z.literal("blast"),
    model: id,
    target: z.null(),
    /** The cell; or with no map, the models and things that were named, and how far off they were. */
    at: cellSchema.nullable(),
    named: z.array(id),
    range: z.number().nullable(),
    weapon: z.string(),
    luck: z.boolean(),
    difficulty: difficulty.nullable(),
  }),
  z.object({
    kind: z.literal("deed"),
    model: id,
    target: id.nullable(),
    doing: z.string(),
    skill: z.string(),
    luck: z.boolean(),
    difficulty,
    thing: id.optional(),
    /** In a contest, the target's skill. */
    vs: z.string().optional(),
  }),
  /** A use of a thing that takes no roll. Its target is whom a prize is handed to. */
  z.object({
    kind: z.literal("use"),
    model: id,
    target: id.nullable(),
    doing: z.string(),
    thing: id,
    how: z.enum(USES),
  }),
  z.object({
    kind: z.literal("ride"),
    model: id,
    target: z.null(),
    doing: z.string(),
    vehicle: id,
    how: z.enum(RIDES),
  }),
  /** The spending of an item, or its handing to the target. */
  z.object({
    kind: z.literal("item"),
    model: id,
    target: id.nullable(),
    doing: z.string(),
    item: itemSchema,
    how: z.enum(["give", "drop"]).nullable(),
  }),
  z.object({
    kind: z.literal("smash"),
    model: id,
    target: z.null(),
    doing: z.string(),
    thing: id,
    weapon: z.string().nullable(),
    luck: z.boolean(),
  }),
]);
export type Action = z.infer<typeof actionSchema>;
export type ActionOf<Kind extends Action["kind"]> = Extract<Action, { kind: Kind }>;

const taskSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("action"), action: actionSchema, interrupted: z.boolean() }),
  z.object({ kind: z.literal("offer"), model: id, ...offerSchema.shape }),
]);
export type Task = z.infer<typeof taskSchema>;

const turnSchema = z.object({
  /** This turn's lone models and squads. */
  units: z.array(z.array(id)),
  /** The models that may act now, and whether they have since they came up. */
  up: z.array(id),
  acted: z.boolean(),
  /** One entry for each move, and for each free reaction, that a model has made this turn. A drive is its vehicle's move. */
  moves: z.array(id),
  freeReactions: z.array(id),
  /** With no map, the models that were last said to be in cover. It lasts until they move. */
  covered: z.array(id).default([]),
  rollOffs: z.array(z.object({ owner: ownerSchema, faces: z.array(z.int()) })),
  /** The first d6 that each model's unit rolled, for games that keep it. */
  firstRolls: z.array(z.object({ model: id, face: z.int() })),
  /** What is still to happen once nobody owes an answer. */
  agenda: z.array(taskSchema),
  /** One side is left, and the GM has chosen to go on. */
  playsOn: z.boolean().default(false),
});
type PulpTurn = z.infer<typeof turnSchema>;

export interface PulpGame extends Game<PulpSheet, PulpTurn> {
  rules: "pulp";
  settings: z.infer<typeof pulpSettingsSchema>;
  weapons: Weapon[];
}
export type PulpModel = Model<PulpSheet>;
export type PulpStep = Step<PulpGame>;

export const pulpGameSchema: z.ZodType<PulpGame> = gameSchema.extend({
  rules: z.literal("pulp"),
  settings: pulpSettingsSchema,
  ...modelsWith(pulpSheetSchema),
  scene: sceneSchema.extend({ turn: turnSchema }).nullable(),
  weapons: z.array(weaponSchema).default(() => structuredClone([...STANDARD_WEAPONS])),
});

export function difficultyTable({ settings }: PulpGame): DifficultyTable {
  return {
    simpleTimes: settings["simple-times"],
    difficultRounds: settings["difficult-rounds"],
    extremeDice: settings["extreme-dice"],
  };
}

export function isPulpGame(game: Game): game is PulpGame {
  return game.rules === "pulp";
}

export const HEROES = "The heroes";

/** The GM's models, and those that the bot plays in the GM's place. Not a hero whom the bot has taken over, nor a villain who is won over. */
export function isCast(game: PulpGame, model: PulpModel): boolean {
  const { owner, side } = teamOf(game, model);
  return (owner === "gm" || (owner === "bot" && side !== HEROES)) && !hasComeOver(game, model);
}
