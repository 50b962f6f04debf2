import { expect, test } from "vitest";
import { nearestFoePlayer, randomPlayer } from "../../../bench/baseline-players.ts";
import { tournament } from "../../../bench/tournament.ts";
import { openField } from "../../../src/rules/battlefield/field.ts";
import { seededDice } from "../../../src/rules/dice/dice.ts";
import { wilsonInterval } from "../../../src/rules/odds/distribution.ts";
import { fight, muster, tryBattles } from "../../../src/rules/simulation/battles.ts";
import { sample } from "./battles.ts";

function trial(first: string[], second: string[]) {
  const team = (names: string[]) => ({ name: names.join(), members: names.map((name) => sample(name)) });
  const teams: Parameters<typeof tryBattles>[0]["teams"] = [team(first), team(second)];
  return tryBattles({ teams, field: openField(16, 16), activation: "alternate" }, seededDice(1), (n) => n < 100);
}

test("a battle leaves the mustered game as it was, and the same dice fight it the same way", () => {
  const game = muster([{ members: [sample("Wildman")] }, { members: [sample("Warbot")] }], openField(16, 16));
  const before = structuredClone(game);
  const outcome = fight(game, seededDice(3));
  expect(game).toEqual(before);
  expect(fight(game, seededDice(3))).toEqual(outcome);
});

test("wins are counted for the first team, whichever edge it holds", () => {
  const many = ["Wildman 1", "Wildman 2", "Wildman 3"];
  expect(trial(many, ["Warbot"])).toMatchObject({ battles: 100, won: 100, lost: 0 });
  expect(trial(["Warbot"], many)).toMatchObject({ battles: 100, won: 0, lost: 100 });
});

test("a battle that nobody can win counts for neither team", () => {
  const { won, lost } = trial(["Zoya"], ["Zoya"]);
  expect(won + lost).toBeLessThan(20);
});

test("Wilson's interval", () => {
  const even = wilsonInterval(50, 100);
  expect([even.low, even.high]).toEqual([expect.closeTo(0.4038, 4), expect.closeTo(0.5962, 4)]);
  expect(wilsonInterval(0, 10)).toEqual({ low: 0, high: expect.closeTo(0.2775, 4) });
  expect(wilsonInterval(10, 10)).toEqual({ low: expect.closeTo(0.7225, 4), high: 1 });
});

test("a short tournament: the bot beats both baselines", () => {
  expect(tournament((seed) => randomPlayer(seededDice(-seed)), { battles: 50 }).won).toBeGreaterThanOrEqual(47);
  expect(tournament(() => nearestFoePlayer, { battles: 200 }).won).toBeGreaterThanOrEqual(120);
});
