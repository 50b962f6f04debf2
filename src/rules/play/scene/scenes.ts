import { readRange } from "../../battlefield/distances.ts";
import type { EndedBy } from "../../state/events.ts";
import type { Draft, Game, Model, Piece, Team } from "../../state/game.ts";
import type { IntentOf, Who } from "../../state/intents.ts";
import { idsOf, membersOf, modelById, ownerOf, splitList, teamMeant, teamOf } from "../../state/lookup.ts";
import { cellsOf, inPlay, isInPlay, NO_SIDE, pieceOf, sceneOf, sideOf, usualSceneName } from "../../state/pieces.ts";
import type { Step } from "../../state/rule-set.ts";
import { dropQuestions, note, requireGm } from "../../state/step.ts";
import { checkNameLength, fold, namesOf, oneLine } from "../../text/names.ts";
import { listed, referToGm } from "../../text/refusal.ts";
import { fillVehicle } from "../moving/aboard.ts";
import { deployNewcomers, placeAtRange, readStartingCells, spreadOver, vehicleAt } from "../moving/placing.ts";
import { bandTogether, sideAmong, sideFor } from "../roster/sides.ts";
import { passOnUses, takeSpent } from "../roster/spent.ts";
import { sideName } from "../roster/teams.ts";
import { keepPrizes } from "../things/keeping.ts";
import { takeDoorsDown } from "../things/things.ts";
import { withdrawAction } from "../waiting.ts";

function ownSide(step: Pick<Step, "game" | "rules">, model: Model, sides: string[]): number {
  const name = sideFor(step, model);
  return name === null ? NO_SIDE : sideAmong(sides, name);
}

/**
 * Gives models a side, and as yet no cell. Newcomers act from the next round, unless play has yet to begin.
 * Whoever comes back has no more than they left with.
 */
export function addPieces(step: Pick<Step, "game" | "rules">, models: readonly Model[]): void {
  const { game } = step;
  const scene = sceneOf(game);
  const from = scene.begun ? scene.round + 1 : Math.max(1, scene.round);
  const sides = new Map(
    game.models
      .filter((model) => !model.side && pieceOf(game, model))
      .map((model) => [model.team, sideOf(game, model)]),
  );
  const pieces = new Map(scene.pieces.map((piece) => [piece.model, piece]));
  for (const model of models) {
    const team = teamOf(game, model);
    const side = model.side
      ? ownSide(step, model, scene.sides)
      : (sides.get(team.id) ?? sideAmong(scene.sides, sideName(step, team)));
    const old = pieces.get(model.id);
    const { used, conditions } = old ?? takeSpent(game, model) ?? {};
    if (used && !old) passOnUses(step, model, used);
    // Until play begins, points are dealt afresh, and so they pay afresh.
    if (!scene.begun) for (const condition of conditions ?? []) delete condition.paid;
    pieces.set(model.id, {
      model: model.id,
      side,
      ...(old?.was !== undefined && { was: old.was }),
      cell: null,
      from,
      left: false,
      record: old?.record ?? { dealt: 0, taken: 0, downed: 0 },
      lowest: old?.lowest ?? null,
      lastTarget: null,
      ...(used && { used }),
      ...(conditions && { conditions }),
    });
  }
  scene.pieces = [...pieces.values()];
}

/** Those who have been `placed` beforehand keep their cells, and the rest deploy on their edges. */
export function bringIn(step: Step, models: readonly Model[], placed: readonly Piece[] = []): void {
  const { game } = step;
  addPieces(step, models);
  for (const model of models) {
    model.played = true;
    teamOf(game, model).benched = false;
  }
  const cells = new Map(placed.map(({ model, cell }) => [model, cell]));
  for (const piece of sceneOf(game).pieces) piece.cell ??= cells.get(piece.model) ?? null;
  for (const { model, rides } of placed)
    if (rides) Object.assign(sceneOf(game).pieces.find((piece) => piece.model === model) ?? {}, { rides });
  deployNewcomers(game);
}

export const UNTITLED = "The next scene";

