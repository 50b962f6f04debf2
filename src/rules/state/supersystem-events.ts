import { z } from "zod";
import { goalRollSchema } from "../dice/goals.ts";

const name = z.string();
const contest = z.object({ attack: goalRollSchema, defence: goalRollSchema, won: z.boolean() });
export type Contest = z.infer<typeof contest>;

export const ATTACK_KINDS = ["close", "ranged", "mental", "grab"] as const;
export type AttackKind = (typeof ATTACK_KINDS)[number];

export const superEvents = [
  z.object({
    kind: z.literal("initiative"),
    rolls: z.array(z.object({ name, side: name, roll: goalRollSchema })),
    /** Null when the best are still tied, and roll again. */
    winner: name.nullable(),
    tieBreak: z.enum(["Super", "Dodge"]).nullable(),
  }),
  z.object({
    kind: z.literal("attack"),
    name,
    target: name,
    with: z.enum(ATTACK_KINDS),
    /** A power of the model's own: what resisted it, and whether it could wound. */
    power: z.object({ name, resistedBy: name, wounds: z.boolean() }).optional(),
    free: z.boolean(),
    range: z.number().nullable(),
    /** Null when the target was out of range. */
    strike: contest.nullable(),
    /** Damage against Toughness or Resolve, or a grab's Strength against Strength. Null on a miss. */
    effect: contest.nullable(),
    lost: z.int(),
  }),
  z.object({ kind: z.literal("escape"), name, holder: name.nullable(), contest }),
  z.object({ kind: z.literal("goal-contest"), name, doing: z.string(), skill: name, target: name, vs: name, contest }),
  z.object({ kind: z.literal("aid"), name, ally: name, foe: name, cells: z.array(name), split: z.boolean() }),
  z.object({ kind: z.literal("healing"), name, target: name, power: name, roll: goalRollSchema }),
  z.object({ kind: z.literal("regeneration"), name, roll: goalRollSchema }),
  z.object({
    kind: z.literal("goal-check"),
    name,
    doing: z.string().nullable(),
    skill: name,
    save: z.boolean(),
    /** Both null when the GM granted it. */
    tn: z.int().nullable(),
    roll: goalRollSchema.nullable(),
    success: z.boolean(),
  }),
] as const;
