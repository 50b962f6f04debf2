import { describe, expect, test } from "vitest";
import { goalBlind, LINEUPS, playScenario } from "../../../bench/scenarios.ts";
import { fieldFor } from "../../../src/rules/adventures/scenario.ts";
import { openField } from "../../../src/rules/battlefield/field.ts";
import { seededDice } from "../../../src/rules/dice/dice.ts";
import { perform, stepOn } from "../../../src/rules/referee/referee.ts";
import { readyScenarios } from "../../../src/table/adventures/scenarios.ts";
import { botTurn, position } from "./battles.ts";

describe.each(readyScenarios())("$id", (scenario) => {
  test("has a map that is the same from either edge", () => {
    const cells = [...fieldFor(scenario).rows.join("")];
    expect(cells.toReversed()).toEqual(cells);
  });

  test("ends within eight rounds, and neither edge wins over 60% of mirrored battles", () => {
    const { battles, wins, longest } = playScenario(scenario, LINEUPS, 20);
    expect(longest).toBeLessThanOrEqual(8);
    expect(Math.max(...wins)).toBeLessThanOrEqual(0.6 * battles);
  }, 60_000);

  test("is won more often by the bot than by one that is blind to goals", () => {
    const { wins } = playScenario(scenario, LINEUPS, 12, { rival: goalBlind });
    expect(wins[0]).toBeGreaterThan(wins[1]);
  }, 60_000);
});

test("the bot leaves by the edge that a GM's goal names, and opens a door to get there", () => {
  const game = position([{ Wildman: "E9" }, { Zoya: "A10" }], openField(10, 10));
  perform(stepOn(game, { owner: "gm", gm: true }, seededDice(1)), [
    { kind: "terrain", terrain: "wall", area: "A5:J5" },
    { kind: "object", name: "Gate", is: "door", at: "E5" },
    { kind: "goal", win: "get all off the north edge", side: "Side 1" },
  ]);
  expect(botTurn(game).intents.map(({ kind }) => kind)).toEqual(["move", "handle", "move"]);
  expect(game.scene).toBeNull();
});
