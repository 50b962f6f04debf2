import { expect, test } from "vitest";
import { cellName, cellSchema, readCell } from "../../../src/rules/battlefield/cells.ts";
import { gap, touching } from "../../../src/rules/battlefield/contact.ts";
import { headed, readDistance, readHeading } from "../../../src/rules/battlefield/distances.ts";
import {
  battlefieldSchema,
  openField,
  readArea,
  readSize,
  terrainAt,
  withTerrain,
} from "../../../src/rules/battlefield/field.ts";
import { at, cellsOf } from "./fields.ts";

test("cells are named as in a spreadsheet, and every name reads back", () => {
  expect(
    [
      { x: 0, y: 0 },
      { x: 25, y: 1 },
      { x: 35, y: 35 },
    ].map(cellName),
  ).toEqual(["A1", "Z2", "AJ36"]);
  for (const cell of cellsOf(openField(60, 60))) expect(cellSchema.parse(readCell(cellName(cell)))).toEqual(cell);
});

test.each(["c3", " C 3 ", "C03", "Ｃ３"])("%j is C3", (typed) => {
  expect(readCell(typed)).toEqual({ x: 2, y: 2 });
});

test.each(["", "C", "3", "C0", "C3x", "Thug 1", "NE 4", "up4"])("%j is no cell", (typed) => {
  expect(readCell(typed)).toBeNull();
});

test("neighbours touch, diagonals included, and a cell does not touch itself", () => {
  expect(["D4", "C2", "C3", "E3"].map((name) => touching(openField(60, 60), at("C3"), at(name)))).toEqual([
    true,
    true,
    false,
    false,
  ]);
  expect(gap(openField(60, 60), at("C3"), at("D4"))).toBe(0);
});

test("range is exact wherever it is whole", () => {
  const whole = cellsOf(openField(60, 60)).filter(
    ({ x, y }) => x + y > 1 && Math.round(Math.hypot(x, y)) ** 2 === x * x + y * y,
  );
  for (const cell of whole)
    expect(gap(openField(60, 60), at("A1"), cell)).toBe(Math.round(Math.hypot(cell.x, cell.y)) - 1);
  expect(gap(openField(60, 60), at("A1"), at("A17"))).toBe(15);
  expect(gap(openField(60, 60), at("A1"), at("B17"))).toBeGreaterThan(15);
});

test.each(["24x30", "24 × 30", " 24 BY 30", "24*30"])("%j is a size", (typed) => {
  expect(readSize(typed)).toEqual({ width: 24, height: 30 });
});

test("a field is 8 to 60 cells each way", () => {
  expect(readSize("docks")).toBeNull();
  expect(openField(8, 60).rows).toHaveLength(60);
  for (const bad of [7, 61, 8.5]) expect(() => openField(24, bad)).toThrow("8 to 60 cells");
});

test("a stored field must have the shape that it claims", () => {
  const field = openField(8, 9);
  expect(battlefieldSchema.parse(field)).toEqual(field);
  for (const damage of [{ width: 9 }, { height: 8 }, { rows: field.rows.with(2, "...x....") }, { theme: "moon" }])
    expect(battlefieldSchema.safeParse({ ...field, ...damage }).success).toBe(false);
});

test.each(["C3:D4", "c3-d4", "C3 – D4", "c3 to d4", "D4:C3", "c 3..d 4", "C3, D3 C4 and D4", "C3:D3; C3:D4"])(
  "%j is one area",
  (typed) => {
    expect(readArea(openField(8, 8), typed).map(cellName)).toEqual(["C3", "D3", "C4", "D4"]);
  },
);

test.each([
  [" ", "The area is empty"],
  ["C3:", "“C3:” is not a cell or a block"],
  ["A1:B2:C3", "is not a cell or a block"],
  ["C3:J5", "J5 is off the battlefield, which runs from A1 to H8"],
])("the area %j is refused", (typed, cause) => {
  expect(() => readArea(openField(8, 8), typed)).toThrow(cause);
});

test("laying terrain leaves the old field as it was", () => {
  const before = openField(8, 8);
  const after = withTerrain(before, [at("B1")], "cover");
  expect([terrainAt(before, at("B1")), terrainAt(after, at("B1"))]).toEqual(["open", "cover"]);
});

test.each([
  ["4 north", 4, null, 0, -1],
  ["North 4", 4, null, 0, -1],
  ["4n", 4, null, 0, -1],
  ["4in n", 4, "in", 0, -1],
  ["3 NE", 3, null, 1, -1],
  ["ne3", 3, null, 1, -1],
  ["4” up", 4, "in", 0, -1],
  ["10 cm to the left", 10, "cm", -1, 0],
  ["2,5 cm south-west", 2.5, "cm", -1, 1],
  ["down right 2", 2, null, 1, 1],
  ["E 5 inches", 5, "in", 1, 0],
])("%j is a heading", (typed, distance, unit, dx, dy) => {
  expect(readHeading(typed)).toEqual({ distance, unit, dx, dy });
});

test.each(["N4", "e5", "W 12", "4", "4 in", "4 ins", "north", "4 north south", "-4 north", "Thug 4"])(
  "%j is no heading",
  (typed) => {
    expect(readHeading(typed)).toBeNull();
  },
);

test("distances are read with or without a unit", () => {
  for (const typed of ['6"', "6″", "6”", "6''", "6 in", "6 Inches"])
    expect(readDistance(typed)).toEqual({ distance: 6, unit: "in" });
  for (const typed of ["7.5", "7,5"]) expect(readDistance(typed)).toEqual({ distance: 7.5, unit: null });
  expect(readDistance("12cm")).toEqual({ distance: 12, unit: "cm" });
  for (const typed of ["", "-1", "6 feet", "4 north"]) expect(readDistance(typed)).toBeNull();
});

test("a heading never goes farther than was asked", () => {
  expect(cellName(headed(at("E9"), { dx: 0, dy: -1 }, 4))).toBe("E5");
  expect(cellName(headed(at("E9"), { dx: 1, dy: -1 }, 4))).toBe("G7");
});
