import type { Cell } from "../../battlefield/cells.ts";
import { type Battlefield, TERRAIN_MARKS } from "../../battlefield/field.ts";
import { clearLine } from "../../battlefield/sight.ts";

/** Walks are counted in fifths of a cell, so that a diagonal is a whole 7. */
const STRAIGHT = 5;
const DIAGONAL = 7;
const NO_WAY = 0xffff;

/** A field laid out flat, with a border of wall all round so that no step needs a bounds check. */
interface Plan {
  width: number;
  walls: Uint8Array;
  surveys: (Survey | undefined)[];
}

function indexOn({ width }: Plan, x: number, y: number): number {
  return (y + 1) * width + x + 1;
}

/**
 * The walls as they look from one cell: a quick guide for weighing hundreds of places. It ignores models and
 * overstates a walk by a few per cent, so a move that it suggests is still checked against the real route.
 */
export class Survey {
  readonly #from: Cell;
  readonly #plan: Plan;
  #walks: Uint16Array | undefined;
  /** 0 until asked, then 1 for seen or 2 for hidden. */
  readonly #sight: Uint8Array;

  constructor(plan: Plan, from: Cell) {
    this.#from = from;
    this.#plan = plan;
    this.#sight = new Uint8Array(plan.walls.length);
  }

  sees(cell: Cell): boolean {
    return (this.#sight[indexOn(this.#plan, cell.x, cell.y)] || this.#look(cell)) === 1;
  }

  /** From neighbour to neighbour, so that some step always shortens it. Infinite where there is no way. */
  walk(cell: Cell): number {
    this.#walks ??= flood(this.#plan, indexOn(this.#plan, this.#from.x, this.#from.y));
    const walk = this.#walks[indexOn(this.#plan, cell.x, cell.y)] ?? NO_WAY;
    return walk === NO_WAY ? Infinity : walk / STRAIGHT;
  }

  #look(cell: Cell): number {
    const plan = this.#plan;
    const sight = clearLine(this.#from, cell, (x, y) => plan.walls[indexOn(plan, x, y)] === 1) ? 1 : 2;
    this.#sight[indexOn(plan, cell.x, cell.y)] = sight;
    return sight;
  }
}

function flood({ walls, width }: Plan, start: number): Uint16Array {
  const walks = new Uint16Array(walls.length).fill(NO_WAY);
  walks[start] = 0;
  const queue = [start];
  const reach = (cell: number, walk: number): void => {
    if (walls[cell] === 1 || walk >= (walks[cell] ?? 0)) return;
    walks[cell] = walk;
    queue.push(cell);
  };
  for (const cell of queue) {
    const walk = walks[cell] ?? 0;
    for (let way = -1; way <= 1; way += 2) {
      reach(cell + way, walk + STRAIGHT);
      reach(cell + way * width, walk + STRAIGHT);
      if (walls[cell + way] === 0 || walls[cell - width] === 0) reach(cell + way - width, walk + DIAGONAL);
      if (walls[cell + way] === 0 || walls[cell + width] === 0) reach(cell + way + width, walk + DIAGONAL);
    }
  }
  return walks;
}

function planOf({ width, height, rows }: Battlefield): Plan {
  const size = (width + 2) * (height + 2);
  const plan = { width: width + 2, walls: new Uint8Array(size).fill(1), surveys: new Array<Survey | undefined>(size) };
  for (const [y, row] of rows.entries()) {
    for (let x = 0; x < width; x++) plan.walls[indexOn(plan, x, y)] = Number(row[x] === TERRAIN_MARKS.wall);
  }
  return plan;
}

/** Surveys are kept for as long as their field is. */
const plans = new WeakMap<Battlefield, Plan>();

export function surveyFrom(field: Battlefield, cell: Cell): Survey {
  let plan = plans.get(field);
  if (!plan) {
    plan = planOf(field);
    plans.set(field, plan);
  }
  const index = indexOn(plan, cell.x, cell.y);
  plan.surveys[index] ??= new Survey(plan, cell);
  return plan.surveys[index];
}
