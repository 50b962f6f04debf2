import fc from "fast-check";
import { expect, test } from "vitest";
import { openField } from "../../../src/rules/battlefield/field.ts";
import { seededDice } from "../../../src/rules/dice/dice.ts";
import { muster } from "../../../src/rules/simulation/battles.ts";
import { foesOf, foesTouching, inPlay, sceneOf, stateRange } from "../../../src/rules/state/pieces.ts";
import type { SuperGame } from "../../../src/rules/supersystem/state.ts";
import { attempt, Refusal } from "../../../src/rules/text/refusal.ts";
import { readyScenarios } from "../../../src/table/adventures/scenarios.ts";
import { anyField, readyMade } from "../battlefield/fields.ts";
import { botTurn, play, sample } from "./battles.ts";

const pool = fc.record({ dice: fc.integer({ min: 1, max: 9 }), rerolls: fc.nat(2) });
const power = fc.option(pool, { freq: 2 });
const powers = fc.record({
  ap: fc.oneof(fc.integer({ min: 1, max: 12 }), fc.constantFrom(3, 40)),
  vitality: fc.integer({ min: 1, max: 9 }),
  strike: pool,
  mind: pool,
  close: pool,
  ranged: power,
  mental: power,
  regeneration: power,
  flight: fc.boolean(),
});
const sides = fc.array(fc.array(powers, { minLength: 1, maxLength: 5 }), { minLength: 2, maxLength: 4 });

/** Names that could be taken for a cell or a way to go. */
const NAMES = ["B2", "nearest", "away", "model", "towards", "7", "Cell F5", "Zoë", "C3"];

/** What human opponents leave behind them: holds, and with no map, ranges of their own choosing. */
function meddle(game: SuperGame, die: (sides: number) => number) {
  const models = inPlay(game);
  const model = models[die(models.length) - 1];
  if (!model || die(3) > 1) return;
  const [held] = foesTouching(game, model);
  const [foe] = foesOf(game, model);
  if (held) sceneOf(game).turn.holds.push({ holder: model.id, held: held.id });
  else if (foe && !game.field) stateRange(game, model, foe, die(90) / 2);
}

test("whatever the sheets and the ground, every intent is accepted and a turn takes four at most", () => {
  const fields = fc.oneof(anyField, fc.constantFrom(...readyMade), fc.constant(null));
  let attacks = 0;
  fc.assert(
    fc.property(sides, fields, fc.boolean(), fc.nat(), (teams, field, wholeSides, seed) => {
      const names = [...NAMES];
      const lineups = teams.map((team, side) => ({
        members: team.map((changes, index) => ({
          ...sample("Warbot", changes),
          name: names.shift() ?? `Thug ${side}${index}`,
        })),
      }));
      const game = attempt(() => muster(lineups, field, wholeSides ? "sides" : "alternate"));
      fc.pre(!(game instanceof Refusal));
      const dice = seededDice(seed);
      play(game, [], dice);
      while (game.scene && game.scene.round < 9) {
        meddle(game, (count) => dice.roll(1, count).faces[0] ?? 1);
        const turn = botTurn(game, dice);
        expect(turn.intents.length).toBeLessThanOrEqual(4);
        attacks += turn.attacks.length;
      }
    }),
    { seed: 1, numRuns: 120 },
  );
  expect(attacks).toBeGreaterThan(1000);
});

test("whatever the sheets, every intent in a scenario is accepted, and it is over by round 8", () => {
  const team = fc.array(powers, { minLength: 1, maxLength: 7 });
  fc.assert(
    fc.property(fc.tuple(team, team), fc.constantFrom(...readyScenarios()), fc.nat(), (teams, scenario, seed) => {
      const names = [...NAMES];
      const lineups = teams.map((members, side) => ({
        members: members.map((changes, index) => ({
          ...sample("Warbot", changes),
          name: names.shift() ?? `Thug ${side}${index}`,
        })),
      }));
      const game = muster(lineups, null, "alternate", "off", scenario);
      const dice = seededDice(seed);
      play(game, [], dice);
      while (game.scene) {
        expect(game.scene.round).toBeLessThanOrEqual(8);
        meddle(game, (count) => dice.roll(1, count).faces[0] ?? 1);
        botTurn(game, dice);
      }
    }),
    { seed: 1, numRuns: 60 },
  );
}, 60_000);

test.each([openField(60, 60), null])("it plays a round of 200 models: %#", (field) => {
  const army = (first: number) => ({
    members: Array.from({ length: 100 }, (_, n) => sample(`${n % 2 ? "Wildman" : "Warbot"} ${first + n}`)),
  });
  const game = muster([army(0), army(100)], field);
  const dice = seededDice(1);
  play(game, [], dice);
  for (let turn = 0; turn < 200 && game.scene?.round === 1; turn++) botTurn(game, dice);
  expect(game.scene?.round).toBe(2);
});
