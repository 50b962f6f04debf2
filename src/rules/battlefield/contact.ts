import type { Cell } from "./cells.ts";
import { distance, neighbours, steps } from "./cells.ts";
import type { Battlefield } from "./field.ts";
import { inSight } from "./sight.ts";
/** Neighbours touch, unless two walls meet at the corner between them. */
export function touching(field: Battlefield, a: Cell, b: Cell): boolean {
  return steps(a, b) === 1 && inSight(field, a, b);
}

/** Range, edge to edge. It is 0 only in contact. */
export function gap(field: Battlefield, a: Cell, b: Cell): number {
  return steps(a, b) <= 1 && inSight(field, a, b) ? 0 : distance(a, b) - 1;
}

/** The cells from which a model touches one in `cell`, whether or not it could stand there. */
export function cellsTouching(field: Battlefield, cell: Cell): Cell[] {
  return neighbours(cell).filter((other) => touching(field, cell, other));
}
