import { fold } from "../text/names.ts";
import { quoted, refuse } from "../text/refusal.ts";
import { type Cell, readCell } from "./cells.ts";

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

export interface Distance {
  distance: number;
  /** Null when none was typed, so the game's own is meant. */
  unit: "in" | "cm" | null;
}

/** One step: -1, 0 or 1 each way. */
export interface Direction {
  dx: number;
  dy: number;
}

export type Heading = Distance & Direction;

const DISTANCE = `(?<number>\\d{1,6}(?:[.,]\\d{1,6})?|[.,]\\d{1,6}) ?(?:(?<inches>"|['′]{2}|inch(?:es)?|ins?\\.?)|(?<cm>cms?\\.?|centimet(?:re|er)s?))?`;
const DIRECTION =
  "(?:(?<north>north|n|up)|(?<south>south|s|down))?[ -]?(?:(?<west>west|w|left)|(?<east>east|e|right))?";
const DISTANCE_ALONE = new RegExp(`^${DISTANCE}$`);
const DISTANCE_FIRST = new RegExp(`^${DISTANCE},? ?(?:to the |to |due )?${DIRECTION}$`);
const DIRECTION_FIRST = new RegExp(`^${DIRECTION},? ?(?:by )?${DISTANCE}$`);

export function readDistance(text: string): Distance | null {
  const parts = DISTANCE_ALONE.exec(fold(text))?.groups;
  return parts ? distanceOf(parts) : null;
}

/** `4 north`, `NE 3`, `10 cm left`. `N4` is a cell, so it is no heading. */
export function readHeading(text: string): Heading | null {
  if (readCell(text)) return null;
  const typed = fold(text);
  const parts = (DISTANCE_FIRST.exec(typed) ?? DIRECTION_FIRST.exec(typed))?.groups;
  if (!parts) return null;
  const dx = (parts.east ? 1 : 0) - (parts.west ? 1 : 0);
  const dy = (parts.south ? 1 : 0) - (parts.north ? 1 : 0);
  return dx === 0 && dy === 0 ? null : { ...distanceOf(parts), dx, dy };
}

function distanceOf({ number = "", inches, cm }: Record<string, string | undefined>): Distance {
  const distance = Number(number.replace(",", "."));
  if (inches) return { distance, unit: "in" };
  return { distance, unit: cm ? "cm" : null };
}

/** The farthest cell that way within a straight length of `cells`. It may lie off the field. */
export function headed(from: Cell, { dx, dy }: Direction, cells: number): Cell {
  const count = Math.floor(cells / Math.sqrt(dx * dx + dy * dy));
  return { x: from.x + dx * count, y: from.y + dy * count };
}
