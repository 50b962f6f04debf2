import { readRange } from "../../battlefield/distances.ts";
import type { EndedBy } from "../../state/events.ts";
import type { Draft, Game, Model, Piece, Team } from "../../state/game.ts";
import { copyOf } from "../../state/game.ts";
import type { IntentOf, Who } from "../../state/intents.ts";
import {
  findWho,
  idsOf,
  likelyModels,
  membersOf,
  modelById,
  modelsById,
  NO_CHARACTER,
  ownerOf,
  splitList,
  teamMeant,
  teamOf,
} from "../../state/lookup.ts";
import { forgetRanges, inPlay, isInPlay, pieceOf, requireInPlay, sceneOf, sideOf } from "../../state/pieces.ts";
import type { Question, QuestionOf } from "../../state/questions.ts";
import type { QuestionRule, RuleSet, Step } from "../../state/rule-set.ts";
import { actFor, ask, dropQuestions, note, requireControl, requireStanding } from "../../state/step.ts";
import { checkNameLength, fold, namesOf, oneLine } from "../../text/names.ts";
import { attempt, listed, Refusal, referToGm, refuse } from "../../text/refusal.ts";
import { deployNewcomers, placeAtRange, readStartingCells, spreadOver } from "../moving/placing.ts";
import { passOnUses, takeSpent } from "../roster/spent.ts";
import { requireTeamControl, sideName } from "../roster/teams.ts";
import { takeDoorsDown } from "../things/things.ts";
import { dropVoidQuestions, withdrawAction } from "../waiting.ts";

