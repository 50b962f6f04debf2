import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { type Cell, cellName, distance, neighbours, sameCell } from "../../../src/rules/battlefield/cells.ts";
import { cellsTouching, touching } from "../../../src/rules/battlefield/contact.ts";
import { openField, terrainAt, withTerrain } from "../../../src/rules/battlefield/field.ts";
import { farthestAlong, type Ground, isFree, reachable, routeTo } from "../../../src/rules/battlefield/paths.ts";
import { inSight } from "../../../src/rules/battlefield/sight.ts";
import { Wayfinder } from "../../../src/rules/battlefield/wayfinder.ts";
import { anyCell, anyField, at, cellsOf, walled } from "./fields.ts";

const ground = (changes: Partial<Ground> = {}): Ground => ({
  field: openField(12, 12),
  foes: [],
  allies: [],
  flies: false,
  ...changes,
});

const routeToContact = (on: Ground, from: Cell, target: Cell) => new Wayfinder().toContact(on, from, target, 10);

test("in the open a move is the straight line, and whole lengths are exact", () => {
  expect(routeTo(ground(), at("A1"), at("D5"))).toEqual({ to: at("D5"), length: 5, corners: [at("A1"), at("D5")] });
});

test("a foe is gone round, and an ally is passed but not stood on", () => {
  expect(routeTo(ground({ foes: [at("B1")] }), at("A1"), at("C1"))?.corners.map(cellName)).toEqual(["A1", "B2", "C1"]);
  expect(routeTo(ground({ allies: [at("B1")] }), at("A1"), at("C1"))?.length).toBe(2);
  expect(routeTo(ground({ allies: [at("B1")] }), at("A1"), at("B1"))).toBeNull();
});

test("nobody squeezes through a diagonal seam, of walls or of foes", () => {
  expect(routeTo(ground({ field: walled("B1 A2") }), at("A1"), at("B2"))).toBeNull();
  expect(routeTo(ground({ field: walled("B1"), foes: [at("A2")] }), at("A1"), at("B2"))).toBeNull();
});

test("a flier goes over everything, but lands on neither a wall nor a model", () => {
  const flying = ground({ field: walled("C1:C12"), foes: [at("D1")], flies: true });
  expect(["E1", "C1", "D1"].map((to) => routeTo(flying, at("A1"), at(to))?.length)).toEqual([4, undefined, undefined]);
});

test("closing stops at the nearest free cell that touches", () => {
  const foes = [at("A8")];
  expect(routeToContact(ground({ foes }), at("A1"), at("A8"))).toMatchObject({ to: at("A7"), length: 6 });
  expect(routeToContact(ground({ foes, allies: [at("A7")] }), at("A1"), at("A8"))?.to).toEqual(at("B7"));
  expect(routeToContact(ground({ foes }), at("B9"), at("A8"))).toMatchObject({ to: at("B9"), length: 0 });
  expect(routeToContact(ground({ foes, field: walled("A7:B7 B8 A9:B9") }), at("A1"), at("A8"))).toBeNull();
});

test("a move that is too long stops at the last free cell within the limit", () => {
  const crowded = ground({ allies: [at("A5"), at("A2")] });
  const route = { to: at("A12"), length: 11, corners: [at("A1"), at("A12")] };
  expect([5, 4, 1, 11].map((limit) => farthestAlong(crowded, route, limit)?.to)).toEqual([
    at("A6"),
    at("A4"),
    undefined,
    at("A12"),
  ]);
});

