import { type GoalRoll, goalsOn, modified, poolText } from "../../../rules/dice/goals.ts";
import { counted, plain } from "../../message/markdown.ts";
import { diceRow } from "../../message/telling.ts";

function face(value: number): string {
  return goalsOn(value) > 0 ? `**${value}**` : String(value);
}

/** Every die, with goals in bold and each re-roll as `2→5`. */
function facesText({ first, again }: GoalRoll): string {
  const rerolled = [...(again?.faces ?? [])];
  return diceRow(
    first.faces.map((value) => {
      const next = goalsOn(value) === 0 ? rerolled.shift() : undefined;
      return next === undefined ? face(value) : `${value}→${face(next)}`;
    }),
  );
}

/** `9D[1] (7D[1] +2D long range)`: what was rolled, then why. */
export function workedPool({ pool, modifiers }: Pick<GoalRoll, "pool" | "modifiers">): string {
  const rolled = poolText(modified(pool, modifiers));
  if (modifiers.length === 0) return rolled;
  const changes = modifiers.map(
    ({ dice, reason }) => `${dice < 0 ? "−" : "+"}${Math.abs(dice)}D${reason && ` for ${plain(reason)}`}`,
  );
  const floored = modifiers.reduce((sum, { dice }) => sum + dice, pool.dice) < 1;
  return `${rolled} (${poolText(pool)} ${changes.join(", ")}${floored ? "; a pool never falls below one die" : ""})`;
}

export function goalLine(label: string | null, roll: GoalRoll): string {
  return `${label ? `${label} ` : ""}${workedPool(roll)}: ${facesText(roll)} = **${roll.goals}**`;
}

export function goalsText(goals: number): string {
  return counted(goals, "goal");
}

/** "by 2", or how a tie was settled. */
export function marginText(attack: GoalRoll, defence: GoalRoll): string {
  if (attack.goals !== defence.goals) return `by ${Math.abs(attack.goals - defence.goals)}`;
  return attack.pool.rerolls === defence.pool.rerolls
    ? "on a tie, which goes to the defender"
    : "on a tie, with the higher Super";
}

/** What the four pools of each kind of attack are called. */
export const POOL_NAMES = {
  close: ["Strike", "Dodge", "Damage", "Toughness"],
  ranged: ["Strike", "Dodge", "Damage", "Toughness"],
  mental: ["Mind", "Mind", "Damage", "Resolve"],
  grab: ["Strike", "Dodge", "Strength", "Strength"],
} as const;
