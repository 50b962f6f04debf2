import { z } from "zod";
import { actionRollSchema, RANKS } from "../dice/action-roll.ts";
import { throwSchema } from "../dice/dice.ts";

const name = z.string();
const test = { name, rank: z.enum(RANKS), thrown: throwSchema, success: z.boolean() };

export const pulpEvents = [
  z.object({
    kind: z.literal("action-points"),
    names: z.array(name),
    /** Null when the first turn's roll is kept. */
    thrown: throwSchema.nullable(),
    sidekicks: z.int(),
    points: z.int(),
  }),
  z.object({ kind: z.literal("roll-off"), rolls: z.array(z.object({ name, thrown: throwSchema })) }),
  z.object({
    kind: z.literal("action"),
    name,
    doing: z.string().nullable(),
    skill: name,
    target: name.nullable(),
    roll: actionRollSchema,
  }),
  z.object({
    kind: z.literal("skill-contest"),
    name,
    doing: z.string(),
    skill: name,
    target: name,
    vs: name,
    roll: actionRollSchema,
    against: actionRollSchema,
    won: z.boolean(),
  }),
  z.object({
    kind: z.literal("shot"),
    name,
    target: name,
    weapon: name,
    skill: name,
    range: z.number().nullable(),
    cover: z.boolean(),
    overruled: z.boolean(),
    /** Null when the target was out of range. */
    roll: actionRollSchema.nullable(),
  }),
  z.object({
    kind: z.literal("explosion"),
    name,
    /** The cell, where there is a map. */
    at: name.nullable(),
    /** Whoever and whatever is within the blast, if it lands. */
    caught: z.array(name),
    weapon: name,
    skill: name,
    range: z.number().nullable(),
    overruled: z.boolean(),
    /** Null when it was out of range. */
    roll: actionRollSchema.nullable(),
  }),
  z.object({
    kind: z.literal("saving-throw"),
    ...test,
    skill: name,
    level: z.int(),
    luck: z.int(),
    reason: z.string().nullable(),
  }),
  z.object({ kind: z.literal("luck-roll"), ...test }),
  z.object({ kind: z.literal("luck-lost"), name, luck: z.int(), max: z.int() }),
  z.object({ kind: z.literal("reaction"), name, free: z.boolean() }),
] as const;
