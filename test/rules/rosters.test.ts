import { describe, expect, test } from "vitest";
import { lossesOf } from "../../src/rules/play/roster/characters.ts";
import { Playing } from "./playing.ts";
import { gunfight, party } from "./pulp-tables.ts";
import { battle, PLAIN, teams } from "./supersystem-tables.ts";

const SECOND_HERO = { kind: "create", name: "Rex", rank: "hero", stats: "agility 1" } as const;

describe("the budget", () => {
  test("a Hero with Intuition 4, Agility 3 and Luck 2 costs 63", () => {
    const table = new Playing("pulp");
    table.p1({ kind: "create", name: "Jack", rank: "hero", stats: "intuition 4, agility 3, luck 2" });
    expect(table.the("sheet").bill).toContain("= 63 points");
  });

  test("may be spent to the last point, and says by how much it is passed", () => {
    const table = party();
    table.p1(SECOND_HERO);
    expect(table.the("sheet").bill).toContain("100 of 100");
    expect(() => table.p1({ kind: "edit", character: "Rex", stats: "luck 1" })).toThrow("1 point over budget");
    table.gm({ kind: "award", who: "Jack", points: 1 });
    table.p1({ kind: "edit", character: "Rex", stats: "luck 1" });
    expect(table.the("sheet").bill).toContain("101 of 101");
  });

  test("is a setting, and covers all of a player's teams and imports", () => {
    const table = party();
    table.set("budget", "90");
    table.p1({ kind: "create-team", name: "Reserves" });
    expect(() => table.p1(SECOND_HERO)).toThrow("over budget");
    const member = { name: "Twin", sheet: table.model("Jack").sheet, leader: false, squad: null, portrait: null };
    const arrival = { kind: "import-team", roster: { name: null, members: [member] }, rename: "auto" } as const;
    table.p1(arrival);
    expect(table.game.questions).toMatchObject([{ kind: "budget", budget: 90 }]);
    expect(() => table.p1(arrival)).toThrow("yet to rule");
  });

  test("refunds freely until a model has played, and then only by the GM", () => {
    const table = party();
    table.p1({ kind: "edit", character: "Jack", stats: "intuition 3" });
    table.gm({ kind: "call-save", who: "Jack" }, "6");
    expect(() => table.p1({ kind: "edit", character: "Jack", stats: "intuition 2" })).toThrow("has played");
    expect(() => table.p1({ kind: "remove", who: "Jack" })).toThrow("has played");
    table.p1({ kind: "edit", character: "Jack", stats: "driving 2" });
    table.gm({ kind: "edit", character: "Jack", stats: "intuition 2" });
    expect(table.the("sheet").bill).toContain("65 of 100");
  });

  test("is not dodged by handing a team over, or its award", () => {
    const table = party();
    expect(() => table.p1({ kind: "edit-team", owner: 2 })).toThrow("over budget");
    table.gm({ kind: "award", who: "Jack", points: 50 });
    table.p1({ kind: "create-team", name: "Reserves" });
    table.p1({ ...SECOND_HERO, stats: "agility 5" });
    table.p1({ kind: "edit-team", team: "Reserves", members: "Jack" });
    expect(() => table.p1({ kind: "edit-team", team: "Team Jack", owner: 2 })).toThrow("over budget");
    table.gm({ kind: "edit-team", team: "Reserves", owner: 2 });
    expect(table.notes).toContain("changes hands");
  });

  test("is not dodged by way of an Extra, or another's model", () => {
    const table = party();
    expect(() => table.p1({ ...SECOND_HERO, rank: "extra" })).toThrow("Extras belong to the GM");
    expect(() => table.p1({ kind: "edit-team", members: "Vera" })).toThrow("not yours");
    table.gm({ kind: "spawn", name: "Guide" });
    table.gm({ kind: "edit-team", team: "The cast", owner: 1 });
    expect(() => table.p1({ kind: "edit", character: "Guide", stats: "weapons 10" })).toThrow(
      "Extras belong to the GM",
    );
  });
});

