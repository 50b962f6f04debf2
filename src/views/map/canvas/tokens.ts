import { distance } from "../../../rules/battlefield/cells.ts";
import type { LetteredToken } from "../initials.ts";
import { type Shape, sideStyle } from "../sides.ts";
import { CONDITION_MARKS } from "./conditions.ts";
import { fill, INK, type Pen, type Point, stroke, traceCircle, traceLine, traceRadial, useFont } from "./pen.ts";
import type { PlacedToken } from "./spread.ts";
import { partiesIn } from "./spread.ts";

const SPENT = "#2a2e37";
const TRAY = "#5b4630";

export function drawTokens(pen: Pen, placed: readonly PlacedToken[], radius: number, cellSize: number): void {
  const standing = placed
    .filter(({ token }) => token.vitality > 0)
    .sort((a, b) => Number(a.token.active) - Number(b.token.active));
  for (const { token, at } of placed) if (token.vitality <= 0) drawFallen(pen, at, radius, token.side);
  for (const party of partiesIn(placed)) drawTray(pen, party, radius);
  for (const { token, at } of standing) if (token.active) drawHalo(pen, at, radius);
  const strayed = standing.filter(({ home, at }) => distance(home, at) > cellSize / 2);
  for (const { home, at } of strayed) {
    traceLine(pen, [at, home]);
    stroke(pen, INK.bright, 2);
    traceCircle(pen, home, 4);
    fill(pen, INK.bright);
  }
  for (const { token, at } of standing) drawToken(pen, at, radius, token);
  for (const { token, at } of standing) {
    // A model that any wound puts out needs no count.
    if (token.maxVitality > 1)
      drawVitality(pen, { x: at.x + radius * 0.85, y: at.y + radius * 0.95 }, radius * 1.15, token);
    for (const [index, name] of (token.conditions ?? []).entries())
      CONDITION_MARKS[name](pen, { x: at.x - radius * 0.8, y: at.y + radius * (0.75 * index - 0.9) }, radius * 0.3);
  }
}

/** A vehicle and its riders stand on one tray. */
function drawTray(pen: Pen, party: readonly PlacedToken[], radius: number): void {
  traceLine(
    pen,
    party.map(({ at }) => at),
  );
  pen.closePath();
  stroke(pen, INK.bright, radius * 2.8);
  stroke(pen, TRAY, radius * 2.6);
  fill(pen, TRAY);
}

/** One that has acted is hollow: its colour stays, as the outline. */
export function drawToken(
  pen: Pen,
  at: Point,
  radius: number,
  token: Pick<LetteredToken, "side" | "initials" | "acted" | "active">,
): void {
  const style = sideStyle(token.side);
  const spent = token.acted && !token.active;
  traceShape(pen, style.shape, at, radius - 1);
  stroke(pen, INK.outline, radius * (spent ? 0.4 : 0.32));
  fill(pen, spent ? SPENT : style.fill);
  stroke(pen, spent ? (style.outline ?? style.fill) : "#ffffffd9", radius * (spent ? 0.24 : 0.1));
  useFont(pen, radius * (token.initials.length > 2 ? 0.98 : 1.16), "center");
  pen.fillStyle = spent ? "#d0d5de" : style.ink;
  pen.fillText(token.initials, at.x, at.y - (style.shape === "triangle" ? radius * 0.2 : 0), radius * 1.6);
}

function traceShape(pen: Pen, shape: Shape, at: Point, radius: number): void {
  switch (shape) {
    case "circle":
      traceCircle(pen, at, radius);
      return;
    case "square":
      pen.beginPath();
      pen.roundRect(at.x - radius * 0.92, at.y - radius * 0.92, radius * 1.84, radius * 1.84, radius * 0.2);
      return;
    case "triangle":
      traceLine(pen, [
        { x: at.x - radius * 1.25, y: at.y - radius * 0.85 },
        { x: at.x + radius * 1.25, y: at.y - radius * 0.85 },
        { x: at.x, y: at.y + radius * 1.3 },
      ]);
      pen.closePath();
      return;
    case "star":
      traceRadial(
        pen,
        at,
        Array.from({ length: 10 }, (_, index) => radius * (index % 2 === 0 ? 1.35 : 0.88)),
      );
      return;
    case "diamond":
      traceRadial(pen, at, Array(4).fill(radius * 1.22));
      return;
    case "hexagon":
      traceRadial(pen, at, Array(6).fill(radius * 1.08));
  }
}

export function drawHalo(pen: Pen, at: Point, radius: number): void {
  traceCircle(pen, at, radius * 1.55);
  fill(pen, "#ffffff66");
  stroke(pen, INK.outline, radius * 0.36);
  stroke(pen, INK.bright, radius * 0.2);
}

/** White when whole, amber when hurt, and red with white figures at a third or less. */
export function drawVitality(
  pen: Pen,
  at: Point,
  radius: number,
  token: Pick<LetteredToken, "vitality" | "maxVitality">,
): void {
  const text = String(token.vitality);
  const failing = token.vitality * 3 <= token.maxVitality;
  const sound = token.vitality < token.maxVitality ? "#ffd166" : INK.bright;
  const height = radius * 0.98;
  const width = height * Math.max(1, 0.25 + 0.55 * text.length);
  pen.beginPath();
  pen.roundRect(at.x - width / 2, at.y - height / 2, width, height, height / 2);
  fill(pen, failing ? "#c4161c" : sound);
  stroke(pen, INK.outline, 2);
  useFont(pen, height * 0.98, "center");
  pen.fillStyle = failing ? INK.bright : INK.outline;
  pen.fillText(text, at.x, at.y);
}

function drawFallen(pen: Pen, { x, y }: Point, radius: number, side: number): void {
  const arm = radius / 2;
  for (const [colour, width] of [
    [INK.outline, arm * 0.9],
    [sideStyle(side).fill, arm * 0.5],
  ] as const) {
    for (const lean of [-arm, arm]) {
      traceLine(pen, [
        { x: x - arm, y: y - lean },
        { x: x + arm, y: y + lean },
      ]);
      stroke(pen, colour, width);
    }
  }
}
