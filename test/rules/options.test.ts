import assert from "node:assert/strict";
import { describe, expect, test } from "vitest";
import { openField } from "../../src/rules/battlefield/field.ts";
import { seededDice } from "../../src/rules/dice/dice.ts";
import { holdingTurn } from "../../src/rules/play/waiting.ts";
import { referee } from "../../src/rules/referee/referee.ts";
import { newGame, rulesOf } from "../../src/rules/referee/registry.ts";
import { seenBy } from "../../src/rules/referee/seen.ts";
import { type Game, RULES_NAMES } from "../../src/rules/state/game.ts";
import { ownerOf } from "../../src/rules/state/lookup.ts";
import { ANYONE } from "../../src/rules/state/secrets.ts";
import { likelyOptions } from "../../src/rules/tactics/options.ts";
import { bestFirst } from "../../src/rules/tactics/outlook.ts";
import { viewOf } from "../../src/views/games/registry.ts";
import { readPress, writePress } from "../../src/views/message/presses.ts";
import { controlFor } from "../../src/views/turn/option-words.ts";
import { turnCard } from "../../src/views/turn/turn-card.ts";
import type { Playing } from "./playing.ts";
import { gunfight, party } from "./pulp-tables.ts";
import { actorFor, GM, randomField, randomness, randomOpening, randomPlay, randomScenery } from "./random-play.ts";
import { battle } from "./supersystem-tables.ts";

const GAMES = Number(process.env.BATTLES ?? 24);
const STEPS = 60;
const expected = { gameId: "fQcZSc1iQ2U", revision: 1234 };
const plainly = (value: unknown) => JSON.parse(JSON.stringify(value));

