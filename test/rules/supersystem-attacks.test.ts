import { describe, expect, test } from "vitest";
import { seededDice } from "../../src/rules/dice/dice.ts";
import { referee } from "../../src/rules/referee/referee.ts";
import { reference } from "./odds/reference.ts";
import { rolled } from "./playing.ts";
import { battle } from "./supersystem-tables.ts";

describe("the book's examples", () => {
  test("6D[1] against 5D[2] hits at 4 goals to 3, and is dodged at 5 all", () => {
    for (const [dice, goals, won] of [
      ["4444 1 444 11", [4, 3], true],
      ["44444 1 44444", [5, 5], false],
    ] as const) {
      const table = battle(["Doc: Stk 6[1]"], ["Avenger: Dge 5[2]"]);
      table.place({ Doc: "A1", Avenger: "B2" });
      table.p1({ kind: "attack", target: "Avenger" }, dice);
      expect(table.the("attack").strike).toMatchObject({
        attack: { goals: goals[0] },
        defence: { goals: goals[1] },
        won,
      });
    }
  });

  test("Wildman beats Zoya 7 to 2, gains 2D, and wins the damage 5 to 2", () => {
    const table = battle(["Wildman"], ["Zoya"]);
    table.place({ Wildman: "A1", Zoya: "A2" });
    table.p1({ kind: "attack", target: "Zoya" }, "6664 1 6 664 1 6 11");
    expect(rolled(table.the("attack").effect?.attack)).toBe("10D[1]");
    expect(table.model("Zoya").vitality).toBe(9);
  });

  test("Doc Shock blasts Wildman from 16″", () => {
    const table = battle(["Doc Shock"], ["Wildman"]);
    table.place({ Doc: "A1", Wildman: "A18" });
    table.p1({ kind: "attack", target: "Wildman" }, "66 1 64 1 664 1 6");
    const { range, strike, effect } = table.the("attack");
    expect(range).toBe(16);
    expect([strike?.defence, effect?.attack, effect?.defence].map(rolled)).toEqual(["9D[1]", "6D[1]", "4D"]);
    expect([table.model("Doc").points, table.model("Wildman").vitality]).toEqual([7, 4]);
  });

  test.each([
    ["Str 4[1]", "4 1 44 1 44", 1],
    ["Str 4", "4 1 44 44", 0],
  ])("a tie on damage with %s", (stats, dice, lost) => {
    const table = battle([`Ace: ${stats}`], ["Foe"]);
    table.place({ Ace: "A1", Foe: "A2" });
    table.p1({ kind: "attack", target: "Foe" }, dice);
    expect(table.the("attack").lost).toBe(lost);
  });
});

