import { settleConditions } from "../play/conditions.ts";
import { dueEvent } from "../play/events/triggers.ts";
import { explorers } from "../play/exploring.ts";
import { closeRound, comeOutToLast, conclude, offerDrawIfStale, takeStock } from "../play/scene/endings.ts";
import { resumeFreePlay, settleFreePlay } from "../play/scene/free-play.ts";
import { endingTurn, holdingTurn, notYourTurn, requireTurnFree } from "../play/waiting.ts";
import type { Model } from "../state/game.ts";
import type { Who } from "../state/intents.ts";
import { findWho, modelById, oneOf, ownerOf, owns } from "../state/lookup.ts";
import {
  actingThisRound,
  inContact,
  inPlay,
  isActing,
  isInPlay,
  NO_SIDE,
  requireInPlay,
  sceneOf,
  sideOf,
} from "../state/pieces.ts";
import { actFor } from "../state/step.ts";
import { namesOf } from "../text/names.ts";
import { listed, referToGm, refuse } from "../text/refusal.ts";
import { rankSides, rollInitiative } from "./initiative.ts";
import { pooledPowers } from "./powers/standard.ts";
import { ACTION_COST, isHeld, type SuperGame, type SuperModel, type SuperStep } from "./state.ts";

export function activeModel(game: SuperGame): SuperModel | undefined {
  const id = game.scene?.turn.active;
  return id ? modelById(game, id) : undefined;
}

function yetToAct(game: SuperGame): SuperModel[] {
  const acted = game.scene?.turn.acted ?? [];
  return actingThisRound(game).filter(({ id }) => !acted.includes(id));
}

/** The active model once it has spent something; until then, any of its side that has yet to act. */
export function modelsUp(game: SuperGame): SuperModel[] {
  const turn = game.scene?.turn;
  const active = activeModel(game);
  if (active && turn?.spent) return [active];
  return yetToAct(game).filter((model) => sideOf(game, model) === turn?.up);
}

export function namedModel(game: SuperGame, character: Who): SuperModel {
  const [model, another] = findWho(game, character);
  if (!model || another) refuse("In SuperSystem models act one at a time. Name one character.");
  return model;
}

function whoseTurn(game: SuperGame): string {
  const { turn, sides } = sceneOf(game);
  return `It is the turn of ${(turn.spent && activeModel(game)?.name) || sides[turn.up ?? 0]}`;
}

function impliedModel(step: SuperStep): SuperModel {
  const { game, by } = step;
  const up = modelsUp(game);
  const own = up.filter((model) => owns(by, ownerOf(game, model)));
  // A GM who plays a side must name the other side's model, so that a slip never plays the opponent's turn.
  const plays = inPlay(game).some((model) => ownerOf(game, model) === by.owner);
  const choices = own.length === 0 && by.gm && !plays ? up : own;
  if (choices.length === 0) notYourTurn(step, whoseTurn(game));
  return choices.find((model) => model === activeModel(game)) ?? oneOf(choices);
}

/** Makes a model the active one, or says why it cannot act now. */
export function takeTurn(step: SuperStep, character: Who | null | undefined): SuperModel {
  const { game } = step;
  const { turn, free } = sceneOf(game);
  if (free) return oneOf(explorers(step, { character }));
  requireTurnFree(game);
  const model = actFor(step, character ? namedModel(game, character) : impliedModel(step));
  requireInPlay(game, model);
  if (turn.acted.includes(model.id)) refuse(`${model.name} has had a turn this round. ${whoseTurn(game)}.`);
  if (!isActing(game, model)) refuse(`${model.name} has just arrived, and acts from the next round.`);
  if (!modelsUp(game).includes(model)) refuse(`${whoseTurn(game)}, so ${model.name} must wait. /turn shows who is up.`);
  turn.active = model.id;
  return model;
}

export function spend(game: SuperGame, model: SuperModel, cost: number, what: string): void {
  const scene = sceneOf(game);
  if (scene.free) return;
  if (cost > model.points)
    refuse(`${what} costs ${cost} AP, and ${model.name} has ${model.points} left. Move, or end the turn with /done.`);
  model.points -= cost;
  scene.turn.spent = true;
  scene.begun = true;
}

/** The next side in this round's order with a model yet to act. `stay` gives the present side first refusal. */
function passToNextSide(game: SuperGame, stay: boolean): void {
  const scene = sceneOf(game);
  const { turn } = scene;
  const waiting = yetToAct(game).map((model) => sideOf(game, model));
  for (const side of waiting) if (!turn.order.includes(side)) turn.order.push(side);
  const start = turn.up === null ? 0 : turn.order.indexOf(turn.up) + (stay ? 0 : 1);
  turn.up = [...turn.order.slice(start), ...turn.order].find((side) => waiting.includes(side)) ?? null;
  scene.activation++;
}

function recover(step: SuperStep, model: SuperModel): void {
  for (const { power, pool } of pooledPowers(model.sheet)) power.atTurnEnd?.(step, model, pool);
}

