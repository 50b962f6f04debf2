import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { planRollIn, rollIn } from "../../src/rules/collections/sheet-rolls.ts";
import { seededDice } from "../../src/rules/dice/dice.ts";
import { freeRollSchema, rollPlan } from "../../src/rules/dice/free-roll.ts";
import { modified, poolText } from "../../src/rules/dice/goals.ts";
import { type PlannedPool, planRoll, type RollPlan, type RollRequest } from "../../src/rules/dice/roll-plan.ts";
import { referee } from "../../src/rules/referee/referee.ts";
import { loadGame } from "../../src/rules/referee/registry.ts";
import { attempt, Refusal } from "../../src/rules/text/refusal.ts";
import { gunfight, party } from "./pulp-tables.ts";
import { battle, teams } from "./supersystem-tables.ts";

const P1 = { owner: 1, gm: false };

function reading(plan: RollPlan) {
  if (plan.kind === "pulp") return `${plan.pool.dice} as ${plan.pool.rank}`;
  if (plan.kind === "plain") return `${plan.groups.map(({ count, sides }) => `${count}d${sides}`)} plus ${plan.bonus}`;
  const text = (side: PlannedPool) => poolText(modified(side.pool, side.modifiers));
  const parts = [
    text(plan.attack),
    plan.versus && `vs ${text(plan.versus)}`,
    plan.tn && `TN ${plan.tn}`,
    plan.sum && "summed",
  ];
  return parts.filter(Boolean).join(" ");
}

describe("with no game", () => {
  test.each([
    ...["5D[2]", "5d [2]", "5[2]", "5d6[2]", "5d[2]", "5D [2]", "6D[2]–1D", "6D[2]−1D", "５Ｄ［２］"].map((pool) => [
      pool,
      "5D[2]",
    ]),
    ["5D", "5D"],
    ["5", "5D"],
    ["5d6", "5D summed"],
    ["6D[1]+2D", "8D[1]"],
    ["6D[1]+2", "8D[1]"],
    ["6D[1]-1D", "5D[1]"],
    ["5D TN=3", "5D TN 3"],
    ["5d tn 3", "5D TN 3"],
    ["6D[1] vs 5D[2]", "6D[1] vs 5D[2]"],
    ["3D[0]", "3D"],
    ["2D-5D", "1D"],
    ["100D[100]", "100D[100]"],
    ["d20", "1d20 plus 0"],
    ["2d10+3", "2d10 plus 3"],
    ["2d6+1", "2d6 plus 1"],
    ["d6", "1d6 plus 0"],
  ])("%s is read as %s", (pool = "", read) => {
    expect(reading(planRoll({ pool }))).toBe(read);
  });

  test.each<[RollRequest, string]>([
    [{ pool: "6D[1]", vs: "5D[2]" }, "6D[1] vs 5D[2]"],
    [{ pool: "5D", tn: 3 }, "5D TN 3"],
    [{ pool: "4", rank: "sidekick" }, "4 as sidekick"],
    [{ pool: "4d6", rank: "extra", difficulty: "normal" }, "2 as extra"],
  ])("%o is read as %s", (request, read) => {
    expect(reading(planRoll(request))).toBe(read);
  });

  test.each([
    ["4D4D", "Try 5D[2]"],
    ["5D[2]3", "Try 5D[2]"],
    ["-3D", "Try 5D[2]"],
    ["0D", "at least one die"],
    ["9999999D", "at most 100 dice"],
    ["99D+2D", "at most 100 dice"],
    ["5D[101]", "at most 100 re-rolls"],
    ["1".repeat(201), "at most 200 characters"],
    ["strike", "no sheet to read"],
  ])("%s is refused", (pool, why) => {
    expect(() => planRoll({ pool })).toThrow(why);
  });

  test("a label is only ever text", () => {
    const label = "TN=3 guard, 2D cover [1]";
    for (const plan of [planRoll({ pool: "5D[2]", label }), planRoll({ pool: `5D[2] # ${label}` })]) {
      expect([reading(plan), plan.label]).toEqual(["5D[2]", label]);
    }
  });
});

describe("in a game", () => {
  test.each([
    ["strike", "8D[1]"],
    ["dge+2", "6D"],
    ["dmg+2D # zap", "8D[1]"],
    ["strike vs 4D", "8D[1] vs 4D"],
  ])("Doc Shock's %s is %s", (pool, read) => {
    expect(reading(planRollIn(teams([["Doc Shock"]]).game, P1, { pool }))).toBe(read);
  });

  test.each(["4", "4D", "4d6", "intuition"])("%s is a Pulp Action roll in its channel", (pool) => {
    expect(reading(planRollIn(party().game, P1, { pool }))).toBe("4 as hero");
  });

  test.each([
    ["5D", "23445", 3],
    ["5D", "13446", 4],
    ["6D[1]", "223446 5", 5],
  ])("the book's %s showing %s is %i goals", (pool, dice, goals) => {
    const table = teams([]);
    table.p1(rollIn(table.game, { owner: 1, gm: false }, { pool }), dice);
    expect(table.the("rolled").roll).toMatchObject({ attack: { roll: { goals } } });
  });

  test("a roll spends neither points nor Luck, and a secret one announces nothing", () => {
    const table = gunfight("6 4");
    const before = table.game;
    table.p1(rollIn(table.game, { owner: 1, gm: false }, { pool: "intuition+luck" }, true));
    expect(table.hidden).toMatchObject([{ name: "Jack", roll: { roll: { dice: 6, success: false } } }]);
    expect([table.events, table.game]).toEqual([[], before]);
  });
});

function jumble(words: string) {
  const word = fc.oneof(
    { weight: 9, arbitrary: fc.constantFrom(" ", ...words.split("|")) },
    { weight: 1, arbitrary: fc.string({ unit: "binary", maxLength: 2 }) },
  );
  const run = fc.array(word, { maxLength: 6 }).map((parts) => parts.join(""));
  return fc.tuple(run, fc.constantFrom(1, 1, 1, 2, 30, 2000)).map(([text, times]) => text.repeat(times));
}

test("any notation is rolled or refused", () => {
  const games = [teams([["Doc Shock"]]).game, party().game];
  const notation = jumble("0|1|5|6|100|99999999999999999999|d|D|d6|[2]|[|]|+|-|–| vs | tn |#|strike|luck|agility");
  let read = 0;
  const property = fc.property(notation, fc.constantFrom(...games), (pool, game) => {
    const plan = attempt(() => planRollIn(game, P1, { pool }));
    if (plan instanceof Refusal) return;
    freeRollSchema.parse(rollPlan(plan, seededDice(read++)).roll);
  });
  fc.assert(property, { seed: 1, numRuns: 10_000 });
  expect(read).toBeGreaterThan(200);
});

test("any destination is reached or refused", () => {
  const games = [battle(["Jack"], ["K9"]), battle(["Jack"], ["K9"], null), gunfight("6 4"), gunfight("6 4", null)];
  const destination = jumble(
    "0|4|12|.|,|999999|J|K9|ZZ| north|ne|cm|″|to |towards |cell |model |away|cover|nearest|Thug|Jack",
  );
  let moved = 0;
  const property = fc.property(destination, fc.constantFrom(...games.map(({ game }) => game)), (to, game) => {
    const ruling = referee(game, P1, [{ kind: "move", to }], seededDice(1));
    if (ruling.ok && ++moved) loadGame(JSON.parse(JSON.stringify(ruling.game)));
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
  expect(moved).toBeGreaterThan(30);
});
