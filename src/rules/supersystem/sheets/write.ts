import { type Pool, poolText } from "../../dice/goals.ts";
import { writeItems } from "../../roster-files/items.ts";
import { ownPowerText } from "../powers/custom.ts";
import { ATTRIBUTES, FLAG_POWERS, pooledPowers } from "../powers/standard.ts";
import { scanProfile } from "./scan.ts";
import { closeDamage, type SuperSheet } from "./sheet.ts";
import { traitName } from "./words.ts";

export function writeSheet(sheet: SuperSheet): string {
  const attributes = ATTRIBUTES.map(({ key, short }) => `${short} ${figureText(sheet[key])}`);
  const close = closeText(sheet);
  const powers = powersText(sheet);
  const carried = carriedText(sheet);
  return [
    `AP ${sheet.ap} Vitality ${sheet.vitality}`,
    attributes.join(" "),
    ...(close ? [`Close damage ${close}`] : []),
    ...(powers ? [`Powers: ${powers}`] : []),
    ...(carried ? [`Carries ${carried}`] : []),
  ].join("\n");
}

export function figureText({ dice, rerolls }: Pool): string {
  return rerolls > 0 ? `${dice}[${rerolls}]` : `${dice}`;
}

/** Damage is written only where it cannot be derived, so that it follows when someone edits the text. */
export function closeText(sheet: SuperSheet): string {
  const { dice, rerolls } = closeDamage(sheet);
  if (rerolls !== sheet.close.rerolls) return `${sheet.close.dice}[${sheet.close.rerolls}]`;
  return dice === sheet.close.dice ? "" : figureText(sheet.close);
}

/** The powers that the attributes' brackets do not show. */
export function activePowers(sheet: SuperSheet): string[] {
  const pools = pooledPowers(sheet).map(
    ({ key, power, pool }) => `${traitName(key)} ${power.addsToClose ? "+" : ""}${poolText(pool)}`,
  );
  return [...pools, ...FLAG_POWERS.filter((key) => sheet[key]).map(traitName)];
}

export function powersText(sheet: SuperSheet): string {
  return [
    ...activePowers(sheet),
    ...(sheet.ownPowers ?? []).map(ownPowerText),
    ...sheet.otherPowers.map((power) => `"${power}"`),
  ].join(", ");
}

export function carriedText({ items = [] }: SuperSheet): string {
  // After another thing, words are the more easily taken for a power.
  return writeItems(items, (list) =>
    scanProfile(`carries x, ${list}`).flatMap((entry) => (entry.kind === "carries" ? entry.items.slice(1) : [])),
  );
}
