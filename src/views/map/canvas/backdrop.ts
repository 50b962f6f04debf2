import { type Image, loadImage } from "@napi-rs/canvas";
import { rectangle } from "../../../rules/battlefield/cells.ts";
import { type Battlefield, terrainAt } from "../../../rules/battlefield/field.ts";
import { lastOf } from "../crop.ts";
import { type Board, cornerOf } from "./board.ts";
import { box, INK, type Pen, stroke } from "./pen.ts";
import { drawWallsAndCover } from "./terrain.ts";
import type { Palette } from "./themes.ts";

/** Tokens and reach are made to stand out on a dark floor. */
const DUSK = "#00000048";
/** One of the two shows on any ground. */
const GRID = ["#00000055", "#ffffff38"] as const;
const TERRAIN_ALPHA = 0.5;

/** A picture that is missing or damaged leaves the usual ground. */
export async function decodeBackdrop(bytes: Uint8Array | undefined): Promise<Image | undefined> {
  return bytes && loadImage(Buffer.from(bytes)).catch(() => undefined);
}

/** The GM's picture is stretched over the whole field, so that a grid which is drawn on it falls on ours. */
export function drawBackdrop(pen: Pen, board: Board, field: Battlefield, image: Image): void {
  const { size, left, top, width, height } = board;
  const corner = cornerOf(board, { x: 0, y: 0 });
  pen.drawImage(image, corner.x, corner.y, field.width * size, field.height * size);
  box(pen, DUSK, left, top, width, height);
  for (const [shift, colour] of GRID.entries()) {
    for (let x = left; x < left + width; x += size) box(pen, colour, x + shift, top, 1, height);
    for (let y = top; y < top + height; y += size) box(pen, colour, left, y + shift, width, 1);
  }
}

/** The picture shows through walls and cover, so each stretch of wall is outlined too. */
export function drawTerrainOver(pen: Pen, board: Board, field: Battlefield, palette: Palette): void {
  const { crop, size } = board;
  pen.globalAlpha = TERRAIN_ALPHA;
  drawWallsAndCover(pen, board, field, palette);
  pen.globalAlpha = 1;
  pen.beginPath();
  for (const cell of rectangle(crop, lastOf(crop))) {
    const { x, y } = cornerOf(board, cell);
    const differs = (dx: number, dy: number): boolean =>
      (terrainAt(field, cell) === "wall") !== (terrainAt(field, { x: cell.x + dx, y: cell.y + dy }) === "wall");
    if (cell.x > crop.x && differs(-1, 0)) pen.rect(x, y, 0.01, size);
    if (cell.y > crop.y && differs(0, -1)) pen.rect(x, y, size, 0.01);
  }
  stroke(pen, INK.outline, Math.max(3, size / 9));
  stroke(pen, INK.text, Math.max(1, size / 22));
}