export function emptyScene(name: string, sides: string[]): Draft["scene"] {
  const unplayed = { round: 0, begun: false, activation: 0, lastLow: null, lastMove: null, lastShot: null };
  return { name, sides, ...unplayed, pieces: [], ranges: [], things: [], goals: [] };
}

/** The players go to their entrance; and with no map, whoever was given a range to that. */
function takePlaces(step: Step, { scene, entrance, ranges }: Draft): void {
  const { game, rules } = step;
  const arriving = inPlay(game)
    .filter(({ id }) => !scene.pieces.some(({ model }) => model === id))
    .filter((model) => typeof ownerOf(game, model) === "number");
  const vehicle = entrance ? vehicleAt(game, entrance) : undefined;
  if (entrance && !vehicle && game.field)
    spreadOver(game, game.field, arriving, readStartingCells(game, game.field, entrance));
  else if (entrance && !vehicle) placeAtRange(game, arriving, readRange(rules.scale, entrance));
  for (const range of new Set(ranges.map((start) => start.range))) {
    const models = inPlay(game).filter(({ id }) => ranges.some((start) => start.model === id && start.range === range));
    placeAtRange(game, models, range);
  }
  if (!vehicle || !isInPlay(game, vehicle)) return;
  const unseated = fillVehicle(game, arriving, vehicle);
  if (game.field) spreadOver(game, game.field, unseated, cellsOf(game, [vehicle]));
}

function teamsFor(game: Game, who: Who | null | undefined): Team[] {
  if (!who || (typeof who === "string" && fold(who) === "all")) return game.teams.filter((team) => !team.benched);
  const refs = typeof who === "string" ? splitList(who) : [who].flat();
  const teams = [...new Set(refs.map((ref) => teamMeant(game, ref)))];
  const spent = teams.find((team) => !membersOf(game, team).some((model) => model.vitality > 0));
  if (spent) referToGm(`${spent.name} has nobody standing.`, "The GM can revive its members with /gm rest.");
  return teams;
}

export function startScene(step: Step, intent: IntentOf<"start-scene">): void {
  const { game } = step;
  const free = intent.turns === false;
  const { tabletop } = game;
  if (free && !tabletop) requireGm(step, "begin a scene without turns");
  if (game.scene?.free && !tabletop)
    referToGm(
      `${game.scene.name} is under way, without turns.`,
      "The GM can start its fight with /scene start turns:True, or /scene end it.",
    );
  if (game.scene) referToGm(`${game.scene.name} is still under way.`, "/turn shows it, and the GM can /scene end it.");
  // The cast comes last, so that the players hold the first edge.
  const teams = teamsFor(game, intent.teams).toSorted((a, b) => Number(a.owner === "gm") - Number(b.owner === "gm"));
  const models = teams
    .flatMap((team) => membersOf(game, team))
    .filter(({ id, vitality }) => vitality > 0 && !intent.without?.includes(id));
  if (free && !tabletop) bandTogether(step, teams);
  const sides: string[] = [];
  for (const model of models) if (!model.side) sideAmong(sides, sideName(step, teamOf(game, model)));
  for (const model of models) if (model.side) ownSide(step, model, sides);
  // Round a real table, anyone may say that play begins.
  step.rules.requireCanStart(tabletop ? { ...step, by: { ...step.by, gm: true } } : step, sides, teams, free);
  // A scene is never listed with commas, so “Cairo, 1936” will do.
  const titled = game.draft?.scene.name === UNTITLED ? undefined : game.draft?.scene.name;
  const name = oneLine(intent.name ?? "") || (titled ?? usualSceneName(game));
  checkNameLength(name);
  const { draft } = game;
  const { things = [], goals = [], pieces = [] } = draft?.scene ?? {};
  game.scene = { ...emptyScene(name, sides), things, goals, turn: step.rules.firstTurn() };
  if (intent.limit && !intent.scenario) game.scene.limit = intent.limit;
  if (free || tabletop) game.scene.free = true;
  game.draft = null;
  for (const model of game.models) Object.assign(model, { points: 0, failedAt: null });
  // An action declared in free play must not be rolled for nothing in the middle of a turn.
  for (const question of game.questions) if (idsOf(models).includes(question.model)) withdrawAction(step, question);
  bringIn(step, models, pieces);
  if (draft) takePlaces(step, draft);
  step.events.push({
    kind: "scene-started",
    ...(tabletop && { tabletop }),
    name,
    field: game.field?.name ?? null,
    sides: sides.map((side, index) => ({
      name: side,
      models: namesOf(models.filter((model) => sideOf(game, model) === index)),
    })),
  });
  if (tabletop) step.rules.roundAtTable(step);
  const fallen = teams
    .filter(({ owner }) => owner !== "gm")
    .flatMap((team) => membersOf(game, team))
    .filter(({ vitality }) => vitality === 0);
  if (fallen.length > 0 && !game.selfRun)
    note(step, "gm", `Still out, until a /gm rest and a /scene join: ${listed(namesOf(fallen))}.`);
}

