import { expect, test } from "vitest";
import type { Rank } from "../../../src/rules/dice/action-roll.ts";
import { actionPool, canBeTried, type Difficulty, rollAction } from "../../../src/rules/dice/action-roll.ts";
import { showing } from "./reference.ts";

// Dice at levels 0 to 10, written out from the rules: with no Luck, with Luck 1, and with Luck 3.
// A star marks where Luck is used, and so risked. A dash cannot be tried.
const TWICE = [
  "1  2   4   6   8   10  12  14  16  18  20",
  "1  4*  6*  8*  10* 12* 14* 16* 18* 20* 22*",
  "1  8*  10* 12* 14* 16* 18* 20* 22* 24* 26*",
];
const LEVEL = [
  "1  1   2   3   4   5   6   7   8   9   10",
  "1  2*  3*  4*  5*  6*  7*  8*  9*  10* 11*",
  "1  4*  5*  6*  7*  8*  9*  10* 11* 12* 13*",
];
const HALF = [
  "1  1   1   2   2   3   3   4   4   5   5",
  "1  1   2*  2   3*  3   4*  4   5*  5   6*",
  "1  2*  3*  3*  4*  4*  5*  5*  6*  6*  7*",
];
const whateverTheLuck = (row: string) => [row, row, row];
const ONE = whateverTheLuck("1 1 1 1 1 1 1 1 1 1 1");
const ONE_IF_SKILLED = whateverTheLuck("- 1 1 1 1 1 1 1 1 1 1");
const NEVER = whateverTheLuck("- - - - - - - - - - -");
const NO_ROLL = whateverTheLuck("0 0 0 0 0 0 0 0 0 0 0");

const TABLE: [Difficulty, Record<Rank, string[]>][] = [
  ["automatic", { hero: NO_ROLL, sidekick: NO_ROLL, extra: NO_ROLL }],
  ["simple", { hero: TWICE, sidekick: TWICE, extra: LEVEL }],
  ["normal", { hero: TWICE, sidekick: LEVEL, extra: HALF }],
  ["difficult", { hero: LEVEL, sidekick: HALF, extra: ONE }],
  ["extreme", { hero: HALF, sidekick: ONE, extra: NEVER }],
  ["absurd", { hero: ONE_IF_SKILLED, sidekick: NEVER, extra: NEVER }],
  ["impossible", { hero: NEVER, sidekick: NEVER, extra: NEVER }],
];

const cases = TABLE.flatMap(([difficulty, ranks]) =>
  Object.entries(ranks).flatMap(([rank, rows]) =>
    [0, 1, 3].map((luck, row) => ({ rank: rank as Rank, difficulty, luck, expected: rows[row]?.split(/ +/) })),
  ),
);

test.each(cases)("$rank, $difficulty, Luck $luck", ({ rank, difficulty, luck, expected }) => {
  const dice = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10].map((level) => {
    const pool = actionPool({ rank, level, luck, difficulty });
    expect([0, luck]).toContain(pool.luck);
    return canBeTried(pool) ? `${pool.dice}${pool.luck > 0 ? "*" : ""}` : "-";
  });
  expect(dice).toEqual(expected);
});

test("an automatic action succeeds, and an impossible one fails, without a die", () => {
  const result = (difficulty: Difficulty) =>
    rollAction(showing(), actionPool({ rank: "hero", level: 3, luck: 0, difficulty }));
  expect(result("automatic")).toMatchObject({ thrown: null, success: true });
  expect(result("impossible")).toMatchObject({ thrown: null, success: false });
});

test("a house table changes Simple, Difficult and Extreme", () => {
  const table = { simpleTimes: 3, difficultRounds: "down", extremeDice: 2 } as const;
  const dice = (level: number, difficulty: Difficulty) =>
    actionPool({ rank: "sidekick", level, luck: 0, difficulty }, table).dice;
  expect([dice(5, "simple"), dice(5, "difficult"), dice(1, "difficult"), dice(5, "extreme")]).toEqual([15, 2, 1, 2]);
});
