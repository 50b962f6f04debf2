import { describe, expect, test } from "vitest";
import { actionPool, rollAction } from "../../../src/rules/dice/action-roll.ts";
import { seededDice } from "../../../src/rules/dice/dice.ts";
import { beats, extraDamageDice, type Pool, rollGoals, vitalityLost } from "../../../src/rules/dice/goals.ts";
import { pool, reference, showing } from "./reference.ts";

const roll = (text: string, ...faces: number[]) => rollGoals(showing(...faces), pool(text));

describe("the books' examples", () => {
  test("a 4 or 5 is a goal, and a 6 is two", () => {
    expect(roll("5D", 2, 3, 4, 4, 5).goals).toBe(3);
    expect(roll("5D", 1, 3, 4, 4, 6).goals).toBe(4);
  });

  test("6D[1] re-rolls one of its three failures", () => {
    expect(roll("6D[1]", 2, 2, 3, 4, 4, 6, 5)).toMatchObject({ again: { faces: [5] }, goals: 5 });
  });

  test("a die is re-rolled at most once, and only if it failed", () => {
    expect(roll("2D[5]", 1, 4, 2)).toMatchObject({ again: { faces: [2] }, goals: 1 });
    expect(roll("2D[5]", 4, 4).again).toBeNull();
  });

  test("6D[1] hits 5D[2] by 4 goals to 3, and is dodged on 5 all", () => {
    expect(beats(roll("6D[1]", 4, 4, 5, 5, 1, 1, 1), roll("5D[2]", 4, 4, 4, 1, 1, 1, 1))).toBe(true);
    const [five, fiveWithMoreSuper] = [roll("6D[1]", 4, 4, 5, 6, 1, 1, 1), roll("5D[2]", 4, 4, 4, 4, 4)];
    expect([five.goals, fiveWithMoreSuper.goals]).toEqual([5, 5]);
    expect(beats(five, fiveWithMoreSuper)).toBe(false);
    expect(beats(fiveWithMoreSuper, five)).toBe(true);
    expect(beats(five, five)).toBe(false);
  });

  test("a strike won 7 to 2 adds 2D, and damage won 5 to 2 costs 3 Vitality", () => {
    expect([7 - 2, 1, 0].map(extraDamageDice)).toEqual([2, 0, 0]);
    expect(vitalityLost(5, 2, false)).toBe(3);
  });

  test("tied damage costs 1 only with the higher Super", () => {
    expect([vitalityLost(2, 2, true), vitalityLost(2, 2, false), vitalityLost(1, 2, true)]).toEqual([1, 0, 0]);
  });

  test("Indiana Jack's Difficult search is Normal for him, and 2 2 5 6 succeeds", () => {
    const search = actionPool({ rank: "hero", level: 4, luck: 0, difficulty: "difficult" });
    expect(rollAction(showing(2, 2, 5, 6), search)).toMatchObject({ stepped: "normal", dice: 4, success: true });
  });

  test("only a Hero succeeds on a 5", () => {
    const succeeds = (rank: "hero" | "sidekick") =>
      rollAction(showing(5), actionPool({ rank, level: 1, luck: 0, difficulty: "extreme" })).success;
    expect([succeeds("hero"), succeeds("sidekick")]).toEqual([true, false]);
  });
});

describe("100,000 seeded rolls", () => {
  const ROLLS = 100_000;

  /** Chi-square as a share of what fair dice pass once in 10,000 runs (by Wilson and Hilferty's approximation). */
  function misfit(rolled: Pool, exactly: number[], seed: number) {
    const dice = seededDice(seed);
    // The highest counts are too rare to weigh alone, so they share a bin.
    const last = exactly.findLastIndex((chance) => chance * ROLLS >= 10);
    const seen = new Array(last + 1).fill(0);
    for (let n = 0; n < ROLLS; n++) seen[Math.min(last, rollGoals(dice, rolled).goals)]++;
    const expected = [...exactly.slice(0, last), exactly.slice(last).reduce((a, b) => a + b)].map((p) => p * ROLLS);
    const chiSquare = expected.reduce((sum, count, goals) => sum + (seen[goals] - count) ** 2 / count, 0);
    const spread = 2 / (9 * last);
    return chiSquare / (last * (1 - spread + 3.719 * Math.sqrt(spread)) ** 3);
  }

  test.each(reference.pools.map((row, seed) => ({ ...row, seed })))("of $pool agree with icepool", (row) => {
    expect(misfit(pool(row.pool), row.exactly, row.seed)).toBeLessThan(1);
  });

  test("with one re-roll too many do not", () => {
    const row = reference.pools.find((other) => other.pool === "8D[2]");
    expect(misfit(pool("8D[3]"), row?.exactly ?? [], 1)).toBeGreaterThan(1);
  });
});
