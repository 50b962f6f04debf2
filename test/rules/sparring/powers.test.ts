import { expect, test } from "vitest";
import { openField } from "../../../src/rules/battlefield/field.ts";
import { seededDice } from "../../../src/rules/dice/dice.ts";
import { fight, muster } from "../../../src/rules/simulation/battles.ts";
import { alliesOf, pieceOf, sceneOf } from "../../../src/rules/state/pieces.ts";
import { superSystem } from "../../../src/rules/supersystem/rule-set.ts";
import { superSheets } from "../../../src/rules/supersystem/sheets/format.ts";
import { OUR_SAMPLES } from "../../../src/rules/supersystem/sheets/samples.ts";
import type { SuperGame } from "../../../src/rules/supersystem/state.ts";
import { pick } from "../../../src/rules/text/names.ts";
import { botTurn, play, position } from "./battles.ts";

const model = (game: SuperGame, name: string) => pick(game.models, name, "model");
const piece = (game: SuperGame, name: string) => pieceOf(game, model(game, name)) ?? expect.fail(name);

/** The first model has these powers, and its allies have had their turns. */
function armed(powers: string, ...sides: Record<string, string>[]) {
  const game = position(sides);
  const [first = expect.fail()] = game.models;
  first.sheet = superSheets.read(powers, { base: first.sheet });
  sceneOf(game).turn.acted = alliesOf(game, first).map(({ id }) => id);
  play(game, [{ kind: "activate", character: first.id }]);
  return game;
}

test("a stronger power is used until it runs out, and then the book's attack", () => {
  const game = armed("Haymaker 12D (close, once)", { Wildman: "J10" }, { Zoya: "J11" });
  expect(superSystem.autoplay(game)).toMatchObject({ with: "Haymaker" });
  piece(game, "Wildman").used = [{ power: "haymaker", times: 1 }];
  expect(superSystem.autoplay(game)).toMatchObject({ with: "close" });
});

test("a blast goes at a crowd, and a single foe gets the shot that never runs out", () => {
  const fireball = "Fireball 6D[1] (ranged, blast 2, uses 3)";
  const crowd = armed(fireball, { Warbot: "J10" }, { "Doc Shock": "J20", "Doc Shock 2": "K20" });
  expect(
    botTurn(crowd)
      .attacks.map(({ target }) => target)
      .sort(),
  ).toEqual(["Doc Shock", "Doc Shock 2"]);
  expect(superSystem.autoplay(armed(fireball, { Warbot: "J10" }, { "Doc Shock": "J20" }))).toMatchObject({
    with: "ranged",
  });
});

test("a blast is aimed beside a foe, to spare the ally who is fighting them", () => {
  const game = armed("Fireball 10D (ranged, blast 2)", { Warbot: "J10", Wildman: "J19" }, { "Doc Shock": "J20" });
  expect(botTurn(game).attacks).toMatchObject([{ target: "Doc Shock", power: { name: "Fireball" } }]);
});

test("a fighter on the way is held, but not twice", () => {
  const game = armed("Ranged 2D, Net 9D (ranged, vs Strength, holds)", { "Doc Shock": "J10" }, { Zoya: "J22" });
  expect(superSystem.autoplay(game)).toMatchObject({ with: "Net" });
  piece(game, "Zoya").conditions = [{ name: "held" }];
  expect(superSystem.autoplay(game)).toMatchObject({ with: "ranged" });
});

test("a held fighter struggles", () => {
  const game = armed("AP 7", { Zoya: "J10" }, { Warbot: "J22" });
  piece(game, "Zoya").conditions = [{ name: "held" }];
  expect(superSystem.autoplay(game)).toMatchObject({ with: "escape" });
});

test("a healer walks to an ally who is nearly out, and shoots while nobody is hurt", () => {
  const game = armed("Mend 4D (close, heals)", { Warbot: "J10", Wildman: "M10" }, { Zoya: "J22" });
  expect(superSystem.autoplay(game)).toMatchObject({ with: "ranged" });
  model(game, "Wildman").vitality = 1;
  expect(superSystem.autoplay(game)).toMatchObject({ with: "Mend", target: model(game, "Wildman").id, approach: true });
});

test("a teleport reaches a foe who is too far for a charge, and is kept when a walk will do", () => {
  const far = botTurn(armed("Blink (teleport 12, once)", { Wildman: "J5" }, { Warbot: "J20" }));
  expect(far.intents[0]).toMatchObject({ with: "Blink" });
  expect(far.attacks).toHaveLength(1);
  const near = armed("Blink (teleport 12, once)", { Wildman: "J15" }, { Warbot: "J20" });
  expect(superSystem.autoplay(near)).not.toHaveProperty("with");
});

test("with nobody in reach, a model hides from a shooter", () => {
  expect(superSystem.autoplay(armed("Fade (hides)", { Zoya: "J2" }, { Warbot: "J30" }))).toMatchObject({
    with: "Fade",
  });
});

test.each([openField(20, 20), null])("our samples fight to the end, and no move is refused (%#)", (field) => {
  const game = muster([{ members: OUR_SAMPLES.slice(0, 3) }, { members: OUR_SAMPLES.slice(3) }], field);
  const winners = Array.from({ length: 10 }, (_, seed) => fight(game, seededDice(seed)).winner);
  expect(winners.filter((winner) => winner !== null).length).toBeGreaterThan(7);
});
