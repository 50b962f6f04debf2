import { expect, test } from "vitest";
import type { Dice } from "../../../src/rules/dice/dice.ts";
import { type FreeRoll, rollPlan } from "../../../src/rules/dice/free-roll.ts";
import { beats } from "../../../src/rules/dice/goals.ts";
import { planRoll, type RollPlan, type RollRequest } from "../../../src/rules/dice/roll-plan.ts";
import { rollOdds } from "../../../src/rules/odds/roll.ts";

/** Rolls a plan with every sequence of faces that the dice could show. */
function everyRoll(plan: RollPlan, faces: number[] = [], chance = 1): { roll: FreeRoll; chance: number }[] {
  let used = 0;
  let wanted = 0;
  const dice: Dice = {
    roll: (count, sides = 6) => ({
      n: null,
      sides,
      faces: Array.from({ length: count }, () => {
        if (used === faces.length) wanted = sides;
        return faces[used++] ?? 1;
      }),
    }),
  };
  const { roll } = rollPlan(plan, dice);
  if (wanted === 0) return [{ roll, chance }];
  return Array.from({ length: wanted }, (_, face) => everyRoll(plan, [...faces, face + 1], chance / wanted)).flat();
}

function readOff(roll: FreeRoll) {
  if (roll.kind === "plain") return { result: roll.total, success: roll.total >= (roll.tn ?? Infinity) };
  if (roll.kind === "pulp") {
    const result = roll.roll.thrown?.faces.filter((face) => face >= (roll.roll.rank === "hero" ? 5 : 6)).length ?? 0;
    return { result, success: roll.roll.success };
  }
  const { attack, versus, tn } = roll;
  return {
    result: attack.roll.goals - (versus?.roll.goals ?? 0),
    success: versus ? beats(attack.roll, versus.roll) : attack.roll.goals >= (tn ?? Infinity),
  };
}

test.each<RollRequest>([
  { pool: "2D[1]+1D", tn: 3 },
  { pool: "2D[1]", vs: "2D" },
  { pool: "3D-1D vs 1D[1]" },
  { pool: "2d10-d4+3 tn 12" },
  { pool: "d20", tn: 21 },
  { pool: "4", rank: "sidekick", difficulty: "difficult" },
  { pool: "2", rank: "hero", difficulty: "normal" },
  { pool: "2", difficulty: "automatic" },
  { pool: "2", difficulty: "impossible" },
])("the odds of %j are those of rolling it every possible way", (request) => {
  const plan = planRoll(request);
  const rolls = everyRoll(plan).map(({ roll, chance }) => ({ chance, ...readOff(roll) }));
  const total = (worth: (roll: (typeof rolls)[number]) => number | boolean) =>
    rolls.reduce((sum, roll) => sum + roll.chance * Number(worth(roll)), 0);
  const { success, spread } = rollOdds(plan);
  expect(success).toBeCloseTo(
    total((roll) => roll.success),
    10,
  );
  expect(spread.mean).toBeCloseTo(
    total((roll) => roll.result),
    10,
  );
  for (const [n, chance] of spread.chances.entries()) {
    expect(chance).toBeCloseTo(
      total((roll) => roll.result === spread.least + n),
      10,
    );
  }
});

test("plain dice are exact up to 100d100, and refused past it", () => {
  expect(rollOdds(planRoll({ pool: "100d100" })).spread.mean).toBeCloseTo(5050, 6);
  expect(() => rollOdds(planRoll({ pool: "100d1000" }))).toThrow(/at most 10000 faces/);
});
