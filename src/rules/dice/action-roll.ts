import { z } from "zod";
import { type Dice, type Owner, throwSchema } from "./dice.ts";

export const RANKS = ["hero", "sidekick", "extra"] as const;

export type Rank = (typeof RANKS)[number];

export const DIFFICULTIES = ["automatic", "simple", "normal", "difficult", "extreme", "absurd", "impossible"] as const;
export type Difficulty = (typeof DIFFICULTIES)[number];

/** Our copy of the book lacks its difficulty table, so these three are house rulings. */
export interface DifficultyTable {
  /** Simple multiplies the level by this. */
  simpleTimes: number;
  /** Which way Difficult rounds half the level. */
  difficultRounds: "up" | "down";
  extremeDice: number;
}

export const STANDARD_TABLE: DifficultyTable = { simpleTimes: 2, difficultRounds: "up", extremeDice: 1 };

/** What a model is about to try. `luck` is its current Luck if it offers it, and otherwise 0. */
export interface Attempt {
  rank: Rank;
  level: number;
  luck: number;
  difficulty: Difficulty;
}

const actionPoolSchema = z.object({
  rank: z.enum(RANKS),
  level: z.int(),
  /** The Luck that is added, and so at risk. */
  luck: z.int(),
  /** As the GM named it, and after the step for rank. */
  difficulty: z.enum(DIFFICULTIES),
  stepped: z.enum(DIFFICULTIES),
  /** None when the action is automatic or cannot be tried. */
  dice: z.int(),
});
export type ActionPool = z.infer<typeof actionPoolSchema>;

export const actionRollSchema = actionPoolSchema.extend({ thrown: throwSchema.nullable(), success: z.boolean() });
export type ActionRoll = z.infer<typeof actionRollSchema>;

/** Steps along the ladder, on which nothing is easier than Simple. Automatic and Impossible stay as they are. */
export function harder(difficulty: Difficulty, steps: number): Difficulty {
  if (difficulty === "automatic" || difficulty === "impossible") return difficulty;
  return DIFFICULTIES[Math.max(1, DIFFICULTIES.indexOf(difficulty) + steps)] ?? "impossible";
}

const RANK_STEP: Record<Rank, number> = { hero: -1, sidekick: 0, extra: 1 };

function diceAt(level: number, difficulty: Difficulty, table: DifficultyTable): number {
  switch (difficulty) {
    case "simple":
      return level * table.simpleTimes;
    case "normal":
      return level;
    case "difficult":
      return Math.max(1, table.difficultRounds === "up" ? Math.ceil(level / 2) : Math.floor(level / 2));
    case "extreme":
      return table.extremeDice;
    default:
      return 0;
  }
}

export function actionPool(attempt: Attempt, table: DifficultyTable = STANDARD_TABLE): ActionPool {
  const { rank, level, luck, difficulty } = attempt;
  const stepped = harder(difficulty, RANK_STEP[rank]);
  const pool = { rank, level, luck: 0, difficulty, stepped };
  if (level === 0) {
    // Level 0 tries as if Extreme, unless the action is Absurd or worse before or after the step.
    const possible = diceAt(1, difficulty, table) > 0 && diceAt(1, stepped, table) > 0;
    return { ...pool, dice: possible ? table.extremeDice : 0 };
  }
  const dice = diceAt(level, stepped, table);
  const lucky = diceAt(level + luck, stepped, table);
  // Luck that would add no die is not used, and so not risked.
  return lucky > dice ? { ...pool, luck, dice: lucky } : { ...pool, dice };
}

export function canBeTried(pool: ActionPool): boolean {
  return pool.dice > 0 || pool.difficulty === "automatic";
}

/** A 6 succeeds; for a Hero, so does a 5. */
export function succeedsOn(rank: Rank): number {
  return rank === "hero" ? 5 : 6;
}

export function rollAction(dice: Dice, pool: ActionPool, owner?: Owner): ActionRoll {
  if (pool.dice === 0) return { ...pool, thrown: null, success: pool.difficulty === "automatic" };
  const thrown = dice.roll(pool.dice, 6, owner);
  return { ...pool, thrown, success: thrown.faces.some((face) => face >= succeedsOn(pool.rank)) };
}

export function successesIn({ rank, thrown }: ActionRoll): number {
  return thrown?.faces.filter((face) => face >= succeedsOn(rank)).length ?? 0;
}
