import { z } from "zod";

/** The fewest and the most cells along a battlefield's edge. */
export const FIELD_SIZE = { least: 8, most: 60 } as const;

const coordinate = z.int().min(0).lt(FIELD_SIZE.most);
export const cellSchema = z.object({ x: coordinate, y: coordinate });

/** Counted from 0 at the top left, which is A1. North is up. */
export type Cell = z.infer<typeof cellSchema>;

/** As in a spreadsheet: A to Z, then AA. */
export function columnName(x: number): string {
  return x < 0 ? "" : columnName(Math.floor(x / 26) - 1) + String.fromCharCode(65 + (x % 26));
}

export function cellName(cell: Cell): string {
  return `${columnName(cell.x)}${cell.y + 1}`;
}

/** The cell that `text` names, which may lie off the field. `NE 4` and `up 4` are headings, not cells. */
export function readCell(text: string): Cell | null {
  const typed = text.normalize("NFKC").trim().toUpperCase();
  const [, letters, row] = /^(?![NS][EW]|UP)([A-Z]{1,2})\s*0*([1-9]\d{0,2})$/.exec(typed) ?? [];
  if (!letters) return null;
  const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
  return { x: column - 1, y: Number(row) - 1 };
}

export function sameCell(a: Cell, b: Cell): boolean {
  return a.x === b.x && a.y === b.y;
}

/** How many steps apart two cells are, a diagonal counting as one. */
export function steps(a: Cell, b: Cell): number {
  return Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y));
}

/** Between centres. Unlike Math.hypot, a square root is exact when the answer is whole. */
export function distance(a: Cell, b: Cell): number {
  return Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
}

/** Every cell of the rectangle with these opposite corners, in reading order. */
export function rectangle(a: Cell, b: Cell): Cell[] {
  const cells: Cell[] = [];
  for (let y = Math.min(a.y, b.y); y <= Math.max(a.y, b.y); y++) {
    for (let x = Math.min(a.x, b.x); x <= Math.max(a.x, b.x); x++) cells.push({ x, y });
  }
  return cells;
}

/** The eight cells round this one, on the field or off it. */
export function neighbours(cell: Cell): Cell[] {
  const block = rectangle({ x: cell.x - 1, y: cell.y - 1 }, { x: cell.x + 1, y: cell.y + 1 });
  return block.filter((other) => !sameCell(other, cell));
}
