import { type Cell, cellName, distance, rectangle } from "../../../rules/battlefield/cells.ts";
import { terrainAt } from "../../../rules/battlefield/field.ts";
import { lastOf } from "../crop.ts";
import type { MapPicture } from "../picture.ts";
import { type Board, centreOf, cornerOf } from "./board.ts";
import { box, fill, INK, type Pen, type Point, stroke, traceCircle, traceLine, traceRadial, useFont } from "./pen.ts";

/** The second lies on top of the first, so the ground that leaves an attack is the brighter. */
export const REACH = { wash: "#7fe3ff24", edge: "#8fe9ffb0" } as const;
export const REACH_AND_ATTACK = { wash: "#9eeeff30", edge: "#d6f8ff" } as const;
const HIT = "#ff5a4d";
const MISS = "#ffb3ac";

export function drawReach(pen: Pen, board: Board, picture: MapPicture): void {
  for (const [cells, { wash, edge }] of [
    [picture.reach, REACH],
    [picture.reachAndAttack, REACH_AND_ATTACK],
  ] as const) {
    const area = withoutHoles(cells, picture);
    const names = new Set(area.map(cellName));
    const { size } = board;
    for (const cell of area) {
      const { x, y } = cornerOf(board, cell);
      const ends = (dx: number, dy: number): boolean => !names.has(cellName({ x: cell.x + dx, y: cell.y + dy }));
      box(pen, wash, x, y, size, size);
      if (ends(0, -1)) box(pen, edge, x, y, size, 2);
      if (ends(0, 1)) box(pen, edge, x, y + size - 2, size, 2);
      if (ends(-1, 0)) box(pen, edge, x, y, 2, size);
      if (ends(1, 0)) box(pen, edge, x + size - 2, y, 2, size);
    }
  }
}

/** The active model's own cell would otherwise be outlined as a hole. */
function withoutHoles(cells: readonly Cell[], { tokens }: MapPicture): Cell[] {
  return cells.length === 0 ? [] : [...cells, ...tokens.filter((token) => token.active).map((token) => token.cell)];
}

/** Names a cell here and there, so that a player need not trace a row and a column to the edges. */
export function drawSignposts(pen: Pen, board: Board, { field, tokens, things = [] }: MapPicture): void {
  const { crop, size } = board;
  const every = Math.max(3, Math.round(140 / size));
  useFont(pen, size < 36 ? 18 : size < 60 ? 21 : 27, "center");
  pen.fillStyle = "#ffffff70";
  for (const cell of rectangle(crop, lastOf(crop))) {
    if (cell.x % every !== 1 || cell.y % every !== 1 || terrainAt(field, cell) !== "open") continue;
    if (tokens.some((token) => distance(token.cell, cell) * size < 54)) continue;
    if (things.some(({ cells }) => cells.some((other) => distance(other, cell) * size < 110))) continue;
    const { x, y } = centreOf(board, cell);
    // Cut off by the edge, AB12 would read as another cell.
    const room = 2 * Math.min(x - board.left, board.left + board.width - x);
    if (pen.measureText(cellName(cell)).width < room) pen.fillText(cellName(cell), x + 1, y + 1);
  }
}

/** A dotted trail from a ring where the move began. */
export function drawMove(pen: Pen, corners: readonly Point[]): void {
  const [start] = corners;
  if (!start) return;
  traceLine(pen, corners);
  pen.setLineDash([1, 13]);
  stroke(pen, INK.outline, 11);
  stroke(pen, INK.bright, 7);
  pen.setLineDash([]);
  traceCircle(pen, start, 9);
  fill(pen, INK.outline);
  stroke(pen, INK.bright, 4);
}

/** A hit is a solid line that ends in a burst, and a miss a broken arrow. */
export function drawShot(pen: Pen, from: Point, to: Point, hit: boolean, radius: number): void {
  traceLine(pen, [from, to]);
  pen.setLineDash(hit ? [] : [16, 14]);
  stroke(pen, INK.outline, 9);
  stroke(pen, hit ? HIT : MISS, 5);
  pen.setLineDash([]);
  if (!hit) {
    drawArrowhead(pen, from, to, radius);
    return;
  }
  traceRadial(
    pen,
    to,
    Array.from({ length: 22 }, (_, index) => radius * (index % 2 === 0 ? 1.85 : 1.25)),
  );
  fill(pen, HIT);
  stroke(pen, "#ffe2b8", 2);
}

function drawArrowhead(pen: Pen, from: Point, to: Point, shortBy: number): void {
  const angle = Math.atan2(from.y - to.y, from.x - to.x);
  const back = (start: Point, turn: number, length: number): Point => ({
    x: start.x + length * Math.cos(angle + turn),
    y: start.y + length * Math.sin(angle + turn),
  });
  const tip = back(to, 0, shortBy + 2);
  traceLine(pen, [tip, back(tip, 0.5, 22), back(tip, -0.5, 22)]);
  pen.closePath();
  fill(pen, MISS);
  stroke(pen, INK.outline, 2);
}
