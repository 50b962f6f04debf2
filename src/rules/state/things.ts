import { z } from "zod";
import { cellSchema } from "../battlefield/cells.ts";
import { EDGES } from "../battlefield/deployment.ts";
import { LIMITS, nameSchema, textSchema } from "../text/limits.ts";
import { hardnessSchema } from "./questions.ts";

const id = z.int().positive();
const count = z.int().nonnegative();

export const THING_KINDS = ["door", "prize", "zone", "prop"] as const;
export type ThingKind = (typeof THING_KINDS)[number];

/** The most cells that each kind may cover. */
export const MOST_CELLS: Readonly<Record<ThingKind, number>> = { door: 4, prize: 1, zone: 100, prop: 4 };

/** What a model can do with a thing, short of attacking it. */
export const USES = ["open", "close", "take", "drop", "give", "search"] as const;
export type Use = (typeof USES)[number];

/** And with a model that has a speed. */
export const RIDES = ["board", "leave"] as const;

/** The GM's ruling in advance, on opening a door, taking a prize or searching a prop. Success uses it up. */
const rulingSchema = z.object({
  skill: nameSchema.nullable(),
  hardness: hardnessSchema.nullable(),
  /** What success tells, and a hidden thing that it brings to light. */
  reveals: textSchema(LIMITS.speech).nullable(),
  uncovers: id.nullable(),
  /** What failure tells, and the damage that it must then be saved against. */
  failure: textSchema(LIMITS.speech).nullable(),
  damage: count.nullable(),
});
export type ThingRuling = z.infer<typeof rulingSchema>;

/** The same, on talking to a model. It outlasts a scene, so it knows things by their names. */
export const talkRulingSchema = rulingSchema.extend({
  uncovers: nameSchema.nullable(),
  /** Whoever has this needs no roll. */
  key: nameSchema.nullable(),
  /** The side that success puts it on. */
  joins: nameSchema.nullable(),
});
export type TalkRuling = z.infer<typeof talkRulingSchema>;

export const thingSchema = z.object({
  id,
  name: nameSchema,
  kind: z.enum(THING_KINDS),
  /** One block, in reading order; or none, with no map. A prize goes where its carrier does. */
  cells: z.array(cellSchema),
  /** With no map, how far a model must go to reach it. */
  range: z.number().nonnegative(),
  /** A door is part of the field: wall while it is shut, and open ground otherwise. This is what was there before.
   * A hidden door is not hung until it is found, and so has nothing under it. */
  under: z.array(z.enum(["open", "wall", "cover"])),
  open: z.boolean(),
  locked: z.boolean(),
  /** The prize that unlocks it. */
  key: id.nullable(),
  /** Or the name of something on a sheet that does. */
  keyName: nameSchema.optional(),
  carrier: id.nullable(),
  searched: z.boolean(),
  /** Null if it cannot be broken. At no Vitality, it has been. */
  body: z.object({ toughness: id.max(LIMITS.dice), vitality: count, maxVitality: id }).nullable(),
  /** Both of these are the GM's secrets. */
  hidden: z.boolean(),
  ruling: rulingSchema.nullable(),
  /** While it is hidden, the models that have had their roll to notice it. */
  tried: z.array(id).optional(),
});
export type Thing = z.infer<typeof thingSchema>;

/** What anyone can tell of a thing at a glance. */
export const LOOKS = ["shut", "locked", "open", "prize", "carried", "zone", "prop", "spent"] as const;
export type Look = (typeof LOOKS)[number];

export function lookOf(thing: Thing): Look {
  switch (thing.kind) {
    case "door":
      return thing.open ? "open" : thing.locked ? "locked" : "shut";
    case "prize":
      return thing.carrier === null ? "prize" : "carried";
    case "prop":
      return thing.searched ? "spent" : "prop";
    case "zone":
      return "zone";
  }
}

export const placeSchema = z.union([cellSchema, z.object({ thing: id }), z.object({ edge: z.enum(EDGES) })]);
export type Place = z.infer<typeof placeSchema>;

/** Whose goal it is: the side of one team, the players', everyone else's, or with null any side's. */
const whose = z.union([id, z.enum(["players", "cast"])]).nullable();

/** `next` is the adventure's scene that follows when it is met, and is a secret. */
const terms = { whose, next: nameSchema.optional() };

export const sceneGoalSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("fell"), ...terms, models: z.array(id).min(1) }),
  z.object({ kind: z.literal("carry"), ...terms, prize: id, to: placeSchema }),
  /** `scores` are by side. */
  z.object({ kind: z.literal("hold"), ...terms, zone: id, points: id, scores: z.array(count) }),
  /** So many models, these ones, or all that still stand. */
  z.object({
    kind: z.literal("escape"),
    ...terms,
    who: z.union([id, z.array(id).min(1), z.literal("all")]),
    by: placeSchema,
  }),
  /** One of the side must stand as that round ends, and so must all of `models`. */
  z.object({ kind: z.literal("last"), ...terms, rounds: id, models: z.array(id).min(1).optional() }),
]);
export type SceneGoal = z.infer<typeof sceneGoalSchema>;
export type SceneGoalOf<Kind extends SceneGoal["kind"]> = Extract<SceneGoal, { kind: Kind }>;
