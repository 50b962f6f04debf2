import { z } from "zod";
import { LIMITS, nameSchema, textSchema } from "../text/limits.ts";
import { pictureIdSchema } from "../text/notes.ts";
import { quoted, refuse } from "../text/refusal.ts";
import { type Cell, cellName, FIELD_SIZE, readCell, rectangle } from "./cells.ts";

export type Terrain = "open" | "wall" | "cover";
export const TERRAIN_MARKS = { open: ".", wall: "#", cover: "+" } as const satisfies Record<Terrain, string>;

/** A theme chooses the picture's colours, and changes no rule. */
export const THEMES = ["plain", "street", "rooftops", "catacombs", "docks", "arena"] as const;
export type Theme = (typeof THEMES)[number];

const edge = z.int().min(FIELD_SIZE.least).max(FIELD_SIZE.most);

export const battlefieldSchema = z
  .object({
    name: nameSchema,
    description: textSchema(LIMITS.phrase).optional(),
    theme: z.enum(THEMES).optional(),
    /** The GM's own, which is drawn in place of the ground. */
    picture: pictureIdSchema.optional(),
    width: edge,
    height: edge,
    /** North first, one mark for each cell. */
    rows: z.array(z.string().regex(/^[.#+]+$/)),
  })
  .refine(({ width, height, rows }) => rows.length === height && rows.every((row) => row.length === width), {
    path: ["rows"],
    error: "The rows do not match the width and height",
  });

export type Battlefield = z.infer<typeof battlefieldSchema>;

export function openField(width: number, height: number): Battlefield {
  checkSize(width, height);
  const rows = Array.from({ length: height }, () => TERRAIN_MARKS.open.repeat(width));
  return { name: "Open ground", width, height, rows };
}

export function checkSize(width: number, height: number): void {
  if (edge.safeParse(width).success && edge.safeParse(height).success) return;
  const { least, most } = FIELD_SIZE;
  refuse(`A battlefield is ${least} to ${most} cells each way, and this one is ${width} by ${height}. Try 24 by 24.`);
}

export function readSize(text: string): { width: number; height: number } | null {
  const [, width, height] = /^(\d{1,6})\s*(?:[x×✕*]|by)\s*(\d{1,6})$/i.exec(text.normalize("NFKC").trim()) ?? [];
  return width ? { width: Number(width), height: Number(height) } : null;
}

export function onField(field: Battlefield, cell: Cell): boolean {
  return cell.x >= 0 && cell.y >= 0 && cell.x < field.width && cell.y < field.height;
}

/** Where cover does nothing, it is drawn as the open ground that it is. */
export function withoutCover(field: Battlefield): Battlefield {
  return { ...field, rows: field.rows.map((row) => row.replaceAll(TERRAIN_MARKS.cover, TERRAIN_MARKS.open)) };
}

/** Beyond the edge, all is wall. */
export function terrainAt(field: Battlefield, cell: Cell): Terrain {
  const mark = field.rows[cell.y]?.[cell.x];
  if (mark === TERRAIN_MARKS.open) return "open";
  return mark === TERRAIN_MARKS.cover ? "cover" : "wall";
}

export function lastCell(field: Battlefield): Cell {
  return { x: field.width - 1, y: field.height - 1 };
}

/** The cells of the field within so many steps of one, in reading order. */
export function cellsAround(field: Battlefield, { x, y }: Cell, reach: number): Cell[] {
  const radius = Math.floor(reach);
  return rectangle(
    { x: Math.max(0, x - radius), y: Math.max(0, y - radius) },
    { x: Math.min(field.width - 1, x + radius), y: Math.min(field.height - 1, y + radius) },
  );
}

const AREA_HINT = "Name a cell such as C3, a block such as C3:F5, or several with commas.";

/** The cells of `C3`, `C3:F5` or a list of such, each once. */
export function readArea(field: Battlefield, text: string): Cell[] {
  const parts = text
    .normalize("NFKC")
    .replace(/\s+/g, " ")
    .replace(/ ?(?:[:‐-―−-]|\.{2,3}| to ) ?/gi, ":")
    .replace(/ and /gi, ",")
    .replace(/([a-z]) (?=\d)/gi, "$1")
    .split(/[ ,;]+/)
    .filter((part) => part !== "");
  if (parts.length === 0) refuse(`The area is empty. ${AREA_HINT}`);

  const cells = new Map<number, Cell>();
  for (const part of new Set(parts)) {
    const ends = part.split(":").map(readCell);
    const [first, last = first] = ends;
    if (!first || !last || ends.length > 2) refuse(`${quoted(part)} is not a cell or a block. ${AREA_HINT}`);
    const outside = [first, last].find((end) => !onField(field, end));
    if (outside)
      refuse(`${cellName(outside)} is off the battlefield, which runs from A1 to ${cellName(lastCell(field))}.`);
    for (const cell of rectangle(first, last)) cells.set(cell.y * field.width + cell.x, cell);
  }
  return [...cells.values()];
}

export function withTerrain(field: Battlefield, cells: readonly Cell[], kind: Terrain): Battlefield {
  const marks = field.rows.map((row) => [...row]);
  for (const cell of cells) {
    if (onField(field, cell)) marks[cell.y]?.splice(cell.x, 1, TERRAIN_MARKS[kind]);
  }
  return { ...field, rows: marks.map((row) => row.join("")) };
}
