import { expect, test } from "vitest";
import { eventSchema, type TableEvent } from "../../../src/records/journal.ts";
import { hashOf } from "../../../src/records/table.ts";
import { faultIn } from "../../../src/rules/checks/consistency.ts";
import type { Dice } from "../../../src/rules/dice/dice.ts";
import { seededDice } from "../../../src/rules/dice/dice.ts";
import { referee } from "../../../src/rules/referee/referee.ts";
import { newGame } from "../../../src/rules/referee/registry.ts";
import { RULES_NAMES } from "../../../src/rules/state/game.ts";
import { verifyJournal } from "../../../src/table/archive/verifying.ts";
import { facesUnder } from "../../../src/table/core/chance.ts";
import { randomField, randomness, randomOpening, randomPlay } from "../../rules/random-play.ts";

const GAMES = 8;

test.each(RULES_NAMES)("whatever random play of %s reaches can be imported, and its dice verify", (rules) => {
  let checked = 0;
  for (let seed = 1; seed <= GAMES; seed++) {
    const random = randomness(seed);
    const secret = `secret ${seed}`;
    let game = newGame(rules, randomField(random));
    let rolls = 0;
    const dice: Dice = {
      roll: (count, sides = 6) => ({ n: rolls, sides, faces: facesUnder(secret, rolls++, count, sides) }),
    };
    const events: TableEvent[] = [{ kind: "secret-committed", hash: hashOf(secret), from: 0 }];
    const opening = randomOpening(rules, random);

    for (let step = 0; step < 200; step++) {
      const { by, intent } = opening.shift() ?? randomPlay(game, random, 40);
      const before = rolls;
      const ruling = referee(game, by, [intent], dice, seededDice(step));
      if (!ruling.ok) {
        rolls = before;
        continue;
      }
      game = ruling.game;
      events.push(...ruling.events.map((event) => eventSchema.parse(event)));
      expect(faultIn(game, 9), `seed ${seed}, after ${JSON.stringify(intent)}`).toBeNull();
    }

    events.push({ kind: "secret-retired", secret, from: 0, to: rolls });
    const { seals } = verifyJournal([{ at: 0, seat: null, undone: false, imported: false, events }], rolls);
    expect(seals).toMatchObject([{ retired: true, to: rolls }]);
    checked += rolls;
  }
  expect(checked).toBeGreaterThan(20 * GAMES);
});
