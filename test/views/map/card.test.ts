import {
  differenceCiede2000,
  filterDeficiencyDeuter,
  filterDeficiencyProt,
  filterDeficiencyTrit,
  rgb,
  wcagContrast,
} from "culori";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { mapPainter } from "../../../src/discord/sending.ts";
import { distance } from "../../../src/rules/battlefield/cells.ts";
import { openField } from "../../../src/rules/battlefield/field.ts";
import { cardBoardFor } from "../../../src/views/map/canvas/board.ts";
import { edgeMarks } from "../../../src/views/map/canvas/outsiders.ts";
import { cropOf, inCrop } from "../../../src/views/map/crop.ts";
import { lettered } from "../../../src/views/map/initials.ts";
import { sideStyle } from "../../../src/views/map/sides.ts";
import { at, readyMade } from "../../rules/battlefield/fields.ts";
import { crowd, duel, token } from "./pictures.ts";

const battles = fc
  .record({ width: fc.integer({ min: 8, max: 60 }), height: fc.integer({ min: 8, max: 60 }) })
  .chain(({ width, height }) =>
    fc.array(fc.record({ x: fc.nat(width - 1), y: fc.nat(height - 1) }), { minLength: 1, maxLength: 40 }).map((cells) =>
      duel({
        field: openField(width, height),
        tokens: cells.map((cell, n) => token(`Thug ${n}`, cell, { side: n % 2, active: n === 0 })),
      }),
    ),
  );

test("whoever is up and the nearest foe are in view, and nobody goes unmarked", () => {
  fc.assert(
    fc.property(battles, (picture) => {
      const board = cardBoardFor(cropOf(picture));
      const [up] = picture.tokens;
      const [foe = up] = picture.tokens
        .filter(({ side }) => side === 1)
        .sort((a, b) => distance(a.cell, up.cell) - distance(b.cell, up.cell));
      expect([up, foe].filter(({ cell }) => !inCrop(board.crop, cell))).toEqual([]);
      const marked = edgeMarks(board, lettered(picture.tokens)).reduce(
        (sum, { who }) => sum + (typeof who === "number" ? who : 1),
        0,
      );
      expect(marked).toBe(picture.tokens.filter(({ cell }) => !inCrop(board.crop, cell)).length);
    }),
    { seed: 1 },
  );
});

test.each(readyMade)("on $name, every foe and everyone who may be picked is in view", (field) => {
  const cell = fc.record({ x: fc.nat(field.width - 1), y: fc.nat(field.height - 1) });
  fc.assert(
    fc.property(fc.array(cell, { minLength: 2, maxLength: 12 }), (cells) => {
      const tokens = cells.map((cell, n) => token(`Thug ${n}`, cell, { side: n % 2, up: n % 2 === 1 }));
      const crop = cropOf(duel({ field, tokens }));
      expect(cells.filter((cell) => !inCrop(crop, cell))).toEqual([]);
    }),
    { seed: 2 },
  );
});

test("a field that is legible whole is shown whole, and a close fight on a larger one is shown close", () => {
  const tokens = [token("Doc Shock", at("C7"), { active: true }), token("Warbot", at("D7"), { side: 1 })];
  expect(cropOf(duel({ field: openField(22, 16), tokens }))).toEqual({ x: 0, y: 0, columns: 22, rows: 16 });
  expect(cropOf(duel({ field: openField(28, 28), tokens }))).toMatchObject({ columns: 13, rows: 10 });
});

test("a second foe across the largest field is marked on the edge that lies towards it", () => {
  const tokens = [
    token("Doc Shock", at("T58"), { active: true }),
    token("Zoya", at("T55"), { side: 1 }),
    token("Warbot", at("T2"), { side: 1 }),
  ];
  const board = cardBoardFor(cropOf(duel({ field: openField(60, 60), tokens })));
  expect(edgeMarks(board, lettered(tokens))).toMatchObject([{ edge: "top", who: { name: "Warbot" } }]);
});

test("a card's picture is low enough to leave room for the story", async () => {
  for (const picture of [duel(), duel({ field: openField(8, 60) }), duel({ field: openField(60, 8) }), crowd()]) {
    const png = await mapPainter.draw(picture);
    expect(png.readUInt32BE(20) / png.readUInt32BE(16)).toBeLessThan(0.76);
  }
});

describe.each([
  ["full colour vision", filterDeficiencyProt(0)],
  ["protanopia", filterDeficiencyProt(1)],
  ["deuteranopia", filterDeficiencyDeuter(1)],
  ["tritanopia", filterDeficiencyTrit(1)],
])("with %s", (_, filter) => {
  const seen = (colour) => filter(rgb(colour));
  const apart = (a, b) => differenceCiede2000()(seen(a), seen(b));
  const styles = Array.from({ length: 8 }, (_, side) => ({ side, ...sideStyle(side) }));
  const pairs = styles.flatMap((a) => styles.slice(a.side + 1).map((b) => ({ a, b })));
  const alike = (some, least, colourOf) =>
    some
      .filter(({ a, b }) => apart(colourOf(a), colourOf(b)) < least)
      .map(({ a, b }) => `${a.looks}, ${b.looks}: ${apart(colourOf(a), colourOf(b))}`);

  // In CIEDE2000, 2 is just noticeable and 10 is plainly another colour.
  test("the first four sides differ in colour, and so do any two of one shape, filled or hollow", () => {
    const mustDiffer = pairs.filter(({ a, b }) => b.side < 4 || a.shape === b.shape);
    expect(alike(mustDiffer, 10, (style) => style.fill)).toEqual([]);
    expect(alike(mustDiffer, 10, (style) => style.outline ?? style.fill)).toEqual([]);
  });

  test("initials stand out from their token by WCAG's 4.5 to 1", () => {
    expect(
      styles.filter(({ fill, ink }) => wcagContrast(seen(fill), seen(ink)) < 4.5).map(({ looks }) => looks),
    ).toEqual([]);
  });
});