describe.each(["a map", "no map"])("with %s", (kind) => {
  const mapped = kind === "a map";
  const start = (red: string[], blue: string[]) => battle(red, blue, mapped ? undefined : null);

  test.each([
    [15, "4D"],
    [16, "6D"],
    [30, "6D"],
    [31, undefined],
  ])("a shot at %i″ meets Dodge %s, and spends the attack", (range, dodge) => {
    const table = start(["Warbot"], ["Foe"]);
    table.place(mapped ? { Warbot: "A1", Foe: `A${range + 2}` } : {});
    table.p1({ kind: "attack", target: "Foe", range: mapped ? null : `${range}` });
    expect(rolled(table.the("attack").strike?.defence)).toBe(dodge);
    expect(table.model("Warbot").points).toBe(5);
    expect(() => table.p1({ kind: "attack", target: "Foe" })).toThrow("one attack");
  });

  test("a hair over 15″ is long range", () => {
    const table = start(["Warbot"], ["Foe"]);
    table.place(mapped ? { Warbot: "A1", Foe: "B17" } : {});
    table.p1({ kind: "attack", target: "Foe", range: mapped ? null : "15.1" });
    expect(rolled(table.the("attack").strike?.defence)).toBe("6D");
  });

  test("a shooting from contact adds 1D on top of range, whoever the target is", () => {
    const table = start(["Warbot"], ["Near", "Far"]);
    table.place(mapped ? { Warbot: "A1", Near: "B1", Far: "A22" } : { Near: "contact", Far: "20" });
    table.p1({ kind: "attack", target: "Far" });
    expect(rolled(table.the("attack").strike?.defence)).toBe("7D");
  });

  test("a close attack needs contact, and approach makes it", () => {
    const table = start(["Ace"], ["Foe"]);
    table.place(mapped ? { Ace: "A1", Foe: "A10" } : { Foe: "8" });
    expect(() => table.p1({ kind: "attack", target: "Foe" })).toThrow("does not touch");
    expect(() => table.p1({ kind: "attack", target: "Foe", approach: true })).toThrow("keep 3 AP");
    table.place({ Foe: mapped ? "A9" : "7" });
    table.p1({ kind: "attack", target: "Foe", approach: true });
    expect([table.the("moved").cost, table.the("attack").with, table.up]).toEqual(["7 AP", "close", ["Foe"]]);
  });

  test.each([
    [1, "5D"],
    [2, "6D"],
    [3, "6D"],
    [4, "7D"],
    [7, "8D"],
  ])("with %i allies on the target, Strike is %s", (count, strike) => {
    const allies = Array.from({ length: count }, (_, index) => `Ally ${index + 1}`);
    const table = start(["Ace", ...allies], ["Foe"]);
    table.place(mapped ? { Foe: "E5", Red: "E5" } : { Foe: "contact" });
    table.p1({ kind: "attack", character: "Ace", target: "Foe" });
    expect(rolled(table.the("attack").strike?.attack)).toBe(strike);
  });

  test("nobody gangs up on a shot", () => {
    const table = start(["Warbot", "Ally 1", "Ally 2"], ["Foe"]);
    table.place(mapped ? { Foe: "E5", Red: "E5" } : { Foe: "contact" });
    table.p1({ kind: "attack", character: "Warbot", target: "Foe", with: "ranged" });
    const { strike } = table.the("attack");
    expect([strike?.attack, strike?.defence].map(rolled)).toEqual(["6D[1]", "5D"]);
  });

  test("each foe that is left strikes first, for nothing", () => {
    const table = start(["Ace"], ["Foe 1", "Foe 2"]);
    table.place(mapped ? { Ace: "E5", "Foe 1": "E4", "Foe 2": "D4" } : { Ace: "contact" });
    table.p1({ kind: "move", to: "3 south" });
    expect(table.events).toMatchObject([
      { name: "Foe 1", free: true },
      { name: "Foe 2", free: true },
      { kind: "moved" },
    ]);
    expect(table.model("Foe 1").points).toBe(10);
  });

  test("a leader who falls to the free attack does not move, and nobody is skipped or repeated", () => {
    const table = start(["Chief: Sen 4", "Mate"], ["Foe"]);
    table.place(mapped ? { Chief: "E5", Foe: "E4" } : { Chief: "contact" });
    table.gm({ kind: "set", who: "Chief", vitality: 1 });
    table.p1({ kind: "move", character: "Chief", to: "3 south" }, "4 1 4 1");
    expect([table.model("Chief").vitality, table.all("moved"), table.up]).toEqual([0, [], ["Foe"]]);
    table.p2({ kind: "done" });
    expect(table.up).toEqual(["Mate"]);
    table.p1({ kind: "done" }, "6");
    expect([table.the("round").title, table.the("initiative").winner]).toEqual(["Round 2", "Mate"]);
  });

  function outnumbered() {
    const table = start(["Ally", "Ace"], ["Foe 1", "Foe 2"]);
    table.place(mapped ? { Ally: "J10", "Foe 1": "I10", "Foe 2": "K10", Ace: "O10" } : { Ally: "contact", Ace: "3" });
    return table;
  }

  test("aid draws one foe off, with no free attack", () => {
    const table = outnumbered();
    table.p1({ kind: "attack", character: "Ace", target: "Foe 2", approach: true });
    expect(table.the("aid")).toMatchObject({ ally: "Ally", foe: "Foe 2", split: true });
    expect(table.the("attack")).toMatchObject({ name: "Ace", free: false });
    table.p1({ kind: "done" });
    expect(() => table.p2({ kind: "attack", character: "Foe 2", target: "Ally" })).toThrow("does not touch");
    table.p2({ kind: "attack", character: "Foe 1", target: "Ally" });
  });

  test("aid parts nobody in a hold", () => {
    const table = outnumbered();
    table.p1({ kind: "attack", character: "Ally", target: "Foe 2", with: "grab" }, "4 1 4 1");
    table.p1({ kind: "done" });
    table.p2({ kind: "done", character: "Foe 1" });
    table.p1({ kind: "move", to: "Foe 2" });
    expect(table.the("aid").split).toBe(false);
  });

  test("a mental attack is Mind against Mind, then damage against Resolve", () => {
    const table = start(["Seer: Mnd 7, Mental Attack 5D"], ["Foe"]);
    table.place(mapped ? { Seer: "A1", Foe: "A20" } : { Foe: "18" });
    table.p1({ kind: "attack", target: "Foe" }, "4");
    const { strike, effect } = table.the("attack");
    expect([strike?.attack, strike?.defence, effect?.attack, effect?.defence].map(rolled)).toEqual([
      "7D",
      "4D",
      "5D",
      "3D",
    ]);
    table.p1({ kind: "done" });
    expect(() => table.p2({ kind: "attack", target: "Seer", with: "mental" })).toThrow("no mental attack");
  });

  function held() {
    const table = start(["Ace"], ["Foe"]);
    table.place(mapped ? { Ace: "E5", Foe: "E4" } : { Foe: "contact" });
    table.p1({ kind: "attack", target: "Foe", with: "grab" }, "666 1 4 1");
    return table;
  }

  test("a grab does no harm, and holds until an escape wins", () => {
    const table = held();
    expect([rolled(table.the("attack").effect?.attack), table.model("Foe").vitality]).toEqual(["4D", 6]);
    table.p1({ kind: "done" });
    expect(() => table.p2({ kind: "move", to: "2 north" })).toThrow("Ace holds Foe");
    table.p2({ kind: "attack", target: "Ace", with: "escape" }, "4 4");
    expect(table.the("escape").contest.won).toBe(false);
    table.p2({ kind: "attack", target: "Ace", with: "escape" }, "6 4");
    table.p2({ kind: "move", to: "2 north" });
    expect(table.model("Foe").points).toBe(2);
  });

  test("a holder who walks off lets go, and suffers no free attack", () => {
    const table = held();
    table.p1({ kind: "move", to: "2 south" });
    expect(table.all("attack")).toEqual([]);
    table.p1({ kind: "done" });
    table.p2({ kind: "move", to: "2 north" });
    expect(table.the("moved").name).toBe("Foe");
  });
});

