import { cellName, distance } from "../../../rules/battlefield/cells.ts";
import { inCrop, lastOf } from "../crop.ts";
import type { LetteredToken } from "../initials.ts";
import type { Board } from "./board.ts";
import { CARD_MARGIN, centreOf } from "./board.ts";
import type { Pen, Point } from "./pen.ts";
import { fill, INK, useFont } from "./pen.ts";
import { drawToken, drawVitality } from "./tokens.ts";

type Edge = "top" | "bottom" | "left" | "right";

/** A token with its cell's name, or a count of those for whom an edge has no room. */
export interface EdgeMark {
  edge: Edge;
  at: Point;
  who: LetteredToken | number;
}

/** How much of an edge one mark takes. */
const PITCH = { top: 156, bottom: 156, left: 104, right: 104 } as const;
const RADIUS = 24;

/** Whoever stands outside the crop is marked in the margin that lies towards them, the nearest first. */
export function edgeMarks(board: Board, tokens: readonly LetteredToken[]): EdgeMark[] {
  const { crop, left, top, width, height } = board;
  const last = lastOf(crop);
  const outside = tokens
    .filter((token) => token.vitality > 0 && !inCrop(crop, token.cell))
    .map((token) => {
      const { x, y } = token.cell;
      const beyond = { top: crop.y - y, bottom: y - last.y, left: crop.x - x, right: x - last.x };
      return { token, beyond, far: Math.max(...Object.values(beyond)) };
    })
    .sort((a, b) => a.far - b.far);
  const edges = ["top", "bottom", "left", "right"] as const;
  const half = CARD_MARGIN / 2;
  const lines = { top: top - half, bottom: top + height + half, left: left - half, right: left + width + half };
  return edges.flatMap((edge) => {
    const level = edge === "top" || edge === "bottom";
    const [start, length] = level ? [left, width] : [top, height];
    const here = outside.filter(({ beyond, far }) => edges.find((one) => beyond[one] === far) === edge);
    const room = Math.max(1, Math.floor(length / PITCH[edge]));
    const shown = here.length > room ? here.slice(0, room - 1) : here;
    const marks: { who: EdgeMark["who"]; wanted: number }[] = shown
      .map(({ token }) => ({ who: token, wanted: centreOf(board, token.cell)[level ? "x" : "y"] }))
      .sort((a, b) => a.wanted - b.wanted);
    if (here.length > shown.length) marks.push({ who: here.length - shown.length, wanted: Infinity });
    let along = start - PITCH[edge] / 2;
    return marks.map(({ who, wanted }, index) => {
      const latest = start + length - (marks.length - index - 0.5) * PITCH[edge];
      along = Math.min(latest, Math.max(along + PITCH[edge], wanted));
      return { edge, who, at: level ? { x: along, y: lines[edge] } : { x: lines[edge], y: along } };
    });
  });
}

/** Whether a row's or a column's name at this point would be partly under a mark. */
export function underMark(marks: readonly EdgeMark[], { x, y }: Point): boolean {
  return marks.some(({ edge, at }) => (x === at.x || y === at.y) && distance(at, { x, y }) < PITCH[edge] / 2 + 16);
}

export function drawEdgeMarks(pen: Pen, marks: readonly EdgeMark[]): void {
  for (const { edge, at, who } of marks) {
    const level = edge === "top" || edge === "bottom";
    const [width, height] = level ? [PITCH[edge], CARD_MARGIN] : [CARD_MARGIN, PITCH[edge]];

    pen.beginPath();
    pen.roundRect(at.x - width / 2 + 1, at.y - height / 2 + 1, width - 2, height - 2, 12);
    fill(pen, "#39404e");
    const tokenAt = level ? { x: at.x - 48, y: at.y - 2 } : { x: at.x - 2, y: at.y - 24 };
    const nameAt = typeof who === "number" ? at : level ? { x: at.x + 34, y: at.y } : { x: at.x, y: at.y + 34 };
    useFont(pen, level ? 34 : 30, "center");
    pen.fillStyle = INK.bright;
    pen.fillText(typeof who === "number" ? `+${who}` : cellName(who.cell), nameAt.x, nameAt.y, level ? 80 : 56);
    if (typeof who === "number") continue;
    drawToken(pen, tokenAt, RADIUS, who);
    if (who.maxVitality > 1)
      drawVitality(pen, { x: tokenAt.x + (level ? 28 : 16), y: tokenAt.y + (level ? 17 : 27) }, 28, who);
  }
}
