import { isDeepStrictEqual } from "node:util";
import { expect } from "vitest";
import type { TableEvent } from "../../src/records/journal.ts";
import type { Table } from "../../src/records/table.ts";
import { seenBy } from "../../src/rules/referee/seen.ts";
import type { Game, Model } from "../../src/rules/state/game.ts";
import { modelsById, ownerOf } from "../../src/rules/state/lookup.ts";
import { fighters, inPlay, pieceOf, sideOf } from "../../src/rules/state/pieces.ts";
import { courseSchema } from "../../src/rules/state/plans.ts";
import { ANYONE } from "../../src/rules/state/secrets.ts";
import type { SceneGoal } from "../../src/rules/state/things.ts";
import { exportGame } from "../../src/table/archive/exporting.ts";
import checkImport from "../../src/table/archive/import-checks.ts";
import { writePress } from "../../src/views/message/presses.ts";
import type { Deed } from "./deeds.ts";
import { type Heard, idsIn, isPress, PEOPLE, type Room, whoIs } from "./room.ts";

/** One step of one game. */
export interface Step {
  room: Room;
  deed: Deed;
  heard: Heard;
  before: Table;
  after: Table;
}

const stored = (value: unknown) => JSON.parse(JSON.stringify(value));
const told = <Kind extends TableEvent["kind"]>({ heard }: Step, kind: Kind) =>
  heard.events.filter((event): event is Extract<TableEvent, { kind: Kind }> => event.kind === kind);
const isUndo = ({ deed }: Step) =>
  deed.line === "/game undo" || isPress(deed.line, "undo") || /:tracker:GAME:undo:/.test(deed.line);
const gmOf = ({ seats }: Table) => whoIs(seats.find(({ role }) => role === "gm")?.userId);

export async function exportIsTheGame({ room, after }: Step) {
  const { bytes } = await exportGame(room.tables, { whole: after }, 1);
  expect(stored(checkImport(bytes).game), "the GM's export, imported").toEqual(stored(after.game));
}

/** Ids never go back, so that old buttons stay dead. */
const butForIds = (game: Game) =>
  stored({ ...game, nextId: 0, questions: game.questions.map((each) => ({ ...each, id: 0 })) });
const courses = ({ ledger }: Table) =>
  Object.fromEntries(ledger.plans.map((plan) => [plan.model, courseSchema.parse(plan)]));

export async function undoGivesItBack(step: Step) {
  const { room, deed, before, after } = step;
  const gm = gmOf(after);
  // An erasure cannot be undone, and nor can the start of another game.
  if (!gm || isUndo(step) || isPress(deed.line, "erase") || before.id !== after.id || after.ledger.undo) return;
  if (isDeepStrictEqual(stored(before.game), stored(after.game))) return;
  const copy = room.copy();
  const { refusal } = await copy.do(gm, "/game undo");
  const request = (await copy.table()).ledger.undo;
  for (const who of request ? PEOPLE : [])
    await copy.do(who, writePress({ kind: "undo", gameId: "GAME", id: request?.id ?? 0, agrees: true }));
  const undone = await copy.table();
  copy.close();
  if (refusal?.includes("who is away")) return;
  expect(refusal, "an undo").toBeNull();
  // The bot does not wait to be told, unless the game was paused.
  if (before.status !== "playing" && undone.status === "playing") return;
  expect(butForIds(undone.game), "the game after an undo").toEqual(butForIds(before.game));
  expect(undone.seats.map(({ role }) => role).slice(0, before.seats.length)).toEqual(
    before.seats.map(({ role }) => role),
  );
  // Giving a plan is no step, and nor is going away, which sets a stopped plan going again.
  if (!/plan|all-out|^\/away/.test(deed.line)) {
    const lasting = {
      ...before,
      ledger: { ...before.ledger, plans: before.ledger.plans.filter(({ only }) => only === null) },
    };
    expect(courses(undone), "the plans after an undo").toMatchObject(courses(lasting));
  }
}

const everyone = ({ models, hidden }: Game) => [...models, ...hidden.map(({ model }) => model)];

