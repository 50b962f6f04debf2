import { describe, expect, test } from "vitest";
import { gunfight, pointsOf } from "./pulp-tables.ts";

const SHOT = { kind: "attack", character: "Thug 1", target: "Jack" } as const;

describe.each([undefined, null])("before the GM's action (map: %s)", (field) => {
  function underFire() {
    const table = gunfight("2 1", field);
    table.gm(SHOT);
    return table;
  }

  test("only the target is asked, and the shot follows a no", () => {
    const table = underFire();
    expect([table.waits, table.all("shot")]).toEqual([["1: react"], []]);
    expect(() => table.p2(table.answer("decline"))).toThrow("not yours");
    table.p1(table.answer("decline"));
    expect([table.the("shot").name, ...pointsOf(table, "Jack", "Thug 1")]).toEqual(["Thug 1", 2, 2]);
  });

  test("a Hero who drops the Extra first is never fired on", () => {
    const table = underFire();
    table.p1(table.answer("fire"), "5 1");
    expect([table.the("shot").name, table.model("Jack").points]).toEqual(["Jack", 1]);
    expect(table.notes).toContain("Thug 1's attack is lost");
  });

  test("return fire may risk Luck", () => {
    const table = underFire();
    table.p1({ kind: "react", choice: "fire-luck" });
    expect(table.model("Jack").luck).toBe(1);
  });

  test("a reaction is one action, at any target, and provokes none", () => {
    const table = gunfight("2 1", field);
    table.gm({ kind: "orders", orders: { react: "fire" } });
    table.gm(SHOT);
    table.p1({ kind: "attack", target: "Thug 2" });
    expect(table.all("shot").map(({ name }) => name)).toEqual(["Jack", "Thug 1"]);
  });

  test("an action in reaction waits for its difficulty, and the shot for both", () => {
    const table = underFire();
    table.p1({ kind: "act", doing: "kick the table over", skill: "agility" });
    expect(table.waits).toEqual(["gm: difficulty"]);
    table.gm(table.answer("normal"));
    expect(table.events.map(({ kind }) => kind)).toEqual(["reaction", "action", "shot"]);
  });

  test.each(["refuse", "impossible"])("a reaction ruled “%s” is offered again", (ruling) => {
    const table = underFire();
    table.p1({ kind: "act", doing: "catch the bullet", skill: "agility" });
    table.gm(table.answer(ruling));
    expect([table.waits, table.model("Jack").points]).toEqual([["1: react"], 2]);
  });

  test("stepping out of reach loses the blow, with its point, but not a shot", () => {
    for (const [weapon, shots] of [
      ["fists", 0],
      ["pistol", 1],
    ] as const) {
      const table = gunfight("2 1", field);
      table.place({ "Thug 1": field === null ? "contact" : "J9" });
      table.gm({ ...SHOT, with: weapon });
      table.p1({ kind: "move", to: "6 south" });
      expect([table.all("shot").length, table.model("Thug 1").points]).toEqual([shots, 2]);
    }
  });

  test("those who watch are asked too, and stop being asked once the actor is down", () => {
    const table = gunfight("2 1", field);
    table.p2({ kind: "orders", orders: { react: "watch" } });
    table.gm(SHOT);
    expect(table.waits).toEqual(["1: react", "2: react"]);
    table.p2(table.answer("fire", "Vera"), "6 1");
    expect(table.waits).toEqual(["gm: turn"]);
  });

  test("a flagged move asks everyone, and a plain one nobody", () => {
    const table = gunfight("2 1", field);
    table.gm({ kind: "move", character: "Thug 1", to: "2 west" });
    expect(table.waits).toEqual(["gm: turn"]);
    table.gm({ kind: "move", character: "Thug 1", to: "2 west", flag: true });
    expect(table.waits).toEqual(["1: react", "2: react"]);
    table.gm({ kind: "skip" });
    expect(table.the("moved").name).toBe("Thug 1");
  });

  test.each([
    ["never", ["Thug 1"]],
    ["fire", ["Jack", "Thug 1"]],
  ] as const)("orders of %s keep nobody waiting", (react, shooters) => {
    const table = gunfight("2 1", field);
    table.p1({ kind: "orders", orders: { react } });
    table.gm(SHOT);
    expect(table.all("shot").map(({ name }) => name)).toEqual(shooters);
  });
});

