import { cellName, sameCell } from "../battlefield/cells.ts";
import { onField, terrainAt } from "../battlefield/field.ts";
import { seededDice } from "../dice/dice.ts";
import { asSet } from "../play/scene/draft.ts";
import { isEnding } from "../play/waiting.ts";
import { demandPulpGame } from "../pulp/consistency.ts";
import { isPulpGame } from "../pulp/state.ts";
import { referee } from "../referee/referee.ts";
import { rulesOf } from "../referee/registry.ts";
import { demand, demandModels, demandNames, demandOnce, demandPastModels, demandSides } from "../state/demands.ts";
import type { Game, Scene } from "../state/game.ts";
import { findModel, idsOf, modelById } from "../state/lookup.ts";
import { isInPlay } from "../state/pieces.ts";
import { thingsOf } from "../state/places.ts";
import type { Question } from "../state/questions.ts";
import { SECRET_IDS, thingsOnStage } from "../state/secrets.ts";
import { demandSuperGame } from "../supersystem/consistency.ts";
import { isSuperGame } from "../supersystem/state.ts";
import { fits, LIMITS } from "../text/limits.ts";
import { oneLine } from "../text/names.ts";
import { attempt, Refusal } from "../text/refusal.ts";
import { awaited, defaultIntent } from "../waits/awaited.ts";
import { demandThingsAndGoals } from "./things.ts";

/** Each is well past anything that play makes. */
const MOST = { text: LIMITS.stats, items: 2000, figure: 1e9, points: 999 };
const PAIRS = (LIMITS.models * (LIMITS.models - 1)) / 2;

function demandBounds(value: unknown, path: string, key = ""): void {
  if (typeof value === "number") demand(Math.abs(value) <= MOST.figure, `${path} is too large a number`);
  else if (typeof value === "string") {
    const most = key === "skill" || key === "weapon" ? LIMITS.name : MOST.text;
    demand(fits(value, most), `${path} is longer than ${most} characters`);
  } else if (Array.isArray(value)) {
    const most = ["ranges", "lapsed", "scars", "questions"].includes(key) ? PAIRS : MOST.items;
    demand(value.length <= most, `${path} lists more than ${most} things`);
    for (const [index, item] of value.entries()) demandBounds(item, `${path}[${index}]`);
  } else if (typeof value === "object" && value !== null) {
    for (const [name, item] of Object.entries(value)) demandBounds(item, `${path}.${name}`, name);
  }
}

function demandRoster(game: Game, seats: number): void {
  const { teams, models, questions, nextId } = game;
  const hidden = game.hidden.map(({ model }) => model);
  const ids = [...teams, ...models, ...hidden, ...questions, ...thingsOnStage(game)].map(({ id }) => id);
  demandOnce(ids, (id) => `id ${id} is used twice`);
  for (const { id } of [...teams, ...models, ...questions, ...thingsOf(game)])
    demand(id < nextId, `id ${id} is not below nextId`);
  for (const id of ids) demand(id < nextId || id >= SECRET_IDS, `id ${id} is not below nextId`);
  demand(nextId < SECRET_IDS / 2, "nextId is too large a number");
  demand(
    idsOf(models).every((id, index) => id > (models[index - 1]?.id ?? 0)),
    "the models are not in the order of their ids",
  );
  demandNames(teams, "team");
  demandNames(models, "character");
  demandNames(hidden, "hidden character");
  for (const { model, team, cell } of game.hidden) {
    demandNames([team], "team");
    demand(
      teams.some(({ id }) => id === team.id) ||
        (team.id >= SECRET_IDS && typeof team.owner === "string" && !ids.includes(team.id)),
      `${model.name} is in team ${team.id}, and there is none`,
    );
    demand(!cell || (game.field && onField(game.field, cell)), `${model.name} hides off the battlefield`);
  }
  for (const { id, name, owner, leader } of teams) {
    demand(typeof owner === "string" || owner <= seats, `${name} belongs to seat ${owner}, and the game has ${seats}`);
    demand(leader === null || modelById(game, leader)?.team === id, `the leader of ${name} is not one of its members`);
  }
  for (const { name, team } of models)
    demand(
      teams.some(({ id }) => id === team),
      `${name} is in team ${team}, and there is none`,
    );
  for (const { name, vitality, maxVitality, luck, maxLuck, points } of [...models, ...hidden]) {
    demand(vitality <= maxVitality, `${name} has Vitality ${vitality} of ${maxVitality}`);
    demand(luck <= maxLuck, `${name} has Luck ${luck} of ${maxLuck}`);
    demand(Math.max(maxVitality, points) <= MOST.points, `${name} has more than ${MOST.points} Vitality or points`);
    demand(maxLuck <= LIMITS.dice, `${name} has more than ${LIMITS.dice} Luck`);
  }
}

