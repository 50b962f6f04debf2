import { describe, expect, test } from "vitest";
import { openField } from "../../src/rules/battlefield/field.ts";
import { gunfight, party, pointsOf } from "./pulp-tables.ts";

const STEP = { kind: "move", to: "2 south" } as const;

describe("squads", () => {
  function squad() {
    const table = party();
    for (const name of ["Kid", "Cook"]) table.p1({ kind: "create", name, rank: "sidekick", stats: "agility 1" });
    return table;
  }

  test("the book's Hero and two Sidekicks roll 4, and share 6 points", () => {
    const table = squad();
    table.gm({ kind: "start-scene" }, "4 2");
    expect(table.all("action-points")[0]).toMatchObject({ names: ["Jack", "Kid", "Cook"], sidekicks: 2, points: 6 });
    table.p1({ ...STEP, character: "Kid" });
    table.p1({ ...STEP, character: "Cook" });
    expect(pointsOf(table, "Jack", "Kid", "Cook")).toEqual([4, 4, 4]);
  });

  test("only standing Sidekicks count, and one who is brought back shares what is left", () => {
    const table = squad();
    table.gm({ kind: "start-scene" }, "4 2");
    table.gm({ kind: "damage", who: "Kid, Cook", amount: 2 });
    table.p1({ ...STEP, character: "Jack" });
    table.gm({ kind: "heal", who: "Kid", amount: 1 });
    expect(pointsOf(table, "Jack", "Kid", "Cook")).toEqual([5, 5, 0]);
    expect(table.up).toEqual(["Jack", "Kid"]);
    table.p1({ kind: "done" });
    table.p2({ kind: "done" }, "4 2");
    expect(table.model("Jack").points).toBe(5);
  });

  test("a player may name their squads, and a lone Sidekick adds nothing", () => {
    const table = squad();
    table.p1({ kind: "edit-team", squads: "Jack, Kid" });
    table.gm({ kind: "start-scene" }, "4 1 2");
    expect(pointsOf(table, "Jack", "Kid", "Cook", "Vera")).toEqual([5, 5, 2, 1]);
  });
});

describe("the order", () => {
  test("goes by points, with players before the GM's 3, and is rolled again each turn", () => {
    const table = gunfight("3 5");
    expect(table.up).toEqual(["Vera"]);
    expect(() => table.p1(STEP)).toThrow("It is the turn of Vera");
    table.p2({ kind: "done" });
    expect(table.up).toEqual(["Jack"]);
    table.p1({ kind: "done" });
    expect(table.up).toEqual(["Thug 1", "Thug 2"]);
    table.gm({ kind: "done" }, "6 1");
    expect([table.the("round").title, ...pointsOf(table, "Jack", "Vera", "Thug 1")]).toEqual(["Round 2", 6, 1, 3]);
  });

  test("tied players roll off once for the turn", () => {
    const table = gunfight("6 6 2 2 1 5");
    expect(table.up).toEqual(["Vera"]);
    table.p2(STEP);
    table.p2({ kind: "pass" });
    table.p1(STEP);
    table.gm({ kind: "set", who: "Thug 1", points: 6 });
    table.p1({ kind: "pass" });
    table.gm({ kind: "done" });
    expect([table.all("roll-off"), table.up]).toEqual([[], ["Vera"]]);
  });

  test("a unit keeps acting until it passes, which needs an action, and comes up again by what it has left", () => {
    const table = gunfight("6 5");
    expect(() => table.p1({ kind: "pass" })).toThrow("must act once");
    table.p1(STEP);
    table.p1(STEP);
    expect(table.up).toEqual(["Jack"]);
    expect(() => table.p2({ kind: "pass" })).toThrow("not yours");
    table.p1({ kind: "pass" });
    table.p2({ kind: "done" });
    expect([table.up, table.model("Jack").points]).toEqual([["Jack"], 4]);
  });

  test("there is no pass when nobody else has points", () => {
    const table = gunfight("2 5");
    table.p2({ kind: "done" });
    table.gm({ kind: "done" });
    table.p1(STEP);
    expect(() => table.p1({ kind: "pass" })).toThrow("nobody to pass to");
  });

  test("only its own player, or the GM, takes back an action that waits", () => {
    const table = gunfight("6 5");
    table.p1({ kind: "act", doing: "search", skill: "intuition" });
    expect(() => table.p2({ kind: "done" })).toThrow("not yours");
    expect(() => table.p2({ kind: "pass" })).toThrow("waits for the GM");
    // Even a unit that shares the turn with it cannot.
    if (table.game.scene) Object.assign(table.game.scene.turn as object, { up: table.game.models.map(({ id }) => id) });
    expect(() => table.p2({ kind: "done" })).toThrow("the action of Jack");
    table.p1({ kind: "done" });
    expect(table.waits).toEqual(["2: turn"]);
  });

  test("the GM can skip a player's turn", () => {
    const table = gunfight("6 5");
    table.gm({ kind: "skip" });
    expect([table.the("on-behalf").name, table.up]).toEqual(["Jack", ["Vera"]]);
  });
});

