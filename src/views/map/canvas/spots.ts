import { inCrop } from "../crop.ts";
import type { MapPicture } from "../picture.ts";
import type { Board } from "./board.ts";
import { centreOf } from "./board.ts";
import type { Pen } from "./pen.ts";
import { fill, INK, stroke, useFont } from "./pen.ts";
/** White squares, so that they are never taken for tokens. */
export function drawSpots(pen: Pen, board: Board, { spots = [] }: MapPicture): void {
  const side = board.size * 0.86;
  for (const { cell, label } of spots) {
    if (!inCrop(board.crop, cell)) continue;
    const { x, y } = centreOf(board, cell);
    pen.beginPath();
    pen.roundRect(x - side / 2, y - side / 2, side, side, side / 6);
    fill(pen, INK.bright);
    stroke(pen, INK.outline, 3);
    useFont(pen, side * 0.85, "center");
    pen.fillStyle = INK.outline;
    pen.fillText(label, x, y + 1);
  }
}
