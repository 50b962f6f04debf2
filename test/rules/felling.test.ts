import { expect, test } from "vitest";
import { seededDice } from "../../src/rules/dice/dice.ts";
import { referee } from "../../src/rules/referee/referee.ts";
import { seenBy } from "../../src/rules/referee/seen.ts";
import { sizeUpChange } from "../../src/rules/simulation/felling.ts";
import { copyOf, type Game } from "../../src/rules/state/game.ts";
import type { Intent } from "../../src/rules/state/intents.ts";
import { findModel } from "../../src/rules/state/lookup.ts";
import { Playing } from "./playing.ts";
import { PLAIN } from "./supersystem-tables.ts";

const GM = { owner: "gm", gm: true } as const;
const FIGHTS = 400;

function spawned(table: Playing, foe: Omit<Extract<Intent, { kind: "spawn" }>, "kind" | "name">) {
  const before = table.game;
  table.gm({ kind: "spawn", name: "Foe", ...foe });
  return sizeUpChange(seenBy(before, GM), seenBy(table.game, GM));
}

/** Makes the same attack through the referee until the foe falls, carrying over only what the foe has lost. */
function meanAttacks(start: Game, attack: Intent) {
  const dice = seededDice(5);
  let attacks = 0;
  for (let fight = 0; fight < FIGHTS; fight++) {
    const game = copyOf(start);
    for (const foe = findModel(game, "Foe"); foe.vitality > 0; attacks++) {
      const ruling = referee(game, GM, [attack], dice);
      if (!ruling.ok) throw ruling.refusal;
      const { vitality, luck } = findModel(ruling.game, "Foe");
      Object.assign(foe, { vitality, luck });
    }
  }
  return attacks / FIGHTS;
}

test.each(["no", "yes"])("Pulp Action's figure is what the referee's dice give, with save-lowers-luck %s", (value) => {
  const table = new Playing("pulp", null);
  table.gm({ kind: "setting", name: "save-lowers-luck", value });
  table.p1({ kind: "create", name: "Vera", stats: "weapons 2, carries knife and rifle" });
  const sizing = spawned(table, { rank: "hero", stats: "agility 2, luck 2" });
  table.gm({ kind: "start-scene" }, "6");

  expect(sizing).toMatchObject({ hero: "Vera", with: "Rifle" });
  const mean = meanAttacks(table.game, { kind: "attack", character: "Vera", target: "Foe", range: "30" });
  expect(mean / (sizing?.attacks ?? 0)).toBeCloseTo(1, 1);
});

test("SuperSystem's figure is what the referee's dice give", () => {
  const table = new Playing("supersystem", null);
  table.p1({ kind: "create", name: "Ray", stats: `${PLAIN} Ranged Attack 7D[1]` });
  const sizing = spawned(table, { stats: PLAIN });
  table.gm({ kind: "start-scene" }, "6");
  table.p1(table.answer("0"));

  expect(sizing).toMatchObject({ hero: "Ray", with: "ranged attack" });
  const mean = meanAttacks(table.game, { kind: "attack", character: "Ray", target: "Foe", range: "10" });
  expect(mean / (sizing?.attacks ?? 0)).toBeCloseTo(1, 1);
});
