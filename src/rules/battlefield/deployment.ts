import { refuse } from "../text/refusal.ts";
import { type Cell, rectangle, steps } from "./cells.ts";
import { type Battlefield, lastCell, onField, terrainAt } from "./field.ts";

export type Edge = "south" | "north" | "west" | "east";
const EDGES: readonly Edge[] = ["south", "north", "west", "east"];

/** How many cells a deployment zone reaches in from its edge. */
const ZONE_DEPTH = 6;

export function edgeOf(side: number): Edge {
  return EDGES[side % EDGES.length] ?? "south";
}

export function inDeploymentZone(field: Battlefield, side: number, cell: Cell): boolean {
  return onField(field, cell) && seenFrom(field, edgeOf(side), cell).depth < ZONE_DEPTH;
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

/** Cells for a side's models, the best first. None touches a cell that is `taken`. */
export function deploy(field: Battlefield, side: number, count: number, taken: readonly Cell[]): Cell[] {
  const edge = edgeOf(side);
  const [breadth, length] =
    edge === "south" || edge === "north" ? [field.width, field.height] : [field.height, field.width];
  // On a small field the front line hangs back, to leave ground between the sides.
  const front = Math.min(ZONE_DEPTH - 1, Math.floor((length - 1) / 4));
  const middle = Math.floor(breadth / 2);

  const places = roomyCells(field)
    .map((cell) => {
      const { depth, along } = seenFrom(field, edge, cell);
      const offLine = depth > front ? (depth - front) * breadth : (front - depth) * 3;
      const clearance = taken.reduce((least, other) => Math.min(least, steps(cell, other)), Infinity);
      const clearOfFlanks = Math.min(along, breadth - 1 - along) > depth;
      return { cell, depth, along, clearance, clearOfFlanks, cost: offLine + Math.abs(along - middle) };
    })
    .sort((a, b) => a.cost - b.cost || b.depth - a.depth || a.along - b.along);

  const behindLine = places.filter((place) => place.depth <= front);
  const atEase = behindLine.filter((place) => place.clearance > 3);
  const choices = [
    { among: atEase.filter((place) => place.clearOfFlanks), apart: 2 },
    { among: atEase.filter((place) => place.clearOfFlanks), apart: 1 },
    { among: atEase, apart: 1 },
    { among: behindLine.filter((place) => place.clearance > 2), apart: 1 },
    { among: places.filter((place) => place.clearance > 1), apart: 1 },
  ];
  const chosen: Cell[] = [];
  for (const { among, apart } of choices) {
    for (const { cell } of among) {
      if (chosen.length < count && chosen.every((other) => steps(cell, other) >= apart)) chosen.push(cell);
    }
  }
  if (chosen.length < count) {
    const models = count === 1 ? "another model" : `${count} more models`;
    refuse(`${field.name} has no room for ${models}. Choose a larger battlefield, or bring fewer models.`);
  }
  return chosen;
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
