import { z } from "zod";
import { LIMITS } from "../text/limits.ts";
import { type Dice, type Owner, type Throw, throwSchema } from "./dice.ts";

/** `5D[2]` is five dice with two re-rolls. The bracket is also the pool's level of Super. */
export const poolSchema = z.object({
  dice: z.int().min(1).max(LIMITS.dice),
  rerolls: z.int().min(0).max(LIMITS.dice),
});
export type Pool = z.infer<typeof poolSchema>;

const modifierSchema = z.object({ dice: z.int(), reason: z.string() });
export type Modifier = z.infer<typeof modifierSchema>;

export const goalRollSchema = z.object({
  /** The pool before its modifiers. */
  pool: poolSchema,
  modifiers: z.array(modifierSchema),
  first: throwSchema,
  /** The new faces of the first failed dice, from left to right. */
  again: throwSchema.nullable(),
  goals: z.int().nonnegative(),
});
export type GoalRoll = z.infer<typeof goalRollSchema>;

export function poolText({ dice, rerolls }: Pool): string {
  return rerolls > 0 ? `${dice}D[${rerolls}]` : `${dice}D`;
}

/** Only the number of dice changes, and one is always left. */
export function modified(pool: Pool, modifiers: readonly Modifier[]): Pool {
  const dice = modifiers.reduce((sum, modifier) => sum + modifier.dice, pool.dice);
  return { dice: Math.max(1, dice), rerolls: pool.rerolls };
}

/** A 4 or 5 is one goal, and a 6 is two. */
export function goalsOn(face: number): number {
  return face === 6 ? 2 : face >= 4 ? 1 : 0;
}

function goalsIn({ faces }: Throw): number {
  return faces.reduce((sum, face) => sum + goalsOn(face), 0);
}

/** Nobody is asked about re-rolls: a die that scored nothing can only gain. None is rolled a third time. */
export function rollGoals(dice: Dice, pool: Pool, modifiers: Modifier[] = [], owner?: Owner): GoalRoll {
  const first = dice.roll(modified(pool, modifiers).dice, 6, owner);
  const rerolls = Math.min(pool.rerolls, first.faces.filter((face) => goalsOn(face) === 0).length);
  const again = rerolls > 0 ? dice.roll(rerolls, 6, owner) : null;
  return { pool, modifiers, first, again, goals: goalsIn(first) + (again ? goalsIn(again) : 0) };
}

/** Goals decide, then Super. The defender holds a dead heat. */
export function beats(attacker: GoalRoll, defender: GoalRoll): boolean {
  if (attacker.goals !== defender.goals) return attacker.goals > defender.goals;
  return attacker.pool.rerolls > defender.pool.rerolls;
}

/** A hit adds 1D to damage for every two net goals. An odd goal is lost. */
export function extraDamageDice(netGoals: number): number {
  return Math.floor(Math.max(0, netGoals) / 2);
}

/** The target loses what damage wins by. `winsTies` is whether damage has the higher Super: such a tie costs 1. */
export function vitalityLost(damageGoals: number, toughnessGoals: number, winsTies: boolean): number {
  if (damageGoals === toughnessGoals) return winsTies ? 1 : 0;
  return Math.max(0, damageGoals - toughnessGoals);
}
