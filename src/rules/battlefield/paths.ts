import { type Cell, distance, sameCell, steps } from "./cells.ts";
import { type Battlefield, cellsAround, terrainAt } from "./field.ts";
import { Obstacles } from "./obstacles.ts";
import type { Effort } from "./search.ts";
import { ROUNDING, type Route, roughRoutes, searchAround, searchFor } from "./search.ts";

export type { Route };

/** In cells looked at: more than any search on the ready-made maps takes, and a few milliseconds' work. */
export const EFFORT = { route: 20_000, reach: 100_000 } as const;

/** The battlefield as one model finds it. That model is in neither list. */
export interface Ground {
  field: Battlefield;
  foes: readonly Cell[];
  allies: readonly Cell[];
  flies: boolean;
}

/** Whether a model may end its move here. */
export function isFree(ground: Ground, cell: Cell): boolean {
  const here = (other: Cell): boolean => sameCell(other, cell);
  return terrainAt(ground.field, cell) !== "wall" && !ground.foes.some(here) && !ground.allies.some(here);
}

/** Straight between centres, or else round walls and foes, turning in the cells beside their corners. */
export function routeTo(ground: Ground, from: Cell, to: Cell, limit: number = Infinity): Route | null {
  return sameCell(from, to) ? straight(from, to) : shortest(ground, from, [to], limit);
}

/** A step is at least a cell long, and a route's cells lie within one of its line. */
export function stepsWorthTrying(limit: number): number {
  return Math.ceil(limit) + 2;
}

/** The route to the farthest free cell on the way that can be reached within `limit`. */
export function farthestAlong(ground: Ground, route: Route, limit: number): Route | null {
  const [from] = route.corners;
  if (!from) return null;
  const effort = { left: EFFORT.route };
  for (const cell of cellsAlong(route.corners, stepsWorthTrying(limit)).reverse()) {
    const shorter = shortest(ground, from, [cell], limit, effort);
    if (shorter) return shorter;
  }
  return null;
}

/** A route to every other free cell within `limit`, in reading order. */
export function reachable(ground: Ground, from: Cell, limit: number): Route[] {
  const routes = ground.flies ? flightsAround(ground.field, from, limit) : walksAround(ground, from, limit);
  const near = (cell: Cell): boolean => steps(from, cell) <= limit + ROUNDING;
  const around = { ...ground, foes: ground.foes.filter(near), allies: ground.allies.filter(near) };
  return routes.filter((route) => route.length > 0 && isFree(around, route.to));
}

/** To whichever free cell of those wanted is nearest: exactly if that is quickly found, and otherwise roughly. */
export function shortest(
  ground: Ground,
  from: Cell,
  wanted: readonly Cell[],
  limit: number,
  effort: Effort = { left: EFFORT.route },
): Route | null {
  const exact = exactly(ground, from, wanted, limit, effort);
  if (exact || effort.left > 0) return exact;
  const goals = freeWithin(ground, from, wanted, limit);
  if (goals.length === 0) return null;
  const routeFor = roughRoutes(new Obstacles(ground.field, ground.foes), from, limit);
  return goals.flatMap((goal) => routeFor(goal) ?? []).sort((a, b) => a.length - b.length)[0] ?? null;
}

function freeWithin(ground: Ground, from: Cell, cells: readonly Cell[], limit: number): Cell[] {
  return cells.filter((cell) => distance(from, cell) <= limit + ROUNDING && isFree(ground, cell));
}

/** The shortest route to a free cell of those wanted. Null if there is none, or if `effort` runs out first. */
export function exactly(
  ground: Ground,
  from: Cell,
  wanted: readonly Cell[],
  limit: number,
  effort: Effort,
): Route | null {
  const goals = freeWithin(ground, from, wanted, limit);
  const [nearest] = goals.sort((a, b) => distance(from, a) - distance(from, b));
  if (!nearest) return null;
  if (ground.flies) return straight(from, nearest);
  const obstacles = new Obstacles(ground.field, ground.foes);
  return obstacles.clearBetween(from, nearest)
    ? straight(from, nearest)
    : searchFor(obstacles, from, goals, limit, effort);
}

function straight(from: Cell, to: Cell): Route {
  return { to, length: distance(from, to), corners: [from, to] };
}

function walksAround({ field, foes }: Ground, from: Cell, limit: number): Route[] {
  const obstacles = new Obstacles(field, foes);
  const exact = searchAround(obstacles, from, limit, { left: EFFORT.reach });
  if (exact) return exact;
  const routeFor = roughRoutes(obstacles, from, limit);
  return cellsAround(field, from, limit).flatMap((cell) => routeFor(cell) ?? []);
}

function flightsAround(field: Battlefield, from: Cell, limit: number): Route[] {
  return cellsAround(field, from, limit)
    .map((cell) => straight(from, cell))
    .filter((route) => route.length <= limit + ROUNDING);
}

/** The first cells that a route passes through, after its start. */
export function cellsAlong(corners: readonly Cell[], most: number = Infinity): Cell[] {
  const cells: Cell[] = [];
  for (const [index, to] of corners.entries()) {
    const from = corners[index - 1] ?? to;
    const count = steps(from, to);
    // Rounding the offset's size, not its signed value, treats north and south alike.
    const part = (whole: number, step: number): number =>
      Math.sign(whole) * Math.round((Math.abs(whole) * step) / count);
    for (let step = 1; step <= count && cells.length < most; step++)
      cells.push({ x: from.x + part(to.x - from.x, step), y: from.y + part(to.y - from.y, step) });
  }
  return cells;
}
