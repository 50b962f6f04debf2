import { describe, expect, test } from "vitest";
import { goalBlind, LINEUPS, playScenario } from "../../../bench/scenarios.ts";
import { fieldFor } from "../../../src/rules/referee/scenario.ts";
import { readyScenarios } from "../../../src/table/actions/scenarios.ts";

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
