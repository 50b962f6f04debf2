import { describe, expect, test } from "vitest";
import { readRoster } from "../../src/rules/collections/read-roster.ts";
import { seededDice } from "../../src/rules/dice/dice.ts";
import { nextOfPlans, readPlans } from "../../src/rules/plans/plans.ts";
import { conditionOf, conditionsOf } from "../../src/rules/play/conditions.ts";
import { referee } from "../../src/rules/referee/referee.ts";
import { writeRoster } from "../../src/rules/roster-files/files.ts";
import type { Game, Model } from "../../src/rules/state/game.ts";
import type { Intent } from "../../src/rules/state/intents.ts";
import { findModel } from "../../src/rules/state/lookup.ts";
import { cellOf, sceneOf, statedFrom } from "../../src/rules/state/pieces.ts";
import { forecastBlow, healingOdds } from "../../src/rules/supersystem/forecast.ts";
import { ownPowerText, readOwnPower } from "../../src/rules/supersystem/powers/custom.ts";
import { usablePowers } from "../../src/rules/supersystem/powers/effects.ts";
import { exampleOf, readSaid, saidText, WORD_KEYS } from "../../src/rules/supersystem/powers/vocabulary.ts";
import { superSheets } from "../../src/rules/supersystem/sheets/format.ts";
import type { SuperSheet } from "../../src/rules/supersystem/sheets/sheet.ts";
import type { SuperGame, SuperModel } from "../../src/rules/supersystem/state.ts";
import { fold, namesOf } from "../../src/rules/text/names.ts";
import { Playing, rolled } from "./playing.ts";
import { battle, PLAIN, teams } from "./supersystem-tables.ts";

const read = (powers: string) => superSheets.read(`${PLAIN}\n${powers}`);
const EXAMPLES = [
  "Entangle 5D (ranged, vs Strength, holds)",
  "Mind Blast 5D[1] (mental, stuns)",
  "Haymaker 7D (close, pushes 4, once)",
  "Fireball 6D (ranged, blast 2, uses 3)",
  "Healing Touch 3D (close, heals)",
  "Force Field (+2D Toughness vs ranged)",
  "Blink (teleport 8, uses 2)",
  "Flying Kick 4D (close, knocks down)",
  "Cloak (hides)",
];
const ALL = EXAMPLES.join(", ");

/** Ann has every power, and is up. */
function duel(places: Record<string, string> = { Ann: "J10", Bob: "J16" }, red: string[] = [], blue = ["Bob"]) {
  const table = battle([`Ann: ${ALL}`, ...red], blue);
  table.place(places);
  return table;
}
const use = (power: string, target = "Bob") => ({ kind: "attack", character: "Ann", target, with: power }) as const;
const conditions = (table: Playing, name: string) => namesOf(conditionsOf(table.game, table.model(name)));

describe("a sheet", () => {
  test.each([", ", "\n", " "])("reads every word back as it was typed, with %j between", (between) => {
    const sheet = read(EXAMPLES.join(between));
    expect(sheet.ownPowers?.map(ownPowerText)).toEqual(EXAMPLES);
    expect(sheet).toMatchObject({ otherPowers: [], flight: false, mind: { dice: 2 } });
  });

  test.each(["text", "csv", "json"] as const)("keeps its powers, and its text as text, through a %s file", (as) => {
    const sheet = read(`${ALL}, "Net 4D (ranged, holds)"`);
    const member = { name: "Ann", sheet, squad: null, portrait: null, leader: false };
    const text = writeRoster({ name: "Red", members: [member] }, as, superSheets);
    expect(readRoster(Buffer.from(text), `red.${as === "text" ? "txt" : as}`, superSheets).members[0]?.sheet).toEqual(
      sheet,
    );
    expect(sheet.otherPowers).toHaveLength(1);
  });

  test.each(WORD_KEYS)("reads help's example of %s", (word) => {
    expect(readSaid(fold(saidText(exampleOf(word))))).toEqual(exampleOf(word));
  });

  test("says how a power was read", () => {
    expect(superSheets.readings?.(read("Fireball 6d (Ranged; blast 2″ and 3 uses)"))).toEqual([
      "Fireball: It reaches as a shot does, does 6D damage, catches friend and foe within 2″ of where it lands and works 3 times a scene.",
    ]);
  });

  test.each([
    ["Net 4D (rnaged, holds)", "Did you mean ranged?"],
    ["Net 4D (ranged, vs Strenght)", "Did you mean Strength?"],
    ["Net 4D (ranged, sticky)", "“sticky” is not a word"],
    ["Net (ranged, holds)", "needs a pool"],
    ["Net 4D (ranged, close)", "both ranged and close"],
    ["Bomb 4D (blast 99)", "from 1 to 6"],
    ["Blink 4D (teleport 8)", "leave 4D out"],
    ["Balm 4D (heals, stuns)", "does not go with the rest"],
    ["Weapon +4D (stuns)", "a name of its own"],
  ])("keeps %s as text, and says why", (line, why) => {
    const sheet = read(line);
    expect(sheet.ownPowers).toBeUndefined();
    expect(superSheets.readings?.(sheet).join()).toContain(why);
  });

  test("keeps stored text as text until it is edited, and an edit mends, replaces or drops a power", () => {
    const table = teams([[]]);
    table.p1({ kind: "create", name: "Ann", stats: `${PLAIN} "Net 4D (ranged, holds)", Zap 3D (rnaged)` });
    const powers = (stats?: string) => {
      if (stats) table.p1({ kind: "edit", character: "Ann", stats });
      return superSheets.write(table.model("Ann").sheet as SuperSheet).split("Powers: ")[1];
    };
    expect(powers()).toBe('"Net 4D (ranged, holds)", "Zap 3D (rnaged)"');
    expect(powers("AP 9")).toBe('Net 4D (ranged, holds), "Zap 3D (rnaged)"');
    expect(powers("Zap 3D (ranged), net 5D (holds)")).toBe("net 5D (holds), Zap 3D (ranged)");
    expect(powers("no Net")).toBe("Zap 3D (ranged)");
  });
});

