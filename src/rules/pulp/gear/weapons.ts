import { z } from "zod";
import type { Difficulty } from "../../dice/action-roll.ts";
import { type Item, itemCalled, itemsIn, listAfter, remarkIn, UNARMED } from "../../roster-files/items.ts";
import { WEAPON } from "../../state/entries.ts";
import { nameSchema } from "../../text/limits.ts";
import { candidates, type Named, named, namesOf } from "../../text/names.ts";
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

/** The table's entry for something that is carried: by its name, or by its remark, as in “Revolver (pistol)”. */
export function countsAs<T extends Named>(table: readonly T[], name: string): T | undefined {
  return itemCalled(table, name) ?? itemCalled(table, remarkIn(name)?.remark ?? "");
}

/** The weapons that a sheet carries, and always fists. */
export function carried(table: readonly Weapon[], sheet: PulpSheet): Weapon[] {
  const own = itemsIn(sheet).flatMap(({ name }) => countsAs(table, name) ?? []);
  return [...new Set([...own, ...[named(table, UNARMED) ?? []].flat()])];
}

/** Whatever else it carries. */
export function itemsOn(table: readonly Named[], sheet: PulpSheet): Item[] {
  return itemsIn(sheet).filter(({ name }) => !countsAs(table, name));
}

/** A list, as a sheet keeps it. */
export function sortedKit(all: readonly Item[]): Pick<PulpSheet, "weapons" | "items"> {
  const usual = all.filter(({ name, count }) => count === 1 && named(STANDARD_WEAPONS, name));
  const items = all.filter((item) => !usual.includes(item));
  return { weapons: namesOf(usual), ...(items.length > 0 && { items }) };
}

/** Every sheet that is written today names one, if only Fists. */
export function namesUsualWeapon({ weapons, items = [] }: PulpSheet): boolean {
  return [...weapons, ...namesOf(items)].some((name) => countsAs(STANDARD_WEAPONS, name));
}

/** An Extra of whom nothing is said but its Luck. */
export function isStockExtra({ rank, skills, vitality, speed }: PulpSheet): boolean {
  return rank === "extra" && !vitality && !speed && skills.every(({ name }) => name === "Luck");
}

/**
 * The sheet as a game keeps it: short names are spelled out, and it says what it fights with. Our ruling: one that says
 * nothing of what it carries has a Pistol written in, if it is a player's, lists a level in Weapons, or is a stock Extra.
 */
export function armed(table: readonly Weapon[], sheet: PulpSheet, ofCast: boolean): PulpSheet {
  const { items: _, ...bare } = sheet;
  const isPerson = !ofCast && sheet.rank !== "extra";
  const shoots = isPerson || isStockExtra(sheet) || (named(sheet.skills, "Weapons")?.level ?? 0) > 0;
  if (sheet.weapons.length === 0 && !sheet.items) return { ...bare, weapons: [shoots ? "Pistol" : UNARMED] };
  const spelt = itemsIn(sheet).map(({ name, count }) => ({
    name: (count === 1 && weaponCalled(table, name)?.name) || name,
    count,
  }));
  const kept = { ...bare, ...sortedKit(listAfter([], spelt)) };
  return namesUsualWeapon(kept) ? kept : { ...kept, weapons: [UNARMED] };
}
