import { quoted, refuse } from "../text/refusal.ts";
import { readDistance } from "./headings.ts";

/** What a game measures in, and how much of that a cell is. */
export interface Scale {
  unit: "in" | "cm";
  perCell: number;
}

/** Rounded up to a tenth, so that a range just past a limit never shows as the limit itself. */
export function distanceText({ unit }: Scale, distance: number): string {
  return `${Math.ceil(distance * 10 - 1e-6) / 10 + 0}${unit === "in" ? "″" : " cm"}`;
}

export function inScale(scale: Scale, { distance, unit }: { distance: number; unit: Scale["unit"] | null }): number {
  if (unit === null || unit === scale.unit) return distance;
  return unit === "in" ? distance * 2.54 : distance / 2.54;
}

export function readRange(scale: Scale, typed: string): number {
  if (/^\s*(contact|touching)\s*$/i.test(typed)) return 0;
  const stated = readDistance(typed);
  if (!stated)
    refuse(`${quoted(typed)} is not a range. Type a distance such as ${distanceText(scale, 12)}, or contact.`);
  return inScale(scale, stated);
}