export function nothingRisesUnbidden(step: Step) {
  const { deed, before, after } = step;
  if (isUndo(step) || deed.line.startsWith("/gm rest") || isPress(deed.line, "rematch")) return;
  if (before.id !== after.id && deed.line !== "move") return;
  // A sheet with more Vitality or Luck has more, but has lost no less.
  const lost = ({ vitality, maxVitality, luck, maxLuck }: Model) => [maxVitality - vitality, maxLuck - luck];
  const healed =
    told(step, "healing").length + told(step, "regeneration").length > 0 || deed.line.startsWith("/gm heal");
  const sameScene = before.game.scene && after.game.scene;
  for (const model of everyone(after.game)) {
    const was = everyone(before.game).find(({ id }) => id === model.id);
    if (!was) continue;
    const [[wounds = 0, luckLost = 0], [hadWounds = 0, hadLost = 0]] = [lost(model), lost(was)];
    if (!healed && model.vitality > 0) {
      expect(was.vitality, `${model.name} was out`).toBeGreaterThan(0);
      expect(wounds, `${model.name}'s wounds`).toBeGreaterThanOrEqual(hadWounds);
    }
    expect(luckLost, `${model.name}'s lost Luck`).toBeGreaterThanOrEqual(hadLost);
    if (deed.line.startsWith("/character edit") && deed.line.includes("stats:")) continue;
    for (const { power, times } of (sameScene && pieceOf(before.game, was)?.used) || []) {
      const used = pieceOf(after.game, model)?.used?.find((each) => each.power === power)?.times ?? 0;
      expect(used, `${model.name}'s uses of ${power}`).toBeGreaterThanOrEqual(times);
    }
  }
}

const lastRound = ({ scene, settings }: Game) =>
  scene?.scenario?.rounds ?? (settings.rounds === "off" ? Infinity : settings.rounds);
const standingSides = (game: Game) => new Set(fighters(game).map((model) => sideOf(game, model)));

/** Whether a goal is for the side of a model, or of a hidden one, worked out apart from the rules' own way. */
function isFor(game: Game, whose: unknown, team: number) {
  const owner = [...game.teams, ...game.hidden.map((each) => each.team)].find(({ id }) => id === team)?.owner;
  const side = (model: Model) => sideOf(game, model);
  const own = game.models.filter((model) => model.team === team && !model.side && pieceOf(game, model)).map(side);
  const seated = game.models
    .filter((model) => !model.side && pieceOf(game, model) && typeof ownerOf(game, model) === "number")
    .map(side);
  if (whose !== "cast") return whose === team || (whose === "players" && typeof owner === "number");
  return owner === "gm" && seated.length > 0 && own.length > 0 && !own.some((each) => seated.includes(each));
}

/** A scene that goes on has no goal met and no limit passed. */
function notOverdue({ before, after, heard }: Step) {
  const game = seenBy(after.game, ANYONE);
  const { scene, questions } = game;
  // An action is seen through before anything is judged.
  if (!scene || questions.some(({ holdsTurn }) => holdsTurn)) return;
  expect(scene.round, "the round").toBeLessThanOrEqual(lastRound(game));
  if (game.rules === "supersystem" && !scene.free && !scene.outbreak)
    expect(standingSides(game).size, "sides standing").toBeGreaterThanOrEqual(Math.min(2, scene.sides.length));
  for (const goal of scene.goals) {
    if (goal.kind === "hold") expect(Math.max(0, ...goal.scores), "points held").toBeLessThan(goal.points);
    if (goal.kind !== "fell") continue;
    const named = modelsById(game, goal.models);
    const winners = game.models.filter(
      (model) => !model.side && pieceOf(game, model) && (goal.whose === null || isFor(game, goal.whose, model.team)),
    );
    const met = winners.some((winner) =>
      named.every((model) => model.vitality === 0 && sideOf(game, model) !== sideOf(game, winner)),
    );
    expect(met, "a goal to fell that is met").toBe(false);
  }
  // Whoever stood both before and after a step stood as its rounds ended, unless they were brought back.
  const stood = (model: Model) =>
    [before.game, after.game].every(({ hidden }, index, games) => {
      const lurks = hidden.some((each) => each.model.id === model.id && each.present && each.model.vitality > 0);
      return lurks || inPlay(games[index] as Game).some(({ id }) => id === model.id);
    });
  const from = before.game.scene?.round ?? Infinity;
  for (const goal of heard.events.some(({ kind }) => kind === "undo") ? [] : (before.game.scene?.goals ?? [])) {
    if (goal.kind !== "last" || goal.rounds < from || goal.rounds >= scene.round) continue;
    if (!after.game.scene?.goals.some((other) => isDeepStrictEqual(other, goal))) continue;
    const standing = everyone(after.game).filter(stood);
    const lasted =
      standing.some(({ team, side }) => !side && isFor(after.game, goal.whose, team)) &&
      (goal.models ?? []).every((id) => standing.some((model) => model.id === id));
    expect(lasted, "a goal to last that was met").toBe(false);
  }
}

