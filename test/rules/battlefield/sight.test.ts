import fc from "fast-check";
import { expect, test } from "vitest";
import { type Cell, sameCell } from "../../../src/rules/battlefield/cells.ts";
import { type Battlefield, openField, terrainAt, withTerrain } from "../../../src/rules/battlefield/field.ts";
import { inSight } from "../../../src/rules/battlefield/sight.ts";
import { anyCell, anyField, at, walled } from "./fields.ts";

test("a wall blocks sight, and cover does not", () => {
  expect(inSight(walled("C1"), at("A1"), at("E1"))).toBe(false);
  expect(inSight(withTerrain(openField(8, 8), [at("C1")], "cover"), at("A1"), at("E1"))).toBe(true);
});

test("sight grazes one corner, but does not slip between two", () => {
  expect(inSight(walled("C2"), at("A1"), at("D4"))).toBe(true);
  expect(inSight(walled("C2 B3"), at("A1"), at("D4"))).toBe(false);
});

/** Lays a ruler along the line, in steps so fine that they land on every edge and corner and between them. */
function byRuler(field: Battlefield, a: Cell, b: Cell) {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const marks = 4 * Math.abs(dx || 1) * Math.abs(dy || 1);
  const wall = (cell: Cell) => !sameCell(cell, a) && !sameCell(cell, b) && terrainAt(field, cell) === "wall";
  for (let mark = 0; mark <= marks; mark++) {
    const [x, y] = [a.x + (dx * mark) / marks, a.y + (dy * mark) / marks];
    const onEdges = [x, y].filter((value) => value % 1 === 0.5).length;
    if (onEdges === 0 && wall({ x: Math.round(x), y: Math.round(y) })) return false;
    const [sx, sy] = [Math.sign(dx) / 2, Math.sign(dy) / 2];
    if (onEdges === 2 && wall({ x: x + sx, y: y - sy }) && wall({ x: x - sx, y: y + sy })) return false;
  }
  return true;
}

test("sight agrees with a ruler, from either end", () => {
  fc.assert(
    fc.property(anyField, anyCell, anyCell, (field, a, b) => {
      const expected = byRuler(field, a, b);
      expect([inSight(field, a, b), inSight(field, b, a)]).toEqual([expected, expected]);
    }),
    { seed: 1, numRuns: 3000 },
  );
});