test("diving for cover makes the shot harder, and counts as a move", () => {
  const table = gunfight("2 1");
  table.gm({ kind: "terrain", terrain: "cover", area: "I10" });
  table.gm(SHOT);
  table.p1(table.answer("cover"));
  expect(table.the("shot")).toMatchObject({ cover: true, roll: { difficulty: "difficult" } });
  table.gm(SHOT);
  table.p1(table.answer("away"));
  table.gm(SHOT);
  expect(table.choices()).not.toContain("away");
});

test("with no points left a reaction is free, up to the cap if there is one", () => {
  const table = gunfight("1 2");
  table.set("free-reactions", "1");
  const free = [1, 2].map(() => {
    table.gm(SHOT);
    table.p1(table.answer("fire"));
    return table.the("reaction").free;
  });
  expect(free).toEqual([false, true]);
  table.gm(SHOT);
  expect(table.the("shot").name).toBe("Thug 1");
});

test("between players the action comes first, and a target still standing reacts", () => {
  const table = gunfight("6 4");
  table.p1({ kind: "attack", target: "Vera" }, "6 1");
  expect([table.model("Vera").vitality, table.waits]).toEqual([2, ["2: react"]]);
  expect(() => table.p1({ kind: "done" })).toThrow("a reaction from Vera");
  table.p2(table.answer("fire"));
  expect([table.waits, table.model("Vera").points]).toEqual([["1: turn"], 3]);
  table.gm({ kind: "set", who: "Vera", vitality: 1 });
  table.p1({ kind: "attack", target: "Vera" }, "6 1");
  expect(table.waits).toEqual(["1: turn"]);
});

test("the cast reacts only under orders", () => {
  const table = gunfight("6 4");
  table.p1({ kind: "attack", target: "Thug 1" });
  expect(table.all("reaction")).toEqual([]);
  table.gm({ kind: "orders", orders: { react: "fire" } });
  table.p1({ kind: "attack", target: "Thug 1" });
  expect(table.the("reaction").name).toBe("Thug 1");
});

test("a situation offers every player a reaction, in any order", () => {
  const table = gunfight("6 4");
  table.gm({ kind: "situation", text: "The roof groans. ".repeat(20) });
  table.p2({ kind: "move", to: "4 south" });
  expect(table.waits).toEqual(["1: react"]);
  table.p1({ kind: "react", choice: "decline" });
  expect([table.waits, pointsOf(table, "Jack", "Vera")]).toEqual([["1: turn"], [6, 3]]);
});

test("an action whose last point went on a reaction is not rolled for nothing", () => {
  const table = gunfight("6 4");
  table.gm({ kind: "set", who: "Jack", points: 1 });
  table.p1({ kind: "act", doing: "search", skill: "intuition" });
  table.gm({ kind: "situation", text: "A dart!", who: "Jack" });
  table.p1({ kind: "move", to: "4 south" });
  table.gm(table.answer("normal"));
  expect([table.all("action"), table.up]).toEqual([[], ["Vera"]]);
});

test.each([
  ["on a map, by name", undefined, { to: "Jack" }],
  ["on a map, towards", undefined, { to: "towards Jack" }],
  ["with no map, by name", null, { to: "Jack" }],
  ["with no map, by a distance", null, { to: "6", reach: "Jack" }],
])("a move that waits for a reaction outlasts the renaming of whom it heads for: %s", (_, field, move) => {
  const table = gunfight("1 2", field);
  table.place({ "Thug 1": field === null ? "6" : "J7" });
  table.gm({ kind: "move", character: "Thug 1", ...move });
  table.gm({ kind: "edit", character: "Jack", rename: "John" });
  table.gm({ kind: "edit", character: "Vera", rename: "Jack" });
  table.p1(table.answer("decline"));
  expect(table.the("moved").reaches).toEqual(["John"]);
});
