import type { ConditionName } from "../../../rules/state/conditions.ts";
import type { Pen, Point } from "./pen.ts";
import { fill, INK, stroke, traceCircle, traceLine, traceRadial } from "./pen.ts";

function drawChain(pen: Pen, at: Point, radius: number): void {
  for (const offset of [-0.7, 0.7]) {
    traceCircle(pen, { x: at.x + offset * radius, y: at.y }, radius);
    stroke(pen, INK.outline, radius * 0.9);
    stroke(pen, INK.bright, radius * 0.45);
  }
}

function solid(pen: Pen, colour: string, radius: number): void {
  stroke(pen, INK.outline, radius * 0.7);
  fill(pen, colour);
}

/** Each has a shape of its own, so that none is told by its colour alone. */
export const CONDITION_MARKS: Record<ConditionName, (pen: Pen, at: Point, radius: number) => void> = {
  held: drawChain,
  stunned(pen, at, radius) {
    traceRadial(
      pen,
      at,
      Array.from({ length: 8 }, (_, index) => radius * (index % 2 === 0 ? 1.8 : 0.7)),
    );
    solid(pen, "#ffd166", radius);
  },
  // An arrow, since a red triangle is a side's token.
  "knocked down"(pen, { x, y }, radius) {
    const half = (way: number): Point[] => [
      { x: x + way * radius * 0.5, y: y - radius * 1.5 },
      { x: x + way * radius * 0.5, y },
      { x: x + way * radius * 1.4, y },
    ];
    traceLine(pen, [...half(1), { x, y: y + radius * 1.6 }, ...half(-1).reverse()]);
    pen.closePath();
    solid(pen, INK.bright, radius);
  },
  hidden(pen, at, radius) {
    traceCircle(pen, at, radius * 1.2);
    solid(pen, INK.bright, radius);
    traceCircle(pen, { x: at.x + radius * 0.55, y: at.y - radius * 0.35 }, radius * 0.9);
    fill(pen, INK.outline);
  },
};