describe("in play", () => {
  test("holds: no wound and no extra dice, and no move until Strength beats the power's pool", () => {
    const table = duel(undefined, [], ["Bob: Str 3"]);
    table.p1(use("entangle"), "666 1 44 4");
    const { effect, lost } = table.the("attack");
    expect([rolled(effect?.attack), rolled(effect?.defence), lost]).toEqual(["5D", "3D", 0]);
    table.p1({ kind: "done" });
    expect(() => table.p2({ kind: "move", to: "J20" })).toThrow("Bob is held");
    table.p2({ kind: "attack", target: "Bob", with: "escape" }, "4 4");
    expect(rolled(table.the("escape").contest.defence)).toBe("5D");
    expect(conditions(table, "Bob")).toEqual(["held"]);
    table.p2({ kind: "attack", target: "Ann", with: "escape" }, "6 4");
    table.p2({ kind: "move", to: "J18" });
    expect(table.cell("Bob")).toBe("J18");
  });

  test("stuns: only on a win by 2, for one turn", () => {
    const grazed = duel();
    grazed.p1(use("Mind Blast"), "4 1 4 1 1");
    expect([grazed.model("Bob").vitality, conditions(grazed, "Bob")]).toEqual([5, []]);
    const table = duel();
    table.p1(use("Mind Blast"), "4 1 6 1 1");
    expect(table.the("attack").power?.resistedBy).toBe("Resolve");
    expect(conditions(table, "Bob")).toEqual(["stunned"]);
    table.p1({ kind: "done" }, "6");
    expect([table.game.scene?.round, conditions(table, "Bob"), table.model("Bob").points]).toEqual([2, [], 10]);
  });

  test("knocks down: the next turn has 3 AP less, even if that is next round", () => {
    const table = duel({ Ann: "J10", Bob: "J11" });
    table.p1(use("Flying Kick"), "4 1 4 1");
    expect(table.model("Bob").points).toBe(7);
    table.p1({ kind: "done" });
    table.gm({ kind: "set", who: "Ann", conditions: "prone" });
    table.p2({ kind: "done" }, "6");
    table.p1(table.answer("0"));
    expect([table.model("Ann").points, table.model("Bob").points]).toEqual([7, 10]);
  });

  test("pushes: straight back, as far as the next model; once: until a rest", () => {
    const table = duel({ Ann: "J10", Bob: "J11", Cat: "J20" }, [], ["Bob", "Cat"]);
    table.p1(use("Haymaker"), "4 1 4 1");
    expect([table.cell("Bob"), table.all("attack").length]).toEqual(["J15", 1]);
    expect(() => table.p1(use("Haymaker"))).toThrow("used up Haymaker");
    table.gm({ kind: "rest" });
    expect(namesOf(usablePowers(table.game as SuperGame, table.model("Ann") as SuperModel))).toContain("Haymaker");
    const crowded = duel({ Ann: "J10", Bob: "K11", Cat: "M13" }, [], ["Bob", "Cat"]);
    crowded.p1(use("Haymaker"), "4 1 4 1");
    expect(crowded.cell("Bob")).toBe("L12");
  });

  test("pushes with no map: the range grows", () => {
    const table = battle([`Ann: ${ALL}`], ["Bob"], null);
    table.p1({ kind: "move", to: "3", reach: "Bob" });
    table.p1(use("Haymaker"), "4 1 4 1");
    expect(table.game.scene?.ranges.map(({ range }) => range)).toEqual([4]);
  });

  test.each([
    ["Bob", ["Bob", "Al", "Cat"]],
    ["J19", ["Cat", "Dan"]],
  ])("blast: aimed at %s, it attacks each model caught, friend or foe, for one use", (aim, caught) => {
    const table = duel({ Ann: "J10", Al: "K15", Bob: "J16", Cat: "J18", Dan: "J20" }, ["Al"], ["Bob", "Cat", "Dan"]);
    table.p1(use("Fireball", aim), "4 1 44 1");
    expect(table.all("attack").map(({ target }) => target)).toEqual(caught);
    expect(table.model(caught[0] ?? "").vitality).toBe(4);
    expect(table.the("use-spent")).toMatchObject({ with: "Fireball", left: 2 });
  });

  test("with no map, a push makes up no range to a model that a blast only splashed", () => {
    const table = battle(["Ann: Surge 4D (ranged, blast 2, pushes 2)"], ["Bob"], null);
    table.gm({ kind: "spawn", name: "Cat", stats: PLAIN, at: "1" });
    const scene = sceneOf(table.game);
    const [ann, bob, cat] = ["Ann", "Bob", "Cat"].map((name) => table.model(name).id);
    scene.ranges = scene.ranges.filter(({ between }) => !between.includes(ann));
    table.p1({ ...use("Surge", "Bob"), range: "12" }, "4 1 4 1 4 1 4 1");
    expect(table.all("moved")).toHaveLength(2);
    expect([bob, cat].map((id) => statedFrom(table.game, table.model("Ann")).get(id))).toEqual([14, undefined]);
  });

  test("heals: a goal is 1 Vitality, for a hurt ally in reach, instead of the attack", () => {
    const table = duel({ Ann: "J10", Al: "J13", Bob: "J20" }, ["Al"]);
    expect(() => table.p1(use("Healing", "Al"))).toThrow("no good");
    table.gm({ kind: "damage", who: "Al, Bob", amount: 4 });
    expect(() => table.p1(use("Healing", "Bob"))).toThrow("own side");
    expect(() => table.p1(use("Healing", "Al"))).toThrow("does not touch");
    table.p1({ ...use("Healing", "Al"), approach: true }, "64");
    expect(table.model("Al").vitality).toBe(5);
    expect(() => table.p1(use("Fireball"))).toThrow("one attack");
  });

  test.each([
    ["ranged", "6D"],
    ["close", "4D"],
  ])("passive dice: against a %s attack, Toughness is %s", (kind, pool) => {
    const table = battle(["Ann: Ranged Attack 5D"], [`Bob: ${ALL}`]);
    table.place({ Ann: "J10", Bob: "J11" });
    table.p1(use(kind), "4");
    expect(rolled(table.the("attack").effect?.defence)).toBe(pool);
  });

  test("teleport: out of a hold and a fight, over a wall, for 3 AP", () => {
    const table = duel({ Ann: "J10", Bob: "J9" });
    table.gm({ kind: "terrain", terrain: "wall", area: "A12:Z12" });
    table.gm({ kind: "set", who: "Ann", conditions: "held" });
    expect(() => table.p1({ kind: "move", to: "J19", with: "Blink" })).toThrow("too far");
    table.p1({ kind: "move", to: "J18", with: "Blink" });
    expect([table.cell("Ann"), table.model("Ann").points, table.all("attack"), conditions(table, "Ann")]).toEqual([
      "J18",
      7,
      [],
      [],
    ]);
    table.p1(use("Blink", "J20"));
    expect(() => table.p1(use("Blink", "J22"))).toThrow("used up");
  });

  test("hides: Dodge +3D from a distance, until a foe touches it", () => {
    const table = duel(undefined, [], ["Bob: Ranged Attack 5D"]);
    table.p1(use("Cloak", "Ann"));
    table.p1({ kind: "done" });
    table.p2({ kind: "attack", target: "Ann" });
    expect(rolled(table.the("attack").strike?.defence)).toBe("7D");
    table.p2({ kind: "move", to: "Ann" });
    expect(conditions(table, "Ann")).toEqual([]);
  });

  test("a condition is added to the rest, and a rest says what it cleared", () => {
    const table = duel();
    for (const typed of ["held, on fire", "hidden, no ammo", "not held"])
      table.gm({ kind: "set", who: "Bob", conditions: typed });
    table.gm({ kind: "rest" });
    expect(table.notes).toContain("Bob (hidden, on fire, no ammo)");
    expect([conditions(table, "Bob"), table.model("Bob").conditions]).toEqual([[], []]);
  });

  test("a note that was stored as “held” stays a note", () => {
    const table = duel();
    table.model("Ann").conditions = ["held", "stunned"];
    table.p1({ kind: "move", to: "J12" });
    expect(table.model("Ann").points).toBe(8);
  });

  test.each([
    ["attack Bob with fireball", "A1", "Fireball"],
    ["attack Bob with fireball", "J17", "Mind Blast"],
    ["attack Bob", "A1", "Fireball"],
  ])("the plan “%s”, with an ally at %s, uses %s", (typed, at, power) => {
    const table = battle([`Ann: Mnd 4, ${EXAMPLES[1]}, ${EXAMPLES[3]}`, "Al"], ["Bob", "Cat", "Dan"]);
    table.place({ Ann: "J10", Al: at, Bob: "J16", Cat: "K16", Dan: "I16" });
    const plans = readPlans(table.game, [table.model("Ann")], typed, "usual");
    expect(nextOfPlans(table.game, plans, () => false)).toMatchObject({ tries: [{ kind: "attack", with: power }] });
  });
});

