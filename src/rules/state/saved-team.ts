import { z } from "zod";
import { careerSchema, exploitSchema, resultsSchema } from "../roster-files/career.ts";
import { nameSchema } from "../text/limits.ts";
import { RULES_NAMES } from "./game.ts";

/** One team of a user's collection. Its sheets are checked by their rules when a game is made of it. */
export const savedTeamSchema = z.object({
  id: z.int(),
  rules: z.enum(RULES_NAMES),
  /** The member who rolls when its user names nobody. */
  favourite: z.string().nullable(),
  roster: z.object({
    name: nameSchema,
    members: z.array(
      z.object({
        name: nameSchema,
        sheet: z.unknown(),
        leader: z.boolean(),
        squad: nameSchema.nullable(),
        portrait: z.string().nullable(),
        career: careerSchema.optional(),
      }),
    ),
    results: resultsSchema.optional(),
    exploits: z.array(exploitSchema).optional(),
    cast: z.boolean().optional(),
  }),
});
export type SavedTeam = z.infer<typeof savedTeamSchema>;
