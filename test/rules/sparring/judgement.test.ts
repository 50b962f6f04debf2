import { expect, test } from "vitest";
import { openField } from "../../../src/rules/battlefield/field.ts";
import { seededDice } from "../../../src/rules/dice/dice.ts";
import { fight, muster, type Player } from "../../../src/rules/simulation/battles.ts";
import { findModel } from "../../../src/rules/state/lookup.ts";
import { canSee, rangeBetween, sceneOf, stateRange } from "../../../src/rules/state/pieces.ts";
import { superSystem } from "../../../src/rules/supersystem/rule-set.ts";
import { INCHES, type SuperGame } from "../../../src/rules/supersystem/state.ts";
import { readyMade, walled } from "../battlefield/fields.ts";
import { botTurn, position, sample } from "./battles.ts";

function range(game: SuperGame, a: string, b: string) {
  return rangeBetween(game, INCHES, findModel(game, a), findModel(game, b));
}

test("it shoots the foe that it can hurt, rather than the nearest", () => {
  const game = position([{ Warbot: "M20" }, { Zoya: "M14", "Doc Shock": "M8" }]);
  expect(botTurn(game).attacks).toMatchObject([{ target: "Doc Shock", with: "ranged" }]);
});

test("it finishes the wounded", () => {
  const game = position([{ "Doc Shock": "M20" }, { "Warbot 1": "M12", "Warbot 2": "M8" }]);
  findModel(game, "Warbot 2").vitality = 2;
  expect(botTurn(game).attacks).toMatchObject([{ target: "Warbot 2" }]);
});

test("it gangs up", () => {
  const allies = { "Zoya 1": "P14", "Zoya 2": "Q15" };
  const game = position([
    { Wildman: "M20", ...allies },
    { "Warbot 1": "M16", "Warbot 2": "P15" },
  ]);
  sceneOf(game).turn.acted = Object.keys(allies).map((name) => findModel(game, name).id);
  const [attack] = botTurn(game).attacks;
  expect(attack).toMatchObject({ target: "Warbot 2", strike: { attack: { modifiers: [{ dice: 1 }] } } });
});

test("the model with an attack to make goes first", () => {
  const game = position([{ Zoya: "A36", Wildman: "M20" }, { Warbot: "M15" }]);
  expect(botTurn(game).attacks).toMatchObject([{ name: "Wildman" }]);
});

test("a shooter fires, then steps out of charge range", () => {
  const game = position([{ "Doc Shock": "M20" }, { Zoya: "M16" }]);
  expect(botTurn(game).attacks).toHaveLength(1);
  expect(range(game, "Doc Shock", "Zoya")).toBeGreaterThan(4.5);
});

test("a shooter closes to short range to fire", () => {
  const game = position([{ "Doc Shock": "M25" }, { Warbot: "M5" }]);
  expect(botTurn(game).attacks[0]?.range).toBeLessThanOrEqual(15);
});

test("a shooter ducks behind a wall after firing", () => {
  const game = position([{ "Doc Shock": "J16" }, { Warbot: "J4" }], walled("L14:P14", 20));
  expect(botTurn(game).attacks).toHaveLength(1);
  expect(canSee(game, findModel(game, "Doc Shock"), findModel(game, "Warbot"))).toBe(false);
});

test("it stops short of handing a foe the first charge", () => {
  const game = position([{ "Wildman 1": "M25" }, { "Wildman 2": "M10" }]);
  botTurn(game);
  expect(range(game, "Wildman 1", "Wildman 2")).toBeGreaterThan(7);
  expect(range(game, "Wildman 1", "Wildman 2")).toBeLessThan(10);
});

test("it will not take Wildman's free attack to get away, but will take Doc Shock's", () => {
  const cornered = position([{ Warbot: "M20" }, { Wildman: "M19" }]);
  expect(botTurn(cornered).attacks).toMatchObject([{ name: "Warbot", free: false }]);

  const tempted = position([{ Wildman: "M20" }, { "Doc Shock 1": "M19", "Doc Shock 2": "Q20" }]);
  findModel(tempted, "Doc Shock 2").vitality = 1;
  expect(botTurn(tempted).attacks).toMatchObject([{ free: true }, { target: "Doc Shock 2" }]);
});

test("it turns a mental attack on a tough foe with a weak mind", () => {
  const game = position([{ Warbot: "M20" }, { Zoya: "M10" }]);
  findModel(game, "Warbot").sheet = sample("Warbot", {
    mind: { dice: 6, rerolls: 0 },
    mental: { dice: 5, rerolls: 0 },
  }).sheet;
  expect(botTurn(game).attacks).toMatchObject([{ with: "mental" }]);
});

test("held, it tries once to escape and still attacks", () => {
  const game = position([{ Wildman: "M20" }, { Zoya: "M19" }]);
  sceneOf(game).turn.holds.push({ holder: findModel(game, "Zoya").id, held: findModel(game, "Wildman").id });
  expect(botTurn(game).intents).toMatchObject([{ with: "escape" }, { with: "close" }, { kind: "done" }]);
});

test("with no map it keeps to a stated range, and otherwise assumes 12″", () => {
  const unstated = position([{ Warbot: "" }, { Zoya: "" }], null);
  expect(botTurn(unstated).attacks).toMatchObject([{ range: 12 }]);

  const stated = position([{ Warbot: "" }, { Zoya: "" }], null);
  stateRange(stated, findModel(stated, "Warbot"), findModel(stated, "Zoya"), 20);
  expect(botTurn(stated).attacks).toMatchObject([{ range: 20 }]);
});

test.each([...readyMade, openField(60, 60), null])("it hunts down a foe who stands still: %#", (field) => {
  const idle: Player = () => ({ kind: "done" });
  for (const name of ["Wildman", "Zoya", "Doc Shock"]) {
    const game = muster([{ members: [sample(name)] }, { members: [sample("Wildman 2")] }], field);
    expect(fight(game, seededDice(1), [superSystem.autoplay, idle]).winner).toBe(0);
  }
});

test.each([...readyMade, null])("two careful sides still come to blows, and to an end: %#", (field) => {
  for (const name of ["Wildman", "Doc Shock"]) {
    const game = muster([{ members: [sample(`${name} 1`)] }, { members: [sample(`${name} 2`)] }], field);
    for (let seed = 0; seed < 5; seed++) expect(fight(game, seededDice(seed)).winner).not.toBeNull();
  }
});

test("it concedes a long battle against a foe who heals faster than it harms, and no other", () => {
  const late = (foe: string) => {
    const game = position([{ Zoya: "M20" }, { [foe]: "M19" }]);
    sceneOf(game).round = 31;
    return superSystem.autoplay(game).kind;
  };
  expect([late("Zoya 2"), late("Wildman")]).toEqual(["concede", "attack"]);
});
