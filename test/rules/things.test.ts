import { describe, expect, test } from "vitest";
import { openField, readArea, withTerrain } from "../../src/rules/battlefield/field.ts";
import { courseText } from "../../src/rules/plans/courses.ts";
import { readPlans } from "../../src/rules/plans/plans.ts";
import { aimsOf } from "../../src/rules/play/goals/goals.ts";
import { GOALS } from "../../src/rules/play/goals/kinds.ts";
import { goalsToSuggest, goalText, readGoal } from "../../src/rules/play/goals/words.ts";
import type { RulesName } from "../../src/rules/state/game.ts";
import { RULES_NAMES } from "../../src/rules/state/game.ts";
import type { IntentOf } from "../../src/rules/state/intents.ts";
import { modelsById } from "../../src/rules/state/lookup.ts";
import { placeName } from "../../src/rules/state/places.ts";
import type { ThingKind } from "../../src/rules/state/things.ts";
import { namesOf } from "../../src/rules/text/names.ts";
import { Playing } from "./playing.ts";

type Options = Omit<IntentOf<"object">, "kind" | "name" | "is" | "at">;

/** A wall along row 5 of a small field. Ann is south of it and up, and Bob is north of it. */
class Vault extends Playing {
  constructor(rules: RulesName, mapped = true) {
    const open = openField(12, 12);
    super(rules, mapped ? withTerrain(open, readArea(open, "A5:L5"), "wall") : null);
    const stats =
      rules === "pulp"
        ? "agility 3 weapons 3 intuition 3"
        : "Stk 4 Str 4 Dge 4 Tou 4 Mnd 4 Res 4 Sen 4 AP 12 Vitality 4 Ranged Attack 5D";
    this.p1({ kind: "create", name: "Ann", stats });
    this.p1({ kind: "orders", orders: rules === "pulp" ? { react: "never" } : { initiative: "first" } });
    this.gm({ kind: "spawn", name: "Bob", stats, at: mapped ? "F2" : "20" });
    if (mapped) this.place({ players: "F6" });
  }

  put(name: string, is: ThingKind, at: string | null, options: Options = {}) {
    this.gm({ kind: "object", name, is, at, ...options });
    return this;
  }

  goal(win: string, side: string | null = "players") {
    this.gm({ kind: "goal", win, side });
    return this;
  }

  start() {
    this.gm({ kind: "start-scene" }, "6");
    return this;
  }

  thing(name: string) {
    return this.game.scene?.things.find((thing) => thing.name === name);
  }

  use(thing: string, script = "") {
    this.p1({ kind: "handle", thing }, script);
  }

  go(to: string) {
    this.p1({ kind: "move", to });
  }

  /** Ann and Bob give up what is left of the round, and Ann is up again if there is another. */
  endRound(script = "6") {
    this.p1({ kind: "done" });
    this.gm({ kind: "done", character: "Bob" }, script);
  }

  get winner() {
    return this.the("scene-ended").winner;
  }
}

