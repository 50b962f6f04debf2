import { z } from "zod";
import type { Rank } from "../../dice/action-roll.ts";
import { RANKS } from "../../dice/action-roll.ts";
import { ITEM_LIMITS, itemsSchema } from "../../roster-files/items.ts";
import { nameSchema } from "../../text/limits.ts";
import { named } from "../../text/names.ts";

export const BASIC_SKILLS = ["Strength", "Agility", "Intuition", "Persuasion", "Weapons", "Luck"] as const;

export const RANK_NAMES: Record<Rank, string> = { hero: "Hero", sidekick: "Sidekick", extra: "Extra" };

export const SHEET_LIMITS = { level: 10, strengthAndAgility: 10, skills: 30 } as const;

/** The most of what the GM may give a model. */
export const PULP_FIGURES = { vitality: 99, speed: 100 } as const;
export type PulpFigure = keyof typeof PULP_FIGURES;

const name = nameSchema;

export const pulpSheetSchema = z.object({
  rank: z.enum(RANKS),
  /** Basic skills under their names above, then special skills as their player spelt them. */
  skills: z.array(z.object({ name, level: z.int().min(0).max(SHEET_LIMITS.level) })).max(SHEET_LIMITS.skills),
  /** The usual weapons that it has one of. In a game, a sheet with no usual weapon at all lists Fists. */
  weapons: z.array(name).max(ITEM_LIMITS.kinds + 1),
  /** All else that it carries. One that the game's weapons table names is a weapon too. */
  items: itemsSchema,
  /** In place of its rank's. */
  vitality: z.int().min(1).max(PULP_FIGURES.vitality).optional(),
  /** One move in cm, in place of 7 and Agility: a horse, a car. */
  speed: z.int().min(1).max(PULP_FIGURES.speed).optional(),
});
export type PulpSheet = z.infer<typeof pulpSheetSchema>;

/** An Extra has level 2 in whatever its sheet leaves out; anyone else has 0. */
export function levelOf(sheet: PulpSheet, skill: string): number {
  return named(sheet.skills, skill)?.level ?? (sheet.rank === "extra" ? 2 : 0);
}

const PRICES = { hero: { model: 30, furtherLevel: 5 }, sidekick: { model: 10, furtherLevel: 2 } } as const;

export interface Cost {
  total: number;
  items: { name: string; points: number }[];
}

/** A skill's first level costs 1, and each further level goes by rank. Extras are the GM's, who has no budget. */
export function priceOf(rank: Rank, level: number): number {
  return rank === "extra" || level === 0 ? 0 : 1 + (level - 1) * PRICES[rank].furtherLevel;
}

export function costOf({ rank, skills }: PulpSheet): Cost {
  if (rank === "extra") return { total: 0, items: [{ name: RANK_NAMES.extra, points: 0 }] };
  const items = [
    { name: RANK_NAMES[rank], points: PRICES[rank].model },
    ...skills
      .filter(({ level }) => level > 0)
      .map(({ name, level }) => ({ name: `${name} ${level}`, points: priceOf(rank, level) })),
  ];
  return { total: items.reduce((sum, item) => sum + item.points, 0), items };
}
