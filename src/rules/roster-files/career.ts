import { z } from "zod";

const count = z.int().nonnegative();

/** A model's record, summed over its scenes. */
export const careerSchema = z.object({ scenes: count, dealt: count, taken: count, downed: count, falls: count });
export type Career = z.infer<typeof careerSchema>;

/** A team's record. A scene with no winner counts as drawn. */
export const resultsSchema = z.object({ won: count, drawn: count, lost: count });
export type Results = z.infer<typeof resultsSchema>;
