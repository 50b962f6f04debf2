import { describe, expect, test } from "vitest";
import { rulesOf } from "../../src/rules/referee/registry.ts";
import { rangeBetween } from "../../src/rules/state/pieces.ts";
import { walled } from "./battlefield/fields.ts";
import type { Playing } from "./playing.ts";
import { gunfight } from "./pulp-tables.ts";
import { battle } from "./supersystem-tables.ts";

const range = (table: Playing, a: string, b: string) =>
  rangeBetween(table.game, rulesOf(table.game).scale, table.model(a), table.model(b));

describe("with no map, in SuperSystem", () => {
  function standOff() {
    const table = battle(["Ann", "Al"], ["Bob", "Bill"], null);
    table.place({ Blue: "6" });
    return table;
  }

  test("backing away adds the move to every foe's range", () => {
    const table = standOff();
    table.gm({ kind: "set", who: "Ann", points: 7 });
    table.p1({ kind: "move", character: "Ann", to: "away" });
    expect([range(table, "Ann", "Bob"), range(table, "Ann", "Bill"), range(table, "Al", "Bob")]).toEqual([13, 13, 6]);
    expect(() => table.p2({ kind: "attack", character: "Bob", target: "Ann", approach: true })).toThrow("too far");
  });

  test.each([
    [{ to: "Bob" }, 0],
    [{ to: "6", reach: "Bob" }, 0],
    [{ to: "3" }, null],
  ])("the move %o forgets the ranges that it cannot work out", (move, toBob) => {
    const table = standOff();
    table.p1({ kind: "move", character: "Ann", ...move });
    expect([range(table, "Ann", "Bob"), range(table, "Ann", "Bill")]).toEqual([toBob, null]);
  });

  test("a contact that is kept stays, and one that is left is as far as the move", () => {
    const table = standOff();
    table.place({ Ann: "contact" });
    table.p1({ kind: "move", character: "Ann", to: "2", leave: "Bill" });
    expect([range(table, "Ann", "Bob"), range(table, "Ann", "Bill")]).toEqual([0, 2]);
  });

  test("a model that the GM places no longer touches its friend", () => {
    const table = standOff();
    table.p1({ kind: "move", character: "Ann", to: "2", reach: "Al" });
    table.place({ Ann: "20" });
    expect([range(table, "Ann", "Al"), range(table, "Ann", "Bob")]).toEqual([null, 20]);
  });
});

describe("with no map, in Pulp Action", () => {
  test("advancing shortens one range and forgets the rest", () => {
    const table = gunfight("6 1", null);
    table.place({ Thug: "25" });
    table.p1({ kind: "move", to: "towards Thug 1" });
    expect([range(table, "Jack", "Thug 1"), range(table, "Jack", "Thug 2")]).toEqual([15, null]);
  });

  test("diving for cover does not shake off the shot that prompted it", () => {
    const table = gunfight("1 1", null);
    table.gm({ kind: "attack", character: "Thug 1", target: "Jack" });
    table.p1(table.answer("cover"));
    expect(table.the("shot")).toMatchObject({ range: 10, cover: true });
    expect(range(table, "Jack", "Thug 2")).toBeNull();
  });
});

describe("through a sealed corner", () => {
  function cornered() {
    const table = battle(["Ann"], ["Bob"], walled("D5 E4", 24));
    table.place({ Ann: "D4", Bob: "E5" });
    return table;
  }

  test.each(["close", "grab"])("there is no %s attack", (kind) => {
    expect(() => cornered().p1({ kind: "attack", target: "Bob", with: kind })).toThrow("does not touch");
  });

  test("there is no free attack", () => {
    const table = cornered();
    table.p1({ kind: "move", to: "B2" });
    expect(table.all("attack")).toEqual([]);
  });

  test("closing, and the bot, go round", () => {
    const table = cornered();
    const botsGame = { ...table.game, teams: table.game.teams.map((team) => ({ ...team, owner: "bot" as const })) };
    expect(rulesOf(botsGame).autoplay(botsGame).kind).toBe("move");
    table.p1({ kind: "attack", target: "Bob", approach: true });
    expect(["F4", "D6"]).toContain(table.cell("Ann"));
  });

  test("one wall leaves the corner open", () => {
    const table = battle(["Ann"], ["Bob"], walled("D5", 24));
    table.place({ Ann: "D4", Bob: "E5" });
    expect(range(table, "Ann", "Bob")).toBe(0);
  });

  test("Pulp Action has neither blow nor shot", () => {
    const table = gunfight("6 1", walled("D5 E4", 24));
    table.place({ Jack: "D4", "Thug 1": "E5" });
    expect(() => table.p1({ kind: "attack", target: "Thug 1", with: "fists" })).toThrow("A wall hides");
  });
});

describe("a list of targets", () => {
  test("is refused if a name would go unused", () => {
    expect(() => gunfight("6 1").p1({ kind: "attack", target: "Thug 1, Thug 2" })).toThrow("one target");
    expect(() => battle(["Ann"], ["Bob", "Bill"]).p1({ kind: "attack", target: "Bob, Bill" })).toThrow("one target");
    expect(() => gunfight("1 1").gm({ kind: "attack", character: "Thug", target: "Jack, Vera, Jack" })).toThrow(
      "3 targets for 2",
    );
  });

  test("and so is a move that reaches only one of those named", () => {
    const table = gunfight("6 1");
    expect(() => table.p1({ kind: "move", to: "J5", reach: "Thug 1, Thug 2" })).toThrow("does not reach Thug 2");
  });
});