function closeTurn(step: SuperStep, model: SuperModel | undefined): void {
  const { game } = step;
  const scene = sceneOf(game);
  if (model) {
    if (isInPlay(game, model)) {
      step.events.push({ kind: "turn-ended", names: [model.name] });
      recover(step, model);
    }
    model.points = 0;
    scene.turn.acted.push(model.id);
  }
  scene.turn.active = null;
  scene.turn.spent = false;
  scene.turn.attacked = false;
  scene.begun = true;
  passToNextSide(game, game.settings.activation === "sides");
}

/** A model that a condition has left with no AP is not waited for. */
function loseTurn({ game }: SuperStep, { id }: Model): void {
  const { turn } = sceneOf(game);
  if (turn.active === id) turn.spent = true;
  else if (!turn.acted.includes(id)) turn.acted.push(id);
}

export function endTurn(step: SuperStep, character: Who | null | undefined): void {
  const [model] = endingTurn(step, () => [takeTurn(step, character)]);
  closeTurn(step, model);
}

export function activate(step: SuperStep, character: Who): void {
  const before = activeModel(step.game);
  const model = takeTurn(step, character);
  if (model === before) refuse(`${model.name} is already chosen. Move, attack or end the turn.`);
  step.events.push({ kind: "stepped-up", name: model.name });
}

/** With a `striker`, who has begun the fight, no initiative is rolled. */
export function startRound(step: SuperStep, [striker]: readonly SuperModel[] = []): void {
  const { game } = step;
  const scene = sceneOf(game);
  offerDrawIfStale(step);
  scene.round++;
  Object.assign(scene.turn, { ready: [], acted: [] });
  delete scene.turn.drives;
  step.events.push({ kind: "round", title: `Round ${scene.round}` });
  if (!striker) {
    rollInitiative(step);
    return;
  }
  const side = sideOf(game, striker);
  Object.assign(scene.turn, { order: side === NO_SIDE ? [] : [side], up: side === NO_SIDE ? null : side });
  giveAp(game, actingThisRound(game));
  for (const model of settleConditions(step)) loseTurn(step, model);
}

export function roundAtTable(step: SuperStep): void {
  const { game } = step;
  const scene = sceneOf(game);
  // Nobody's turn ends here, so Regeneration comes with the round's end.
  if (scene.round > 0) for (const model of actingThisRound(game)) recover(step, model);
  scene.round++;
  scene.turn.ready = [];
  step.events.push({ kind: "round", title: `Round ${scene.round}` });
  rankSides(step);
  giveAp(game, actingThisRound(game));
}

function giveAp(game: SuperGame, models: readonly SuperModel[]): void {
  const { ready } = sceneOf(game).turn;
  for (const model of models) {
    if (ready.includes(model.id)) continue;
    model.points = model.sheet.ap;
    ready.push(model.id);
  }
}

export function requireTwoSides(game: SuperGame, sides: readonly string[]): void {
  if (sides.length >= 2) return;
  const fallen = game.models.filter((model) => model.vitality === 0);
  if (fallen.length > 0)
    referToGm("A battle needs two sides standing.", `The GM can revive ${listed(namesOf(fallen))} with /gm rest.`);
  refuse(
    "A battle needs two sides. Each player takes a character, for instance with /character sample; or /spar against the bot.",
  );
}

export function settleRound(step: SuperStep): void {
  const { game } = step;
  const { scene } = game;
  if (!scene) return;
  const { turn } = scene;
  if (scene.free) {
    turn.attacked = false;
    settleFreePlay(step);
    return;
  }
  if (dueEvent(game)) return;
  const stock = takeStock(step);
  const result = stock && comeOutToLast(step, stock) ? takeStock(step) : stock;
  if (result) {
    conclude(step, result);
    return;
  }
  if (resumeFreePlay(step)) return;
  turn.holds = turn.holds.filter((hold) => {
    const [holder, held] = [modelById(game, hold.holder), modelById(game, hold.held)];
    return holder && held && isInPlay(game, holder) && isInPlay(game, held) && inContact(game, holder, held);
  });

  // Whoever is brought back before their turn has its AP.
  let acting = actingThisRound(game);
  turn.ready = turn.ready.filter(
    (id) => turn.acted.includes(id) || id === turn.active || acting.some((model) => model.id === id),
  );

  for (;;) {
    giveAp(game, acting);
    if (holdingTurn(game)) return;
    for (const model of settleConditions(step)) loseTurn(step, model);
    const active = activeModel(game);
    const gone = !active || !isActing(game, active);
    if (turn.active !== null && gone && !turn.spent) {
      turn.ready = turn.ready.filter((id) => id !== turn.active);
      turn.active = null;
    } else if (turn.active !== null) {
      // A turn ends by itself when nothing more is affordable.
      if (!gone && active.points >= (isHeld(game, active) ? ACTION_COST : 1)) return;
      if (!gone && !turn.spent) return;
      closeTurn(step, active);
    } else if (scene.round === 0 || acting.every(({ id }) => turn.acted.includes(id))) {
      if (closeRound(step)) return;
      startRound(step);
      acting = actingThisRound(game);
    } else {
      const [only, other] = modelsUp(game);
      if (other) return;
      if (only) turn.active = only.id;
      else passToNextSide(game, true);
    }
  }
}