describe("Pulp Action's conditions", () => {
  function scene() {
    const table = new Playing("pulp");
    table.p1({ kind: "create", name: "Jack", stats: "strength 2, weapons 2, carries pistol", rank: "hero" });
    table.gm({ kind: "spawn", name: "Thug", count: 1 });
    table.gm({ kind: "start-scene" }, "6");
    table.place({ Jack: "J10", Thug: "J14" });
    table.gm({ kind: "set-difficulty", level: "normal" });
    return table;
  }

  test("knocked down costs a point, and stunned the turn", () => {
    const table = scene();
    table.gm({ kind: "set", who: "Jack", conditions: "knocked down" });
    expect(table.model("Jack").points).toBe(5);
    table.gm({ kind: "set", who: "Jack", conditions: "stunned" });
    expect(table.up).toEqual(["Thug"]);
    table.gm({ kind: "done" }, "6");
    expect([table.model("Jack").points, conditions(table, "Jack")]).toEqual([6, []]);
  });

  test("held lasts until a feat of Strength, and hidden is cover until the model shoots", () => {
    const table = scene();
    table.gm({ kind: "set", who: "Jack", conditions: "held, hidden" });
    table.gm({ kind: "set", who: "Thug", conditions: "hidden" });
    expect(() => table.p1({ kind: "move", to: "J11" })).toThrow("Jack is held");
    table.p1({ kind: "act", doing: "burst the ropes", skill: "strength" }, "6");
    expect(conditions(table, "Jack")).toEqual(["hidden"]);
    table.p1({ kind: "attack", target: "Thug" });
    expect([table.the("shot").cover, conditions(table, "Jack")]).toEqual([true, []]);
  });
});

