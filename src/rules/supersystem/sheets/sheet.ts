import { z } from "zod";
import { type Pool, poolSchema } from "../../dice/goals.ts";

export const ATTRIBUTES = [
  { key: "strike", name: "Strike", short: "Stk" },
  { key: "strength", name: "Strength", short: "Str" },
  { key: "dodge", name: "Dodge", short: "Dge" },
  { key: "toughness", name: "Toughness", short: "Tou" },
  { key: "mind", name: "Mind", short: "Mnd" },
  { key: "resolve", name: "Resolve", short: "Res" },
  { key: "sense", name: "Sense", short: "Sen" },
] as const;
export type Attribute = (typeof ATTRIBUTES)[number]["key"];

export const SHEET_LIMITS = { ap: 100, vitality: 999, otherPowers: 12, powerText: 120 } as const;

export const superSheetSchema = z.object({
  ap: z.int().min(1).max(SHEET_LIMITS.ap),
  vitality: z.int().min(1).max(SHEET_LIMITS.vitality),
  strike: poolSchema,
  strength: poolSchema,
  dodge: poolSchema,
  toughness: poolSchema,
  mind: poolSchema,
  resolve: poolSchema,
  sense: poolSchema,
  /** Close damage, with Weapon already counted in. */
  close: poolSchema,
  /** The dice and Super that Weapon adds to Strength. */
  weapon: poolSchema.nullable(),
  ranged: poolSchema.nullable(),
  mental: poolSchema.nullable(),
  regeneration: poolSchema.nullable(),
  flight: z.boolean(),
  /** Powers that the bot does not know, kept as text for the GM to apply. */
  otherPowers: z.array(z.string().max(SHEET_LIMITS.powerText)).max(SHEET_LIMITS.otherPowers),
});
export type SuperSheet = z.infer<typeof superSheetSchema>;

/** A profile's Dmg: the damage of the model's primary attack. */
export function primaryDamage(sheet: SuperSheet): Pool {
  return sheet.ranged ?? sheet.mental ?? sheet.close;
}

/** Our ruling: close damage is Strength plus Weapon, unless the profile gives another figure. */
export function closeDamage({ strength, weapon }: Pick<SuperSheet, "strength" | "weapon">): Pool {
  return { dice: strength.dice + (weapon?.dice ?? 0), rerolls: strength.rerolls + (weapon?.rerolls ?? 0) };
}
