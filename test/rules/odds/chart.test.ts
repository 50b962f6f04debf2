import fc from "fast-check";
import { expect, test } from "vitest";
import { planRoll } from "../../../src/rules/dice/roll-plan.ts";
import { rollOdds } from "../../../src/rules/odds/roll.ts";
import { chart, percent } from "../../../src/views/games/odds.ts";

test("a long shot is not shown as hopeless, nor a near thing as certain", () => {
  expect([0, 0.0004, 0.5, 0.9996, 1].map(percent)).toEqual(["0%", "<0.1%", "50.0%", ">99.9%", "100%"]);
});

test("any chart fits a phone, and its rows add up to the whole", () => {
  const count = fc.integer({ min: 1, max: 100 });
  const notation = fc.oneof(
    fc.tuple(count, fc.nat(100)).map(([dice, rerolls]) => `${dice}D[${rerolls}]`),
    fc.tuple(count, count).map(([dice, against]) => `${dice}D vs ${against}D[1]`),
    fc.tuple(count, count, fc.nat(999)).map(([dice, sides, less]) => `${dice}d${Math.max(2, sides)}-${less}`),
  );
  fc.assert(
    fc.property(notation, (pool) => {
      const rows = chart(rollOdds(planRoll({ pool })).spread)
        .split("\n")
        .slice(1, -1);
      expect(rows.length).toBeLessThanOrEqual(20);
      expect(Math.max(...rows.map((row) => row.length))).toBeLessThanOrEqual(30);
      const total = rows.reduce((sum, row) => sum + Number(/([\d.]+)%/.exec(row)?.[1]), 0);
      expect(Math.abs(total - 100)).toBeLessThanOrEqual(rows.length / 10);
    }),
    { seed: 1, numRuns: 100 },
  );
});
