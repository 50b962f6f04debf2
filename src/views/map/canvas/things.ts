import type { Cell } from "../../../rules/battlefield/cells.ts";
import { sameCell } from "../../../rules/battlefield/cells.ts";
import { inCrop } from "../crop.ts";
import type { ThingMark } from "../things.ts";
import type { Board } from "./board.ts";
import { cornerOf } from "./board.ts";
import type { Pen, Point } from "./pen.ts";
import { box, drawable, fill, fitted, INK, stroke, traceCircle, traceRadial, useFont } from "./pen.ts";
import type { PlacedToken } from "./spread.ts";

const GOLD = "#ffd34d";
const WOOD = "#7a4a26";
const TIMBER = "#d9a566";
const ZONE = { wash: "#ffd34d22", edge: "#ffd34dcc" } as const;
const PROP = { fresh: "#b79cf0", spent: "#6d6880" } as const;

interface Frame extends Point {
  width: number;
  height: number;
}

function frameOf(board: Board, cells: readonly Cell[]): Frame | undefined {
  const [first, last] = [cells[0], cells.at(-1)];
  if (!first || !last) return undefined;
  return {
    ...cornerOf(board, first),
    width: (last.x - first.x + 1) * board.size,
    height: (last.y - first.y + 1) * board.size,
  };
}

function middleOf({ x, y, width, height }: Frame): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

function traceFrame(pen: Pen, { x, y, width, height }: Frame, inset: number): void {
  pen.beginPath();
  pen.roundRect(x + inset, y + inset, width - 2 * inset, height - 2 * inset, inset);
}

function drawGem(pen: Pen, at: Point, radius: number): void {
  traceRadial(
    pen,
    at,
    [1, 0.45, 1, 0.45, 1, 0.45, 1, 0.45].map((part) => part * radius),
  );
  stroke(pen, INK.outline, radius / 3);
  fill(pen, GOLD);
}

function drawThing(pen: Pen, { look }: ThingMark, frame: Frame, size: number): void {
  const at = middleOf(frame);
  if (look === "prize") drawGem(pen, at, Math.max(12, size * 0.42));
  else if (look === "zone" || look === "open") {
    traceFrame(pen, frame, 3);
    if (look === "zone") fill(pen, ZONE.wash);
    pen.setLineDash([10, 10]);
    stroke(pen, look === "zone" ? ZONE.edge : TIMBER, 4);
    pen.setLineDash([]);
  } else if (look !== "carried") {
    const door = look === "shut" || look === "locked";
    traceFrame(pen, frame, size * (door ? 0.06 : 0.16));
    fill(pen, door ? WOOD : look === "prop" ? PROP.fresh : PROP.spent);
    stroke(pen, INK.outline, Math.max(2, size / 16));
    for (const part of door ? [0.3, 0.5, 0.7] : [])
      box(pen, "#00000055", frame.x + frame.width * part - 1, frame.y + size * 0.1, 2, frame.height - size * 0.2);
    if (look === "prop") {
      useFont(pen, size * 0.6, "center");
      pen.fillStyle = INK.outline;
      pen.fillText("?", at.x, at.y);
    } else if (look === "locked") {
      traceCircle(pen, { x: at.x, y: at.y - size * 0.1 }, size * 0.14);
      fill(pen, GOLD);
      box(pen, GOLD, at.x - size * 0.06, at.y, size * 0.12, size * 0.26);
    }
  }
}

/** Under the models. Each is named just below itself, or above where the board ends. */
export function drawThings(pen: Pen, board: Board, things: readonly ThingMark[]): void {
  const { size, left, top, width, height } = board;
  const shown = things
    .filter(({ look, cells }) => look !== "carried" && cells.some((cell) => inCrop(board.crop, cell)))
    .sort((a, b) => Number(b.look === "zone") - Number(a.look === "zone"))
    .flatMap((thing) => {
      const frame = frameOf(board, thing.cells);
      return frame ? { thing, frame } : [];
    });
  for (const { thing, frame } of shown) drawThing(pen, thing, frame, size);
  const letters = size < 36 ? 20 : 26;
  useFont(pen, letters, "center");
  for (const { thing, frame } of shown) {
    const name = fitted(pen, drawable(thing.name), Math.max(170, frame.width));
    const half = pen.measureText(name).width / 2 + 4;
    const x = Math.min(left + width - half, Math.max(left + half, middleOf(frame).x));
    const below = frame.y + frame.height + letters / 2;
    const y = below + letters / 2 <= top + height ? below : Math.max(top, frame.y - letters) + letters / 2;
    pen.strokeStyle = INK.outline;
    pen.lineWidth = 6;
    pen.strokeText(name, x, y);
    pen.fillStyle = GOLD;
    pen.fillText(name, x, y);
  }
}

/** Over the models: a gem at the shoulder of whoever carries a prize, or stands on one. */
export function drawCarried(
  pen: Pen,
  placed: readonly PlacedToken[],
  radius: number,
  things: readonly ThingMark[],
): void {
  const cells = things.flatMap(({ look, cells }) => (look === "carried" || look === "prize" ? cells : []));
  for (const { token, at } of placed)
    if (token.vitality > 0 && cells.some((cell) => sameCell(cell, token.cell)))
      drawGem(pen, { x: at.x + radius * 0.85, y: at.y - radius * 0.85 }, radius * 0.65);
}
