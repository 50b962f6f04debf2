import assert from "node:assert/strict";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { cellName } from "../../src/rules/battlefield/cells.ts";
import { terrainAt } from "../../src/rules/battlefield/field.ts";
import { type Dice, seededDice } from "../../src/rules/dice/dice.ts";
import { unitsOf } from "../../src/rules/pulp/points.ts";
import type { PulpGame } from "../../src/rules/pulp/state.ts";
import { referee } from "../../src/rules/referee/referee.ts";
import { loadGame, newGame, rulesOf } from "../../src/rules/referee/registry.ts";
import { seenBy } from "../../src/rules/referee/seen.ts";
import { type GameEvent, gameEvents } from "../../src/rules/state/events.ts";
import { type Game, RULES_NAMES, type RulesName } from "../../src/rules/state/game.ts";
import { cellOf, inPlay, isActing } from "../../src/rules/state/pieces.ts";
import { awaited, choicesFor, defaultIntent } from "../../src/rules/waits/awaited.ts";
import { actorFor, type Play, randomField, randomness, randomOpening, randomPlay } from "./random-play.ts";

/** `BATTLES=20000 npx vitest run test/rules/battles` looks further. */
const BATTLES = Number(process.env.BATTLES ?? 200);
const STEPS = 30;
/** One battle in this many is also reloaded after every step, has every choice tried, and runs four times as long. */
const CLOSELY = 40;

const eventSchema = z.discriminatedUnion("kind", gameEvents);

/** Dice that number their handfuls. */
function counted(seed: number): Dice & { drawn: number } {
  const dice = seededDice(seed);
  return {
    drawn: 0,
    roll(count, sides) {
      return { ...dice.roll(count, sides), n: this.drawn++ };
    },
  };
}

function handfulsIn(value: unknown): number[] {
  if (typeof value !== "object" || value === null) return [];
  return "faces" in value && "n" in value ? [Number(value.n)] : Object.values(value).flatMap(handfulsIn);
}

function checkState(game: Game) {
  for (const model of game.models) {
    assert(model.vitality >= 0 && model.vitality <= model.maxVitality, "Vitality is in bounds");
    assert(model.luck >= 0 && model.luck <= model.maxLuck, "Luck is in bounds");
    assert(model.points >= 0 && model.points <= 20, "points are in bounds");
    assert(model.points === 0 || isActing(game, model), "only those who act this round have points");
  }
  if (!game.scene) return;
  assert(game.scene.free || awaited(game).length > 0, "somebody is awaited");
  const { field } = game;
  if (field) {
    const cells = inPlay(game).map((model) => cellOf(game, model) ?? assert.fail("everyone in play has a cell"));
    assert.equal(new Set(cells.map(cellName)).size, cells.length, "nobody shares a cell");
    assert(!cells.some((cell) => terrainAt(field, cell) === "wall"), "nobody stands in a wall");
  }
  if (game.rules !== "pulp") return;
  const pulp = game as PulpGame;
  const moves = pulp.scene?.turn.moves ?? [];
  assert(!moves.some((id) => moves.filter((other) => other === id).length > 2), "nobody moves three times");
  // Points are shared out again once nothing holds the turn.
  if (game.questions.some(({ holdsTurn }) => holdsTurn)) return;
  for (const unit of unitsOf(pulp)) assert.equal(new Set(unit.map(({ points }) => points)).size, 1, "a squad shares");
}

/** Follows a SuperSystem round from its events alone: one turn for each model, and one attack in it. */
function roundWatcher() {
  const [ended, attacked] = [new Set<number>(), new Set<number>()];
  return (game: Game, events: GameEvent[]) => {
    const idOf = (name: string) => game.models.find((model) => model.name === name)?.id ?? Math.random();
    let blast: string | undefined;
    for (const event of events) {
      if (event.kind === "moved" && event.pushed) continue;
      if (event.kind === "round" || event.kind === "scene-ended") for (const seen of [ended, attacked]) seen.clear();
      const [done] = event.kind === "turn-ended" ? event.names : [];
      const attacks = event.kind === "attack" && !event.free && game.scene !== null;
      // A blast is one attack, however many it catches.
      if (attacks && event.power && event.power.name === blast) continue;
      if (attacks && ["Fireball", "Quake", "Ground Slam"].includes(event.power?.name ?? "")) blast = event.power?.name;
      const name = attacks || event.kind === "moved" || event.kind === "escape" ? event.name : done;
      if (!name) continue;
      assert(!ended.has(idOf(name)), `${name} has one turn a round`);
      assert(!(attacks && attacked.has(idOf(name))), `${name} has one attack a turn`);
      if (attacks) attacked.add(idOf(name));
      if (done) ended.add(idOf(name));
    }
  };
}

function accepted(game: Game, { by, intent }: Play, seed: number): Game {
  const ruling = referee(game, by, [intent], seededDice(seed));
  return ruling.ok ? ruling.game : assert.fail(`${JSON.stringify(intent)} was refused: ${ruling.refusal.message}`);
}

