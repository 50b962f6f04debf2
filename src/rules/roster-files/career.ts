import { z } from "zod";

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
