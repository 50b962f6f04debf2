import { describe, expect, test } from "vitest";
import { seededDice } from "../../../src/rules/dice/dice.ts";
import { perform, stepOn } from "../../../src/rules/referee/referee.ts";
import { rulesOf } from "../../../src/rules/referee/registry.ts";
import type { GameEvent } from "../../../src/rules/state/events.ts";
import type { RulesName } from "../../../src/rules/state/game.ts";
import type { Intent } from "../../../src/rules/state/intents.ts";
import { awaited, defaultIntent } from "../../../src/rules/waits/awaited.ts";
import { Playing } from "../playing.ts";
import { PLAIN } from "../supersystem-tables.ts";

const STATS = { supersystem: PLAIN, pulp: "agility 3, strength 3, carries Sword" };

/** The bot's two Raiders against Ann, who does nothing. The Raiders are up. */
function raid(rules: RulesName, range: number, setup: Intent[]) {
  const table = new Playing(rules, null);
  table.p1({ kind: "create", name: "Ann", stats: STATS[rules] });
  table.gm({ kind: "spawn", name: "Raider", count: 2, stats: STATS[rules], at: `${range}` });
  table.gm({ kind: "edit-team", team: "The cast", owner: "bot" });
  for (const intent of setup) table.gm(intent);
  const { game } = table;
  const dice = seededDice(3);
  const events: GameEvent[] = [];
  const play = (owner: number | "gm" | "bot", intent: Intent) => {
    const step = stepOn(game, { owner, gm: owner === "gm" }, dice);
    perform(step, [intent]);
    events.push(...step.events);
  };
  play("gm", { kind: "start-scene" });
  for (let [wait] = awaited(game); wait && (wait.owner !== "bot" || wait.question); [wait] = awaited(game))
    play(wait.owner, defaultIntent(game, wait));
  return {
    table,
    play,
    /** Plays until the scene ends, and gives its events. */
    finish() {
      for (let steps = 0; game.scene && steps < 200; steps++) {
        const [wait] = awaited(game);
        if (!wait) throw new Error("Nobody is awaited");
        play(
          wait.owner,
          wait.owner === "bot" && !wait.question ? rulesOf(game).autoplay(game) : defaultIntent(game, wait),
        );
      }
      return events;
    },
  };
}

const zone = (name: string, at: number): Intent => ({ kind: "object", name, is: "zone", at: `${at}` });
const goal = (win: string, side = "cast"): Intent => ({ kind: "goal", win, side });
const ended = (events: GameEvent[]) => events.find((event) => event.kind === "scene-ended");
const blows = (events: GameEvent[]) => events.filter(({ kind }) => kind === "attack" || kind === "shot");

describe.each(["supersystem", "pulp"] as const)("with no map, in %s", (rules) => {
  test.each<[string, Intent[]]>([
    [
      "fetches a prize and carries it off",
      [{ kind: "object", name: "Idol", is: "prize", at: "15" }, zone("Van", 25), goal("carry Idol to Van")],
    ],
    ["holds a zone", [zone("Roof", 15), goal("hold Roof for 3")]],
    ["gets out", [zone("Gate", 35), goal("get all out by Gate")]],
  ])("the bot %s", (_, setup) => {
    const events = raid(rules, 200, setup).finish();

    expect(ended(events)).toMatchObject({ winner: "The cast" });
    expect(events.some(({ kind }) => kind === "goal-met")).toBe(true);
  });

  test("the bot fights for a zone without leaving it", () => {
    const { table, finish } = raid(rules, 16, [zone("Roof", 8), goal("hold Roof for 3")]);
    const { scene } = table.game;
    Object.assign(scene?.pieces[0] ?? {}, { heading: { thing: scene?.things[0]?.id, gone: 8 } });

    const events = finish();

    expect(blows(events).length).toBeGreaterThan(0);
    expect(scene?.pieces.map(({ heading }) => heading?.gone)).toEqual([8, 8, 8]);
  });

  test("the bot goes for the foe who has the prize, though only another's range is known", () => {
    const { table, play } = raid(rules, 5, [zone("Van", 90)]);
    play("gm", { kind: "create", name: "Bea", stats: rules === "pulp" ? "sidekick" : PLAIN, owner: 1 });
    play("gm", { kind: "join", who: "Bea" });
    play("gm", { kind: "object", name: "Idol", is: "prize", at: "Bea" });
    play("gm", goal("carry Idol to Van"));

    const targets = rulesOf(table.game)
      .options(table.game, table.model("Raider 1"))
      .map(({ target }) => target);

    expect(targets).toContainEqual(table.model("Bea"));
  });

  test("a model can make for a thing, and for a friend whose range was never stated", () => {
    const { table, play } = raid(rules, 200, [zone("Roof", 40)]);
    const { game } = table;
    const [first, second] = [table.model("Raider 1"), table.model("Raider 2")];
    const approach = (target: typeof first | { thing: number }) =>
      rulesOf(game).options(game, first, { kinds: ["approach"], targets: [target] });
    const roof = { thing: game.scene?.things[0]?.id ?? 0 };

    expect(approach(roof)).toMatchObject([{ walk: { length: 10 } }]);
    expect(approach(second)).toMatchObject([{ walk: { reaches: [{ name: "Raider 2" }] } }]);

    Object.assign(game.scene?.pieces.find(({ model }) => model === second.id) ?? {}, {
      heading: { ...roof, gone: 40 },
    });
    const [move] = approach(second);
    expect(move).toMatchObject({ intent: { assume: rules === "pulp" ? 28 : 34 }, walk: { length: 10, reaches: [] } });
    play("bot", move.intent);
    expect(game.scene?.ranges).toContainEqual({
      between: [first.id, second.id],
      range: rules === "pulp" ? 18 : 24,
      assumed: true,
    });
  });
});
