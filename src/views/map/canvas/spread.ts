import { cellName, distance } from "../../../rules/battlefield/cells.ts";
import { inCrop } from "../crop.ts";
import type { LetteredToken } from "../initials.ts";
import { type Board, centreOf } from "./board.ts";
import type { Point } from "./pen.ts";

export interface PlacedToken {
  readonly token: LetteredToken;
  /** The centre of its cell. */
  readonly home: Point;
  /** Where it is drawn. */
  readonly at: Point;
}

/** Any smaller, and two letters cannot be read on a phone. */
const LEGIBLE_RADIUS = 21;

/** Those who stand in one cell: a vehicle and its riders. */
export function partiesIn(placed: readonly PlacedToken[]): PlacedToken[][] {
  const byCell = new Map<string, PlacedToken[]>();
  for (const each of placed.filter(({ token }) => token.vitality > 0))
    byCell.set(cellName(each.token.cell), [...(byCell.get(cellName(each.token.cell)) ?? []), each]);
  return [...byCell.values()].filter((party) => party.length > 1);
}

/** Tokens stay legible however small the cells, so where they would overlap they are nudged apart. */
export function spread(board: Board, tokens: readonly LetteredToken[]): { placed: PlacedToken[]; radius: number } {
  const placed = tokens
    .filter((token) => inCrop(board.crop, token.cell))
    .map((token) => ({ token, home: centreOf(board, token.cell), at: centreOf(board, token.cell) }));
  // In a crowd, keeping near its cell matters more than size.
  const allowed = Math.min(LEGIBLE_RADIUS, Math.max(13, 150 / Math.sqrt(placed.length)));
  const radius = Math.max(board.size * 0.45, allowed);
  for (const party of partiesIn(placed)) {
    const ring = (radius + 1) / Math.sin(Math.PI / party.length);
    for (const [index, { at }] of party.entries()) {
      at.x += ring * Math.cos((2 * Math.PI * index) / party.length);
      at.y += ring * Math.sin((2 * Math.PI * index) / party.length);
    }
  }
  const points = placed.filter(({ token }) => token.vitality > 0).map(({ at }) => at);
  const inset = board.size / 2;
  for (let pass = 0; pass < 30 && nudgeApart(points, 2 * radius + 2); pass++) {
    for (const point of points) {
      point.x = Math.max(board.left + inset, Math.min(board.left + board.width - inset, point.x));
      point.y = Math.max(board.top + inset, Math.min(board.top + board.height - inset, point.y));
    }
  }
  return { placed, radius };
}

/** Says whether anything moved. */
function nudgeApart(points: readonly Point[], apart: number): boolean {
  let moved = false;
  for (const [index, a] of points.entries()) {
    for (const b of points.slice(index + 1)) {
      if (Math.abs(a.x - b.x) > apart) continue;
      const between = distance(a, b);
      if (between > apart - 1) continue;
      const push = (apart - between) / 2;
      const [alongX, alongY] = between === 0 ? [1, 0] : [(b.x - a.x) / between, (b.y - a.y) / between];
      // Pushing a little askew folds a long rank into two, where it would otherwise stretch far from its cells.
      const skew = between < apart * 0.7 ? (index % 2 === 0 ? 0.3 : -0.3) : 0;
      const [dx, dy] = [push * (alongX - skew * alongY), push * (alongY + skew * alongX)];
      a.x -= dx;
      a.y -= dy;
      b.x += dx;
      b.y += dy;
      moved = true;
    }
  }
  return moved;
}