describe.each(RULES_NAMES)("%s", (rules) => {
  const heroes = rules === "pulp" ? "The heroes" : "Team Ann";
  const [skill, difficulty] = rules === "pulp" ? ["intuition", "normal"] : ["sense", "2"];

  test("a scene is set in advance, and begins as it was set", () => {
    const table = new Vault(rules).put("Gate", "door", "F5");
    expect([table.game.scene, table.waits]).toEqual([null, []]);
    table.start();
    expect([table.cell("Ann"), table.cell("Bob"), table.up, table.game.draft]).toEqual(["F6", "F2", ["Ann"], null]);
  });

  test("a door bars movement and sight until it is opened, and goes with its scene", () => {
    const table = new Vault(rules);
    const bare = table.game.field;
    table.put("Gate", "door", "F5").start();
    expect(() => table.go("F4")).toThrow("bar every way");
    expect(() => table.go("F5")).toThrow("Gate is shut");
    expect(() => table.p1({ kind: "attack", target: "Bob" })).toThrow("hides Bob");
    table.use("gate");
    table.go("F5");
    expect(() => table.use("gate")).toThrow("doorway is not clear");
    table.p1({ kind: "attack", target: "Bob" });
    table.gm({ kind: "end-scene", winner: "Ann" });
    expect([table.winner, table.game.field]).toEqual([heroes, bare]);
  });

  test("a key opens a locked door with no roll, and a search may turn it up", () => {
    const table = new Vault(rules).put("Key", "prize", "G7", { hidden: true });
    expect([table.notes, table.hidden.length]).toEqual(["", 1]);
    table
      .put("Gate", "door", "F5", { key: "Key" })
      .put("Urn", "prop", "E7", { reveals: "It rattles.", uncovers: "Key" })
      .start();
    expect(() => table.use("Key")).toThrow("no thing called “Key”. Choose from Gate or Urn.");
    table.use("Urn");
    expect(table.the("learned")).toMatchObject({ title: "Urn", text: "It rattles." });
    table.use("Key");
    table.use("Gate");
    expect(table.notes).toContain("Ann unlocks and opens Gate with Key.");
  });

  test("a ruling in advance waits for nobody, even on a retry, and failure costs what it says", () => {
    const table = new Vault(rules).put("Gate", "door", "F5", {
      locked: true,
      skill,
      difficulty,
      damage: 1,
      failure: "A needle!",
    });
    expect(JSON.stringify(table.events)).not.toContain("needle");
    table.start().use("Gate");
    expect([table.the("narrated").text, table.the("vitality").change, table.waits]).toEqual([
      "A needle!",
      -1,
      ["1: turn"],
    ]);
    table.p1({ kind: "act", doing: "pick it", skill: "strength", target: "Gate" }, "66");
    expect(table.thing("Gate")).toMatchObject({ open: true, locked: false, ruling: null });
  });

  test("a lock with no ruling is put to the GM", () => {
    const table = new Vault(rules).put("Gate", "door", "F5", { locked: true }).start();
    table.use("Gate");
    expect(table.waits).toEqual(["gm: difficulty"]);
    table.gm(table.answer(difficulty), "66");
    expect(table.thing("Gate")?.open).toBe(true);
  });

  test("a locked door can be forced, unless it has no Vitality", () => {
    const table = new Vault(rules).put("Gate", "door", "F5", { locked: true, vitality: 1 });
    table.put("Slab", "door", "G5", { locked: true, vitality: 0 }).start();
    expect(() => table.p1({ kind: "attack", target: "Slab" })).toThrow("cannot be broken");
    table.p1({ kind: "attack", target: "Gate" }, "66");
    expect(table.notes).toContain("Gate is broken open.");
    table.go("F4");
  });

  test("a prize is carried, handed over, and dropped by the fallen", () => {
    const table = new Vault(rules).put("Idol", "prize", "F9");
    table.gm({ kind: "sample", sample: rules === "pulp" ? "Sparks" : "Warbot", as: "Cy", owner: 2 });
    table.gm({ kind: "place", who: "Cy", at: "G9" });
    table.start();
    if (table.waits[0]?.endsWith("first")) table.gm({ kind: "skip" });
    expect(() => table.use("Idol")).toThrow("/move to:Idol");
    table.go("Idol");
    table.use("Idol");
    table.p1({ kind: "handle", thing: "Idol", to: "Cy" });
    expect(() => table.use("Idol")).toThrow("Cy carries Idol");
    table.gm({ kind: "damage", who: "Cy", amount: 99 });
    expect(table.notes).toContain("Idol is dropped at G9.");
  });

  test("felling a named model wins, whoever else stands", () => {
    const table = new Vault(rules);
    table.gm({ kind: "spawn", name: "Boss", stats: rules === "pulp" ? "" : "Warbot", at: "A1" });
    table.goal("fell the boss").start().gm({ kind: "damage", who: "Boss", amount: 99 });
    expect([table.winner, table.notes]).toEqual([heroes, `🎬 Goal met by ${heroes}: fell Boss.`]);
  });

  test("carrying a prize to a place wins", () => {
    const table = new Vault(rules)
      .put("Idol", "prize", "F7")
      .put("Van", "zone", "E9:G10")
      .goal("carry the idol to the van")
      .start();
    table.use("Idol");
    table.go("Van");
    expect(table.winner).toBe(heroes);
  });

  test("holding a zone scores at the end of each round", () => {
    const table = new Vault(rules).put("Dais", "zone", "E6:G7").goal("hold Dais for 2 points", null).start();
    table.endRound();
    expect(table.notes).toContain(`${heroes}, 1 of 2`);
    table.endRound("");
    expect(table.winner).toBe(heroes);
  });

  test("getting off an edge wins, though nobody of that side is left", () => {
    const table = new Vault(rules).goal("get all off the south edge").start();
    table.place({ Ann: "F10" });
    table.go("south edge");
    expect([table.winner, table.the("scene-ended").records[0]?.fate]).toEqual([heroes, "left"]);
  });

  test.each(["get all out by Van", "carry Idol to Van"])(
    "“%s” is not met by the GM's placing, but by a move",
    (win) => {
      const table = new Vault(rules).put("Idol", "prize", "F7").put("Van", "zone", "A12").goal(win).start();
      table.use("Idol");
      table.go("F7");
      table.place({ Ann: "A12" });
      expect(table.up).toEqual(["Ann"]);
      table.go("Van");
      expect(table.winner).toBe(heroes);
    },
  );

  test("a prize that is picked up at its place has been brought there", () => {
    const table = new Vault(rules)
      .put("Idol", "prize", "F7")
      .put("Van", "zone", "A12")
      .goal("carry Idol to Van")
      .start();
    table.use("Idol");
    table.place({ Ann: "A12" });
    table.p1({ kind: "handle", thing: "Idol", how: "drop" });
    table.use("Idol");
    expect(table.winner).toBe(heroes);
  });

  test("an exit that opens under a model does not take it, and nor does coming out of hiding on one", () => {
    const table = new Vault(rules).put("Van", "zone", "F7").put("Boat", "zone", "A1");
    table.gm({ kind: "spawn", name: "Spy", stats: rules === "pulp" ? "" : "Warbot", at: "A1", hidden: true });
    table.goal("get 1 out by Boat", "cast").start();
    table.go("F7");
    table.goal("get all out by Van").gm({ kind: "reveal", who: "Spy" });
    expect([table.notes, table.up]).toEqual(["Out of hiding: Spy at A1.", ["Ann"]]);
  });

  test("each side may have its own goal, such as lasting", () => {
    const table = new Vault(rules).goal("fell Bob").goal("last 2 rounds", "cast").start();
    table.endRound();
    table.endRound("");
    expect(table.winner).toBe("The cast");
  });

  test("with no map, a thing is so far off, and moves add up", () => {
    const table = new Vault(rules, false)
      .put("Idol", "prize", null)
      .put("Van", "zone", "15")
      .goal("carry Idol to Van")
      .start();
    expect(table.game.scene?.ranges.map(({ range }) => range)).toEqual([20]);
    table.use("Idol");
    table.go("Van");
    if (rules === "supersystem") table.gm({ kind: "done", character: "Bob" }, "6");
    table.go("Van");
    expect(table.winner).toBe(heroes);
  });

  test("goals and plans are written as they are read", () => {
    const table = new Vault(rules).put("Key to Doom", "prize", "F7").put("Van", "zone", "A9:B10");
    const goals = [
      "carry Key to Doom to the south edge",
      "hold Van for 1 point",
      "get 2 off the east edge",
      "get Ann out by Van",
      "fell Bob",
    ];
    for (const win of goals) table.goal(win);
    const { game } = table.start();
    expect(game.scene?.goals.map((goal) => goalText(game, goal))).toEqual(goals);
    const [plan] = readPlans(game, [table.model("Ann")], "go to the van then hold", "usual");
    expect(plan && courseText(game, plan)).toBe("go Van then hold");
    table.gm({ kind: "object", name: "Van", remove: true });
    expect(table.game.scene?.goals).toHaveLength(3);
  });

  test("bad settings are refused, with a way out", () => {
    const table = new Vault(rules).put("Gate", "door", "F5");
    expect(() => table.put("Hatch", "door", "F2")).toThrow("Bob is in the doorway");
    expect(() => table.put("Idol", "prize", "A5")).toThrow("in a wall");
    expect(() => table.put("Idol", "prize", "A1", { locked: true })).toThrow("A prize takes no locked");
    expect(() => table.put("C3", "prop", "A1")).toThrow("already means");
    expect(() => table.goal("win big")).toThrow("Try fell Zoya");
    expect(() => table.gm({ kind: "terrain", terrain: "open", area: "F5" })).toThrow("Gate is at F5");
    expect(() => table.gm({ kind: "field", field: null })).toThrow("name:all remove:True");
    expect(() => table.p1({ kind: "object", name: "Gate", open: true })).toThrow("Only the GM");
  });
});