describe("on a map", () => {
  test("passing a foe, or stepping round one, provokes nothing", () => {
    const table = battle(["Ace"], ["Foe"]);
    table.place({ Ace: "A2", Foe: "C1" });
    table.p1({ kind: "move", to: "E2" });
    expect(table.all("attack")).toEqual([]);
    table.p1({ kind: "move", to: "D2" });
    table.p1({ kind: "move", to: "C2" });
    expect(table.all("attack")).toEqual([]);
  });

  test("a wall stops a shot and a walker, and Flight goes over", () => {
    const table = battle(["Warbot", "Hawk: Flight"], ["Foe"]);
    table.place({ Warbot: "A1", Hawk: "B1", Foe: "A9" });
    table.gm({ kind: "terrain", terrain: "wall", area: "A3:Z3" });
    expect(() => table.p1({ kind: "attack", character: "Warbot", target: "Foe" })).toThrow("A wall hides");
    expect(() => table.p1({ kind: "move", character: "Warbot", to: "A5" })).toThrow("The farthest cell on the way is");
    table.p1({ kind: "move", character: "Hawk", to: "B5" });
    expect(table.the("moved").cost).toBe("4 AP");
  });
});

test("with no map, a range is asked for once and then remembered", () => {
  const table = battle(["Warbot"], ["Doc Shock"], null);
  expect(() => table.p1({ kind: "attack", target: "Doc" })).toThrow("How far");
  expect(() => table.p1({ kind: "attack", target: "Doc", range: "contact" })).toThrow("has not reached");
  table.p1({ kind: "attack", target: "Doc", range: "18" });
  table.p1({ kind: "move", to: "towards Doc" });
  table.p2({ kind: "attack", target: "Warbot" });
  expect(table.the("attack").range).toBe(13);
});

test.each([
  ["Ace: Weapon +3D[1]", "7D[1]"],
  ["Doc Shock", "2D"],
])("the close damage of %s is %s", (model, damage) => {
  const table = battle([model], ["Foe"]);
  table.place({ Red: "A1", Foe: "A2" });
  table.p1({ kind: "attack", target: "Foe", with: "close" }, "4");
  expect(rolled(table.the("attack").effect?.attack)).toBe(damage);
});

/** Four standard errors: over these 72 figures a fair run strays that far about one time in 200, and ours is seeded. */
test.each(reference.attacks)("played 2,000 times, $case agrees with the exact odds", (exact) => {
  const [, attacker = "", target = "", how = ""] = /^(.+) attacks (.+), (.+)$/.exec(exact.case) ?? [];
  const table = battle([attacker], [target], null);
  table.place({ [target]: { "short range": "15", "long range": "16" }[how] ?? "contact" });
  const intent = { kind: "attack", target, with: how === "close combat" ? "close" : "ranged" } as const;
  const dice = seededDice(reference.attacks.indexOf(exact));
  const attacks = Array.from({ length: 2000 }, () => {
    const ruling = referee(table.game, { owner: 1, gm: false }, [intent], dice);
    const [event] = ruling.ok ? ruling.events : [];
    if (event?.kind !== "attack") throw new Error("No attack was made");
    return event;
  });
  const hit = attacks.find(({ effect }) => effect);
  expect([rolled(hit?.strike?.attack), rolled(hit?.strike?.defence)]).toEqual([exact.strike, exact.dodge]);

  const agrees = (values: number[], mean: number) => {
    const seen = values.reduce((sum, value) => sum + value, 0) / values.length;
    const variance = values.reduce((sum, value) => sum + (value - seen) ** 2, 0) / values.length;
    expect(Math.abs(seen - mean)).toBeLessThan(4 * Math.sqrt(variance / values.length));
  };
  agrees(
    attacks.map(({ effect }) => Number(effect !== null)),
    exact.hit,
  );
  agrees(
    attacks.map(({ lost }) => Number(lost > 0)),
    exact.wounds,
  );
  agrees(
    attacks.map(({ lost }) => lost),
    exact.meanVitalityLost,
  );
});
