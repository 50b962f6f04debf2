import { describe, expect, test } from "vitest";
import { actionPool, DIFFICULTIES, RANKS, rollAction } from "../../../src/rules/dice/action-roll.ts";
import { beats, type GoalRoll, type Pool, rollGoals } from "../../../src/rules/dice/goals.ts";
import { actionOdds, shotOdds, successOdds } from "../../../src/rules/odds/action.ts";
import { attackOdds, harmlessOdds } from "../../../src/rules/odds/attack.ts";
import { atLeast } from "../../../src/rules/odds/distribution.ts";
import { goalOdds, opposedOdds } from "../../../src/rules/odds/goals.ts";
import { chanceOf, everyRoll, pool, reference } from "./reference.ts";

const near = (figure: number) => expect.closeTo(figure, 9);
const sum = (figures: number[]) => figures.reduce((a, b) => a + b, 0);
const meanOf = (odds: number[]) => sum(odds.map((chance, n) => chance * n));
const attack = (strike: string, dodge: string, damage: string, toughness: string, vitality?: number) =>
  attackOdds({ strike: pool(strike), dodge: pool(dodge), damage: pool(damage), toughness: pool(toughness), vitality });

describe("icepool's figures", () => {
  test.each(reference.pools)("$pool", (row) => {
    expect(goalOdds(pool(row.pool))).toEqual(row.exactly.map(near));
    expect(meanOf(goalOdds(pool(row.pool)))).toEqual(near(row.mean));
    expect(atLeast(goalOdds(pool(row.pool)), 3)).toEqual(near(sum(row.exactly.slice(3))));
  });

  test.each(reference.opposed)("$attacker against $defender", (row) => {
    expect(opposedOdds(pool(row.attacker), pool(row.defender))).toEqual(near(row.attackerWins));
  });

  test.each(reference.attacks)("$case", (row) => {
    expect(attack(row.strike, row.dodge, row.damage, row.toughness)).toMatchObject({
      hit: near(row.hit),
      wounds: near(row.wounds),
      meanLoss: near(row.meanVitalityLost),
    });
  });
});

describe("brute force over every face", () => {
  const tallies = new Map<string, { outcome: GoalRoll; chance: number }[]>();

  /** One roll for each number of goals, with the chance of them all. */
  function rollsOf(rolled: Pool) {
    const key = JSON.stringify(rolled);
    if (!tallies.has(key)) {
      const byGoals: { outcome: GoalRoll; chance: number }[] = [];
      for (const { outcome, chance } of everyRoll((dice) => rollGoals(dice, rolled)))
        byGoals[outcome.goals] = { outcome, chance: chance + (byGoals[outcome.goals]?.chance ?? 0) };
      tallies.set(key, byGoals);
    }
    return tallies.get(key) ?? [];
  }

  function contests(attacker: Pool, defender: Pool) {
    return rollsOf(attacker).flatMap((a) =>
      rollsOf(defender).map((d) => ({
        outcome: { won: beats(a.outcome, d.outcome), by: a.outcome.goals - d.outcome.goals },
        chance: a.chance * d.chance,
      })),
    );
  }

  const small = ["1D", "1D[1]", "1D[2]", "2D", "2D[1]", "2D[2]"];

  test.each([...small, "3D[1]", "3D[3]", "4D[1]"])("%s", (text) => {
    expect(goalOdds(pool(text))).toEqual(rollsOf(pool(text)).map(({ chance }) => near(chance)));
  });

  test("every attack among small pools, against a model on 2 Vitality", () => {
    const pairs = small.flatMap((a) => small.map((b) => [a, b] as const));
    for (const [strike, dodge] of pairs) {
      const strikes = contests(pool(strike), pool(dodge));
      for (const [damage, toughness] of pairs) {
        const losses = strikes.flatMap(({ outcome, chance }) => {
          if (!outcome.won) return [{ outcome: 0, chance }];
          const raised = { ...pool(damage), dice: pool(damage).dice + (outcome.by >> 1) };
          return contests(raised, pool(toughness)).map((roll) => ({
            outcome: roll.outcome.won ? roll.outcome.by || 1 : 0,
            chance: chance * roll.chance,
          }));
        });
        const odds = attack(strike, dodge, damage, toughness, 2);
        expect(odds).toEqual({
          hit: near(chanceOf(strikes, ({ won }) => won)),
          wounds: near(chanceOf(losses, (lost) => lost > 0)),
          putOut: near(chanceOf(losses, (lost) => lost >= 2)),
          meanLoss: near(sum(losses.map(({ outcome, chance }) => outcome * chance))),
          meanLossCapped: near(sum(losses.map(({ outcome, chance }) => Math.min(2, outcome) * chance))),
          losses: odds.losses.map((_, n) => near(chanceOf(losses, (lost) => lost === n))),
        });
      }
    }
  });

  test("a grab must hit and then win on Strength", () => {
    const [strike, dodge, strength, targetStrength] = [pool("2D[1]"), pool("2D"), pool("1D"), pool("2D[1]")];
    const hit = chanceOf(contests(strike, dodge), ({ won }) => won);
    const holds = hit * chanceOf(contests(strength, targetStrength), ({ won }) => won);
    expect(harmlessOdds({ strike, dodge, damage: strength, toughness: targetStrength })).toMatchObject({
      hit: near(hit),
      wounds: near(holds),
    });
  });

  test.each(RANKS)("a %s's actions at level 2", (rank) => {
    for (const difficulty of DIFFICULTIES) {
      const tried = actionPool({ rank, level: 2, luck: 0, difficulty });
      const rolls = everyRoll((dice) => rollAction(dice, tried));
      const successes = (faces: number[] = []) => faces.filter((face) => face > (rank === "hero" ? 4 : 5)).length;
      expect(actionOdds(tried)).toEqual(near(chanceOf(rolls, (roll) => roll.success)));
      expect(successOdds(tried)).toEqual(
        Array.from({ length: tried.dice + 1 }, (_, n) =>
          near(chanceOf(rolls, (roll) => successes(roll.thrown?.faces) === n)),
        ),
      );
    }
  });
});

