import type { ActionPool } from "../dice/action-roll.ts";
import { modified } from "../dice/goals.ts";
import type { RollPlan } from "../dice/roll-plan.ts";
import { refuse } from "../text/refusal.ts";
import { actionOdds, contestOdds, successOdds } from "./action.ts";
import { atLeast, type Distribution, mean, zeros } from "./distribution.ts";
import { goalOdds, opposedOdds } from "./goals.ts";

type PlanOf<Kind> = Extract<RollPlan, { kind: Kind }>;

/** `chances[n]` is the chance of the result `least + n`. */
export interface Spread {
  least: number;
  chances: Distribution;
  mean: number;
}

/** What adding Luck would do. It drops by 1 whenever the roll fails, so that is the risk. */
interface LuckOdds {
  pool: ActionPool;
  success: number;
}

/** `success` is null for a roll that has nothing to beat. */
export type RollOdds =
  /** An opposed roll's spread is of its net goals. */
  | { kind: "goals"; plan: PlanOf<"goals">; success: number | null; spread: Spread }
  | { kind: "plain"; plan: PlanOf<"plain">; success: number | null; spread: Spread }
  /** The spread is of the dice that succeed. `luck` is null where it would add no die, or has been added. */
  | { kind: "pulp"; plan: PlanOf<"pulp">; success: number; spread: Spread; luck: LuckOdds | null };

/** The work grows with the dice times their faces. This allows 100d100. */
const MOST_FACES = 10_000;

function spreadOf(chances: Distribution, least = 0): Spread {
  return { least, chances, mean: least + mean(chances) };
}

function goalsOdds(plan: PlanOf<"goals">): RollOdds {
  const pool = modified(plan.attack.pool, plan.attack.modifiers);
  const goals = goalOdds(pool);
  if (!plan.versus) {
    return { kind: "goals", plan, success: plan.tn === null ? null : atLeast(goals, plan.tn), spread: spreadOf(goals) };
  }
  const versus = modified(plan.versus.pool, plan.versus.modifiers);
  const against = goalOdds(versus).toReversed();
  const net = zeros(goals.length + against.length - 1);
  for (const [ours, chance] of goals.entries()) {
    for (const [theirs, other] of against.entries()) net[ours + theirs] = (net[ours + theirs] ?? 0) + chance * other;
  }
  return { kind: "goals", plan, success: opposedOdds(pool, versus), spread: spreadOf(net, 1 - against.length) };
}

/** One more die: each total's chance is the mean of a sliding window of the totals before. */
function withDie(chances: Distribution, sides: number): Distribution {
  let window = 0;
  return zeros(chances.length + sides - 1).map((_, total) => {
    if (total < chances.length) window += chances[total] ?? 0;
    if (total >= sides) window -= chances[total - sides] ?? 0;
    return Math.max(0, window / sides);
  });
}

function plainOdds(plan: PlanOf<"plain">): RollOdds {
  if (plan.groups.reduce((faces, { count, sides }) => faces + count * sides, 0) > MOST_FACES) {
    refuse(`Exact odds take at most ${MOST_FACES} faces in all, as in 100d100. Use fewer or smaller dice.`);
  }
  let chances = [1];
  let least = plan.bonus;
  for (const { count, sides, sign } of plan.groups) {
    least += count * (sign > 0 ? 1 : -sides);
    for (let die = 0; die < count; die++) chances = withDie(chances, sides);
  }
  const success = plan.tn === null ? null : atLeast(chances, plan.tn - least);
  return { kind: "plain", plan, success, spread: spreadOf(chances, least) };
}

/** The exact odds of whatever `/roll` would roll. */
export function rollOdds(plan: RollPlan): RollOdds {
  if (plan.kind === "goals") return goalsOdds(plan);
  if (plan.kind === "plain") return plainOdds(plan);
  const { pool, withLuck, against } = plan;
  const chanceOf = (own: ActionPool): number => (against ? contestOdds(own, against.pool) : actionOdds(own));
  const luck = withLuck.dice > pool.dice ? { pool: withLuck, success: chanceOf(withLuck) } : null;
  return { kind: "pulp", plan, success: chanceOf(pool), spread: spreadOf(successOdds(pool)), luck };
}