test("heroes with something still to carry off play on when their foes are down", () => {
  const table = new Vault("pulp").put("Idol", "prize", "F7").goal("carry Idol to the south edge").start();
  table.gm({ kind: "damage", who: "Bob", amount: 9 });
  expect(table.waits).toEqual(["1: turn"]);
});

describe.each(RULES_NAMES)("the table of goals, in %s", (rules) => {
  const vault = (mapped = true) =>
    new Vault(rules, mapped).put("Idol", "prize", mapped ? "G7" : "0").put("Plaza", "zone", mapped ? "A9:B10" : "12");

  test.each([true, false])("every kind is suggested, in words that it reads and writes back (map: %s)", (mapped) => {
    const { game } = vault(mapped).start();
    const ideas = goalsToSuggest(game);
    const goals = ideas.map((idea) => readGoal(game, idea, "players"));

    expect(goals.map((goal) => goalText(game, goal))).toEqual(ideas);
    expect([...new Set(goals.map(({ kind }) => kind))]).toEqual(Object.keys(GOALS));
  });

  test.each([
    ["fell Bob", ["fell Bob"], ["survive"]],
    ["carry Idol to A12", ["take Idol"], ["guard Idol"]],
    ["hold Plaza for 3", ["stand Plaza"], ["clear Plaza"]],
    ["get all off the north edge", ["leave the north edge"], []],
    ["get Ann off the north edge", ["leave the north edge"], ["fell Ann"]],
    ["last 6 rounds", [], []],
    ["Ann lasts 6 rounds", ["survive"], ["fell Ann"]],
  ])("the players' goal to %s gives each side its aims", (win, ours, theirs) => {
    const table = vault().goal(win).start();
    expect([aims(table, "Ann"), aims(table, "Bob")]).toEqual([ours, theirs]);
  });

  test("whoever has the prize is to bring it, and is hunted for it", () => {
    const table = vault().goal("carry Idol to A12").start();
    table.p1({ kind: "handle", thing: "Idol" });
    expect([aims(table, "Ann"), aims(table, "Bob")]).toEqual([["bring A12"], ["fell Ann"]]);
  });

  function aims(table: Vault, name: string) {
    const { game } = table;
    return aimsOf(game, table.model(name)).map((aim) => {
      const object = aim.place ? [placeName(game, aim.place)] : namesOf(modelsById(game, aim.models ?? []));
      return [aim.kind, ...object].join(" ");
    });
  }
});
