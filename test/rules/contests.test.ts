import { describe, expect, test } from "vitest";
import { falseClaimIn } from "../../src/rules/checks/dice-audit.ts";
import { planRollIn, rollIn } from "../../src/rules/collections/sheet-rolls.ts";
import { successesIn } from "../../src/rules/dice/action-roll.ts";
import { seededDice } from "../../src/rules/dice/dice.ts";
import { rollPlan } from "../../src/rules/dice/free-roll.ts";
import { rollOdds } from "../../src/rules/odds/roll.ts";
import { poolWrittenIn } from "../../src/rules/supersystem/sheets/written-pools.ts";
import { Playing } from "./playing.ts";
import { gunfight, party } from "./pulp-tables.ts";

test.each([
  ["Entangle 5D", "Entangle", 5, 0],
  ["Mind Blast: 12d6[2], lasts a round", "Mind Blast", 12, 2],
  ["X-Ray Vision (4D[1])", "X-Ray Vision", 4, 1],
  ["Entangle +5D, Super × 1", "Entangle", 5, 1],
  ["3D Web line", "Web line", 3, 0],
])("the text %s holds a pool", (power, name, dice, rerolls) => {
  expect(poolWrittenIn(power)).toEqual({ name, pool: { dice, rerolls } });
});

test.each(["Leap 12″", "Lasts 5 days", "Shield (+2D Toughness)", "Nova 999D", "Fizzle 0D"])(
  "%s holds none",
  (power) => {
    expect(poolWrittenIn(power)).toBeUndefined();
  },
);

describe("SuperSystem", () => {
  const SNARE = { kind: "act", doing: "snare him", skill: "entangle", target: "Brick" } as const;
  function pair() {
    const table = new Playing("supersystem");
    const stats = "Stk 4 Str 3 Dge 4 Tou 4 Mnd 2 Res 2 Sen 2 AP 8 Vitality 6";
    table.p1({ kind: "create", name: "Ivy", stats: `${stats}, Entangle 5D` });
    table.p2({ kind: "create", name: "Brick", stats });
    return table;
  }

  test("a pool that is kept as text is rolled and checked", () => {
    const table = pair();
    table.p1(rollIn(table.game, { owner: 1, gm: false }, { pool: "entangle" }), "44444");
    expect(table.the("rolled").roll).toMatchObject({ attack: { roll: { goals: 5 } } });
    table.gm({ kind: "check", who: "Ivy", skill: "Entangle", difficulty: "3" }, "64");
    expect(table.the("goal-check")).toMatchObject({ skill: "Entangle", success: true, roll: { pool: { dice: 5 } } });
  });

  test("the GM makes it a contest, which the target wins on a tie, and a false result is caught", () => {
    const table = pair();
    table.p1(SNARE);
    table.gm(table.answer("vs:Strength"), "44 6");
    const event = table.the("goal-contest");
    expect([event.contest.won, event.contest.defence.pool.dice, falseClaimIn(event)]).toEqual([false, 3, undefined]);
    expect(falseClaimIn({ ...event, contest: { ...event.contest, won: true } })?.about).toBe("success");
  });

  test("a player's contest waits for the GM, unless a difficulty stands", () => {
    const table = pair();
    table.p1({ ...SNARE, vs: "dge" });
    expect(table.choices().find((choice) => choice.startsWith("vs:"))).toBe("vs:Dodge");
    table.gm(table.answer("refuse"));
    table.gm({ kind: "set-difficulty", level: "3" });
    table.p1({ ...SNARE, vs: "dge" }, "4 1");
    expect(table.the("goal-contest")).toMatchObject({ vs: "Dodge", contest: { won: true } });
    expect(() => table.p1({ ...SNARE, target: null, vs: "dge" })).toThrow("Name one with target");
  });
});

describe("Pulp Action", () => {
  const WRESTLE = { kind: "act", character: "Jack", doing: "trip her", skill: "agility", vs: "strength" } as const;

  test("more successes win; a tie loses, and costs the Luck that was added", () => {
    const table = party();
    table.gm({ ...WRESTLE, target: "Vera" }, "56 5");
    expect(table.the("skill-contest")).toMatchObject({ won: true, roll: { dice: 6 }, against: { dice: 4 } });
    table.gm({ ...WRESTLE, target: "Vera", luck: true }, "5 6");
    const event = table.the("skill-contest");
    expect([event.won, table.model("Jack").luck, falseClaimIn(event)]).toEqual([false, 1, undefined]);
    expect(falseClaimIn({ ...event, won: true })?.about).toBe("success");
  });

  test("its exact odds are those of rolling it", () => {
    const { game } = party();
    const plan = planRollIn(game, { owner: 1, gm: false }, { pool: "agility vs Vera strength" });
    const [dice, trials] = [seededDice(3), 20_000];
    let wins = 0;
    for (let trial = 0; trial < trials; trial++) {
      const { roll } = rollPlan(plan, dice);
      if (roll.kind === "pulp" && roll.against) wins += Number(successesIn(roll.roll) > successesIn(roll.against.roll));
    }
    expect(plan).toMatchObject({ pool: { dice: 6 }, against: { pool: { dice: 4 } } });
    // Three standard errors.
    expect(Math.abs(wins / trials - (rollOdds(plan).success ?? 0))).toBeLessThan(0.011);
  });

  test("in a scene it costs one point, and the target none", () => {
    const table = gunfight("5 1");
    table.p1({ ...WRESTLE, target: "Thug 1" });
    table.gm(table.answer("vs:Strength"), "5 1");
    expect([table.the("skill-contest").won, table.model("Jack").points, table.model("Thug 1").points]).toEqual([
      true,
      4,
      3,
    ]);
  });
});
