import { expect, test } from "vitest";
import { openField } from "../../../src/rules/battlefield/field.ts";
import { seededDice } from "../../../src/rules/dice/dice.ts";
import type { MatchUp } from "../../../src/rules/simulation/battles.ts";
import { Refusal } from "../../../src/rules/text/refusal.ts";
import { Simulator } from "../../../src/table/workers/simulator.ts";
import { battleOddsReply } from "../../../src/views/pages/odds.ts";
import { walled } from "../battlefield/fields.ts";
import { sample } from "./battles.ts";

const duel: MatchUp = {
  teams: [
    { name: "Claws", members: [sample("Wildman")] },
    { name: "Bolts", members: [sample("Warbot")] },
  ],
  field: openField(12, 12),
  activation: "alternate",
};

const hurried = new Simulator(0);

test("large teams' battles are shared between threads, and the results are added up", async () => {
  const five = (name: string) => ({
    name,
    members: [1, 2, 3, 4, 5].map((number) => ({ ...sample(name), name: `${name} ${number}` })),
  });
  const matchUp: MatchUp = { ...duel, teams: [five("Wildman"), five("Doc Shock")] };
  expect((await hurried.run(matchUp, seededDice(1))).battles).toBe(4);

  const trial = await new Simulator(100_000).run(matchUp, seededDice(1));
  expect(trial.battles).toBe(1000);
  expect(trial.won + trial.lost).toBe(1000);
  expect(trial.won).toBeGreaterThan(500);
});

test("out of time, it says how few battles it fought", async () => {
  const trial = await hurried.run(duel, seededDice(1));
  expect(trial.battles).toBe(2);
  expect(JSON.stringify(battleOddsReply(duel, trial))).toContain("time for only 2 of 1000");
});

test("a fourth trial at once is refused, and taken again later", async () => {
  const results = await Promise.allSettled([1, 2, 3, 4].map((seed) => hurried.run(duel, seededDice(seed))));
  expect(results.map(({ status }) => status)).toEqual(["fulfilled", "fulfilled", "fulfilled", "rejected"]);
  await expect(hurried.run(duel, seededDice(5))).resolves.toMatchObject({ battles: 2 });
});

test("a field with no room for the teams is a refusal, not a fault", async () => {
  const cramped = hurried.run({ ...duel, field: walled("A1:H7, B8:H8", 8) }, seededDice(1));
  await expect(cramped).rejects.toThrow(Refusal);
  await expect(cramped).rejects.toThrow(/no room/);
});