describe("exact odds match play", () => {
  const TRIALS = 1500;
  /** Within four standard errors. */
  const expectRate = (count: number, chance: number) =>
    expect(Math.abs(count / TRIALS - chance)).toBeLessThanOrEqual(4 * Math.sqrt((chance * (1 - chance)) / TRIALS));
  function outcomes(game: Game, intent: Intent) {
    const dice = seededDice(19);
    return Array.from({ length: TRIALS }, () => {
      const ruling = referee(game, { owner: 1, gm: false }, [intent], dice);
      if (!ruling.ok) throw ruling.refusal;
      return ruling.game;
    });
  }

  test.each([
    ["Entangle", "J16", "held"],
    ["Mind Blast", "J16", "stunned"],
    ["Flying Kick", "J11", "knocked down"],
    ["Haymaker", "J11", "pushed"],
    ["Fireball", "J16", null],
  ] as const)("%s", (power, at, effect) => {
    const table = duel({ Ann: "J10", Bob: at }, [], [`Bob: Vitality 99, ${EXAMPLES[5]}`]);
    const [exact] = forecastBlow(table.game as SuperGame, { attacker: "Ann", target: "Bob", with: power }).cases;
    const games = outcomes(table.game, use(power));
    const count = (holds: (game: Game, bob: Model) => unknown) =>
      games.filter((game) => holds(game, findModel(game, "Bob"))).length;
    for (const lost of [0, 1, 2, 3])
      expectRate(
        count((_, bob) => bob.vitality === 99 - lost),
        exact?.odds.losses[lost] ?? 0,
      );
    if (!effect) return;
    const affected = count((game, bob) =>
      effect === "pushed" ? cellOf(game, bob)?.y !== 10 : conditionOf(game, bob, effect),
    );
    expect(affected).toBeGreaterThan(0);
    expectRate(affected, exact?.effects[0]?.chance ?? 0);
  });

  test("Healing Touch", () => {
    const table = duel();
    table.gm({ kind: "damage", who: "Ann", amount: 3 });
    const games = outcomes(table.game, use("Healing", "Ann"));
    const exact = healingOdds(readOwnPower("Healing Touch 3D (heals)"), table.model("Ann") as SuperModel);
    expect(exact).toHaveLength(4);
    for (const [gain, chance] of exact.entries())
      expectRate(games.filter((game) => findModel(game, "Ann").vitality === 3 + gain).length, chance);
  });
});