function tryEveryChoice(game: Game, seed: number) {
  for (const wait of awaited(game)) {
    const { owner, question } = wait;
    const by = actorFor(owner);
    accepted(game, { by, intent: defaultIntent(game, wait) }, seed);
    if (!question && owner === "bot") accepted(game, { by, intent: rulesOf(game).autoplay(seenBy(game, by)) }, seed);
    if (question?.id !== game.nextId - 1 && question?.kind !== "react") continue;
    for (const choice of choicesFor(game, question)) {
      accepted(game, { by, intent: { kind: "answer", question: question.id, choice } }, seed);
    }
  }
}

/** With standing answers alone, every chain of reactions runs out and the round ends. */
function playOutRound(start: Game, seed: number) {
  let game = start;
  for (let steps = 0; game.scene && game.scene.round === start.scene?.round; steps++) {
    assert(steps < 100, "the round ends");
    const wait = awaited(game)[0] ?? assert.fail("somebody is awaited");
    game = accepted(game, { by: actorFor(wait.owner), intent: defaultIntent(game, wait) }, seed + steps);
  }
}

/** A player's command never makes another's open action vanish, unless it takes that model or the scene out of play. */
function checkAuthority(before: Game, after: Game, { by }: Play) {
  for (const question of by.gm ? [] : before.questions) {
    const model = after.models.find(({ id }) => id === question.model);
    const owner = before.teams.find(({ id }) => id === model?.team)?.owner;
    if (question.kind !== "difficulty" || !model || owner === by.owner || !isActing(after, model) || !before.scene)
      continue;
    assert(
      after.questions.some(({ id }) => id === question.id),
      "another's action still stands",
    );
  }
}

function battle(rules: RulesName, seed: number, tally: Map<string, number>) {
  const closely = seed % CLOSELY === 0;
  const random = randomness(seed);
  const count = (what: string) => tally.set(what, (tally.get(what) ?? 0) + 1);
  const watch = roundWatcher();
  let game = newGame(rules, randomField(random));
  let reloaded = game;
  const opening = randomOpening(rules, random);
  const steps = opening.length + STEPS * (closely ? 4 : 1);
  for (let step = 0; step < steps; step++) {
    const play = opening[step] ?? randomPlay(game, random, seed % 3 === 0 ? 8 : 30);
    const luck = seed * 1000 + step;
    try {
      const dice = counted(luck);
      const saved = closely ? JSON.stringify(game) : null;
      const ruling = referee(game, play.by, [play.intent], dice);
      if (saved) assert.equal(JSON.stringify(game), saved, "the game that was given is untouched");
      count(ruling.ok ? "accepted" : "refused");
      if (!ruling.ok) {
        assert.doesNotMatch(ruling.refusal.message, /undefined|null|NaN|\[object/);
        for (let other = 1; dice.drawn > 0 && other < 6; other++) {
          const again = referee(game, play.by, [play.intent], seededDice(luck + other));
          assert.equal(!again.ok && again.refusal.message, ruling.refusal.message, "a refusal ignores the dice");
        }
        continue;
      }
      const events = [...ruling.events, ...ruling.hidden, ...ruling.forGm];
      for (const event of events) count(eventSchema.parse(event).kind);
      const handfuls = handfulsIn(events).sort((a, b) => a - b);
      assert.deepEqual(handfuls, [...Array(dice.drawn).keys()], "every handful is shown once");
      checkState(ruling.game);
      checkAuthority(game, ruling.game, play);
      if (rules === "supersystem") watch(game, ruling.events);
      game = ruling.game;
      if (!closely) continue;
      const twin = referee(reloaded, play.by, [play.intent], counted(luck));
      assert.deepEqual(twin, ruling, "a reloaded game plays the same");
      reloaded = loadGame(JSON.parse(JSON.stringify(twin.ok && twin.game)));
      tryEveryChoice(game, luck);
    } catch (cause) {
      throw new Error(`Battle ${seed}, step ${step}: ${JSON.stringify(play)}\n${cause}`, { cause });
    }
  }
  assert.deepEqual(loadGame(JSON.parse(JSON.stringify(game))), game);
  if (seed % 10 === 0) playOutRound(game, seed);
}

const MET: Record<RulesName, string[]> = {
  supersystem: ["attack", "escape", "aid", "regeneration", "initiative", "goal-check", "goal-contest"],
  pulp: [
    "shot",
    "reaction",
    "saving-throw",
    "luck-lost",
    "luck-roll",
    "roll-off",
    "action",
    "explosion",
    "skill-contest",
  ],
};

describe.each(RULES_NAMES)("random play of %s", (rules) => {
  test(`${BATTLES} battles keep every invariant`, { timeout: 120_000 + BATTLES * 100 }, () => {
    const tally = new Map<string, number>();
    for (let seed = 1; seed <= BATTLES; seed++) battle(rules, seed, tally);
    if (process.env.BATTLES) console.log(rules, Object.fromEntries(tally));
    // The battles must reach the rules that they are meant to try.
    for (const kind of [...MET[rules], "refused", "moved", "scene-ended"])
      expect(tally.get(kind), kind).toBeGreaterThan(0);
  });
});
