import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { packageFile } from "../../../src/package-files.ts";
import { type Cell, readCell, rectangle } from "../../../src/rules/battlefield/cells.ts";
import { type Battlefield, lastCell, openField, readArea, withTerrain } from "../../../src/rules/battlefield/field.ts";
import { readMap } from "../../../src/rules/battlefield/map-text.ts";

export function at(name: string): Cell {
  const cell = readCell(name);
  if (!cell) throw new Error(`${name} is not a cell`);
  return cell;
}

export function walled(area: string, size = 12): Battlefield {
  const field = openField(size, size);
  return withTerrain(field, readArea(field, area), "wall");
}

export function cellsOf(field: Battlefield): Cell[] {
  return rectangle({ x: 0, y: 0 }, lastCell(field));
}

export const readyMade = readdirSync(packageFile("maps"))
  .filter((file) => file.endsWith(".txt"))
  .map((file) => readMap(readFileSync(packageFile("maps", file), "utf8"), file));

export const anyCell = fc.record({ x: fc.nat(12), y: fc.nat(9) }, { noNullPrototype: true });

/** 13 by 10, from empty to cluttered. */
export const anyField = fc
  .array(anyCell, { maxLength: 60, size: "max" })
  .map((walls) => withTerrain(openField(13, 10), walls, "wall"));