/** A scene that has ended has a reason, and its record bears that out. */
function notEarly(step: Step) {
  const { deed, before } = step;
  const [ending] = told(step, "scene-ended");
  if (!ending) return;
  const met = told(step, "goal-met");
  const standing = ending.records.filter(({ fate }) => fate === "standing");
  // One who comes out of hiding is given a new id.
  const hiddenName = (id: number) => before.game.hidden.find(({ model }) => model.id === id)?.model.name;
  const stands = (id: number) => standing.some(({ model, name }) => model === id || name === hiddenName(id));
  // A foe who is won over is as good as felled, and a bystander has no record.
  const standsFor = (id: number, side: string) => standing.some((each) => each.model === id && each.side === side);
  const looksOn = (id: number) =>
    modelsById(step.after.game, [id]).some((each) => each.side === "none" && each.vitality > 0);
  for (const { side, goal: kind } of met) {
    expect([side, null], "the winner").toContain(ending.winner);
    const bearsOut = (goal: SceneGoal) => {
      if (goal.kind !== kind) return false;
      if (goal.kind === "fell") return goal.models.every((id) => !stands(id) || standsFor(id, side));
      if (goal.kind !== "last") return true;
      const lasting =
        goal.models?.some((id) => stands(id) || looksOn(id)) ?? standing.some((record) => record.side === side);
      return lasting && goal.rounds === ending.rounds;
    };
    // A goal that this very step set is in no state to be read from.
    const goals = (before.game.scene ?? before.game.draft?.scene)?.goals.filter((goal) => goal.kind === kind) ?? [];
    if (goals.length > 0 && !deed.line.startsWith("/gm goal"))
      expect(goals.some(bearsOut), `a ${kind} goal`).toBe(true);
  }
  const byHand =
    /^\/(scene|game) end|:end(-scene)?$|:tracker:GAME:end:/.test(deed.line) ||
    before.game.questions.some(({ kind }) => kind === "draw");
  const forTheGm = told(step, "automatic").some(({ owner }) => owner === "gm");
  if (met.length > 0 || byHand) return;
  if (told(step, "time-up").length > 0) expect(ending.rounds).toBe(lastRound(before.game));
  else {
    expect([...new Set(standing.map(({ side }) => side))], "the sides left standing").toEqual(
      ending.winner ? [ending.winner] : [],
    );
    const { free, outbreak } = before.game.scene ?? {};
    const isPlayers = (side: string) =>
      ending.teams.some((team) => team.side === side && typeof team.owner === "number");
    const partyGone = (free || outbreak) && !standing.some(({ side }) => isPlayers(side));
    if (before.game.rules === "pulp" && !before.game.tabletop && ending.winner && !partyGone)
      expect(forTheGm, "the GM's standing answer").toBe(true);
  }
}

/** Nobody is pushed, or put, out of a scene. */
function escapesAreWalked({ heard }: Step) {
  for (const [index, event] of heard.events.entries()) {
    for (const name of event.kind === "got-away" ? event.names : []) {
      const move = heard.events.slice(0, index).findLast((each) => each.kind === "moved" && each.name === name);
      if (move?.kind === "moved") expect(move.pushed, `${name}'s last move`).toBeUndefined();
    }
  }
}

export function endsWhenItShould(step: Step) {
  notOverdue(step);
  notEarly(step);
  escapesAreWalked(step);
  const { status, seats, game } = step.after;
  // With no GM, the card says that anyone can name one.
  if (status === "playing" && ((game.scene && !game.scene.free) || game.questions.length > 0) && gmOf(step.after))
    expect(
      seats.some(({ waiting }) => waiting),
      "somebody is awaited",
    ).toBe(true);
}

/** By somebody: those who are awaited try first. Gives back how many there were. */
export async function buttonsAreAccepted({ room, heard, after }: Step) {
  const { revision, ids } = room.state.card;
  if (heard.openly.length === 0 || revision !== after.ledger.revision || !gmOf(after)) return 0;
  // An ending's Rematch is no live card, and lasts only while the teams do.
  const posted = heard.openly.flatMap(idsIn);
  const live = ids.filter((id) => !isPress(id, "rematch", "next-scene", "replay") || posted.includes(id));
  const awaited = after.seats.flatMap(({ waiting, userId }) => (waiting && whoIs(userId)) || []);
  for (const id of live) {
    const copy = room.copy();
    const refusals: (string | null)[] = [];
    for (const who of new Set([...awaited, ...PEOPLE])) {
      if (refusals.includes(null)) break;
      const { refusal, privately } = await copy.do(who, id);
      const sure = privately.flatMap(idsIn).find((offered) => isPress(offered, "sure"));
      refusals.push(sure ? (await copy.do(who, sure)).refusal : refusal);
    }
    copy.close();
    // With every hero down, Next scene says how to revive them.
    if (refusals.some((refusal) => refusal?.includes("needs a hero"))) continue;
    // A tracker always has its Undo, though an import or an erasure leaves nothing to undo.
    if (id.includes(":tracker:") && refusals.some((refusal) => refusal?.includes("no step to undo"))) continue;
    expect(refusals, `the button ${id}: ${refusals.join(" / ")}`).toContain(null);
  }
  return live.length;
}
