import { fold } from "../text/names.ts";
import { type Cell, readCell } from "./cells.ts";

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