describe("on any ground", () => {
  const models = fc.array(anyCell, { maxLength: 5 });
  const situations = fc
    .tuple(anyField, models, models, fc.nat(4), anyCell, anyCell)
    .map(([field, foes, allies, flight, from, to]) => {
      const others = (cells: Cell[]) => cells.filter((cell) => !sameCell(cell, from));
      return {
        ground: {
          field: withTerrain(field, [from], "open"),
          foes: others(foes),
          allies: others(allies),
          flies: flight === 4,
        },
        from,
        to,
      };
    });
  const limits = fc.nat(30).map((halves) => halves / 2);
  const runs = { seed: 2, numRuns: 300 };

  /** Tries every pair of cells, with no shortcuts. A route may turn beside a corner that juts out. */
  function byBruteForce({ field, foes }: Ground, from: Cell) {
    const solid = withTerrain(field, foes, "wall");
    const isWall = (x: number, y: number) => terrainAt(solid, { x, y }) === "wall";
    const turns = ({ x, y }: Cell) =>
      [-1, 1].some((dx) =>
        [-1, 1].some(
          (dy) => [isWall(x + dx, y), isWall(x, y + dy), isWall(x + dx, y + dy)].filter(Boolean).length === 1,
        ),
      );
    const open = cellsOf(solid).filter(({ x, y }) => !isWall(x, y));
    const lengths = new Map([[cellName(from), 0]]);
    const queue = [from];
    for (const here of queue) {
      for (const there of open.filter((cell) => inSight(solid, here, cell))) {
        const length = (lengths.get(cellName(here)) ?? 0) + distance(here, there);
        if (length > (lengths.get(cellName(there)) ?? Infinity) - 1e-9) continue;
        lengths.set(cellName(there), length);
        if (turns(there)) queue.push(there);
      }
    }
    return lengths;
  }

  test("routes on foot are as short as a brute-force search finds, and miss no cell that can be walked to", () => {
    fc.assert(
      fc.property(situations, ({ ground, from }) => {
        const expected = byBruteForce(ground, from);
        const found = reachable({ ...ground, allies: [], flies: false }, from, Infinity);
        expect(found).toHaveLength(expected.size - 1);
        for (const { to, length } of found) {
          expect(length).toBeCloseTo(expected.get(cellName(to)) ?? Number.NaN, 8);
          const nextDoor = neighbours(to).filter((cell) => distance(cell, to) === 1 && isFree(ground, cell));
          expect(nextDoor.filter((cell) => !expected.has(cellName(cell)))).toEqual([]);
        }
      }),
      { ...runs, numRuns: 150 },
    );
  });

  test("reach is exactly the cells whose routes are within the limit", () => {
    fc.assert(
      fc.property(situations, limits, ({ ground, from }, limit) => {
        const routes = cellsOf(ground.field).flatMap((to) => routeTo(ground, from, to) ?? []);
        const summary = ({ to, length }: (typeof routes)[number]) =>
          `${cellName(to)} ${length.toFixed(7)} ${Math.ceil(length)}`;
        const expected = routes.filter(({ length }) => length > 0 && length <= limit);
        expect(reachable(ground, from, limit).map(summary)).toEqual(expected.map(summary));
      }),
      runs,
    );
  });

  test("a route's legs are clear, add up to its length, and are as long coming back", () => {
    fc.assert(
      fc.property(situations, ({ ground, from, to }) => {
        const route = routeTo(ground, from, to);
        fc.pre(route !== null && !ground.flies);
        const solid = withTerrain(ground.field, ground.foes, "wall");
        const legs = route.corners.slice(1).map((end, index) => ({ start: route.corners[index] ?? end, end }));
        expect([route.corners[0], route.corners.at(-1)]).toEqual([from, to]);
        expect(legs.every(({ start, end }) => inSight(solid, start, end) && terrainAt(solid, end) !== "wall")).toBe(
          true,
        );
        expect(legs.reduce((sum, { start, end }) => sum + distance(start, end), 0)).toBeCloseTo(route.length, 8);
        expect(routeTo(ground, to, from)?.length).toBeCloseTo(route.length, 8);
        expect(routeTo(ground, from, to, route.length)?.length).toBeCloseTo(route.length, 8);
        if (route.length > 0) expect(routeTo(ground, from, to, route.length - 0.001)).toBeNull();
      }),
      runs,
    );
  });

  test("closing takes the shortest of the routes to the target's neighbours", () => {
    fc.assert(
      fc.property(situations, ({ ground: before, from, to }) => {
        fc.pre(!sameCell(from, to));
        const ground = { ...before, foes: [...before.foes, to] };
        const least = Math.min(
          ...cellsTouching(ground.field, to).map((cell) => routeTo(ground, from, cell)?.length ?? Infinity),
        );
        const route = routeToContact(ground, from, to);
        expect(route?.length ?? Infinity).toBeCloseTo(least, 8);
        if (route) expect(touching(ground.field, route.to, to)).toBe(true);
      }),
      runs,
    );
  });

  test("the farthest cell on the way is always a legal move", () => {
    fc.assert(
      fc.property(situations, limits, ({ ground, from, to }, limit) => {
        const route = routeTo(ground, from, to);
        fc.pre(route !== null && route.length > 0);
        const shorter = farthestAlong(ground, route, limit);
        if (route.length <= limit) expect(shorter?.to).toEqual(to);
        if (limit >= 1.5 && ground.allies.length === 0 && !ground.flies) expect(shorter).not.toBeNull();
        if (!shorter) return;
        expect(shorter.length).toBeLessThanOrEqual(limit);
        expect(routeTo(ground, from, shorter.to)?.length).toBeCloseTo(shorter.length, 8);
      }),
      runs,
    );
  });
});
