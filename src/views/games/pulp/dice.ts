import type { Rank } from "../../../rules/dice/action-roll.ts";
import { type ActionPool, type ActionRoll, succeedsOn, successesIn } from "../../../rules/dice/action-roll.ts";
import type { Throw } from "../../../rules/dice/dice.ts";
import { capitalised, counted, plain } from "../../message/markdown.ts";
import { diceRow } from "../../message/telling.ts";

const RANKED: Record<Rank, string> = { hero: "a Hero", sidekick: "a Sidekick", extra: "an Extra" };

export function facesText(rank: Rank, { faces }: Throw): string {
  return diceRow(faces.map((face) => (face >= succeedsOn(rank) ? `**${face}**` : String(face))));
}

export function diceNeeded({ dice, rank }: Pick<ActionPool, "dice" | "rank">): string {
  return `${counted(dice, "die", "dice")}, needing ${succeedsOn(rank) === 5 ? "5 or 6" : "a 6"}`;
}

export function diceLine(rank: Rank, thrown: Throw): string {
  return `${diceNeeded({ dice: thrown.faces.length, rank })}: ${facesText(rank, thrown)}`;
}

/** The difficulty that gives a pool its dice. */
export function rolledAs({ level, stepped }: ActionPool): string {
  return level === 0 ? "untrained, so Extreme" : capitalised(stepped);
}

/** `Intuition 4 + Luck 2 · Difficult, so Normal for a Hero` */
export function workedAction(skill: string | null, pool: ActionPool, graded = true): string {
  const { level, luck, difficulty, stepped, rank, dice } = pool;
  const base = `${plain(skill ?? "Level")} ${level}${luck > 0 ? ` + Luck ${luck}` : ""}`;
  if (difficulty === "automatic") return `${base} · Automatic`;
  if (level === 0 && dice > 0) return `${base} · ${rolledAs(pool)}`;
  if (level === 0 && difficulty === "absurd") return `${base} · Absurd, and untrained`;
  if (!graded) return `${base} · as ${RANKED[rank]}, with no difficulty`;
  return `${base} · ${capitalised(difficulty)}${stepped === difficulty ? "" : `, so ${capitalised(stepped)} for ${RANKED[rank]}`}`;
}

export function actionLines(skill: string | null, roll: ActionRoll, graded = true): string[] {
  return [workedAction(skill, roll, graded), ...(roll.thrown ? [diceLine(roll.rank, roll.thrown)] : [])];
}

export function actionResult({ success, thrown }: ActionRoll): string {
  return success ? "Success" : thrown ? "Failure" : "Cannot be tried";
}

export function contestResult(
  roll: ActionRoll,
  against: ActionRoll,
): { success: boolean; result: string; aside: string } {
  const [own, theirs] = [successesIn(roll), successesIn(against)];
  const aside = `: ${own} to ${theirs}${own === theirs ? ", and a tie goes to the target" : ""}`;
  return { success: own > theirs, result: own > theirs ? "Success" : "Failure", aside };
}
