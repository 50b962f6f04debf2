import { z } from "zod";
import { type Pool, poolSchema } from "../../dice/goals.ts";
import { itemsSchema } from "../../roster-files/items.ts";
import { textSchema } from "../../text/limits.ts";
import { OWN_POWER_LIMITS, ownPowerSchema } from "../powers/custom.ts";
import type { Powers } from "../powers/standard.ts";
import { attackPowerOf, eachPower, pooledPowers } from "../powers/standard.ts";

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
  ...eachPower(
    () => poolSchema.nullable().default(null),
    () => z.boolean().default(false),
  ),
  /** Powers made from the vocabulary. A sheet with none leaves this out. */
  ownPowers: z.array(ownPowerSchema).max(OWN_POWER_LIMITS.powers).optional(),
  /** Powers that the bot does not know, kept as text for the GM to apply. */
  otherPowers: z.array(textSchema(SHEET_LIMITS.powerText)).max(SHEET_LIMITS.otherPowers),
  items: itemsSchema,
});
export type SuperSheet = z.infer<typeof superSheetSchema>;

/** A profile's Dmg: the damage of the model's primary attack. */
export function primaryDamage(sheet: SuperSheet): Pool {
  return sheet[attackPowerOf(sheet) ?? "close"] ?? sheet.close;
}

/** Our ruling: close damage is Strength plus Weapon, unless the profile gives another figure. */
export function closeDamage(sheet: Powers & { strength: Pool }): Pool {
  return pooledPowers(sheet)
    .filter(({ power }) => power.addsToClose)
    .reduce((sum, { pool }) => ({ dice: sum.dice + pool.dice, rerolls: sum.rerolls + pool.rerolls }), sheet.strength);
}
