import { itemsIn, itemText, UNARMED } from "../../roster-files/items.ts";
import { listed } from "../../text/refusal.ts";
import { countsAs, isStockExtra, itemsOn } from "../gear/weapons.ts";
import type { PulpSheet } from "./sheet.ts";

export const MAKE_A_WEAPON =
  "To make one a weapon, write it like revolver (pistol), or the GM adds it to the table with /gm weapon.";

/** Says which of the things on a sheet are weapons, unless that is plain. */
export function gearReadings(sheet: PulpSheet, weapons: readonly string[] = []): string[] {
  const table = weapons.map((name) => ({ name }));
  const arms = itemsIn(sheet).flatMap((item) => (countsAs(table, item.name) ? itemText(item) : []));
  const others = itemsOn(table, sheet).map((item) => itemText(item));
  const fights =
    arms.length > 0 ? `Weapons: ${listed([...arms, UNARMED], "and", Infinity)}.` : `No weapon but ${UNARMED}.`;
  if (others.length > 0) return [`${fights} Not weapons: ${listed(others, "and", Infinity)}.`, MAKE_A_WEAPON];
  if (arms.length === 0) return [`${fights} For one, add carries pistol, or another of the table's.`];
  return isStockExtra(sheet) && arms.join() === "Pistol"
    ? ["An Extra with no stats has a Pistol. For a beast or a vehicle, add carries nothing."]
    : [];
}
