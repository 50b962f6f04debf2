import { describe, expect, test } from "vitest";
import { falseClaimIn } from "../../src/rules/checks/dice-audit.ts";
import { seededDice } from "../../src/rules/dice/dice.ts";
import { follow } from "../../src/rules/plans/following.ts";
import { readPlans } from "../../src/rules/plans/plans.ts";
import { pulpSheets } from "../../src/rules/pulp/sheets/format.ts";
import { CENTIMETRES } from "../../src/rules/pulp/state.ts";
import { referee } from "../../src/rules/referee/referee.ts";
import { rulesOf } from "../../src/rules/referee/registry.ts";
import { seenBy } from "../../src/rules/referee/seen.ts";
import { forecast } from "../../src/rules/simulation/forecast.ts";
import { findModel } from "../../src/rules/state/lookup.ts";
import { rangeBetween } from "../../src/rules/state/pieces.ts";
import { ANYONE } from "../../src/rules/state/secrets.ts";
import type { Playing } from "./playing.ts";
import { gunfight, party, pointsOf } from "./pulp-tables.ts";

const DYNAMITE = { kind: "weapon", name: "Dynamite", normal: "20", damage: 2, blast: 6, uses: 2 } as const;
const THROW = { kind: "attack", with: "dynamite" } as const;

/** On a map the Thugs are at J4 and M4, three cells apart, and Jack and Vera six rows south of them. */
function armed(points: string, field?: null) {
  const table = gunfight(points, field);
  table.gm(DYNAMITE);
  for (const character of ["Jack", "Thug 1"]) table.gm({ kind: "edit", character, stats: "also carries dynamite" });
  return table;
}

describe("a blast", () => {
  test("lands with one roll, and each model caught saves", () => {
    const table = armed("6 1");
    table.p1({ ...THROW, target: "K4" }, "5 6 1");
    expect(table.the("explosion")).toMatchObject({ at: "K4", caught: ["Thug 1", "Thug 2"] });
    expect([table.model("Thug 1").vitality, table.model("Thug 2").vitality, ...pointsOf(table, "Jack")]).toEqual([
      1, 0, 5,
    ]);
    expect(falseClaimIn(table.the("explosion"))).toBeUndefined();
  });

  test("is what a cell means, catches its thrower and friends, and stops at a wall", () => {
    const table = armed("6 1");
    table.p1({ kind: "attack", target: "K10" }, "5 5 5");
    expect(table.the("explosion").caught).toEqual(["Jack", "Vera"]);
    expect(table.waits).toEqual(["2: react"]);
    table.p2(table.answer("decline"));
    table.gm({ kind: "terrain", terrain: "wall", area: "L9:L11" });
    expect(() => table.p1({ ...THROW, target: "L10" })).toThrow("is a wall");
    expect(() => table.p1({ kind: "attack", target: "K10", with: "pistol" })).toThrow("Only a blast");
    table.p1({ ...THROW, target: "K10" }, "5 5");
    expect(table.the("explosion").caught).toEqual(["Jack"]);
  });

  test.each([
    [undefined, "K10"],
    [null, "Jack, Vera"],
  ])("asks each player first, and whoever gets clear is spared (map: %s)", (field, target) => {
    const table = armed("1 2", field);
    table.gm({ ...THROW, character: "Thug 1", target });
    expect(table.waits).toEqual(["1: react", "2: react"]);
    table.p2(table.answer("away", "Vera"));
    table.p1(table.answer("decline"), "6 1");
    expect([table.the("explosion").caught, table.model("Jack").vitality]).toEqual([["Jack"], 1]);
  });

  test.each(["Gate", "C10", "D10"])(
    "at %s breaks a shut door, and catches only those on the thrower's side of it",
    (target) => {
      const table = armed("6 1");
      table.gm({ kind: "terrain", terrain: "wall", area: "C1:C20" });
      table.gm({ kind: "object", name: "Gate", is: "door", at: "C10", locked: true });
      table.gm({ kind: "object", name: "Vase", is: "prop", at: "B9", vitality: 1 });
      table.gm({ kind: "spawn", name: "Sentry", at: "B11", hidden: true });
      table.place({ "Thug 1": "B10", "Thug 2": "E9" });
      table.p1({ ...THROW, target }, "5 6 1");
      expect(table.the("explosion").caught).toEqual(["Thug 2", "Gate"]);
      expect(table.notes).toContain("Gate is broken open");
      expect(table.notes).not.toContain("Sentry");
    },
  );

  test("is the GM's to throw between scenes", () => {
    const table = party();
    table.gm(DYNAMITE);
    table.gm({ kind: "spawn", name: "Thug", stats: "carries dynamite" });
    table.gm({ ...THROW, character: "Thug", target: "players" }, "6 5 1");
    expect([table.model("Jack").vitality, table.model("Vera").vitality]).toEqual([3, 1]);
  });

  test("has the odds that play bears out", () => {
    const { game } = armed("6 1");
    const odds = forecast(seenBy(game, ANYONE), { attacker: "Jack", target: "K4", with: "dynamite" });
    if (odds.kind !== "shot") throw new Error("Not a shot");
    const [dice, trials, out] = [seededDice(7), 1500, [0, 0]];
    for (let trial = 0; trial < trials; trial++) {
      const ruling = referee(game, { owner: 1, gm: false }, [{ ...THROW, target: "K4" }], dice);
      if (!ruling.ok) throw ruling.refusal;
      for (const index of [0, 1])
        out[index] = (out[index] ?? 0) + Number(findModel(ruling.game, `Thug ${index + 1}`).vitality === 0) / trials;
    }
    // Four dice that need a 5, and then Agility and Luck's four that need a 6. The margin is over three standard errors.
    const exact = (1 - (2 / 3) ** 4) * (5 / 6) ** 4;
    for (const stated of [odds.odds.putOut, odds.others[0]?.odds?.putOut]) expect(stated).toBeCloseTo(exact, 10);
    for (const share of out) expect(Math.abs(share - exact)).toBeLessThan(0.04);
  });
});

