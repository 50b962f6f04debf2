import { cellName } from "../battlefield/cells.ts";
import { Wayfinder } from "../battlefield/wayfinder.ts";
import { settleConditions } from "../play/conditions.ts";
import { dueEvent } from "../play/events/triggers.ts";
import { followCarried } from "../play/moving/boarding.ts";
import { closeRound, conclude, takeStock } from "../play/scene/endings.ts";
import { resumeFreePlay, settleFreePlay } from "../play/scene/free-play.ts";
import { dropVoidQuestions, holdingTurn } from "../play/waiting.ts";
import { findModel, idsOf, modelById, modelsById, ordersOf, ownerOf } from "../state/lookup.ts";
import { actingThisRound, isInPlay, sceneOf, sideOf } from "../state/pieces.ts";
import { note } from "../state/step.ts";
import { named, namesOf } from "../text/names.ts";
import { attempt, listed, Refusal } from "../text/refusal.ts";
import { prepare } from "./actions.ts";
import { modelsCaught } from "./gear/blasts.ts";
import { dealPoints, pointsOf, setPoints, unitOf } from "./points.ts";
import { offerReaction } from "./reactions.ts";
import { askIfOver } from "./sides.ts";
import type { Action, PulpGame, PulpModel, PulpStep, Task } from "./state.ts";
import { isCast } from "./state.ts";
import { callNext, keepTurn, modelsUp } from "./turn-order.ts";

type Offer = Extract<Task, { kind: "offer" }>;

const SORTS_TOLD = 3;

/** Whom an action is done to: its target, or everyone else within its blast. */
function targetsOf(game: PulpGame, action: Action): number[] {
  if (action.kind !== "blast") return action.target ? [action.target] : [];
  const weapon = named(game.weapons, action.weapon);
  return weapon ? idsOf(modelsCaught(game, weapon, action)).filter((id) => id !== action.model) : [];
}

function isAttack({ kind }: Action): boolean {
  return kind === "fire" || kind === "blast";
}

function namesIn(game: PulpGame, ids: readonly number[]): string {
  return listed(namesOf(modelsById(game, [...new Set(ids)])), "and", 3);
}

/** Actions of one sort are told together. */
function sortOf(action: Action): string {
  if (action.kind === "blast") return `blast ${action.weapon}`;
  return "doing" in action ? `deed ${action.doing}` : action.kind;
}

/** What some actions of one sort are to do. */
function purposeOf(game: PulpGame, [first, ...rest]: readonly [Action, ...Action[]], armed: boolean): string {
  if ("doing" in first) return `act: ${first.doing}`;
  const actions = [first, ...rest];
  const whom = namesIn(
    game,
    actions.flatMap((action) => targetsOf(game, action)),
  );
  if (first.kind === "move") return whom ? `close with ${whom}` : "move";
  const weapons = listed(
    [...new Set(actions.flatMap((action) => ("weapon" in action && action.weapon) || []))],
    "and",
    3,
  );
  if (first.kind === "fire") return `attack ${whom}${armed ? ` with ${weapons}` : ""}`;
  const cells = actions.flatMap((action) => (action.kind === "blast" && action.at ? cellName(action.at) : []));
  return `aim ${weapons} at ${listed([...new Set(cells)], "and", 3) || whom}`;
}

/** Who is about to do what. Of a model that closes and attacks, the attack is told. */
function intention(game: PulpGame, actions: readonly Action[]): string {
  const sorts = new Map<string, [Action, ...Action[]]>();
  for (const action of new Map(actions.map((each) => [each.model, each])).values())
    sorts.set(sortOf(action), [...(sorts.get(sortOf(action)) ?? []), action]);
  // Beside a blast, a shot names its weapon too, so that it is not taken for another.
  const armed = actions.some(({ kind }) => kind === "blast");
  const clauses = [...sorts.values()].map((sort) => {
    const who = namesIn(
      game,
      sort.map(({ model }) => model),
    );
    return `${who} ${sort.length > 1 ? "are" : "is"} about to ${purposeOf(game, sort, armed)}`;
  });
  return clauses.slice(0, SORTS_TOLD).join("; ") + (clauses.length > SORTS_TOLD ? "; and others act too" : "");
}

function deedDone(game: PulpGame, action: Action): string {
  const { name } = findModel(game, action.model);
  return "doing" in action
    ? `${name}: ${action.doing}`
    : `${name} has attacked ${namesIn(game, targetsOf(game, action))}`;
}

/** Whatever a foe does to a model invites a reaction. From its own side, only an attack does. */
function provoked(game: PulpGame, action: Action): number[] {
  const targets = targetsOf(game, action);
  if (isAttack(action)) return targets;
  const side = sideOf(game, findModel(game, action.model));
  return idsOf(modelsById(game, targets).filter((model) => sideOf(game, model) !== side));
}

function attackersIn(actions: readonly Action[]): number[] {
  return actions.filter(isAttack).map(({ model }) => model);
}

/** Players react before the GM's models act: each target once, with those who watch, or everyone if it is flagged. */
function offersBefore(game: PulpGame, actions: readonly Action[], flag: boolean): Offer[] {
  const players = actingThisRound(game).filter((model) => !isCast(game, model));
  const whom = actions.map((action) => provoked(game, action));
  return players.flatMap((model) => {
    const against = actions.filter((_, index) => whom[index]?.includes(model.id));
    const attackers = attackersIn(against);
    const { react } = ordersOf(game, model);
    // Someone who has ordered return fire is waiting for the attack, and need not be woken by the approach.
    const noticed = react === "fire" ? against.filter(({ kind }) => kind !== "move") : against;
    if (noticed.length === 0 && !flag && react !== "watch") return [];
    const seen = against.length > 0 ? against : actions;
    return {
      kind: "offer",
      model: model.id,
      to: seen.map((action) => action.model),
      attackers,
      about: intention(game, seen),
    };
  });
}

