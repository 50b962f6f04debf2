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
import { openField } from "../../../src/rules/battlefield/field.ts";
import { cardBoardFor, PAGE_WIDTH } from "../../../src/views/map/canvas/board.ts";
import { edgeMarks } from "../../../src/views/map/canvas/outsiders.ts";
import { cropOf, inCrop } from "../../../src/views/map/crop.ts";
import { lettered } from "../../../src/views/map/initials.ts";
import { sideStyle } from "../../../src/views/map/sides.ts";
import { at } from "../../rules/battlefield/fields.ts";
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

test("at 300 points wide a cell is at least 20, whoever is up is in view, and nobody goes unmarked", () => {
  fc.assert(
    fc.property(battles, (picture) => {
      const board = cardBoardFor(cropOf(picture));
      expect((board.size * 300) / PAGE_WIDTH).toBeGreaterThanOrEqual(20);
      expect(inCrop(board.crop, picture.tokens[0].cell)).toBe(true);
      const marked = edgeMarks(board, lettered(picture.tokens)).reduce(
        (sum, { who }) => sum + (typeof who === "number" ? who : 1),
        0,
      );
      expect(marked).toBe(picture.tokens.filter(({ cell }) => !inCrop(board.crop, cell)).length);
    }),
    { seed: 1 },
  );
});

test("a far enemy is marked on the edge that lies towards it, and the view leans that way", () => {
  const tokens = [token("Doc Shock", at("T30"), { active: true }), token("Warbot", at("T2"), { side: 1 })];
  const board = cardBoardFor(cropOf(duel({ field: openField(40, 40), tokens })));
  expect(board.crop).toEqual({ x: 14, y: 20, columns: 12, rows: 11 });
  expect(edgeMarks(board, lettered(tokens))).toMatchObject([{ edge: "top", who: { name: "Warbot" } }]);
});

test("a card's picture is no taller than it is wide", async () => {
  for (const picture of [duel(), duel({ field: openField(8, 60) }), duel({ field: openField(60, 8) }), crowd()]) {
    const png = await mapPainter.draw(picture);
    expect(png.readUInt32BE(20)).toBeLessThanOrEqual(png.readUInt32BE(16));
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
