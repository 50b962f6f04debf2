import { z } from "zod";
import { poolSchema } from "../dice/goals.ts";
export const CONDITION_NAMES = ["held", "stunned", "knocked down", "hidden"] as const;
export type ConditionName = (typeof CONDITION_NAMES)[number];

/** A condition that has a rule. Any other is a note, in a model's `conditions`. */
export const conditionSchema = z.object({
  name: z.enum(CONDITION_NAMES),
  /** The pool of the power that caused it. */
  pool: poolSchema.optional(),
  /** It has taken its points, and ends with the round. */
  paid: z.literal(true).optional(),
});
export type Condition = z.infer<typeof conditionSchema>;
