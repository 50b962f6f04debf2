import type { Cell } from "./cells.ts";
import { type Battlefield, TERRAIN_MARKS } from "./field.ts";
import { clearLine } from "./sight.ts";

const WALL = TERRAIN_MARKS.wall.charCodeAt(0);

/** Each eighth of the compass, as a step outwards and a step across. */
const OCTANTS = [-1, 1].flatMap((out) =>
  [-1, 1].flatMap((across) => [
    { outX: out, outY: 0, acrossX: 0, acrossY: across },
    { outX: 0, outY: out, acrossX: across, acrossY: 0 },
  ]),
);
type Octant = (typeof OCTANTS)[number];

/** A change of terrain replaces the field, so its walls hold for as long as it exists. */
const laidOut = new WeakMap<Battlefield, Uint8Array>();

function wallsOf(field: Battlefield): Uint8Array {
  let walls = laidOut.get(field);
  if (!walls) {
    const { width, height, rows } = field;
    walls = new Uint8Array(width * height);
    for (const [y, row] of rows.entries()) {
      for (let x = 0; x < width; x++) if (row.charCodeAt(x) === WALL) walls[y * width + x] = 1;
    }
    laidOut.set(field, walls);
  }
  return walls;
}

/** What a model on foot must go round, laid out flat for searching. A cell's index is `y * width + x`. */
export class Obstacles {
  readonly width: number;
  readonly height: number;
  readonly blocked: Uint8Array;

  constructor(field: Battlefield, foes: readonly Cell[]) {
    this.width = field.width;
    this.height = field.height;
    this.blocked = wallsOf(field).slice();
    for (const foe of foes) this.blocked[foe.y * field.width + foe.x] = 1;
  }

  readonly #blocks = (x: number, y: number): boolean => this.blocked[y * this.width + x] === 1;

  clearBetween(a: Cell, b: Cell): boolean {
    return clearLine(a, b, this.#blocks);
  }

  /** Whether a route may turn in this cell: whether it is one of the three round a corner that juts out. */
  turnsAt(x: number, y: number): boolean {
    const { width, height, blocked } = this;
    for (let row = Math.max(1, y); row <= y + 1 && row < height; row++) {
      for (let column = Math.max(1, x); column <= x + 1 && column < width; column++) {
        const at = row * width + column;
        const above = at - width;
        const meeting = (blocked[at] ?? 0) + (blocked[at - 1] ?? 0) + (blocked[above] ?? 0) + (blocked[above - 1] ?? 0);
        if (meeting === 1) return true;
      }
    }
    return false;
  }

  /**
   * Visits the unblocked cells within `depth` steps that lie in no obstacle's shadow, so that a maze costs only what
   * can be seen of it. It does not notice seams, and visits some cells twice: `clearBetween` has the last word.
   */
  sweep(from: Cell, depth: number, visit: (x: number, y: number) => void): void {
    for (const octant of OCTANTS) {
      const deepest = Math.min(depth, this.#room(from, octant.outX, octant.outY));
      const widest = this.#room(from, octant.acrossX, octant.acrossY);
      this.#sweepWedge({ from, octant, deepest, widest, visit }, 1, 0, 1);
    }
  }

  #room(from: Cell, dx: number, dy: number): number {
    if (dx !== 0) return dx > 0 ? this.width - 1 - from.x : from.x;
    return dy > 0 ? this.height - 1 - from.y : from.y;
  }

  /** Shadow casting: row by row outwards, between two slopes, which each obstacle narrows or splits. */
  #sweepWedge(sweep: Sweep, firstRow: number, lowSlope: number, high: number): void {
    const { from, octant, deepest, widest, visit } = sweep;
    let low = lowSlope;
    for (let row = firstRow; row <= deepest && low <= high; row++) {
      const last = Math.min(row, widest, Math.round(high * (row + 0.5)));
      for (let across = Math.round(low * (row - 0.5)); across <= last; across++) {
        const x = from.x + row * octant.outX + across * octant.acrossX;
        const y = from.y + row * octant.outY + across * octant.acrossY;
        if (this.blocked[y * this.width + x] === 0) {
          visit(x, y);
          continue;
        }
        const shadowStart = (2 * across - 1) / (2 * row + 1);
        if (shadowStart >= low) this.#sweepWedge(sweep, row + 1, low, Math.min(shadowStart, high));
        low = Math.max(low, (2 * across + 1) / (2 * row - 1));
      }
    }
  }
}

interface Sweep {
  readonly from: Cell;
  readonly octant: Octant;
  readonly deepest: number;
  readonly widest: number;
  readonly visit: (x: number, y: number) => void;
}
