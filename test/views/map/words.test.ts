import fc from "fast-check";
import { expect, test } from "vitest";
import { cellName } from "../../../src/rules/battlefield/cells.ts";
import { openField } from "../../../src/rules/battlefield/field.ts";
import { CONDITIONS } from "../../../src/rules/play/conditions.ts";
import { cropOf, inCrop, lastOf } from "../../../src/views/map/crop.ts";
import { lettered } from "../../../src/views/map/initials.ts";
import { sideMark } from "../../../src/views/map/sides.ts";
import { altText, mapAsText } from "../../../src/views/map/words.ts";
import { at, walled } from "../../rules/battlefield/fields.ts";
import { crowd, duel, token } from "./pictures.ts";

const initialsOf = (...names: string[]) =>
  lettered(names.map((name) => token(name, at("A1")))).map(({ initials }) => initials);

test("initials come from the name, in any script", () => {
  expect(initialsOf("Doc Shock", "Wildman", "The Moth", "Thug 1", "Thug 12", "Зоя", "悟空", "🦊", "007")).toEqual([
    "DS",
    "Wi",
    "Mo",
    "T1",
    "T12",
    "Zo",
    "Wu",
    "Fo",
    "007",
  ]);
  expect(initialsOf("Thug 1", "Tiger 1", "Warbot", "Warlock")).toEqual(["T1", "Ti1", "Wa", "Wr"]);
});

test("no two tokens share initials, and their order does not matter", () => {
  const name = fc.oneof(fc.string({ unit: "grapheme" }), fc.string({ unit: fc.constantFrom(..."ab 12") }));
  fc.assert(
    fc.property(fc.uniqueArray(name, { maxLength: 60, size: "max" }), (names) => {
      const initials = initialsOf(...names);
      expect(new Set(initials.map((letters) => letters.toUpperCase())).size).toBe(names.length);
      expect(initialsOf(...names.toReversed())).toEqual(initials.toReversed());
      for (const letters of initials) expect(letters).toMatch(/^[\w?]{1,5}$/);
    }),
    { seed: 4 },
  );
});

test("a large field is cropped to the action, to a chosen cell, or not at all", () => {
  const picture = duel({ field: openField(60, 60), tokens: [token("Zoya", at("AD30"))] });
  const shown = (around: typeof picture.around) => {
    const crop = cropOf({ ...picture, around });
    return `${cellName(crop)}:${cellName(lastOf(crop))}`;
  };
  expect([shown(null), shown(at("B59")), shown("all")]).toEqual(["X26:AJ35", "A44:Q60", "A1:BH60"]);
});

test("cropping to the action loses no model that it has room for", () => {
  // For friends a card draws back to 22 cells by 16, and keeps one of them clear beside the first model.
  const cells = fc.array(fc.record({ x: fc.integer({ min: 20, max: 40 }), y: fc.nat(14) }), { maxLength: 4 });
  fc.assert(
    fc.property(cells, (cells) => {
      const crop = cropOf(duel({ field: openField(60, 40), tokens: cells.map((cell) => token("Thug", cell)) }));
      expect(cells.filter((cell) => !inCrop(crop, cell))).toEqual([]);
    }),
    { seed: 5, numRuns: 500 },
  );
});

test("alt text says who is where, and what just happened", () => {
  expect(altText(duel({ lastMove: [at("C8"), at("C7")], lastShot: { from: at("C7"), to: at("F2"), hit: true } }))).toBe(
    "Round 1. Map of Open ground, 8 by 8, 1 cell = 1″. Doc Shock is up, at C7. Last move: C8 to C7. Last attack: C7 at F2, a hit. " +
      "Heroes (blue circles): Doc Shock at C7, Vitality 6/6, up now. Villains (orange squares): Warbot at F2, Vitality 3/8.",
  );
});

test("the text map is a grid with a legend", () => {
  expect(mapAsText(duel({ field: walled("D4:E4", 8), reach: [at("C6")] })).split("\n")).toEqual([
    "Round 1 (1 cell = 1″)",
    "   A B C D E F G H",
    " 1 . . . . . . . .",
    " 2 . . . . . Wa. .",
    " 3 . . . . . . . .",
    " 4 . . . # # . . .",
    " 5 . . . . . . . .",
    " 6 . . : . . . . .",
    " 7 . . DS. . . . .",
    " 8 . . . . . . . .",
    "A1 to H8. # wall, : in reach",
    "🔵 DS Doc Shock at C7, Vitality 6/6, up now",
    "🟧 Wa Warbot at F2, Vitality 3/8",
  ]);
});

test("the largest battle still fits, says what it left out, and cannot close a code block", () => {
  const [alt, text] = [altText(crowd()), mapAsText(crowd())];
  expect(alt.length).toBeLessThanOrEqual(1024);
  expect(text.length).toBeLessThanOrEqual(1700);
  for (const words of [alt, text]) {
    expect(words).toMatch(/And \d+ more\.$/);
    expect(words).not.toMatch(/`|\p{Surrogate}/u);
  }
});

test("every side has a mark, and the first eight differ", () => {
  expect(new Set([0, 1, 2, 3, 4, 5, 6, 7].map(sideMark)).size).toBe(8);
  expect([0, 1, 8].map(sideMark)).toEqual(["🔵", "🟧", "🔵"]);
});

test("a crowd is cropped to the model that is up", () => {
  expect(cropOf(crowd())).toEqual({ x: 0, y: 29, columns: 43, rows: 31 });
});

test("no condition has a side's mark", () => {
  const sides = Array.from({ length: 8 }, (_, side) => sideMark(side));
  expect(Object.values(CONDITIONS).filter(({ mark }) => sides.includes(mark))).toEqual([]);
});
