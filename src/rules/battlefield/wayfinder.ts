import type { Cell } from "./cells.ts";
import { distance } from "./cells.ts";
import { cellsTouching, gap, touching } from "./contact.ts";
import { Obstacles } from "./obstacles.ts";
import type { Ground } from "./paths.ts";
import { EFFORT, exactly, isFree, routeTo, shortest, stepsWorthTrying } from "./paths.ts";
import type { Route } from "./search.ts";
import { Walks } from "./walks.ts";

/** A batch may make this many of the hardest searches, or very many more of the usual ones. */
const HARD_SEARCHES = 5;
/** Exact routes are compared to this many foes at most. */
const FOES_TRIED = 6;
/** Within this many cells it matters whether a foe is hemmed in, which a flood does not know. */
const NEAR = 10;
/** A walk this long, to the nearest foe, winds too much for an exact search to be worth starting. */
const MAZE = 120;

/**
 * Finds the way to places that may be many moves off, for one model or a whole batch. Routes are exact until a maze or
 * a crowd has used up the effort allowed. From then on, one flood from each goal guides everyone who is going there.
 */
export class Wayfinder {
  #left = HARD_SEARCHES * EFFORT.route;
  readonly #floods = new Map<string, Walks>();

  /** Of a route that is longer than `move` there may be only the start, with an infinite length. */
  toAny(ground: Ground, from: Cell, wanted: readonly Cell[], move: number): Route | null {
    const exact = this.#search(ground, from, wanted, Infinity);
    if (exact || this.#left > 0) return exact;
    const goals = wanted.filter((cell) => isFree(ground, cell));
    if (goals.length === 0) return null;
    return (
      shortest(ground, from, goals, move) ??
      setOut(
        this.#flood(ground, goals, () => goals),
        from,
        move,
      )
    );
  }

  /** To a free cell that touches `target`. */
  toContact(ground: Ground, from: Cell, target: Cell, move: number): Route | null {
    if (touching(ground.field, from, target)) return routeTo(ground, from, from);
    return this.toAny(ground, from, cellsTouching(ground.field, target), move);
  }

  /** The foe with the shortest walk to it, which behind a wall is not always the closest. */
  nearestFoe(ground: Ground, from: Cell): Cell | undefined {
    const { field, foes } = ground;
    if (this.#left > 0 && this.#toFoes(ground).lengthFrom(from) > MAZE) this.#left = 0;
    if (this.#left <= 0 && !foes.some((foe) => distance(from, foe) < NEAR)) return this.#nearestByFlood(ground, from);
    const closest = foes.map((foe) => ({ foe, range: gap(field, from, foe) })).sort((a, b) => a.range - b.range);
    let nearest: Cell | undefined;
    let least = Infinity;
    for (const { foe, range } of closest.slice(0, FOES_TRIED)) {
      if (range === 0) return foe;
      if (range >= least) break;
      const route = this.#search(ground, from, cellsTouching(field, foe), least);
      if (!route && this.#left <= 0) return nearest ?? this.#nearestByFlood(ground, from);
      if (route && route.length < least) [nearest, least] = [foe, route.length];
    }
    return nearest;
  }

  /** Ground that has once proved too hard is not searched again. */
  #search(ground: Ground, from: Cell, wanted: readonly Cell[], limit: number): Route | null {
    const allowed = Math.min(this.#left, EFFORT.route);
    const effort = { left: allowed };
    const route = exactly(ground, from, wanted, limit, effort);
    this.#left = effort.left > 0 ? this.#left - (allowed - effort.left) : 0;
    return route;
  }

  #nearestByFlood(ground: Ground, from: Cell): Cell | undefined {
    const { field, foes } = ground;
    const walks = this.#toFoes(ground);
    if (walks.lengthFrom(from) === Infinity) return undefined;
    const end = walks.after(from, Infinity);
    return foes.find((foe) => touching(field, end, foe));
  }

  #toFoes(ground: Ground): Walks {
    const { field, foes } = ground;
    return this.#flood(ground, foes, () => foes.flatMap((foe) => cellsTouching(field, foe)));
  }

  /** `places` and the foes in the way are all that tell one flood from another. */
  #flood({ field, foes }: Ground, places: readonly Cell[], goals: () => readonly Cell[]): Walks {
    const key = String.fromCharCode(places.length, ...[...places, ...foes].map(({ x, y }) => y * field.width + x));
    const walks = this.#floods.get(key) ?? new Walks(new Obstacles(field, foes), goals());
    this.#floods.set(key, walks);
    return walks;
  }
}

function setOut(walks: Walks, from: Cell, move: number): Route | null {
  if (walks.lengthFrom(from) === Infinity) return null;
  const corners = Array.from({ length: stepsWorthTrying(move) + 1 }, (_, step) => walks.after(from, step));
  return { to: walks.after(from, Infinity), length: Infinity, corners };
}
