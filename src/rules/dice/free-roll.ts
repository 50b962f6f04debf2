import { z } from "zod";
import { actionRollSchema, rollAction } from "./action-roll.ts";
import { type Dice, type Owner, throwSchema } from "./dice.ts";
import { goalRollSchema, rollGoals } from "./goals.ts";
import type { PlannedPool, RollPlan } from "./roll-plan.ts";

const skill = z.string().nullable();
const tn = z.int().nullable();
const side = z.object({ skill, roll: goalRollSchema, whose: z.string().optional() });

/** A roll that somebody asked for with `/roll`, and that decides nothing by itself. */
export const freeRollSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("goals"), attack: side, versus: side.nullable(), tn, sum: z.boolean() }),
  z.object({
    kind: z.literal("pulp"),
    skill,
    roll: actionRollSchema,
    graded: z.boolean(),
    /** The other side of a contest. */
    against: z.object({ skill: z.string(), roll: actionRollSchema }).optional(),
  }),
  z.object({
    kind: z.literal("plain"),
    groups: z.array(z.object({ sign: z.int(), thrown: throwSchema })),
    bonus: z.int(),
    total: z.int(),
    tn,
  }),
]);
export type FreeRoll = z.infer<typeof freeRollSchema>;

export interface Rolled {
  kind: "rolled";
  name: string | null;
  label: string | null;
  roll: FreeRoll;
}

function throwFor(plan: RollPlan, dice: Dice, owner?: Owner): FreeRoll {
  switch (plan.kind) {
    case "goals": {
      const rolled = ({ skill, pool, modifiers, whose }: PlannedPool): z.infer<typeof side> => ({
        skill,
        roll: rollGoals(dice, pool, modifiers, owner),
        ...(whose && { whose }),
      });
      return {
        kind: "goals",
        attack: rolled(plan.attack),
        versus: plan.versus && rolled(plan.versus),
        tn: plan.tn,
        sum: plan.sum,
      };
    }
    case "pulp":
      return {
        kind: "pulp",
        skill: plan.skill,
        roll: rollAction(dice, plan.pool, owner),
        graded: plan.graded,
        ...(plan.against && {
          against: { skill: plan.against.skill, roll: rollAction(dice, plan.against.pool, owner) },
        }),
      };
    case "plain": {
      const groups = plan.groups.map(({ count, sides, sign }) => ({ sign, thrown: dice.roll(count, sides, owner) }));
      const total = groups.reduce(
        (sum, { sign, thrown }) => thrown.faces.reduce((all, face) => all + sign * face, sum),
        plan.bonus,
      );
      return { kind: "plain", groups, bonus: plan.bonus, total, tn: plan.tn };
    }
  }
}

export function rollPlan(plan: RollPlan, dice: Dice, owner?: Owner): Rolled {
  return { kind: "rolled", name: plan.name, label: plan.label, roll: throwFor(plan, dice, owner) };
}
