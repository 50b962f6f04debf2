import type { Cell } from "./cells.ts";
import type { Obstacles } from "./obstacles.ts";

/** Walks are counted in fifths of a cell, so that a diagonal is a whole 7. */
const STRAIGHT = 5;
const DIAGONAL = 7;
const NO_WAY = 0xffff;

/**
 * How far every cell is from the nearest of some goals, going from neighbour to neighbour. That overstates a route by
 * a few per cent, but one quick flood serves the whole field.
 */
export class Walks {
  readonly #obstacles: Obstacles;
  readonly #fifths: Uint16Array;
  /** The next cell on the way from each. A goal leads to itself. */
  readonly #next: Uint16Array;

  constructor(obstacles: Obstacles, goals: readonly Cell[]) {
    const { width, height, blocked } = obstacles;
    const fifths = new Uint16Array(blocked.length).fill(NO_WAY);
    const next = new Uint16Array(blocked.length);
    const queue: number[] = [];
    const reach = (cell: number, from: number, walk: number): void => {
      if (blocked[cell] === 1 || walk >= (fifths[cell] ?? 0)) return;
      fifths[cell] = walk;
      next[cell] = from;
      queue.push(cell);
    };
    for (const { x, y } of goals) reach(y * width + x, y * width + x, 0);
    for (const cell of queue) {
      const walk = fifths[cell] ?? 0;
      const x = cell % width;
      for (let way = -1; way <= 1; way += 2) {
        const row = cell + way * width;
        if (x + way >= 0 && x + way < width) reach(cell + way, cell, walk + STRAIGHT);
        if (row < 0 || row >= width * height) continue;
        reach(row, cell, walk + STRAIGHT);
        if (x > 0 && !(blocked[row] && blocked[cell - 1])) reach(row - 1, cell, walk + DIAGONAL);
        if (x < width - 1 && !(blocked[row] && blocked[cell + 1])) reach(row + 1, cell, walk + DIAGONAL);
      }
    }
    this.#obstacles = obstacles;
    this.#fifths = fifths;
    this.#next = next;
  }

  /** Infinite where there is no way. */
  lengthFrom({ x, y }: Cell): number {
    const walk = this.#fifths[y * this.#obstacles.width + x] ?? NO_WAY;
    return walk === NO_WAY ? Infinity : walk / STRAIGHT;
  }

  /** The cell where the walk from `cell` is after so many steps, or its goal if that comes sooner. */
  after(cell: Cell, count: number): Cell {
    const { width } = this.#obstacles;
    let at = cell.y * width + cell.x;
    for (let step = 0; step < count && this.#fifths[at] !== 0; step++) at = this.#next[at] ?? at;
    return { x: at % width, y: Math.floor(at / width) };
  }
}