function demandScene(game: Game, scene: Scene): void {
  const { field } = game;
  const { pieces, ranges, lapsed = [], lastMove, lastShot } = scene;
  demand(
    game.draft ? scene.round === 0 && !scene.begun && !scene.free : scene.round > 0 || scene.free,
    game.draft ? "the scene that is being set has begun" : "the scene has not reached its first round",
  );
  demand(!(scene.free && scene.outbreak), "the scene is both in free play and in turns");
  demandThingsAndGoals(game, scene);
  for (const name of [scene.name, ...scene.sides]) demand(oneLine(name) !== "", "a scene or a side has no name");
  const present = pieces.map(({ model }) => model);
  demandModels(game, [...present, ...[...ranges, ...lapsed].flatMap(({ between }) => between)], "the scene");
  demandOnce(present, (id) => `model ${id} is in the scene twice`);
  demandSides(
    game,
    pieces.flatMap(({ side, was }) => [side, was ?? null]),
    "the scene",
  );
  const taken: string[] = [];
  for (const { model: id, cell, from, rides } of pieces) {
    const model = findModel(game, id);
    const vehicle = pieces.find((piece) => piece.model === rides);
    demand(!rides || (vehicle && !vehicle.rides), `${model.name} rides on nothing`);
    demand(from <= scene.round + 1, `${model.name} waits for a round later than the next`);
    demand(!cell || (field && onField(field, cell)), `${model.name} is off the battlefield`);
    if (!field || !isInPlay(game, model)) continue;
    demand(cell, `${model.name} is in play, and has no cell`);
    demand(terrainAt(field, cell) !== "wall", `${model.name} stands in a wall`);
    if (vehicle) demand(vehicle.cell && sameCell(cell, vehicle.cell), `${model.name} is apart from what it rides`);
    else taken.push(cellName(cell));
  }
  demandOnce(taken, (cell) => `two models stand on ${cell}`);
  for (const cell of [...(lastMove ?? []), ...(lastShot ? [lastShot.from, lastShot.to] : [])])
    demand(field && onField(field, cell), "the last move or shot is off the battlefield");
}

function othersIn(question: Question): (number | null)[] {
  switch (question.kind) {
    case "difficulty":
      return [question.target, ...(question.offer?.to ?? [])];
    case "save":
      return [question.source];
    case "react":
      return [...question.to, ...question.attackers];
    case "join":
    case "budget":
      return question.models;
    case "check":
    case "damage":
    case "first":
    case "end":
    case "draw":
      return [];
  }
}

function demandQuestion(game: Game, question: Question): void {
  const { id, kind, model, holdsTurn } = question;
  demandModels(game, [model], `question ${id}`);
  demandPastModels(game, othersIn(question), `question ${id}`);
  demand(kind === "budget" || findModel(game, model).vitality > 0, `question ${id} is about a model that is out`);
  const ofScene = holdsTurn || ["first", "end", "draw", "join", "react"].includes(kind);
  demand(game.scene || !ofScene, `question ${id} belongs to a scene, and there is none`);
}

/** The table gives standing answers for the absent, so a game in which one would be refused could never go on. */
function demandPlayable(game: Game): void {
  const waits = awaited(game);
  demand(
    !game.scene || game.scene.free || isEnding(game) || waits.some(({ question }) => question?.holdsTurn ?? true),
    "nobody is up in the scene",
  );
  // Questions that differ only in their ids are tried once.
  const distinct = new Map(waits.map((wait) => [JSON.stringify([wait.owner, { ...wait.question, id: 0 }]), wait]));
  demand(distinct.size <= MOST.items, `more than ${MOST.items} different questions are open`);
  for (const wait of distinct.values()) {
    const { owner, question } = wait;
    const ruling = referee(game, { owner, gm: owner === "gm" }, [defaultIntent(game, wait)], seededDice(1));
    demand(ruling.ok, question ? `question ${question.id} cannot be answered` : "the turn cannot be ended");
  }
}

/** A scene that has been put by is checked as it will be when it comes back. */
function demandShelved(game: Game, seats: number): void {
  demand(game.scene, "a scene is put by for another, and none is under way");
  const ended = referee(game, { owner: "gm", gm: true }, [{ kind: "end-scene" }], seededDice(1));
  const fault = ended.ok ? faultIn(ended.game, seats) : ended.refusal.message;
  demand(fault === null, `in the scene that is put by, ${fault}`);
}

/** What is wrong with a game that has the right shape but came from outside, or null. Seats count from 1 to `seats`. */
export function faultIn(game: Game, seats: number): string | null {
  const fault = attempt(() => {
    demandBounds(game, "game");
    demandRoster(game, seats);
    demand(!game.scene || !game.draft, "one scene is being set while another is under way");
    demandModels(game, game.draft?.ranges.map(({ model }) => model) ?? [], "the scene that is being set");
    const staged = asSet(game, rulesOf(game));
    if (staged.scene) demandScene(staged, staged.scene);
    for (const question of game.questions) demandQuestion(game, question);
    if (isPulpGame(game)) demandPulpGame(game);
    if (isSuperGame(game)) demandSuperGame(game);
    demandPlayable(game);
    if (game.shelved) demandShelved(game, seats);
  });
  return fault instanceof Refusal ? fault.message.replace(/\.$/, "") : null;
}
