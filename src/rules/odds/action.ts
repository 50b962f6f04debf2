import type { Rank } from "../dice/action-roll.ts";
import { type ActionPool, succeedsOn } from "../dice/action-roll.ts";
import { type HarmOdds, harmOdds } from "./attack.ts";
import { addScaled, atLeast, binomials, zeros } from "./distribution.ts";

function dieSucceeds(rank: Rank): number {
  return (7 - succeedsOn(rank)) / 6;
}

function allFail(dice: number, rank: Rank): number {
  return (1 - dieSucceeds(rank)) ** dice;
}

/** The chance that a Pulp Action roll succeeds: 1 if it is automatic, and 0 if it cannot be tried. */
export function actionOdds(pool: ActionPool): number {
  return pool.difficulty === "automatic" ? 1 : 1 - allFail(pool.dice, pool.rank);
}

/** The chance that exactly n of the dice succeed. An action that rolls none gives [1], even an automatic one. */
export function successOdds(pool: ActionPool): number[] {
  return binomials(pool.dice, dieSucceeds(pool.rank))[pool.dice] ?? [];
}

/** The chance of more successful dice than the other side has. */
export function contestOdds(pool: ActionPool, against: ActionPool): number {
  const own = successOdds(pool);
  return successOdds(against).reduce((sum, chance, theirs) => sum + chance * atLeast(own, theirs + 1), 0);
}

export interface Shot {
  shot: ActionPool;
  /** The target's Agility or Strength, plus its Luck. */
  saveDice: number;
  targetRank: Rank;
  damage: number;
  vitality: number;
}

/** A shot harms when it hits and the saving throw, which always has at least one die, fails. */
export function shotOdds({ shot, saveDice, targetRank, damage, vitality }: Shot): HarmOdds {
  const hit = actionOdds(shot);
  const harms = hit * allFail(Math.max(1, saveDice), targetRank);
  const losses = zeros(damage + 1).with(0, 1 - harms);
  addScaled(losses, [1], harms, damage);
  return harmOdds(hit, losses, vitality);
}
