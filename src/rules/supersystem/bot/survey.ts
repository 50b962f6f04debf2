import type { Cell } from "../../battlefield/cells.ts";
import type { Battlefield } from "../../battlefield/field.ts";
import { Obstacles } from "../../battlefield/obstacles.ts";
import { Walks } from "../../battlefield/walks.ts";
/**
 * The walls as they look from one cell: a quick guide for weighing hundreds of places. It ignores models and
 * overstates a walk by a few per cent, so a move that it suggests is still checked against the real route.
 */
export class Survey {
  readonly #from: Cell;
  readonly #walls: Obstacles;
  #walks: Walks | undefined;
  /** 0 until asked, then 1 for seen or 2 for hidden. */
  readonly #sight: Uint8Array;

  constructor(walls: Obstacles, from: Cell) {
    this.#from = from;
    this.#walls = walls;
    this.#sight = new Uint8Array(walls.blocked.length);
  }

  sees(cell: Cell): boolean {
    const index = cell.y * this.#walls.width + cell.x;
    return (this.#sight[index] || this.#look(cell, index)) === 1;
  }

  #look(cell: Cell, index: number): number {
    const sight = this.#walls.clearBetween(this.#from, cell) ? 1 : 2;
    this.#sight[index] = sight;
    return sight;
  }

  /** From neighbour to neighbour, so that some step always shortens it. Infinite where there is no way. */
  walk(cell: Cell): number {
    this.#walks ??= new Walks(this.#walls, [this.#from]);
    return this.#walks.lengthFrom(cell);
  }
}

/** Surveys are kept for as long as their field is. */
const surveyed = new WeakMap<Battlefield, { walls: Obstacles; surveys: (Survey | undefined)[] }>();

export function surveyFrom(field: Battlefield, cell: Cell): Survey {
  let known = surveyed.get(field);
  if (!known) {
    known = { walls: new Obstacles(field, []), surveys: new Array(field.width * field.height) };
    surveyed.set(field, known);
  }
  const { walls, surveys } = known;
  const index = cell.y * field.width + cell.x;
  surveys[index] ??= new Survey(walls, cell);
  return surveys[index];
}
