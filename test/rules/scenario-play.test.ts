import assert from "node:assert/strict";
import { expect, test } from "vitest";
import { z } from "zod";
import { faultIn } from "../../src/rules/checks/consistency.ts";
import { falseClaimIn } from "../../src/rules/checks/dice-audit.ts";
import { seededDice } from "../../src/rules/dice/dice.ts";
import { referee } from "../../src/rules/referee/referee.ts";
import { loadGame, newGame } from "../../src/rules/referee/registry.ts";
import { gameEvents } from "../../src/rules/state/events.ts";
import { RULES_NAMES } from "../../src/rules/state/game.ts";
import { tell } from "../../src/views/story/story.ts";
import { GM, type Play, randomField, randomness, randomOpening, randomPlay, randomScenery } from "./random-play.ts";

/** `BATTLES=2000 npx vitest run test/rules/scenario-play` looks further. */
const BATTLES = Number(process.env.BATTLES ?? 30);
/** One in this many is reloaded and checked after every step, and the rest now and then. */
const CLOSELY = 6;
const eventSchema = z.discriminatedUnion("kind", gameEvents);

test.each(RULES_NAMES)(
  "random %s scenes with things and goals stay consistent, and can always go on",
  (rules) => {
    const told: string[] = [];
    for (let seed = 1; seed <= BATTLES; seed++) {
      const [random, dice] = [randomness(seed), seededDice(seed)];
      const closely = seed % CLOSELY === 0;
      let game = newGame(rules, randomField(random));
      const play = ({ by, intent }: Play) => {
        const where = `Seed ${seed}, ${JSON.stringify(intent)}`;
        const before = closely && JSON.stringify(game);
        const ruling = referee(game, by, [intent], dice);
        if (closely) assert.equal(JSON.stringify(game), before, where);
        if (!ruling.ok) return;
        game = closely ? loadGame(JSON.parse(JSON.stringify(ruling.game))) : ruling.game;
        const fault = closely || random.chance(10) ? faultIn(game, 9) : null;
        assert.equal(fault, null, `${where}: ${fault}`);
        for (const event of ruling.events) {
          assert.equal(falseClaimIn(eventSchema.parse(event)), undefined, where);
          told.push(...tell(event, String).lines);
        }
      };
      const opening = randomOpening(rules, random);
      opening.slice(0, -1).forEach(play);
      for (let count = 0; count < 14; count++) play({ by: GM, intent: randomScenery(game, random) });
      for (let count = 0; count < 4; count++) play(randomPlay(game, random));
      play({ by: GM, intent: { kind: "start-scene" } });
      for (let step = 0; step < 70; step++)
        play(random.chance(8) ? { by: GM, intent: randomScenery(game, random) } : randomPlay(game, random, 15));
    }
    for (const sign of ["opens", "picks up", "searches", "Goal met", "away by", "is dropped"])
      expect(
        told.some((text) => text.includes(sign)),
        sign,
      ).toBe(true);
  },
  600_000,
);