test.each([undefined, null])("a move is 7 cm plus Agility, twice a turn at most (map: %s)", (field) => {
  const table = gunfight("6 1", field);
  expect(() => table.p1({ kind: "move", to: "12 south" })).toThrow("can go 10 cm");
  table.p1({ kind: "move", to: "10 south" });
  table.p1({ kind: "move", to: "10 south" });
  expect(table.model("Jack").points).toBe(4);
  expect(() => table.p1(STEP)).toThrow("moved twice");
});

describe("a batch", () => {
  function mob() {
    const table = party();
    table.gm({ kind: "spawn", name: "Thug", count: 12 });
    table.gm({ kind: "orders", who: "Jack, Vera", orders: { react: "never" } });
    table.gm({ kind: "start-scene" }, "1 2");
    table.place({ Jack: "J10", Vera: "M10", Thug: "J5" });
    return table;
  }

  test("fires in one command, at targets dealt out in order", () => {
    const table = mob();
    table.gm({ kind: "attack", character: "Thugs", target: "Jack, Vera" });
    expect(table.all("shot").map(({ target }) => target)).toEqual(Array(6).fill(["Jack", "Vera"]).flat());
    expect([table.waits, table.model("Thug 12").points]).toEqual([["gm: turn"], 2]);
  });

  test.each(["J7", "Jack"])("sent to %s crowds round it, and nobody loses a move", (to) => {
    const table = mob();
    table.place({ Thug: to === "Jack" ? "J7" : "J3" });
    table.gm({ kind: "move", character: "Thug", to });
    expect(table.notes).not.toContain("lost");
    expect(table.all("moved").length).toBeGreaterThan(8);
  });

  test("passes over, at no cost, whoever cannot do it", () => {
    const table = mob();
    table.place({ "Thug 1": "AJ36" });
    table.gm({ kind: "attack", character: "Thug", target: "nearest" });
    expect(table.notes).toContain("Thug 1 holds back");
    expect(pointsOf(table, "Thug 1", "Thug 2")).toEqual([3, 2]);
  });

  test("asks each target once", () => {
    const table = mob();
    table.p1({ kind: "orders", orders: { react: "ask" } });
    table.gm({ kind: "attack", character: "Thug", target: "Jack" });
    expect(table.waits).toEqual(["1: react"]);
    table.p1(table.answer("decline"));
    expect(table.all("shot")).toHaveLength(12);
  });
});

describe("coming and going", () => {
  test("a latecomer needs the GM's yes, and acts from the next turn", () => {
    const table = gunfight("6 5");
    table.p1({ kind: "done" });
    table.p3({ kind: "sample", sample: "Duke" });
    table.p3({ kind: "join" });
    table.gm(table.answer("yes"));
    expect(() => table.p3({ ...STEP, character: "Duke" })).toThrow("next round");
    table.p2({ kind: "leave" });
    table.gm({ kind: "done" }, "1 6");
    expect(table.up).toEqual(["Duke Malone"]);
  });

  test("a yes on a full battlefield says so, and closes the question", () => {
    const table = party(openField(8, 8));
    table.gm({ kind: "start-scene" }, "6 5");
    table.place({ Jack: "A1", Vera: "B1" });
    table.gm({ kind: "terrain", terrain: "wall", area: "C1:H1, A2:H8" });
    table.p3({ kind: "sample", sample: "Duke" });
    table.p3({ kind: "join" });
    table.gm(table.answer("yes"));
    expect(table.notes).toContain("no room");
    expect(table.waits).toEqual(["1: turn"]);
  });

  test("wounds and lost Luck go into the next scene, until a rest", () => {
    const table = gunfight("6 5");
    table.p1({ kind: "attack", target: "Thug 1", luck: true });
    table.gm({ kind: "damage", who: "Jack", amount: 2 });
    table.gm({ kind: "end-scene" });
    table.gm({ kind: "start-scene", name: "Cairo, 1936" }, "6 5");
    expect(table.model("Jack")).toMatchObject({ vitality: 1, luck: 1 });
    table.gm({ kind: "rest" });
    expect(table.model("Jack")).toMatchObject({ vitality: 3, luck: 2 });
  });
});

describe("the setting", () => {
  test.each([
    ["ties", "gm"],
    ["gm-points", "4"],
  ])("%s %s puts the cast first", (name, value) => {
    const table = gunfight("3 5");
    table.set(name, value);
    table.gm({ kind: "end-scene" });
    table.gm({ kind: "start-scene" }, "3 1");
    expect(table.waits).toEqual(["gm: turn"]);
  });

  test("points-rolled once keeps the first roll", () => {
    const table = gunfight("6 5");
    table.set("points rolled", "once");
    for (const seat of [table.p1, table.p2, table.gm]) seat({ kind: "done" });
    expect(table.all("action-points")).toMatchObject([
      { thrown: null, points: 6 },
      { thrown: null, points: 5 },
    ]);
    table.set("points-rolled", "each turn");
    expect(table.game.settings["points-rolled"]).toBe("each-turn");
  });
});
