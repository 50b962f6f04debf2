import { z } from "zod";
import { nameSchema } from "../text/limits.ts";

const count = z.int().nonnegative();

/** A model's record, summed over its scenes. */
export const careerSchema = z.object({ scenes: count, dealt: count, taken: count, downed: count, falls: count });
export type Career = z.infer<typeof careerSchema>;

/** A team's record. A scene with no winner counts as drawn. */
export const resultsSchema = z.object({ won: count, drawn: count, lost: count });
export type Results = z.infer<typeof resultsSchema>;

export const NO_RESULTS: Readonly<Results> = { won: 0, drawn: 0, lost: 0 };

export function outcomeOf(winner: string | null, side: string | undefined): keyof Results {
  return winner === null ? "drawn" : winner === side ? "won" : "lost";
}

/** What one scene adds to a career. */
export function careerOf({ dealt, taken, downed, fate }: Omit<Career, "scenes" | "falls"> & { fate: string }): Career {
  return { scenes: 1, dealt, taken, downed, falls: Number(fate === "out") };
}

/** A record with a part added so many times, or with -1, taken off. */
export function summed<Tally extends Career | Results>(part: Tally, record: Tally | undefined, times = 1): Tally {
  const before: Partial<Record<string, number>> = record ?? {};
  const sums = Object.entries(part).map(([key, count]) => [key, Math.max(0, (before[key] ?? 0) + times * count)]);
  return { ...part, ...Object.fromEntries(sums) };
}

/** Whether a record counts something that another does not. A record only grows, so the other is no later copy of it. */
export function exceeds<Tally extends Career | Results>(record: Tally | undefined, other: Tally | undefined): boolean {
  return record !== undefined && Object.values(other ? summed(other, record, -1) : record).some((count) => count > 0);
}

/** An adventure that a team has seen through, and the points that it earned there. */
export const exploitSchema = z.object({ name: nameSchema, ending: nameSchema, good: z.boolean(), points: count });
export type Exploit = z.infer<typeof exploitSchema>;

/** A record keeps the latest. */
export const MOST_EXPLOITS = 100;

/** Our ruling: an adventure that is played again counts once, at its best. */
export function pointsEarned(exploits: readonly Exploit[] = []): number {
  const best = new Map<string, number>();
  for (const { name, points } of exploits) best.set(name, Math.max(points, best.get(name) ?? 0));
  return [...best.values()].reduce((sum, points) => sum + points, 0);
}
