import { expect, test } from "vitest";
import { ratingOf } from "../../src/rules/supersystem/rating.ts";
import { superSheets } from "../../src/rules/supersystem/sheets/format.ts";
import { OUR_SAMPLES, READY_POWERS, SUPER_SAMPLES } from "../../src/rules/supersystem/sheets/samples.ts";
import { PLAIN, teams } from "./supersystem-tables.ts";

const plain = superSheets.read(PLAIN);
const rated = (change: string) => ratingOf(superSheets.read(change, { base: plain }));

test.each([
  "Stk 7",
  "Dge 6",
  "Tou 6",
  "Vitality 9",
  "AP 14",
  "Regeneration 1D",
  "Ranged Attack 6D",
  "Bolt 6D (ranged, once)",
  "Mend 4D (close, heals)",
  "Shield (+2D Toughness vs ranged)",
  "Blink (teleport 8)",
])("%s raises a rating", (change) => {
  expect(rated(change)).toBeGreaterThan(ratingOf(plain));
});

test("a power is worth more with each word, and less with few uses", () => {
  const ratings = ["ranged, once", "ranged, uses 3", "ranged", "ranged, stuns", "ranged, stuns, blast 3"].map((words) =>
    rated(`Bolt 7D (${words})`),
  );
  expect(ratings).toEqual([...new Set(ratings)].sort((a, b) => a - b));
});

test.each(OUR_SAMPLES)("$name is rated within the range of the book's four, and every power works", ({ sheet }) => {
  const book = SUPER_SAMPLES.map((sample) => ratingOf(sample.sheet));
  expect(ratingOf(sheet)).toBeGreaterThanOrEqual(Math.min(...book));
  expect(ratingOf(sheet)).toBeLessThanOrEqual(Math.max(...book));
  expect(sheet.otherPowers).toEqual([]);
});

test("each power that the form offers is read as one", () => {
  for (const power of READY_POWERS) expect(superSheets.read(power, { base: plain }).ownPowers).toHaveLength(1);
});

const ONE = ratingOf(plain);

test("the cap refuses a newcomer or an edit, and names the excess", () => {
  const table = teams([["Ann"], ["Bob"]]);
  table.set("cap", String(2 * ONE));
  table.p1({ kind: "create", name: "Al", stats: PLAIN });
  expect(table.the("sheet").bill).toBe(`Rated ${ONE}. Red is at ${2 * ONE} of ${2 * ONE}.`);
  expect(() => table.p1({ kind: "create", name: "Amy", stats: PLAIN })).toThrow(`Red ${ONE} over the cap`);
  expect(() => table.p1({ kind: "edit", character: "Al", stats: "Stk 9" })).toThrow(`${rated("Stk 9") - ONE} over`);
  table.gm({ kind: "spawn", name: "Zoya", count: 5 });
});

test("a team that was over the cap already may shrink, and cannot start a battle until it has", () => {
  const table = teams([["Ann", "Al", "Amy"], ["Bob"]]);
  table.set("cap", String(2 * ONE));
  table.p1({ kind: "edit", character: "Al", stats: "Stk 4" });
  expect(() => table.p1({ kind: "start-scene" })).toThrow(/Red is \d+ over the cap/);
  table.p1({ kind: "remove", who: "Amy" });
  table.p1({ kind: "start-scene" }, "6");
  expect(table.game.scene).not.toBeNull();
});
