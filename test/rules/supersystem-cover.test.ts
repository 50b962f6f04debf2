import { expect, test } from "vitest";
import { openField, readArea, withTerrain } from "../../src/rules/battlefield/field.ts";
import { modified, poolText } from "../../src/rules/dice/goals.ts";
import { matchUp } from "../../src/rules/simulation/battles.ts";
import { findModel } from "../../src/rules/state/lookup.ts";
import { sceneOf } from "../../src/rules/state/pieces.ts";
import { forecastBlow } from "../../src/rules/supersystem/forecast.ts";
import { superSystem } from "../../src/rules/supersystem/rule-set.ts";
import type { SuperGame } from "../../src/rules/supersystem/state.ts";
import { mapAsText } from "../../src/views/map/words.ts";
import { pictureOf } from "../../src/views/turn/battle-map.ts";
import { type Playing, rolled } from "./playing.ts";
import { battle } from "./supersystem-tables.ts";

const GUNNER = "Ann: Ranged Attack 5";

function ambush(cover: string, mapped = true, ann = GUNNER) {
  const open = openField(24, 24);
  const table = battle(
    [ann],
    ["Bob: Ranged Attack 5"],
    mapped ? withTerrain(open, readArea(open, "J4 K12"), "cover") : null,
  );
  table.place(mapped ? { Ann: "J12", Bob: "J4" } : { Bob: "8" });
  table.set("cover", cover);
  return table;
}

const dodged = (table: Playing) => rolled(table.the("attack").strike?.defence);

test.each([
  ["off", "4D"],
  ["2", "6D"],
])("with cover %s, a target in it dodges a shot with %s, in play and in the odds", (cover, dodge) => {
  const table = ambush(cover);
  const odds = forecastBlow(table.game as SuperGame, { attacker: "Ann", target: "Bob", range: "7" }).cases[0]?.pools
    ?.dodge;
  table.p1({ kind: "attack", target: "Bob" });
  expect([dodged(table), odds && poolText(modified(odds.pool, odds.modifiers))]).toEqual([dodge, dodge]);
});

test("cover is no help against a mind, or in contact", () => {
  const mental = ambush("2", true, "Ann: Mental Attack 5");
  mental.p1({ kind: "attack", target: "Bob" });
  const near = ambush("2");
  near.place({ Ann: "J5" });
  near.p1({ kind: "attack", target: "Bob", with: "ranged" });
  expect([dodged(mental), dodged(near)]).toEqual(["2D", "5D"]);
});

test("while it is off, cover cannot be taken or stated", () => {
  expect(() => ambush("off").p1({ kind: "move", to: "cover" })).toThrow("Cover does nothing");
  expect(() => ambush("off", false).p1({ kind: "attack", target: "Bob", cover: true })).toThrow("Cover does nothing");
});

test("with no map, cover is stated, and lasts until the model moves", () => {
  const table = ambush("1", false);
  table.p1({ kind: "attack", target: "Bob", range: "8 in cover" });
  expect(dodged(table)).toBe("5D");
  table.p1({ kind: "done" });
  table.p2({ kind: "move", to: "2" });
  expect(table.game.scene?.turn).toMatchObject({ covered: [] });
});

test("the bot shoots whoever is in the open, and simulated battles have the setting", () => {
  const chosen = ["off", "3"].map((cover) => {
    const open = openField(24, 24);
    const table = battle([GUNNER], ["Bob", "Bill"], withTerrain(open, readArea(open, "J4"), "cover"));
    table.place({ Ann: "K16", Bob: "J4", Bill: "L4" });
    table.set("cover", cover);
    const game = table.game as SuperGame;
    expect(String(matchUp(game, "Red", "Blue").cover)).toBe(cover);
    for (const team of game.teams) team.owner = "bot";
    sceneOf(game).turn.spent = true;
    const intent = superSystem.autoplay(game);
    return intent.kind === "attack" && findModel(game, intent.target).name;
  });
  expect(chosen).toEqual(["Bob", "Bill"]);
});

test.each([
  ["off", false],
  ["1", true],
])("with cover %s, whether the map and the card show it is %s", (cover, shown) => {
  const { game } = ambush(cover);
  const picture = pictureOf(game, "all")?.();
  const options = superSystem.options(game, findModel(game, "Ann"));
  expect([
    picture && mapAsText(picture).includes("+"),
    options.some(({ kind }) => kind === "cover"),
    options.some(({ blow }) => blow?.cover),
  ]).toEqual([shown, shown, shown]);
});
