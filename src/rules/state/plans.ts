import { z } from "zod";
import { ownerSchema } from "../dice/dice.ts";
import type { Game, ModelOf } from "./game.ts";
import { placeSchema } from "./things.ts";

const id = z.int().positive();
const round = z.int().nonnegative();

/** `usual` is every reason below but `hurt`. */
export const WAKES = ["usual", "hurt", "never"] as const;
export type Wake = (typeof WAKES)[number];

export const CHOOSERS = ["nearest", "weakest"] as const;

const STOPS = [
  "target-out",
  "lost",
  "turned",
  "unarmed",
  "unreachable",
  "locked",
  "free-attack",
  "ruling",
  "setback",
  "arrived",
  "finished",
  "still",
  "fruitless",
  "casualty",
  "hurt",
  "rounds",
  "refused",
  "undo",
  "long",
] as const;
export type Stop = (typeof STOPS)[number];

const stepSchema = z.discriminatedUnion("kind", [
  /** A model or a thing, the members of a spawned group, or a way to choose. */
  z.object({ kind: z.literal("attack"), target: z.union([id, z.array(id), z.enum(CHOOSERS)]) }),
  z.object({ kind: z.literal("go"), to: placeSchema }),
  z.object({ kind: z.literal(["take", "open", "search"]), thing: id }),
  z.object({ kind: z.literal("carry"), thing: id, to: placeSchema }),
  /** In a zone, or else where it stands. */
  z.object({ kind: z.literal("hold"), zone: id.nullable() }),
  /** A friend or a thing. */
  z.object({ kind: z.literal("guard"), ward: id }),
  z.object({ kind: z.literal(["keep-away", "goal", "auto"]) }),
]);
export type PlanStep = z.infer<typeof stepSchema>;
export type StepOf<Kind extends PlanStep["kind"]> = Extract<PlanStep, { kind: Kind }>;

/** What a model is to do. Each step is struck off once it is done. */
export const courseSchema = z.object({
  steps: z.array(stepSchema),
  with: z.string().nullable(),
  /** A blast may catch its own side. */
  anyway: z.boolean().optional(),
});
export type Course = z.infer<typeof courseSchema>;

/** A course that its player has given a model. It is secret, so it is kept beside the game and never in it. */
export const planSchema = courseSchema.extend({
  model: id,
  owner: ownerSchema,
  /** The side that its model was on. It lapses if the model changes sides. */
  side: z.int().optional(),
  wake: z.enum(WAKES),
  /** The one round that it is for, if it is no more than a quick way to take a turn. */
  only: round.nullable(),
  /** The round in which its player has accepted a free attack. */
  risks: round.nullable(),
  /** Its player knows of a locked door, so one that keeps it from the nearest foe wakes them no more. */
  lockedOut: z.boolean().optional(),
  /** How things stood when its player last looked, since only what has happened since can wake them. */
  seen: z.object({ round, out: z.array(id), hurt: z.boolean() }),
  /** Why it waits for its player. `about` is the name of a model or a thing, or the refusal. */
  stopped: z.object({ why: z.enum(STOPS), about: z.string(), round }).nullable(),
  /** The journal entry in which it last played. */
  playedIn: z.int().nullable(),
});
export type Plan = z.infer<typeof planSchema>;

/** What a move made of a plan, so that an undo can put it back. `became` is null if the move ended it. */
export const planChangeSchema = z.object({ was: planSchema, became: courseSchema.nullable() });
export type PlanChange = z.infer<typeof planChangeSchema>;

export interface Follower<G extends Game = Game> {
  model: ModelOf<G>;
  plan: Plan;
}
