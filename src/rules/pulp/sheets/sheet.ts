import { z } from "zod";
import { LIMITS } from "../../text/limits.ts";
import { named } from "../../text/names.ts";

export const RANKS = ["hero", "sidekick", "extra"] as const;
export type Rank = (typeof RANKS)[number];

export const BASIC_SKILLS = ["Strength", "Agility", "Intuition", "Persuasion", "Weapons", "Luck"] as const;

export const RANK_NAMES: Record<Rank, string> = { hero: "Hero", sidekick: "Sidekick", extra: "Extra" };

export const SHEET_LIMITS = { level: 10, strengthAndAgility: 10, skills: 30, weapons: 12 } as const;

const name = z.string().min(1).max(LIMITS.name);

export const pulpSheetSchema = z.object({
  rank: z.enum(RANKS),
  /** Basic skills under their names above, then special skills as their player spelt them. */
  skills: z.array(z.object({ name, level: z.int().min(0).max(SHEET_LIMITS.level) })).max(SHEET_LIMITS.skills),
  /** Names from the weapons table. A model that lists none carries a pistol. */
  weapons: z.array(name).max(SHEET_LIMITS.weapons),
});
export type PulpSheet = z.infer<typeof pulpSheetSchema>;

/** An Extra has level 2 in whatever its sheet leaves out; anyone else has 0. */
export function levelOf(sheet: PulpSheet, skill: string): number {
  return named(sheet.skills, skill)?.level ?? (sheet.rank === "extra" ? 2 : 0);
}