test("uses run out, hit or miss, and come back with a rest or the next scene", () => {
  const table = armed("6 1");
  const miss = () => table.p1({ ...THROW, target: "K4" });
  miss();
  miss();
  expect(miss).toThrow("used up the Dynamite");
  table.gm({ kind: "rest" });
  miss();
  expect(table.the("use-spent").left).toBe(1);
  table.gm({ kind: "end-scene" });
  table.gm({ kind: "start-scene" }, "6 1");
  table.place({ Jack: "J10" });
  miss();
  expect(table.the("use-spent").left).toBe(1);
});

test("an empty gun gives way to the next weapon", () => {
  const table = gunfight("6 1", null);
  table.gm({ kind: "weapon", name: "Pistol", uses: 1 });
  table.p1({ kind: "attack", target: "Thug 1" });
  table.p1({ kind: "attack", target: "Thug 1" });
  expect(table.the("shot").weapon).toBe("Fists");
});

describe("a plan", () => {
  function weaponFor(table: Playing, words: string) {
    const { game } = table;
    const model = table.model("Jack");
    const followers = readPlans(game, [model], words, "usual").map((plan) => ({ model, plan }));
    const step = follow(rulesOf(game), game, followers, { crew: [], needsRuling: () => false });
    const [intent] = step && "tries" in step ? step.tries : [];
    if (!intent) throw new Error("The plan does nothing");
    table.p1(intent);
    return [...table.all("shot"), ...table.all("explosion")][0]?.weapon;
  }

  test.each([
    ["attack nearest", "M10", "Dynamite"],
    ["attack Thug 1", "M10", "Pistol"],
    ["attack Thug 1 with dynamite", "M10", "Dynamite"],
    ["attack nearest", "K3", "Pistol"],
    ["attack Thug 1 with dynamite", "K3", "Pistol"],
    ["attack Thug 1 with dynamite anyway", "K3", "Dynamite"],
  ])("to %s, with a friend at %s, uses the %s", (words, Vera, weapon) => {
    const table = armed("6 1");
    table.place({ Vera });
    expect(weaponFor(table, words)).toBe(weapon);
  });
});

