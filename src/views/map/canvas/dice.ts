import { createCanvas } from "@napi-rs/canvas";
import type { Face } from "../dice-faces.ts";
import { fill, INK, stroke, traceCircle, traceLine } from "./pen.ts";

const SIZE = 128;
/** Which of nine places, in reading order, each face's pips take. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** A hit is large and bright with dark pips, any other die smaller and dark, and a re-rolled one struck through. */
const LOOKS = {
  hit: { side: 118, body: "#ffd84a", rim: INK.outline, pip: INK.outline },
  die: { side: 100, body: "#3a404d", rim: "#aab2c0", pip: INK.bright },
  redo: { side: 88, body: "#3a404d", rim: "#aab2c0", pip: "#d0d5de" },
} as const;

/** A PNG of each face, to suit light and dark chats alike. */
export default function paintFaces(faces: readonly Face[]): Uint8Array[] {
  return faces.map(({ look, pips }) => {
    const { side, body, rim, pip } = LOOKS[look];
    const canvas = createCanvas(SIZE, SIZE);
    const pen = canvas.getContext("2d");
    pen.translate(SIZE / 2, SIZE / 2);
    pen.roundRect(-side / 2, -side / 2, side, side, side / 5);
    fill(pen, body);
    stroke(pen, rim, 7);
    if (look === "redo") {
      // Across the pips' diagonal, so that they can still be counted.
      traceLine(pen, [
        { x: -58, y: -58 },
        { x: 58, y: 58 },
      ]);
      stroke(pen, "#ff6b5e", 11);
    }
    for (const place of PIPS[pips - 1] ?? []) {
      const step = side * 0.27;
      traceCircle(pen, { x: ((place % 3) - 1) * step, y: (Math.floor(place / 3) - 1) * step }, side * 0.105);
      fill(pen, pip);
    }
    return canvas.encodeSync("png");
  });
}
