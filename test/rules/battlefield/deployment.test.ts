import { expect, test } from "vitest";
import { type Cell, cellName, steps } from "../../../src/rules/battlefield/cells.ts";
import { deployment, edgeOf, inDeploymentZone } from "../../../src/rules/battlefield/deployment.ts";
import { type Battlefield, openField, terrainAt } from "../../../src/rules/battlefield/field.ts";
import { routeTo } from "../../../src/rules/battlefield/paths.ts";
import { at, readyMade, walled } from "./fields.ts";

function deployAll(field: Battlefield, counts: number[]) {
  const sides: Cell[][] = [];
  const deploy = deployment(field, []);
  for (const count of counts) sides.push(deploy(sides.length, count));
  return sides;
}

test("the first two sides face each other, and past four they share edges", () => {
  expect([0, 1, 2, 3, 4].map(edgeOf)).toEqual(["south", "north", "west", "east", "south"]);
});

test("a zone is six cells deep", () => {
  const inZone = (side: number, name: string) => inDeploymentZone(openField(24, 24), side, at(name));
  expect([inZone(0, "A19"), inZone(1, "A6"), inZone(2, "F9"), inZone(3, "S9")]).toEqual([true, true, true, true]);
  expect([inZone(0, "A18"), inZone(1, "A7"), inZone(2, "G9"), inZone(3, "R9"), inZone(0, "A25")]).not.toContain(true);
});

test("a side lines up in the middle of its zone's front, a cell apart", () => {
  expect(deployment(openField(36, 36), [])(0, 3).map(cellName)).toEqual(["S31", "Q31", "U31"]);
});

test.each([...readyMade, openField(8, 8), openField(9, 60)])(
  "north and south deploy alike on $name, $width by $height",
  (field) => {
    for (const count of [1, 2, 5, 10]) {
      const [south = [], north = []] = deployAll(field, [count, count]);
      expect(north).toEqual(south.map(({ x, y }) => ({ x: field.width - 1 - x, y: field.height - 1 - y })));
      expect(south.every((cell) => inDeploymentZone(field, 0, cell))).toBe(true);
    }
  },
);

test.each([
  ...readyMade.map((field) => ({ field, counts: [4, 4, 4, 4, 4, 4] })),
  { field: openField(8, 8), counts: [3, 3, 3, 3] },
  { field: openField(24, 24), counts: [180, 20] },
])("sides of $counts start out of contact on $field.name", ({ field, counts }) => {
  const sides = deployAll(field, counts);
  expect(sides.map((cells) => new Set(cells.map(cellName)).size)).toEqual(counts);
  expect(sides.flat().map((cell) => terrainAt(field, cell))).not.toContain("wall");
  for (const [side, cells] of sides.entries()) {
    const others = sides.slice(0, side).flat();
    expect(cells.filter((cell) => others.some((other) => steps(cell, other) < 2))).toEqual([]);
  }
});

test("nobody starts in a sealed room", () => {
  const field = walled("J17:P17 J22:P22 J17:J22 P17:P22", 24);
  for (const cell of deployment(field, [])(0, 12))
    expect(routeTo({ field, foes: [], allies: [], flies: false }, cell, at("A1"))).not.toBeNull();
});

test("a field without room is refused", () => {
  expect(() => deployAll(openField(8, 8), [32, 32])).toThrow("has no room for 32 more models");
});
