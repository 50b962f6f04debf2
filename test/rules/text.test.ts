import { expect, test } from "vitest";
import { cutToFit, startOf } from "../../src/rules/text/limits.ts";
import { candidates, namesOf, readName } from "../../src/rules/text/names.ts";

const CAST = [
  "Søren",
  "Sorenson",
  'Mo "Fists" Kane',
  "Łucja Weiß",
  "Spider-Man",
  "O’Hara",
  "🔥Blaze",
  "Thug 13",
  "Зоя",
].map((name) => ({ name }));

test.each([
  ["soren", ["Søren"]],
  ["sorens", ["Sorenson"]],
  ["fists", ['Mo "Fists" Kane']],
  ["mo fists", ['Mo "Fists" Kane']],
  ["lucja weiss", ["Łucja Weiß"]],
  ["spiderman", ["Spider-Man"]],
  ["spider man", ["Spider-Man"]],
  ["ohara", ["O’Hara"]],
  ["blaze", ["🔥Blaze"]],
  ["🔥", ["🔥Blaze"]],
  ["зоя", ["Зоя"]],
  ["thug13", ["Thug 13"]],
  ["thug 1-3", []],
  ["ists", []],
  ["?", []],
])("%s finds %j", (typed, found) => {
  expect(namesOf(candidates(CAST, typed))).toEqual(found);
});

test.each(["a", "𝕮", "e\u0301", "😀"])("a name holds 40 of %s, and no more", (letter) => {
  expect(readName(letter.repeat(40))).toBe(letter.repeat(40).normalize("NFC"));
  expect(() => readName(letter.repeat(41))).toThrow("at most 40 characters");
});

test("one character cannot be endless", () => {
  expect(() => readName(`q${"\u0301".repeat(200)}`)).toThrow("fewer with many emoji or accents");
});

test("text is never cut inside a character or a server's emoji", () => {
  expect(startOf("ab👩‍🚀", 5)).toBe("ab");
  expect(startOf("ab<:grim_face:123456789012345678>", 20)).toBe("ab");
  expect(cutToFit("𝕮a".repeat(30), 40)).toBe("𝕮a".repeat(20));
});
