import { describe, expect, test } from "vitest";
import { faultIn } from "../../src/rules/checks/consistency.ts";
import { seededDice } from "../../src/rules/dice/dice.ts";
import { hideModel } from "../../src/rules/play/secrets/hiding.ts";
import { perform, stepOn } from "../../src/rules/referee/referee.ts";
import { rulesOf } from "../../src/rules/referee/registry.ts";
import { seenBy } from "../../src/rules/referee/seen.ts";
import { copyOf, RULES_NAMES } from "../../src/rules/state/game.ts";
import { findModel } from "../../src/rules/state/lookup.ts";
import { namesOf } from "../../src/rules/text/names.ts";
import { Playing } from "./playing.ts";

describe.each(RULES_NAMES)("%s", (rules) => {
  /** Ann has hidden in the middle of a scene. */
  function vanished() {
    const table = new Playing(rules);
    const [sample] = namesOf(rulesOf(table.game).sheets.samples);
    table.p1({ kind: "sample", sample, as: "Ann" });
    table.gm({ kind: "sample", sample, as: "Bob", owner: "gm" });
    const step = stepOn(copyOf(table.game), { owner: 9, gm: true }, seededDice(1));
    perform(step, [{ kind: "start-scene" }, { kind: "place", who: "Ann", at: "C3" }]);
    for (const { id } of step.game.questions) perform(step, [{ kind: "answer", question: id, choice: "0" }]);
    const ann = findModel(step.game, "Ann");
    hideModel(step, ann);
    perform(step, []);
    table.game = step.game;
    return { table, ann };
  }

  test("a model that hides in play is seen by its player and the GM alone, and the fight goes on", () => {
    const { table } = vanished();
    const seen = (owner: number, gm = false) => namesOf(seenBy(table.game, { owner, gm }).models);
    expect([seen(1), seen(2), seen(9, true)]).toEqual([["Ann", "Bob"], ["Bob"], ["Ann", "Bob"]]);
    expect([table.up, table.game.questions, faultIn(table.game, 9)]).toEqual([["Bob"], [], null]);
  });

  test("it comes back as itself when its player moves it", () => {
    const { table, ann } = vanished();
    table.p1({ kind: "move", character: "Ann", to: "C4" }, "");
    expect([table.model("Ann").id, table.cell("Ann"), table.game.hidden]).toEqual([ann.id, "C4", []]);
  });

  test("it is back for the scene's end", () => {
    const { table } = vanished();
    table.gm({ kind: "end-scene" });
    expect(namesOf(table.the("scene-ended").records).sort()).toEqual(["Ann", "Bob"]);
  });
});