/** A player's action comes first, and each target then reacts if it is someone else's and still stands. */
function offersAfter(game: PulpGame, actions: readonly Action[]): Offer[] {
  const last = actions.at(-1);
  if (!last || last.kind === "move") return [];
  const owner = ownerOf(game, findModel(game, last.model));
  const about = deedDone(game, last);
  return modelsById(game, provoked(game, last))
    .filter((target) => ownerOf(game, target) !== owner)
    .map(({ id }) => ({ kind: "offer", model: id, to: [last.model], attackers: attackersIn([last]), about }));
}

/** Pays for actions that have been checked, and queues them with the reactions that they invite. */
export function commit(step: PulpStep, actions: readonly Action[], flag: boolean): void {
  const { game } = step;
  const { turn } = sceneOf(game);
  const models = actions.map((action) => findModel(game, action.model));
  keepTurn(game, models);
  for (const unit of models.map((model) => unitOf(game, model))) setPoints(unit, Math.max(0, pointsOf(unit) - 1));

  const cast = models.every((model) => isCast(game, model));
  const before = cast ? offersBefore(game, actions, flag) : [];
  // A shot that was out of range from the start is a miss, and not an action lost to a reaction.
  // Blasts come first, so that nobody of the batch walks into one.
  const tasks = actions
    .toSorted((a, b) => Number(b.kind === "blast") - Number(a.kind === "blast"))
    .map(
      (action): Task => ({
        kind: "action",
        action,
        interrupted:
          before.length > 0 &&
          action.kind === "fire" &&
          !(attempt(() => prepare(game, action, true)) instanceof Refusal),
      }),
    );
  turn.agenda.push(...before, ...tasks, ...(cast ? [] : offersAfter(game, actions)));
}

/** The rest of a batch follows at once, on the same searches, unless a question stops it. */
function resume(step: PulpStep, first: Extract<Task, { kind: "action" }>): void {
  const { game } = step;
  const { agenda } = sceneOf(game).turn;
  const ways = new Wayfinder();
  carryOn(step, first, ways);
  for (let next = agenda[0]; next?.kind === "action" && !holdingTurn(game); next = agenda[0]) {
    agenda.shift();
    carryOn(step, next, ways);
  }
}

function carryOn(step: PulpStep, { action, interrupted }: Extract<Task, { kind: "action" }>, ways: Wayfinder): void {
  const { game } = step;
  const model = modelById(game, action.model);
  if (!model) return;
  const perform = attempt(() => prepare(game, action, interrupted, ways));
  if (!(perform instanceof Refusal)) {
    perform(step);
    return;
  }
  const target = action.target ? modelById(game, action.target) : undefined;
  const why = !isInPlay(game, model)
    ? `they ${model.vitality === 0 ? "are out" : "have left"}`
    : !target
      ? action.kind === "move"
        ? "the way is barred"
        : "it can no longer be done"
      : `${target.name} is ${target.vitality === 0 ? "already out" : "out of reach"}`;
  note(
    step,
    model.vitality === 0 ? "routine" : "setback",
    `${model.name}'s ${action.kind === "move" ? "move" : isAttack(action) ? "attack" : "action"} is lost: ${why}.`,
  );
}

export function roundAtTable(step: PulpStep): void {
  startTurn(step);
  dealPoints(step);
}

function startTurn(step: PulpStep): void {
  const scene = sceneOf(step.game);
  scene.round++;
  Object.assign(scene.turn, { units: [], up: [], acted: false, moves: [], freeReactions: [], rollOffs: [] });
  step.events.push({ kind: "round", title: `Round ${scene.round}` });
}

export function openFight(step: PulpStep, strikers: readonly PulpModel[]): void {
  const { game } = step;
  startTurn(step);
  if (strikers.length === 0) return;
  dealPoints(step);
  settleConditions(step);
  sceneOf(game).turn.up = idsOf([...new Set(strikers.flatMap((model) => unitOf(game, model)))]);
}

export function settleTurn(step: PulpStep): void {
  const { game } = step;
  const { scene } = game;
  if (scene?.free) settleFreePlay(step);
  if (!scene || scene.free) return;
  const { turn } = scene;
  for (;;) {
    dropVoidQuestions(step);
    followCarried(step);
    // Offers made together are all asked together, and answered in any order.
    const [next] = turn.agenda;
    const held = holdingTurn(game);
    const together =
      next?.kind === "offer" && !game.questions.some(({ kind, holdsTurn }) => holdsTurn && kind !== "react");
    if (next && (!held || together)) {
      turn.agenda.shift();
      if (next.kind === "offer") offerReaction(step, next);
      else resume(step, next);
      continue;
    }
    if (held || dueEvent(game)) return;
    const result = takeStock(step);
    // A last side standing may have more to do, so that is put to the GM.
    if (result && (result.by !== "standing" || result.winner === null)) {
      conclude(step, result);
      return;
    }
    if (resumeFreePlay(step)) return;
    askIfOver(game, result?.winner ?? null);
    if (scene.round === 0) startTurn(step);
    const arrivals = dealPoints(step);
    settleConditions(step);
    if (modelsUp(game).length > 0 && !(arrivals && !scene.begun)) return;
    if (callNext(step) || closeRound(step)) return;
    startTurn(step);
  }
}