/** The hidden stay hidden, and have no place in the next scene. */
export function takeOffStage(game: Game): void {
  for (const each of game.hidden) {
    Object.assign(each, { present: false, cell: null, range: null, tried: [] });
    delete each.conditions;
  }
}

/** `how` is null for a scene that is called off. */
export function endScene(step: Step, winner: string | null, how: EndedBy | null): void {
  const { game } = step;
  const scene = sceneOf(game);
  keepPrizes(step, (carrier) => isInPlay(game, carrier));
  takeOffStage(game);
  // A team's result is that of its first record, so those who have left its side come last.
  const isApart = ({ model }: Piece): number => Number(modelById(game, model)?.side !== undefined);
  const fought = scene.pieces.filter(({ side }) => side !== NO_SIDE).sort((a, b) => isApart(a) - isApart(b));
  const records = fought.flatMap((piece) => {
    const model = modelById(game, piece.model);
    if (!model) return [];
    const fate = model.vitality === 0 ? "out" : piece.left ? "left" : "standing";
    return [
      {
        ...piece.record,
        model: model.id,
        name: model.name,
        team: model.team,
        side: scene.sides[piece.side] ?? "",
        fate,
      } as const,
    ];
  });

  const teams = game.teams.flatMap(({ id, name, owner }) => {
    const side = records.find(({ team }) => team === id)?.side;
    return side === undefined ? [] : { name, owner, side };
  });
  const { name, round: rounds } = scene;
  const gaveUp = (side: string, index: number): boolean =>
    side === winner || scene.pieces.some((piece) => piece.side === index && piece.conceded);
  const conceded = how === "standing" && winner !== null && scene.sides.every(gaveUp);
  const by = conceded ? "concession" : how === "ruling" && game.tabletop ? "agreement" : how;
  const marks = {
    ...(by ? { by } : { stopped: true as const }),
    ...(game.selfRun && { selfRun: true as const }),
    ...(scene.scenario && { scenario: scene.scenario.id }),
  };
  step.events.push({ kind: "scene-ended", name, winner, rounds, records, teams, ...marks });

  takeDoorsDown(game, scene.things);
  const { bookmark } = game;
  if (bookmark && (bookmark.title ?? name) === name) {
    const won = teams.some(({ owner, side }) => typeof owner === "number" && side === winner);
    delete bookmark.next;
    if (won || !how) delete bookmark.lost;
    else bookmark.lost = true;
  }
  delete game.events;
  game.scene = null;
  dropTurn(step);
  dropQuestions(game, ({ kind }) => kind === "join");
}

/** Nobody has a turn any more, and what waited on one goes with it. */
export function dropTurn(step: Step): void {
  const { game } = step;
  for (const model of game.models) model.points = 0;
  for (const question of game.questions) if (question.holdsTurn) withdrawAction(step, question);
  // A blow that has landed is still owed its saving throw.
  dropQuestions(game, ({ kind, holdsTurn }) => kind === "end" || kind === "draw" || (holdsTurn && kind !== "save"));
  for (const question of game.questions) question.holdsTurn = false;
}
