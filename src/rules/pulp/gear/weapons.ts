import { z } from "zod";
import type { Difficulty } from "../../dice/action-roll.ts";
import { WEAPON } from "../../state/entries.ts";
import { nameSchema } from "../../text/limits.ts";
import { candidates, named } from "../../text/names.ts";
import type { PulpSheet } from "../sheets/sheet.ts";

export const BANDS = ["simple", "normal", "difficult", "extreme"] as const;

/** The longest range, in cm, at which a shot has that difficulty. 0 is contact. */
const band = z.number().min(0).max(1000).nullable();
const name = nameSchema;

const { blast, uses } = WEAPON.shape;

/** A weapon as the table keeps it: its ranges have been read, and a blast or a limit of 0 is left out. */
export const weaponSchema = WEAPON.omit({ remove: true }).extend({
  name,
  skill: name,
  simple: band,
  normal: band,
  difficult: band,
  extreme: band,
  blast: blast.min(1).optional(),
  uses: uses.min(1).optional(),
});
export type Weapon = z.infer<typeof weaponSchema>;

type Ranges = [simple: number | null, normal: number | null, difficult?: number, extreme?: number];

function weapon(name: string, [simple, normal, difficult, extreme]: Ranges, damage: number, skill = "Weapons"): Weapon {
  return { name, skill, simple, normal, difficult: difficult ?? null, extreme: extreme ?? null, damage };
}

/** Our copy of the book lacks its weapons table, so this one is ours. */
export const STANDARD_WEAPONS: readonly Weapon[] = [
  weapon("Fists", [null, 0], 1, "Strength"),
  weapon("Knife", [null, 0, 8, 14], 1),
  weapon("Sword", [null, 0], 2),
  weapon("Whip", [null, 6], 1),
  weapon("Pistol", [4, 15, 30, 45], 1),
  weapon("Shotgun", [8, 15, 25], 2),
  weapon("Tommy gun", [10, 20, 35, 50], 1),
  weapon("Rifle", [null, 40, 60, 90], 2),
];

/** Null beyond the weapon's last range. */
export function difficultyAt(weapon: Weapon, range: number): Difficulty | null {
  return BANDS.find((name) => range <= (weapon[name] ?? -1) + 1e-9) ?? null;
}

/** The table's entry for what a sheet lists: "pistols" and "tommy" are understood. */
export function weaponCalled(table: readonly Weapon[], listed: string): Weapon | undefined {
  const [only, other] = candidates(table, listed);
  return (other ? undefined : only) ?? named(table, listed.replace(/s$/i, ""));
}

/** The weapons that the sheet lists, or else a pistol; and always fists. */
export function carried(table: readonly Weapon[], sheet: PulpSheet): Weapon[] {
  const own = sheet.weapons.flatMap((name) => named(table, name) ?? []);
  const usual = (own.length > 0 ? ["Fists"] : ["Pistol", "Fists"]).flatMap((name) => named(table, name) ?? []);
  return [...new Set([...own, ...usual])];
}

/** Whatever else the sheet says that its model carries. */
export function itemsOn(table: readonly Weapon[], sheet: PulpSheet): string[] {
  return sheet.weapons.filter((name) => !named(table, name));
}
