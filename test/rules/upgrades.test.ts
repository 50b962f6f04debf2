import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packageFile } from "../../src/package-files.ts";
import { loadGame, newGame } from "../../src/rules/referee/registry.ts";
import type { Upgrade } from "../../src/rules/referee/upgrades.ts";
import { UPGRADES, upgraded } from "../../src/rules/referee/upgrades.ts";
import { STATE_VERSION } from "../../src/rules/state/game.ts";
import { Playing } from "./playing.ts";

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

test("a move that waited for a reaction in version 2 is made, whatever its target is called by then", () => {
  const table = new Playing("pulp");
  table.game = loadGame(JSON.parse(readFileSync(packageFile("test/fixtures/games/state-2-waiting-move.json"), "utf8")));
  table.gm({ kind: "edit", character: "Jack", rename: "John" });
  table.p1(table.answer("decline"));
  expect(table.the("moved")).toMatchObject({ name: "Thug 1", to: "J9", reaches: ["John"] });
});