describe("losses", () => {
  function hurt() {
    const table = teams([["Zoya"]]);
    table.gm({ kind: "damage", who: "Zoya", amount: 5 });
    return table;
  }

  test("stay through an edit", () => {
    const table = hurt();
    expect(() => table.p1({ kind: "edit", character: "Zoya", stats: "Vitality 5" })).toThrow("has lost 5");
    table.p1({ kind: "edit", character: "Zoya", stats: "Vitality 6" });
    table.p1({ kind: "edit", character: "Zoya", stats: "Vitality 12" });
    expect(table.model("Zoya").vitality).toBe(7);
  });

  test.each(["Zoya", "Zed"])("stay when a model is removed as %s and made again, until a rest", (name) => {
    const table = hurt();
    table.p1({ kind: "edit", character: "Zoya", rename: name });
    table.p1({ kind: "remove", who: name });
    table.p1({ kind: "sample", sample: "Zoya" });
    expect(table.model("Zoya").vitality).toBe(7);
    expect(table.notes).toContain("has the wounds and lost Luck");
    table.gm({ kind: "rest" });
    expect([table.model("Zoya").vitality, table.game.scars]).toEqual([12, []]);
  });

  test("are one model's alone, and never the cast's", () => {
    const table = hurt();
    table.p2({ kind: "sample", sample: "Zoya" });
    table.p1({ kind: "remove", who: "Zoya" });
    table.gm({ kind: "spawn", name: "Zoya" });
    expect(table.game.models.map(({ vitality }) => vitality)).toEqual([12, 12]);
  });

  test("travel with a copy", () => {
    const zoya = hurt().model("Zoya");
    const table = teams([]);
    const members = [{ ...zoya, leader: false }];
    table.p1({ kind: "import-team", roster: { name: null, members }, losses: [lossesOf(zoya)] });
    expect(table.model("Zoya").vitality).toBe(7);
  });

  test("of Luck are not made good by buying more", () => {
    const table = party();
    table.gm({ kind: "set", who: "Jack", luck: 0 });
    table.p1({ kind: "edit", character: "Jack", stats: "luck 3" });
    expect(table.model("Jack").luck).toBe(1);
  });

  test("that are coming are not dodged by editing, removing or leaving", () => {
    const table = teams([["Ace"]]);
    table.gm({ kind: "call-save", who: "Ace", damage: 2, ask: true });
    expect(() => table.p1({ kind: "edit", character: "Ace", stats: "Tou 20" })).toThrow("still open");
    expect(() => table.p1({ kind: "remove", who: "Ace" })).toThrow("still open");
    table.p1({ kind: "retire" });
    expect([table.model("Ace").vitality, table.waits]).toEqual([4, []]);
  });

  test.each([
    ["hero", "Jack", 4],
    ["sidekick", "Sparks", 4],
    ["extra", "Thug", 0],
  ])("stay when %s-vitality changes", (rank, name, vitality) => {
    const table = party();
    table.p1({ kind: "sample", sample: "Sparks" });
    table.gm({ kind: "spawn", name: "Thug" });
    table.gm({ kind: "damage", who: name, amount: 1 });
    table.set(`${rank}-vitality`, "5");
    expect(table.model(name)).toMatchObject({ vitality, maxVitality: 5 });
  });
});

describe("names", () => {
  test("O'Hara is o’hara, and cannot be made twice", () => {
    const table = teams([["O'Hara"]]);
    table.gm({ kind: "damage", who: "o’hara", amount: 1 });
    expect(table.the("vitality").name).toBe("O'Hara");
    expect(() => table.p1({ kind: "create", name: "O’Hara", stats: PLAIN })).toThrow("already");
  });

  test("doc is Doc, and Do could be either", () => {
    const table = teams([["Doc Shock", "Doc"]]);
    expect(table.model("doc").name).toBe("Doc");
    expect(() => table.gm({ kind: "check", who: "Do", skill: "sense" })).toThrow("Doc Shock or Doc");
  });

  test("K9 could be a model or a cell", () => {
    const table = battle(["Ace"], ["K9"]);
    table.place({ Ace: "K11", K9: "O9" });
    expect(() => table.p1({ kind: "move", to: "K9" })).toThrow("the model or the cell");
    table.p1({ kind: "move", to: "cell K9" });
    expect(table.cell("Ace")).toBe("K9");
    table.p1({ kind: "move", to: "model k9" });
    expect(table.cell("Ace")).toBe("N9");
  });

  test.each(["All", "Tom, Dick", " ", "x".repeat(41)])("“%s” is no name", (name) => {
    expect(() => teams([]).p1({ kind: "create", name, stats: PLAIN })).toThrow(/name/);
  });
});

test("a roster changes during a scene only by the GM, and a removed model's id is never used again", () => {
  const table = gunfight("2 1");
  expect(() => table.p1({ kind: "sample", sample: "Sparks" })).toThrow("only the GM");
  expect(() => table.p1({ kind: "edit", character: "Jack", stats: "driving 1" })).toThrow("only the GM");
  const { id } = table.model("Thug 2");
  table.gm({ kind: "attack", character: id, target: "Jack" });
  table.gm({ kind: "remove", who: "Thug 2" });
  expect(table.waits).toEqual(["gm: turn"]);
  table.gm({ kind: "spawn", name: "Thug" });
  expect(() => table.gm({ kind: "done", character: id })).toThrow("no longer in the game");
});

test.each([
  { kind: "set", who: "Jack", luck: -1 },
  { kind: "heal", who: "Jack", amount: 0.5 },
  { kind: "call-save", who: "Jack", damage: -2, ask: true },
  { kind: "spawn", name: "Thug", count: 2 ** 40 },
] as const)("a figure out of range is refused: %o", (intent) => {
  expect(() => party().gm(intent)).toThrow("Give a whole number");
});

test("the largest game plays, and holds no more", () => {
  const table = party(null);
  table.gm({ kind: "spawn", name: "Thug", count: 198 });
  expect(() => table.gm({ kind: "spawn", name: "Straw" })).toThrow("at most 200");
  table.gm({ kind: "start-scene" }, "6 5");
  table.place({ Thug: "40", "Thug 198": "3" });
  table.gm({ kind: "remove", who: "Thug 1" });
  table.p1({ kind: "attack", target: "nearest" });
  expect(table.the("shot")).toMatchObject({ target: "Thug 198", range: 3 });
});
