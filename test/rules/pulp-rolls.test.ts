import { describe, expect, test } from "vitest";
import { Playing } from "./playing.ts";
import { gunfight, party } from "./pulp-tables.ts";

const SEARCH = { kind: "act", doing: "search the tomb", skill: "intuition" } as const;

describe("an action", () => {
  test("the book's search: Indiana Jack spends one of 5 points, and Difficult is Normal for him", () => {
    const table = new Playing("pulp");
    table.p1({ kind: "sample", sample: "Indiana Jack" });
    table.gm({ kind: "start-scene" }, "5");
    table.p1(SEARCH);
    table.gm(table.answer("difficult"), "2256");
    expect(table.the("action").roll).toMatchObject({ stepped: "normal", dice: 4, success: true });
    expect(table.model("Jack").points).toBe(4);
  });

  test("that cannot be tried costs no point", () => {
    const table = gunfight("6 4");
    table.p1(SEARCH);
    table.gm(table.answer("impossible"));
    expect(table.model("Jack").points).toBe(6);
  });

  test("may have its skill changed by the GM", () => {
    const table = party();
    table.p1(SEARCH);
    table.gm(table.answer("skill:Agility"));
    table.gm(table.answer("difficult"));
    expect(table.the("action")).toMatchObject({ skill: "Agility", roll: { dice: 3 } });
  });

  test("rolls at once under a standing difficulty, but a retry asks", () => {
    const table = party();
    table.gm({ kind: "set-difficulty", level: "normal" });
    table.p1(SEARCH);
    expect(table.the("action").roll.success).toBe(false);
    table.p1(SEARCH);
    expect(table.waits).toEqual(["gm: difficulty"]);
  });

  test.each([
    ["simple-times", "3", "normal", 9],
    ["difficult-rounds", "up", "extreme", 2],
    ["difficult-rounds", "down", "extreme", 1],
    ["extreme-dice", "2", "absurd", 2],
  ])("with %s %s, a Hero's level 3 at %s rolls %i dice", (name, value, difficulty, dice) => {
    const table = party();
    table.set(name, value);
    table.gm({ kind: "act", character: "Jack", doing: "leap", skill: "agility", difficulty });
    expect(table.the("action").roll.dice).toBe(dice);
  });
});

describe("Luck", () => {
  test.each([
    ["difficult", "1", 6, 1],
    ["difficult", "5", 6, 2],
    ["absurd", "1", 1, 2],
  ])("at %s, on a %s, makes %i dice and leaves %i", (difficulty, face, dice, luck) => {
    const table = party();
    table.p1({ ...SEARCH, luck: true });
    table.gm(table.answer(difficulty), face);
    expect([table.the("action").roll.dice, table.model("Jack").luck]).toEqual([dice, luck]);
  });

  test("cannot be added to itself", () => {
    expect(() => party().p1({ ...SEARCH, skill: "luck", luck: true })).toThrow("itself");
  });

  test("is the only reason that a check waits, and its question is answered once", () => {
    const table = party();
    table.gm({ kind: "check", who: "all", skill: "weapons" });
    expect([table.the("action").name, table.choices("Jack")]).toEqual(["Vera", ["roll", "luck"]]);
    const press = table.answer("luck");
    table.p1(press);
    expect(() => table.p1(press)).toThrow("has been answered");
    expect(table.model("Jack").luck).toBe(1);
  });

  test("is never risked on a secret check, which announces nothing", () => {
    const table = party();
    table.p1({ kind: "orders", orders: { luck: "always" } });
    table.gm({ kind: "check", who: "Jack", skill: "intuition", secret: true });
    expect([table.events, table.hidden.length, table.model("Jack").luck]).toEqual([[], 1, 2]);
  });
});

describe("a saving throw", () => {
  test.each([
    ["Jack", null, { skill: "Agility", level: 3, luck: 2 }, 5],
    ["Jack", "strength", { skill: "Strength", level: 0 }, 2],
    ["Vera", null, { skill: "Strength", level: 2 }, 2],
    ["Vera", "agility", { level: 0, luck: 0 }, 1],
  ])("of %s with %s", (who, skill, pool, dice) => {
    const table = party();
    table.gm({ kind: "call-save", who, with: skill }, "5");
    expect(table.the("saving-throw")).toMatchObject({ ...pool, success: true, thrown: { faces: { length: dice } } });
  });

  test.each([
    ["no", 2],
    ["yes", 1],
  ])("that fails, with save-lowers-luck %s, leaves Luck %i", (value, luck) => {
    const table = party();
    table.set("save-lowers-luck", value);
    table.gm({ kind: "call-save", who: "Jack", damage: 2 });
    expect(table.model("Jack")).toMatchObject({ vitality: 1, luck });
  });

  test("leaves unnamed damage to the GM, and a Luck roll takes 1 off", () => {
    const table = party();
    table.gm({ kind: "call-save", who: "Jack" });
    table.gm(table.answer("luck"), "5");
    table.gm(table.answer("2"));
    expect(table.model("Jack").vitality).toBe(2);
  });

  test("follows a failed check that has damage", () => {
    const table = party();
    table.gm({ kind: "check", who: "Vera", skill: "agility", damage: 1 });
    expect(table.events.map(({ kind }) => kind)).toEqual(["action", "saving-throw", "vitality"]);
  });

  test("that a player asked to roll holds the turn, and outlasts the scene", () => {
    const table = gunfight("2 1");
    table.p1({ kind: "orders", orders: { saves: "ask", react: "never" } });
    table.gm({ kind: "attack", character: "Thug 1", target: "Jack" }, "6");
    expect(table.waits).toEqual(["1: save"]);
    table.gm({ kind: "end-scene" });
    table.p1({ kind: "save" });
    expect(table.model("Jack").vitality).toBe(2);
  });
});

