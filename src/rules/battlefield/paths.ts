import { type Cell, distance, neighbours, rectangle, sameCell, steps, touching } from "./cells.ts";
import { type Battlefield, lastCell, terrainAt } from "./field.ts";
import { Obstacles } from "./obstacles.ts";
import { ROUNDING, type Route, searchAround, searchFor } from "./search.ts";

export type { Route };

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

/** The shortest route to a free cell that touches `target`. */
export function routeToContact(ground: Ground, from: Cell, target: Cell): Route | null {
  return touching(from, target) ? straight(from, from) : shortest(ground, from, neighbours(target), Infinity);
}

/** The route to the farthest free cell on the way that can be reached within `limit`. */
export function farthestAlong(ground: Ground, route: Route, limit: number): Route | null {
  const [from] = route.corners;
  if (!from) return null;
  for (const cell of cellsAlong(route.corners).reverse()) {
    const shorter = shortest(ground, from, [cell], limit);
    if (shorter) return shorter;
  }
  return null;
}

/** A route to every other free cell within `limit`, in reading order. */
export function reachable(ground: Ground, from: Cell, limit: number): Route[] {
  const routes = ground.flies
    ? flightsAround(ground.field, from, limit)
    : searchAround(new Obstacles(ground.field, ground.foes), from, limit);
  return routes.filter((route) => route.length > 0 && isFree(ground, route.to));
}

function shortest(ground: Ground, from: Cell, wanted: readonly Cell[], limit: number): Route | null {
  const goals = wanted.filter((cell) => distance(from, cell) <= limit + ROUNDING && isFree(ground, cell));
  const [nearest] = goals.sort((a, b) => distance(from, a) - distance(from, b));
  if (!nearest) return null;
  if (ground.flies) return straight(from, nearest);
  const obstacles = new Obstacles(ground.field, ground.foes);
  return obstacles.clearBetween(from, nearest) ? straight(from, nearest) : searchFor(obstacles, from, goals, limit);
}

function straight(from: Cell, to: Cell): Route {
  return { to, length: distance(from, to), corners: [from, to] };
}

function flightsAround(field: Battlefield, from: Cell, limit: number): Route[] {
  const radius = Math.floor(limit);
  const last = lastCell(field);
  const northWest = { x: Math.max(0, from.x - radius), y: Math.max(0, from.y - radius) };
  const southEast = { x: Math.min(last.x, from.x + radius), y: Math.min(last.y, from.y + radius) };
  return rectangle(northWest, southEast)
    .map((cell) => straight(from, cell))
    .filter((route) => route.length <= limit + ROUNDING);
}

/** The cells that a route passes through, after its start. */
function cellsAlong(corners: readonly Cell[]): Cell[] {
  return corners.flatMap((to, index) => {
    const from = corners[index - 1] ?? to;
    const count = steps(from, to);
    // Rounding the offset's size, not its signed value, treats north and south alike.
    const part = (whole: number, step: number): number =>
      Math.sign(whole) * Math.round((Math.abs(whole) * step) / count);
    return Array.from({ length: count }, (_, step) => ({
      x: from.x + part(to.x - from.x, step + 1),
      y: from.y + part(to.y - from.y, step + 1),
    }));
  });
}