/** The number of a team's side, which is added to `sides` if it is new. */
function sideAmong(sides: string[], name: string): number {
  const known = sides.findIndex((side) => fold(side) === fold(name));
  return known >= 0 ? known : sides.push(name) - 1;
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
    game.models.filter((model) => pieceOf(game, model)).map((model) => [model.team, sideOf(game, model)]),
  );
  const pieces = new Map(scene.pieces.map((piece) => [piece.model, piece]));
  for (const model of models) {
    const team = teamOf(game, model);
    const side = sides.get(team.id) ?? sideAmong(scene.sides, sideName(step, team));
    const old = pieces.get(model.id);
    const { used, conditions } = old ?? takeSpent(game, model) ?? {};
    if (used && !old) passOnUses(step, model, used);
    // Until play begins, points are dealt afresh, and so they pay afresh.
    if (!scene.begun) for (const condition of conditions ?? []) delete condition.paid;
    pieces.set(model.id, {
      model: model.id,
      side,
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
  if (entrance && game.field) spreadOver(game, game.field, arriving, readStartingCells(game, game.field, entrance));
  else if (entrance) placeAtRange(game, arriving, readRange(rules.scale, entrance));
  for (const range of new Set(ranges.map((start) => start.range))) {
    const models = inPlay(game).filter(({ id }) => ranges.some((start) => start.model === id && start.range === range));
    placeAtRange(game, models, range);
  }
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
  if (game.scene) referToGm(`${game.scene.name} is still under way.`, "/turn shows it, and the GM can /scene end it.");
  // The cast comes last, so that the players hold the first edge.
  const teams = teamsFor(game, intent.teams).toSorted((a, b) => Number(a.owner === "gm") - Number(b.owner === "gm"));
  const models = teams
    .flatMap((team) => membersOf(game, team))
    .filter(({ id, vitality }) => vitality > 0 && !intent.without?.includes(id));
  const sides: string[] = [];
  for (const model of models) sideAmong(sides, sideName(step, teamOf(game, model)));
  step.rules.requireCanStart(step, sides, teams);
  // A scene is never listed with commas, so “Cairo, 1936” will do.
  const titled = game.draft?.scene.name === UNTITLED ? undefined : game.draft?.scene.name;
  const name = oneLine(intent.name ?? "") || (titled ?? game.field?.name ?? "The scene");
  checkNameLength(name);
  const { draft } = game;
  const { things = [], goals = [], pieces = [] } = draft?.scene ?? {};
  game.scene = { ...emptyScene(name, sides), things, goals, turn: step.rules.firstTurn() };
  if (intent.limit && !intent.scenario) game.scene.limit = intent.limit;
  game.draft = null;
  for (const model of game.models) Object.assign(model, { points: 0, failedAt: null });
  // An action declared in free play must not be rolled for nothing in the middle of a turn.
  for (const question of game.questions) if (idsOf(models).includes(question.model)) withdrawAction(step, question);
  bringIn(step, models, pieces);
  if (draft) takePlaces(step, draft);
  step.events.push({
    kind: "scene-started",
    name,
    field: game.field?.name ?? null,
    sides: sides.map((side, index) => ({
      name: side,
      models: namesOf(models.filter((model) => sideOf(game, model) === index)),
    })),
  });
  const fallen = teams
    .filter(({ owner }) => owner !== "gm")
    .flatMap((team) => membersOf(game, team))
    .filter(({ vitality }) => vitality === 0);
  if (fallen.length > 0) note(step, "gm", `Still out, until a /gm rest and a /scene join: ${listed(namesOf(fallen))}.`);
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
  takeOffStage(game);
  const records = scene.pieces.flatMap((piece) => {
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
  const by = how === "standing" && winner !== null && scene.sides.every(gaveUp) ? "concession" : how;
  const marks = {
    ...(by ? { by } : { stopped: true as const }),
    ...(scene.scenario && { scenario: scene.scenario.id }),
  };
  step.events.push({ kind: "scene-ended", name, winner, rounds, records, teams, ...marks });

  takeDoorsDown(game, scene.things);

  game.scene = null;
  for (const model of game.models) model.points = 0;
  for (const question of game.questions) if (question.holdsTurn) withdrawAction(step, question);
  // A blow that has landed is still owed its saving throw.
  dropQuestions(
    game,
    ({ kind, holdsTurn }) => ["join", "end", "draw"].includes(kind) || (holdsTurn && kind !== "save"),
  );
  for (const question of game.questions) question.holdsTurn = false;
}

function admit(step: Step, models: readonly Model[]): void {
  const { game } = step;
  const arriving = models.filter((model) => model.vitality > 0 && !isInPlay(game, model));
  dropQuestions(
    game,
    (question) => question.kind === "join" && question.models.every((id) => idsOf(models).includes(id)),
  );
  bringIn(step, arriving);
  const when = sceneOf(game).begun ? `, to act from the next ${step.rules.round}` : "";
  note(
    step,
    "turn",
    arriving.length > 0 ? `Into the scene: ${listed(namesOf(arriving))}${when}.` : "Nobody is left to join.",
  );
}

export function joinScene(step: Step, { who }: IntentOf<"join">): void {
  const { game, by } = step;
  sceneOf(game);
  const own = likelyModels(game, by);
  const wanted = who ? findWho(game, who, by.gm ? game.models : own) : own;
  if (wanted.length === 0) refuse(NO_CHARACTER);
  for (const model of wanted) requireControl(step, model);
  const models = wanted.filter((model) => model.vitality > 0 && !isInPlay(game, model));
  const [first] = models;
  if (!first) {
    for (const model of wanted) requireStanding(model);
    refuse(`Already in the scene: ${listed(namesOf(wanted))}. /turn shows who is up.`);
  }
  if (by.gm) {
    admit(step, models);
    return;
  }
  if (game.questions.some((question) => question.kind === "join" && question.models.includes(first.id))) {
    referToGm("", `${first.name} is already waiting for the GM's yes.`);
  }
  note(step, "waiting", `Asking to join the scene: ${listed(namesOf(models))}.`);
  ask(game, { kind: "join", model: first.id, models: idsOf(models), holdsTurn: false });
}

function answerJoin(step: Step, question: QuestionOf<"join">, choice: string): void {
  const models = modelsById(step.game, question.models);
  if (choice !== "yes") {
    note(step, "gm", `The GM keeps ${listed(namesOf(models))} out of this scene.`);
    return;
  }
  // Yes is the standing answer, so it is never refused: a battlefield that may be full is tried on a copy first.
  const game = copyOf(step.game);
  const full = attempt(() => admit({ ...step, game, events: [] }, modelsById(game, question.models)));
  if (full instanceof Refusal) note(step, "setback", full.message);
  else admit(step, models);
}

const JOINING: QuestionRule<Game, "join"> = {
  choices: () => ["yes", "no"],
  byDefault: () => "yes",
  answer: answerJoin,
};

/** Joining is the one question that every game answers alike. */
export function ruleFor(rules: RuleSet, { kind }: Question): QuestionRule {
  const rule = kind === "join" ? JOINING : rules.questions[kind];
  if (!rule) throw new Error(`${rules.title} never asks “${kind}”`);
  return rule as QuestionRule;
}

export function withdraw(game: Game, models: readonly Model[]): void {
  const scene = sceneOf(game);
  for (const model of models) {
    const piece = pieceOf(game, model);
    if (piece) Object.assign(piece, { left: true, cell: null });
    model.points = 0;
  }
  const gone = new Set(idsOf(models));
  forgetRanges(scene, (a, b) => gone.has(a) || gone.has(b));
}

function ownInPlay({ game, by }: Step): Model[] {
  const models = likelyModels(game, by).filter((model) => isInPlay(game, model));
  return models.length > 0 ? models : referToGm("You have nobody standing in this scene.", "The GM can /scene end it.");
}

export function leaveScene(step: Step, { who }: IntentOf<"leave">): void {
  const { game } = step;
  sceneOf(game);
  const models = who && fold(who) !== "all" ? findWho(game, who) : ownInPlay(step);
  const leaving = models.length > 1 ? models.filter((model) => isInPlay(game, model)) : models;
  for (const model of leaving.length > 0 ? leaving : models) requireInPlay(game, actFor(step, model));
  withdraw(game, leaving);
  note(step, "turn", `Out of the scene: ${listed(namesOf(leaving))}.`);
}

export function concede(step: Step, intent: IntentOf<"concede">): void {
  const { game } = step;
  sceneOf(game);
  const team = intent.team ? teamMeant(game, intent.team) : null;
  if (team) requireTeamControl(step, team);
  const models = team ? inPlay(game).filter((model) => model.team === team.id) : ownInPlay(step);
  if (models.length === 0) refuse(`${team?.name} has nobody standing in this scene.`);
  const teams = [...new Set(models.map((model) => teamOf(game, model).name))];
  if (new Set(models.map((model) => sideOf(game, model))).size > 1) {
    refuse(`You play more than one side. Name the team that concedes: ${listed(teams, "or")}.`);
  }
  withdraw(
    game,
    models.map((model) => actFor(step, model)),
  );
  const pieces = models.flatMap((model) => pieceOf(game, model) ?? []);
  if (!inPlay(game).some((model) => sideOf(game, model) === pieces[0]?.side))
    for (const piece of pieces) piece.conceded = true;
  note(step, "setback", `${listed(teams)} ${teams.length > 1 ? "concede" : "concedes"}.`);
}

/** Without these models only their foes would be left standing, all on one side. */
function wouldForfeit(game: Game, models: readonly Model[]): boolean {
  const sidesOf = (some: readonly Model[]): number => new Set(some.map((model) => sideOf(game, model))).size;
  const standing = inPlay(game);
  return sidesOf(standing) > 1 && sidesOf(standing.filter((model) => !models.includes(model))) === 1;
}

/**
 * A player leaves the game. Their teams are kept, for them or for someone else to take up.
 * Our ruling: leaving is not conceding, so teams whose going would decide the battle wait in it.
 */
export function retire(step: Step): void {
  const { game, by } = step;
  const own = game.models.filter((model) => ownerOf(game, model) === by.owner);
  for (const team of game.teams) team.benched ||= team.owner === by.owner;
  if (wouldForfeit(game, own)) return;
  const isOwn = (question: Question): boolean => idsOf(own).includes(question.model);
  // Leaving dodges no blow: what is owed is rolled, and the GM still decides its damage.
  const nextRoll = (): Question | undefined =>
    game.questions.find((question) => isOwn(question) && (question.kind === "save" || question.kind === "check"));
  for (let owed = nextRoll(); owed; owed = nextRoll()) {
    dropQuestions(game, (question) => question === owed);
    ruleFor(step.rules, owed).answer(step, owed, "roll");
    dropVoidQuestions(step);
  }
  if (game.scene) withdraw(game, own);
  dropQuestions(game, (question) => isOwn(question) && question.kind !== "damage");
}
