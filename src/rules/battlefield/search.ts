import { type Cell, distance } from "./cells.ts";
import type { Obstacles } from "./obstacles.ts";
import { Walks } from "./walks.ts";

export interface Route {
  to: Cell;
  length: number;
  /** The start, each cell where the route turns, and the end. */
  corners: Cell[];
}

/** Sums of the same legs in another order differ by less than this. */
export const ROUNDING = 1e-9;

interface Stop {
  readonly cell: Cell;
  readonly length: number;
  /** The length so far, and the least that can remain. */
  readonly promise: number;
  readonly previous: Stop | null;
}

/** How many more cells the searches that share it may look at. */
export interface Effort {
  left: number;
}

/**
 * The shortest route to any of `goals` within `limit`. Each goal must be within it as the crow flies.
 * Null if there is none, or if `effort` runs out first.
 */
export function searchFor(
  obstacles: Obstacles,
  from: Cell,
  goals: readonly Cell[],
  limit: number,
  effort: Effort,
): Route | null {
  if (effort.left <= 0) return null;
  const wanted = new Set(goals.map((goal) => goal.y * obstacles.width + goal.x));
  const remaining = (cell: Cell): number =>
    goals.reduce((least, goal) => Math.min(least, distance(cell, goal)), Infinity);
  const best: (Stop | undefined)[] = new Array(obstacles.blocked.length);
  const queue: Stop[] = [{ cell: from, length: 0, promise: remaining(from), previous: null }];
  for (let stop = takeBest(queue); stop && effort.left > 0; stop = takeBest(queue)) {
    const here = stop.cell.y * obstacles.width + stop.cell.x;
    if (stop.previous && best[here] !== stop) continue;
    if (wanted.has(here)) return routeOf(stop);
    const previous = stop;
    // Nothing in the queue promises less, so a straight run to the nearest goal cannot be beaten.
    const least = remaining(stop.cell);
    const goal = goals.find(
      (cell) => distance(previous.cell, cell) === least && obstacles.clearBetween(previous.cell, cell),
    );
    if (goal) return routeOf({ cell: goal, length: stop.length + least, promise: stop.promise, previous });
    obstacles.sweep(stop.cell, limit + ROUNDING - stop.length, (x, y) => {
      const index = y * obstacles.width + x;
      effort.left--;
      if (!obstacles.turnsAt(x, y) && !wanted.has(index)) return;
      const length = lengthOnFrom(obstacles, previous, { x, y }, best[index], limit);
      if (length === null) return;
      const next = { cell: { x, y }, length, promise: length + remaining({ x, y }), previous };
      best[index] = next;
      if (next.promise <= limit + ROUNDING) queue.push(next);
    });
  }
  return null;
}

/** The shortest route to each cell within `limit`, in reading order. Null if `effort` runs out first. */
export function searchAround(obstacles: Obstacles, from: Cell, limit: number, effort: Effort): Route[] | null {
  const start: Stop = { cell: from, length: 0, promise: 0, previous: null };
  const best: (Stop | undefined)[] = new Array(obstacles.blocked.length);
  best[from.y * obstacles.width + from.x] = start;
  const queue = [start];
  for (let stop = takeBest(queue); stop; stop = takeBest(queue)) {
    if (best[stop.cell.y * obstacles.width + stop.cell.x] !== stop) continue;
    if (effort.left <= 0) return null;
    const previous = stop;
    obstacles.sweep(stop.cell, limit + ROUNDING - stop.length, (x, y) => {
      effort.left--;
      const index = y * obstacles.width + x;
      const length = lengthOnFrom(obstacles, previous, { x, y }, best[index], limit);
      if (length === null) return;
      const next = { cell: { x, y }, length, promise: length, previous };
      best[index] = next;
      if (obstacles.turnsAt(x, y)) queue.push(next);
    });
  }
  return best.filter((stop) => stop !== undefined).map(routeOf);
}

/**
 * For when a search costs too much: the walk from `from` to any cell, straightened wherever the line is clear. It may
 * be a few per cent longer than the shortest route.
 */
export function roughRoutes(obstacles: Obstacles, from: Cell, limit: number): (to: Cell) => Route | null {
  const walks = new Walks(obstacles, [from]);
  const stops: (Stop | undefined)[] = new Array(obstacles.blocked.length);
  stops[from.y * obstacles.width + from.x] = { cell: from, length: 0, promise: 0, previous: null };
  const stopAt = (cell: Cell): Stop => {
    const index = cell.y * obstacles.width + cell.x;
    const known = stops[index];
    if (known) return known;
    const last = stopAt(walks.after(cell, 1));
    const previous = last.previous && obstacles.clearBetween(last.previous.cell, cell) ? last.previous : last;
    const length = previous.length + distance(previous.cell, cell);
    stops[index] = { cell, length, promise: length, previous };
    return stops[index];
  };
  return (to) => {
    const walk = walks.lengthFrom(to);
    if (walk === Infinity || walk > 2 * limit) return null;
    const stop = stopAt(to);
    return stop.length <= limit + ROUNDING ? routeOf(stop) : null;
  };
}

/** The length of going straight on from `stop` to `cell`, if that is possible and beats the way already known. */
function lengthOnFrom(
  obstacles: Obstacles,
  stop: Stop,
  cell: Cell,
  known: Stop | undefined,
  limit: number,
): number | null {
  if (known && known.length <= stop.length) return null;
  const length = stop.length + distance(stop.cell, cell);
  const worthwhile = known ? length < known.length - ROUNDING : length <= limit + ROUNDING;
  return worthwhile && obstacles.clearBetween(stop.cell, cell) ? length : null;
}

/** The queue holds only the cells in view, too few to repay a heap. */
function takeBest(queue: Stop[]): Stop | undefined {
  let best = queue.pop();
  for (let index = 0; best && index < queue.length; index++) {
    const other = queue[index];
    if (other && other.promise < best.promise) {
      queue[index] = best;
      best = other;
    }
  }
  return best;
}

function routeOf(end: Stop): Route {
  const corners: Cell[] = [];
  for (let stop: Stop | null = end; stop; stop = stop.previous) corners.push(stop.cell);
  return { to: end.cell, length: end.length, corners: corners.reverse() };
}