test("a target number of none is certain, and one beyond two goals a die is out of reach", () => {
  expect([0, 10, 11].map((tn) => atLeast(goalOdds(pool("5D")), tn))).toEqual([near(1), near(6 ** -5), 0]);
});

test("without the target's Vitality, nothing is capped and nobody is put out", () => {
  const odds = attack("8D[1]", "4D", "8D[1]", "4D");
  expect(odds).toMatchObject({ putOut: 0, meanLossCapped: odds.meanLoss });
});

test("the largest attack still sums to 1, with damage past 100 dice", () => {
  const odds = attack("103D[100]", "1D", "100D[100]", "100D[100]", 999);
  expect(sum(odds.losses)).toEqual(near(1));
  // With a re-roll each, dice average one goal, so the strike adds about 51 dice. Their own re-rolls are mostly there too.
  expect(odds.meanLoss).toBeGreaterThan(50);
  expect(odds.meanLoss).toBeLessThan(52);
  expect(Math.min(...odds.losses)).toBeGreaterThanOrEqual(0);
});

describe("a shot in Pulp Action", () => {
  const shot = actionPool({ rank: "hero", level: 2, luck: 0, difficulty: "difficult" });

  test("harms when two dice show a 5 or 6, and three show no 6", () => {
    const harms = (20 / 36) * (125 / 216);
    expect(shotOdds({ shot, saveDice: 3, targetRank: "extra", damage: 2, vitality: 1 })).toEqual({
      hit: near(20 / 36),
      wounds: near(harms),
      putOut: near(harms),
      meanLoss: near(2 * harms),
      meanLossCapped: near(harms),
      losses: [near(1 - harms), 0, near(harms)],
    });
  });

  test("meets a saving throw of at least one die, on which a Hero's 5 succeeds", () => {
    const odds = shotOdds({ shot, saveDice: 0, targetRank: "hero", damage: 1, vitality: 3 });
    expect(odds).toMatchObject({ wounds: near((20 / 36) * (4 / 6)), putOut: 0 });
  });

  test("with no damage never wounds", () => {
    const odds = shotOdds({ shot, saveDice: 1, targetRank: "hero", damage: 0, vitality: 1 });
    expect(odds).toMatchObject({ wounds: 0, losses: [near(1)] });
  });
});