describe("a shot", () => {
  function shot(weapon: string, range: number, cover = false) {
    const table = new Playing("pulp", null);
    table.p1({ kind: "create", name: "Jack", rank: "hero", stats: `strength 1, weapons 2; carries: ${weapon}` });
    table.gm({ kind: "spawn", name: "Boss", rank: "hero", stats: "agility 1" });
    table.gm({ kind: "start-scene" }, "6");
    table.p1({ kind: "attack", target: "Boss", with: weapon, range: `${range}`, cover });
    return table;
  }

  test.each([
    ["Fists", { normal: 0 }, 1],
    ["Knife", { normal: 0, difficult: 8, extreme: 14 }, 1],
    ["Sword", { normal: 0 }, 2],
    ["Whip", { normal: 6 }, 1],
    ["Pistol", { simple: 4, normal: 15, difficult: 30, extreme: 45 }, 1],
    ["Shotgun", { simple: 8, normal: 15, difficult: 25 }, 2],
    ["Tommy gun", { simple: 10, normal: 20, difficult: 35, extreme: 50 }, 1],
    ["Rifle", { normal: 40, difficult: 60, extreme: 90 }, 2],
  ])("with %s has the bands %o, one harder in cover", (weapon, ranges, damage) => {
    const ladder = ["simple", "normal", "difficult", "extreme", "absurd"];
    const bands = Object.entries(ranges);
    for (const [index, [band, range]] of bands.entries()) {
      expect(shot(weapon, range).the("shot").roll?.difficulty).toBe(band);
      expect(shot(weapon, range, true).the("shot").roll?.difficulty).toBe(ladder[ladder.indexOf(band) + 1]);
      const beyond = shot(weapon, range + 0.1);
      expect([beyond.the("shot").roll?.difficulty, beyond.model("Jack").points]).toEqual([bands[index + 1]?.[0], 5]);
    }
    const table = shot(weapon, 0);
    table.p1({ kind: "attack", target: "Boss", with: weapon }, "5 1");
    expect(table.the("vitality").change).toBe(-damage);
  });

  test("on a map is measured at 2 cm a cell, and only the GM overrules it", () => {
    const table = gunfight("6 4");
    table.place({ "Thug 1": "J1" });
    table.p1({ kind: "attack", target: "Thug 1" });
    expect(table.the("shot")).toMatchObject({ weapon: "Pistol", range: 16, roll: { difficulty: "difficult" } });
    expect(() => table.p1({ kind: "attack", target: "Thug 1", difficulty: "simple" })).toThrow("Only the GM");
    expect(() => table.p1({ kind: "attack", target: "Thug 1", cover: false })).toThrow("Only the GM");
    table.gm({ kind: "attack", character: "Jack", target: "Thug 1", difficulty: "automatic" });
    expect(table.model("Thug 1").vitality).toBe(0);
  });

  test("after closing costs two points", () => {
    const table = gunfight("6 4");
    table.p1({ kind: "attack", target: "Thug 1", with: "fists", approach: true });
    expect([table.cell("Jack"), table.the("shot").range, table.model("Jack").points]).toEqual(["J5", 0, 4]);
  });

  test("follows the GM's table", () => {
    const table = gunfight("6 4");
    table.gm({ kind: "weapon", name: "pistol", simple: "12" });
    table.p1({ kind: "attack", target: "Thug 1" });
    expect(table.the("shot").roll?.difficulty).toBe("simple");
    expect(() => table.gm({ kind: "weapon", name: "Bow", simple: "20", normal: "10" })).toThrow("must be longer");
  });

  test.each(["6 1", "1"])("outside a scene is refused whatever the first would roll (%s)", (dice) => {
    const table = party();
    table.gm({ kind: "spawn", name: "Thug" });
    table.p2({ kind: "edit", character: "Vera", stats: "carries: rifle" });
    expect(() => table.gm({ kind: "attack", character: "Jack, Vera", target: "Thug", with: "pistol" }, dice)).toThrow(
      "Vera carries no",
    );
    expect(() => table.p1({ kind: "attack", target: "Thug" })).toThrow("only the GM");
  });
});