/** Checks the list of each model that is up, and gives back every play that it offers. */
function checkOptions(game: Game, seed: number, met: Set<string>) {
  const rules = rulesOf(game);
  return rules.up(game).flatMap(({ id }) => {
    const owner = ownerOf(
      game,
      game.models.find((model) => model.id === id),
    );
    const by = actorFor(owner);
    const seen = seenBy(game, by);
    const model = seen.models.find((each) => each.id === id);
    const options = rules.options(seen, model);
    for (const option of options) {
      const { intent, kind, cost } = option;
      const ruling = referee(game, by, [intent], seededDice(seed));
      assert(ruling.ok, `${JSON.stringify(intent)} was refused: ${!ruling.ok && ruling.refusal.message}`);
      assert(cost <= model.points, "it can be paid for");
      const { press, label, detail } = controlFor(seen, option, expected);
      assert.deepEqual(plainly(readPress(writePress(press))), plainly(press), "it fits on a button");
      assert.doesNotMatch(`${label} ${detail}`, /undefined|null|NaN|\[object|nowhere/);
      met.add(intent.at ? "blast at a cell" : kind).add(game.field ? "a map" : `${kind} with no map`);
    }
    assert.deepEqual(
      likelyOptions(rules, seen, model)[0]?.intent,
      options[0]?.intent,
      "the quick search finds the best",
    );
    return options.map(({ intent }) => ({ by, intent }));
  });
}

/** The first button makes the best option of whoever is up, or spends their turn on it. */
function checkCard(game: Game, met: Set<string>) {
  const [seen, rules] = [seenBy(game, ANYONE), rulesOf(game)];
  const { active } = viewOf(game).marks(seen);
  if (
    active.length === 0 ||
    active.length > 4 ||
    active.some((model) => model.masked || ownerOf(seen, model) === "bot")
  )
    return;
  const lists = active.map((model) => rules.options(seen, model));
  const [best] = (lists[0].some(({ intent }) => intent.all) ? lists[0] : lists.flat()).sort(bestFirst);
  const [{ press }] = turnCard(seen, rules.up(seen), expected).controls;
  if (best.kind === "done") return;
  met.add("a first button");
  if (press.kind === "all-out")
    assert.deepEqual([press.model, press.target], [best.intent.character, best.intent.target]);
  else assert.deepEqual(plainly({ ...press.shortcut, endTurn: undefined }), plainly(best.intent));
}

const SHARED = [
  "errand",
  "attack",
  "blast",
  "blast at a cell",
  "escape",
  "use",
  "advance",
  "approach",
  "vantage",
  "retreat",
];
const MET = {
  supersystem: [...SHARED, "charge", "aid", "teleport", "sidestep", "aid with no map", "teleport with no map"],
  pulp: [...SHARED, "charge", "cover", "pass"],
};

test.each(RULES_NAMES)(
  "in random play of %s, every option is accepted, and the first button is the best",
  (rules) => {
    const met = new Set<string>();
    for (let seed = 1; seed <= GAMES; seed++) {
      const random = randomness(seed);
      let game = newGame(rules, randomField(random));
      const opening = randomOpening(rules, random);
      for (let step = 0; step < opening.length + STEPS; step++) {
        try {
          const free = game.scene && !holdingTurn(game);
          const offered = free ? checkOptions(game, seed + step, met) : [];
          if (free) checkCard(game, met);
          const scenery = random.chance(step < opening.length + 12 ? 80 : 8) && {
            by: GM,
            intent: randomScenery(game, random),
          };
          const holding = random.chance(4) && {
            by: GM,
            intent: { kind: "set", who: "all", conditions: random.pick(["held", "none", "none"]) },
          };
          const option = offered.length > 0 && random.chance(50) && random.pick(offered);
          const { by, intent } = opening[step] ?? (scenery || holding || option || randomPlay(game, random, 40));
          const ruling = referee(game, by, [intent], seededDice(seed * 1000 + step));
          if (ruling.ok) game = ruling.game;
        } catch (cause) {
          throw new Error(`Game ${seed}, step ${step}: ${cause}`, { cause });
        }
      }
    }
    expect([...met]).toEqual(
      expect.arrayContaining([
        ...MET[rules],
        "a first button",
        "errand with no map",
        "use with no map",
        "blast with no map",
      ]),
    );
  },
  600_000,
);

function labels(table: Playing) {
  const seen = seenBy(table.game, ANYONE);
  return turnCard(seen, rulesOf(seen).up(seen), expected).controls.map(({ label }) => label);
}

function optionsOf(table: Playing, name: string) {
  return rulesOf(table.game).options(table.game, table.model(name));
}

describe("the best option", () => {
  test("is the attack that is likeliest to tell, and not the sheet's first", () => {
    const table = battle(["Ann: Mnd 9, Ranged Attack 1D, Mental Attack 10D"], ["Warbot"]);
    table.place({ Ann: "J10", Warbot: "J20" });
    const chances = optionsOf(table, "Ann").flatMap(({ blow }) =>
      blow ? [[blow.name, Math.round(100 * blow.chance)]] : [],
    );
    expect(chances[0]).toEqual(["mental", 91]);
    expect(chances.find(([name]) => name === "ranged")?.[1]).toBeLessThan(20);
    expect(labels(table).slice(0, 2)).toEqual(["Mental & end", "Mental vs Warbot"]);
  });

  test("heads for a zone that scores, and then stays in it", () => {
    const table = battle(["Wildman"], ["Zoya"]);
    table.place({ Wildman: "J10", Zoya: "J16" });
    table.gm({ kind: "object", name: "Mast", is: "zone", at: "L9:M10" });
    expect(labels(table)[0]).toBe("Attack & end");
    table.gm({ kind: "goal", win: "hold Mast for 3" });
    expect(labels(table).slice(0, 2)).toEqual(["Head for Mast", "Attack Zoya"]);
    table.p1(optionsOf(table, "Wildman")[0].intent);
    expect(labels(table)[0]).toBe("End turn");
  });

  test("is a blast beside a foe, where one at them would catch a friend", () => {
    const table = battle(["Ann: Fireball 10D (ranged, blast 2)", "Al"], ["Bob"]);
    table.place({ Ann: "J4", Al: "J19", Bob: "J20" });
    table.p1(optionsOf(table, "Ann")[0].intent);
    expect(table.all("attack")).toMatchObject([{ target: "Bob", power: { name: "Fireball" } }]);
  });

  test("with no map, heals a friend who is nearly out", () => {
    const table = battle(["Ann: Mend 4D (close, heals)", "Al"], ["Bob"], null);
    table.gm({ kind: "damage", who: "Al", amount: 5 });
    table.p1(optionsOf(table, "Ann")[0].intent, "66");
    expect(table.model("Al").vitality).toBe(5);
  });

  test("with no map, does not take a friend to be at hand whom the stated ranges put far off", () => {
    const table = battle(["Ann: Mend 4D (close, heals)", "Al"], ["Bob"], null);
    table.gm({ kind: "damage", who: "Al", amount: 5 });
    const aids = () => optionsOf(table, "Ann").filter(({ kind }) => kind === "aid");
    expect(aids()).toHaveLength(1);
    table.game.scene.ranges = [
      { between: [table.model("Ann").id, table.model("Bob").id], range: 30 },
      { between: [table.model("Al").id, table.model("Bob").id], range: 0 },
    ];
    expect(aids()).toEqual([]);
  });

  test("is a fight, when the zone that scores has no room", () => {
    const table = battle(["Wildman", "Al"], ["Zoya"]);
    table.place({ Wildman: "J10", Al: "L10", Zoya: "J16" });
    table.gm({ kind: "object", name: "Mast", is: "zone", at: "L10" });
    table.gm({ kind: "goal", win: "hold Mast for 3" });
    expect(optionsOf(table, "Wildman")[0].kind).toBe("charge");
  });

  test("for one whom a goal hunts, is a foe in reach, and never a long advance", () => {
    const table = battle(["Wildman", "Al"], ["Zoya"]);
    table.gm({ kind: "goal", win: "fell Wildman", side: "Blue" });
    table.place({ Wildman: "J2", Al: "A1", Zoya: "J6" });
    expect(optionsOf(table, "Wildman")[0].kind).toBe("charge");
    table.place({ Zoya: "J35" });
    expect(optionsOf(table, "Wildman")[0].kind).toBe("done");
  });

  test.each([
    [1, "Break Gate"],
    [20, "Unlock Gate"],
  ])("at a locked door of Toughness %i, is %s", (toughness, label) => {
    const table = battle(["Al"], ["Bob"]);
    table.gm({ kind: "terrain", terrain: "wall", area: "A4:AJ4" });
    table.place({ Al: "C5", Bob: "Z30" });
    table.gm({ kind: "object", name: "Gate", is: "door", at: "C4", locked: true, toughness, vitality: 3 });
    table.gm({ kind: "goal", win: "get 1 off the north edge", side: "Red" });
    expect(labels(table)[0]).toBe(label);
  });

  test("for a shooter, is a spot with a shot before a charge round a wall", () => {
    const table = battle(["Warbot"], ["Zoya"]);
    table.gm({ kind: "terrain", terrain: "wall", area: "J11" });
    table.place({ Warbot: "J10", Zoya: "J13" });
    expect(optionsOf(table, "Warbot").slice(0, 2)).toMatchObject([{ kind: "vantage" }, { kind: "charge" }]);
  });

  test("is one of a few blasts, however many foes there are", () => {
    const table = battle(["Ann: Fireball 10D (ranged, blast 2)"], ["B1", "B2", "B3", "B4", "B5", "B6"]);
    table.place({ Ann: "J4", B1: "D14", B2: "G14", B3: "J14", B4: "M14", B5: "P14", B6: "S14" });
    const blasts = optionsOf(table, "Ann").filter(({ kind }) => kind === "blast");
    expect(blasts.map(({ blow }) => blow.caught.length)).toEqual([1, 1, 1]);
  });

  test("tells nothing of a range that may not be measured", () => {
    const lists = ["J16", "J34"].map((at) => {
      const table = battle(["Warbot"], ["Zoya"]);
      table.place({ Warbot: "J2", Zoya: at });
      return optionsOf(table, "Warbot")
        .filter(({ blow }) => blow)
        .map(({ worth, blow }) => ({ worth, blow }));
    });
    expect(lists[0]).toHaveLength(1);
    expect(lists[1]).toEqual(lists[0]);
  });
});

describe("the bot, with Pulp Action's cast", () => {
  function handOver(table: Playing) {
    table.gm({ kind: "edit-team", team: "The cast", owner: "bot" });
    for (const seat of [table.p1, table.p2]) seat({ kind: "orders", orders: { react: "never" } });
    return () => table.gm(rulesOf(table.game).autoplay(table.game));
  }

  test("fires at whoever it is likeliest to put out", () => {
    const table = gunfight("1 2");
    table.gm({ kind: "damage", who: "Vera", amount: 2 });
    handOver(table)();
    expect(table.all("shot").map(({ target }) => target)).toEqual(["Vera", "Vera"]);
  });

  test("fights, when the way to its goal is through a door that it can neither open nor break", () => {
    const table = party(openField(12, 12));
    table.gm({ kind: "terrain", terrain: "wall", area: "A4:L4" });
    table.gm({ kind: "spawn", name: "Thug" });
    table.gm({ kind: "start-scene" }, "1 2");
    table.place({ Thug: "C8", Jack: "E8", Vera: "L12" });
    table.gm({ kind: "object", name: "Gate", is: "door", at: "C4", locked: true });
    table.gm({ kind: "goal", win: "get 1 off the north edge", side: "cast" });
    handOver(table)();
    expect(table.all("shot").map(({ target }) => target)).toEqual(["Vera"]);
  });

  test("opens a door, takes the prize and carries it off", () => {
    const table = party(openField(12, 12));
    table.gm({ kind: "terrain", terrain: "wall", area: "A4:L4" });
    table.gm({ kind: "spawn", name: "Thug" });
    table.set("gm-points", "12");
    table.gm({ kind: "start-scene" }, "1 2");
    table.place({ Thug: "C6", Jack: "K12", Vera: "L12" });
    table.gm({ kind: "object", name: "Gate", is: "door", at: "C4" });
    table.gm({ kind: "object", name: "Idol", is: "prize", at: "C3" });
    table.place({ Thug: "C5" });
    table.gm({ kind: "goal", win: "carry Idol to the north edge", side: "cast" });
    const play = handOver(table);
    for (let steps = 0; table.game.scene && steps < 4; steps++) play();
    expect(table.the("scene-ended").winner).toBe("The cast");
  });
});
