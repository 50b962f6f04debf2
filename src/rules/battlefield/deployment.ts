import { refuse } from "../text/refusal.ts";
import { type Cell, rectangle, steps } from "./cells.ts";
import { type Battlefield, cellsAround, lastCell, onField, terrainAt } from "./field.ts";

export const EDGES = ["south", "north", "west", "east"] as const;
export type Edge = (typeof EDGES)[number];

/** How many cells a deployment zone reaches in from its edge. */
const ZONE_DEPTH = 6;

export function edgeOf(side: number): Edge {
  return EDGES[side % EDGES.length] ?? "south";
}

export function inDeploymentZone(field: Battlefield, side: number, cell: Cell): boolean {
  return onField(field, cell) && seenFrom(field, edgeOf(side), cell).depth < ZONE_DEPTH;
}

export function edgeCells(field: Battlefield, edge: Edge): Cell[] {
  const { x, y } = lastCell(field);
  return rectangle(
    { x: edge === "east" ? x : 0, y: edge === "south" ? y : 0 },
    { x: edge === "west" ? 0 : x, y: edge === "north" ? 0 : y },
  );
}

/** A cell as a side sees it from its own edge. Opposite sides see the field turned half round, so they deploy alike. */
function seenFrom(field: Battlefield, edge: Edge, { x, y }: Cell): { depth: number; along: number } {
  const last = lastCell(field);
  return {
    south: { depth: last.y - y, along: x },
    north: { depth: y, along: last.x - x },
    west: { depth: x, along: y },
    east: { depth: last.x - x, along: last.y - y },
  }[edge];
}

interface Place {
  cell: Cell;
  behindLine: boolean;
  clearOfFlanks: boolean;
}

/** Cells as a side on this edge likes them, the best first. */
function placesFrom(field: Battlefield, edge: Edge, cells: readonly Cell[]): Place[] {
  const [breadth, length] =
    edge === "south" || edge === "north" ? [field.width, field.height] : [field.height, field.width];
  // On a small field the front line hangs back, to leave ground between the sides.
  const front = Math.min(ZONE_DEPTH - 1, Math.floor((length - 1) / 4));
  const middle = Math.floor(breadth / 2);
  return cells
    .map((cell) => {
      const { depth, along } = seenFrom(field, edge, cell);
      const offLine = depth > front ? (depth - front) * breadth : (front - depth) * 3;
      const clearOfFlanks = Math.min(along, breadth - 1 - along) > depth;
      return {
        cell,
        depth,
        along,
        behindLine: depth <= front,
        clearOfFlanks,
        cost: offLine + Math.abs(along - middle),
      };
    })
    .sort((a, b) => a.cost - b.cost || b.depth - a.depth || a.along - b.along);
}

/** The steps that a model likes to have between itself and another side's. */
const AT_EASE = 4;

/** What a side asks of its cells, giving up more each time. `clear` is from those who came before, `apart` from its own. */
const WISHES = [
  { behindLine: true, clearOfFlanks: true, clear: AT_EASE, apart: 2 },
  { behindLine: true, clearOfFlanks: true, clear: AT_EASE, apart: 1 },
  { behindLine: true, clearOfFlanks: false, clear: AT_EASE, apart: 1 },
  { behindLine: true, clearOfFlanks: false, clear: 3, apart: 1 },
  { behindLine: false, clearOfFlanks: false, clear: 2, apart: 1 },
];

/** Deploys one side after another, each on its best cells. None touches a cell that is `taken`, or an earlier side. */
export function deployment(field: Battlefield, taken: readonly Cell[]): (side: number, count: number) => Cell[] {
  const roomy = roomyCells(field);
  const byEdge: Partial<Record<Edge, Place[]>> = {};
  const clearance = new Uint8Array(field.width * field.height).fill(AT_EASE);
  const clearanceOf = ({ x, y }: Cell): number => clearance[y * field.width + x] ?? 0;
  const take = (cell: Cell): void => {
    for (const near of cellsAround(field, cell, AT_EASE))
      clearance[near.y * field.width + near.x] = Math.min(clearanceOf(near), steps(cell, near));
  };
  taken.forEach(take);

  return (side, count) => {
    const edge = edgeOf(side);
    byEdge[edge] ??= placesFrom(field, edge, roomy);
    const chosen: Cell[] = [];
    for (const wish of WISHES) {
      for (const { cell, behindLine, clearOfFlanks } of byEdge[edge]) {
        if (chosen.length === count) break;
        if ((wish.behindLine && !behindLine) || (wish.clearOfFlanks && !clearOfFlanks)) continue;
        if (clearanceOf(cell) < wish.clear) continue;
        if (chosen.every((other) => steps(cell, other) >= wish.apart)) chosen.push(cell);
      }
    }
    if (chosen.length < count) {
      const models = count === 1 ? "another model" : `${count} more models`;
      refuse(`${field.name} has no room for ${models}. Choose a larger battlefield, or bring fewer models.`);
    }
    chosen.forEach(take);
    return chosen;
  };
}

/** The cells that are not sealed in: those of the largest stretch of ground, and of any over half its size. */
function roomyCells(field: Battlefield): Cell[] {
  const seen = new Set<number>();
  const isNew = (cell: Cell): boolean => {
    const index = cell.y * field.width + cell.x;
    if (terrainAt(field, cell) === "wall" || seen.has(index)) return false;
    seen.add(index);
    return true;
  };
  const stretches: Cell[][] = [];
  for (const first of rectangle({ x: 0, y: 0 }, lastCell(field))) {
    if (!isNew(first)) continue;
    const stretch = [first];
    for (const { x, y } of stretch) {
      for (const step of [-1, 1])
        stretch.push(
          ...[
            { x: x + step, y },
            { x, y: y + step },
          ].filter(isNew),
        );
    }
    stretches.push(stretch);
  }
  const largest = Math.max(...stretches.map((stretch) => stretch.length));
  return stretches.filter((stretch) => stretch.length * 2 > largest).flat();
}
