import { describe, expect, test } from "vitest";
import { conditionsOf } from "../../src/rules/play/conditions.ts";
import { isActing } from "../../src/rules/state/pieces.ts";
import { namesOf } from "../../src/rules/text/names.ts";
import { Playing } from "./playing.ts";

describe.each([
  ["pulp", "Luck 2", "6 1", "6"],
  ["supersystem", "Stk 4, Str 4, Dge 4, Tou 4, Mnd 4, Res 4, Sen 4, AP 9, Vitality 6", "6 1", ""],
] as const)("in %s", (rules, stats, opening, dealing) => {
  function underWay() {
    const table = new Playing(rules);
    table.p1({ kind: "create", name: "Rex", stats });
    table.p2({ kind: "create", name: "Ally", stats });
    table.gm({ kind: "edit-team", team: "Team Ally", side: "Team Rex" });
    table.gm({ kind: "spawn", name: "Ogre", stats });
    table.gm({ kind: "start-scene" }, opening);
    if (table.game.questions.length > 0) table.gm({ kind: "skip" });
    return table;
  }
  const conditions = (table: Playing, name: string) => [
    ...namesOf(conditionsOf(table.game, table.model(name))),
    ...table.model(name).conditions,
  ];

  test.each([false, true])("whoever comes back (made again: %s) has lost all that they had", (again) => {
    const table = underWay();
    table.p1({ kind: "move", character: "Rex", to: "2 north" });
    table.gm({ kind: "set", who: "Rex", vitality: 1, conditions: "held, poisoned", luck: rules === "pulp" ? 1 : null });
    const { vitality, luck } = table.model("Rex");

    table.p1({ kind: "leave" });
    if (again) {
      table.gm({ kind: "remove", who: "Rex" });
      table.p1({ kind: "create", name: "Rex", stats });
    }
    table.gm({ kind: "join", who: "Rex" });

    expect(conditions(table, "Rex")).toEqual(["held", "poisoned"]);
    expect(table.model("Rex")).toMatchObject({ vitality, luck, points: 0 });
    expect(isActing(table.game, table.model("Rex"))).toBe(false);
  });

  test("points that are dealt afresh before play begins pay for a condition afresh", () => {
    const table = underWay();
    table.gm({ kind: "set", who: "Rex", conditions: "knocked down" });
    const { points } = table.model("Rex");

    table.p1({ kind: "leave" });
    table.gm({ kind: "join", who: "Rex" }, dealing);

    expect(table.model("Rex").points).toBe(points);
  });

  test("a model comes out of hiding with the conditions that it had there", () => {
    const table = underWay();
    table.gm({ kind: "spawn", name: "Spy", stats, hidden: true, at: "A1" });
    table.gm({ kind: "set", who: "Spy", conditions: "held" });
    table.gm({ kind: "place", who: "Spy", at: "B1" });

    table.gm({ kind: "reveal", who: "Spy" });

    expect(conditions(table, "Spy")).toEqual(["held"]);
  });
});
