import { expect, test } from "vitest";
import { loadGame, newGame } from "../../src/rules/referee/registry.ts";
import type { Upgrade } from "../../src/rules/referee/upgrades.ts";
import { UPGRADES, upgraded } from "../../src/rules/referee/upgrades.ts";
import { STATE_VERSION } from "../../src/rules/state/game.ts";

test("there is an upgrade from every earlier version of the state", () => {
  expect(UPGRADES).toHaveLength(STATE_VERSION - 1);
});

test("old state passes through each later upgrade, in order", () => {
  const noting =
    (mark: string): Upgrade =>
    (state) => ({ ...state, marks: `${state.marks}${mark}${state.version}` });
  const state = upgraded({ version: 1, rules: "pulp", marks: "" }, [noting("a"), noting("b")]);
  expect(state).toEqual({ version: 3, rules: "pulp", marks: "a1b2" });
});

test("state from a later version is never guessed at", () => {
  expect(() => loadGame({ ...newGame("pulp", null), version: STATE_VERSION + 1 })).toThrow(/version/);
});