describe("things that are not weapons", () => {
  test("are carried, and a slip is pointed out", () => {
    const table = party();
    table.p1({ kind: "edit", character: "Jack", stats: "carries brass key" });
    expect(table.notes).toContain("Off Jack's sheet: Pistol");
    expect(rulesOf(table.game).weaponsOf(table.game, table.model("Jack"))).toEqual(["Fists"]);
    expect(() => table.p1({ kind: "edit", character: "Jack", stats: "carries pistle" })).toThrow(
      "Did you mean Pistol?",
    );
  });

  test.each([true, false])("open the door that asks for them (a prize has the name too: %s)", (prize) => {
    const table = gunfight("6 1");
    table.gm({ kind: "edit", character: "Jack", stats: "also carries brass key" });
    if (prize) table.gm({ kind: "object", name: "Brass key", is: "prize", at: "A1", hidden: true });
    table.gm({ kind: "object", name: "Vault", is: "door", at: "J11", key: "brass key" });
    table.p1({ kind: "handle", thing: "Vault" });
    expect(table.notes).toContain("Jack unlocks and opens Vault with Brass key.");
  });
});

describe("what the GM gives", () => {
  test("one of the cast has Vitality of its own, whatever the settings say", () => {
    const table = party();
    table.gm({ kind: "spawn", name: "Gorilla", stats: "strength 6, vitality 8" });
    table.gm({ kind: "spawn", name: "Bear" });
    table.gm({ kind: "set", who: "Bear", vitality: 5 });
    table.set("extra-vitality", "2");
    expect([table.model("Gorilla").vitality, table.model("Bear").maxVitality]).toEqual([8, 5]);
    expect(() => table.gm({ kind: "set", who: "Jack", vitality: 5 })).toThrow("at most 3");
    expect(() => table.p1({ kind: "edit", character: "Jack", stats: "vitality 9" })).toThrow("Only the GM");
    expect(() => table.p1({ kind: "edit", character: "Jack", stats: "speed 30" })).toThrow("Only the GM");
  });

  test.each([undefined, null])("a chase at one speed keeps its gap (map: %s)", (field) => {
    const table = gunfight("6 1", field);
    table.gm({ kind: "leave", who: "Thug 2" });
    table.gm({ kind: "set", who: "all", speed: 20 });
    table.p1({ kind: "move", to: "away" });
    table.p1({ kind: "done" });
    table.gm({ kind: "move", character: "Thug 1", to: "towards Jack" });
    expect(rangeBetween(table.game, CENTIMETRES, table.model("Jack"), table.model("Thug 1"))).toBe(10);
  });

  test("with no map, to chase one is to chase all", () => {
    const table = gunfight("1 1", null);
    table.place({ Thug: "50" });
    table.gm({ kind: "set", who: "Thug", speed: 30 });
    table.gm({ kind: "move", character: "Thug 1", to: "towards Jack" });
    expect(rangeBetween(table.game, CENTIMETRES, table.model("Vera"), table.model("Thug 1"))).toBe(20);
  });

  test.each([
    [
      "Extra, vitality 12, speed 30cm, carries rope",
      { vitality: 12, speed: 30, skills: [], items: [{ name: "Rope", count: 1 }] },
    ],
    ["Strength 4\nHP: 6\nSpeed: 8 cm", { vitality: 6, speed: 8, skills: [{ name: "Strength" }] }],
    ["carries whip, speed 24", { speed: 24, weapons: ["Whip"] }],
    ["speed 3", { skills: [{ name: "speed", level: 3 }] }],
  ])("%j is read", (text, sheet) => {
    expect(pulpSheets.read(text)).toMatchObject(sheet);
  });
});

describe("conditions", () => {
  test("a held model breaks free before it moves", () => {
    const table = gunfight("6 1");
    table.gm({ kind: "set", who: "Jack", conditions: "held" });
    table.p1({ kind: "attack", target: "Jack", with: "escape" }, "1");
    expect(() => table.p1({ kind: "move", to: "J12" })).toThrow("is held");
    table.p1({ kind: "attack", target: "Jack", with: "escape" }, "5");
    table.p1({ kind: "move", to: "J12" });
    expect(pointsOf(table, "Jack")).toEqual([3]);
  });

  test("a blast gives a hidden thrower away", () => {
    const table = armed("6 1");
    table.gm({ kind: "set", who: "Jack", conditions: "hidden" });
    table.p1({ ...THROW, target: "K4" });
    expect(table.notes).toContain("Jack is no longer hidden");
  });
});
