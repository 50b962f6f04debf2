import type { Wayfinder } from "../battlefield/wayfinder.ts";
import { rollAction } from "../dice/action-roll.ts";
import { conditionOf } from "../play/conditions.ts";
import { stateCover } from "../play/moving/cover.ts";
import { barToDriving } from "../play/moving/driving.ts";
import type { Journey, MovePlan } from "../play/moving/move-plan.ts";
import { makeMove, planMove } from "../play/moving/movement.ts";
import type { Model } from "../state/game.ts";
import type { Who } from "../state/intents.ts";
import { findModel, ownerOf } from "../state/lookup.ts";
import { areFoes, foesOf, sceneOf } from "../state/pieces.ts";
import { paceOf, partyOf, speedOf, vehicleOf } from "../state/riders.ts";
import { fold, named } from "../text/names.ts";
import { refuse } from "../text/refusal.ts";
import { savePool } from "./saves.ts";
import { levelOf } from "./sheets/sheet.ts";
import { offersLuck, poolFor, settleLuck } from "./skill-rolls.ts";
import { type ActionOf, CENTIMETRES, type PulpGame, type PulpModel, type PulpStep } from "./state.ts";

const MOVES_A_TURN = 2;

/** One move, in cm. */
export function strideOf(model: PulpModel): number {
  return speedOf(model) ?? 7 + levelOf(model.sheet, "Agility");
}

/** One move as things stand: on foot, or at its vehicle's speed. */
export function moveLengthOf(game: PulpGame, model: PulpModel): number {
  return strideOf(vehicleOf(game, model) ?? model);
}

function movesMade(game: PulpGame, model: PulpModel): number {
  const { id } = vehicleOf(game, model) ?? model;
  return sceneOf(game).free ? 0 : sceneOf(game).turn.moves.filter((mover) => mover === id).length;
}

/** Our ruling: a rider may drive for one move more than a turn allows, with a Driving roll. */
export function movesLeft(game: PulpGame, model: PulpModel): number {
  if (conditionOf(game, model, "held") || barToDriving(game, model)) return 0;
  return Math.max(0, MOVES_A_TURN + (vehicleOf(game, model) ? 1 : 0) - movesMade(game, model));
}

/** Normal with Driving. Whoever lacks it has Agility, and finds it Difficult. */
function drivesFlatOut(step: PulpStep, driver: PulpModel, vehicle: Model): boolean {
  const { game, dice } = step;
  const trained = levelOf(driver.sheet, "Driving") > 0;
  const skill = trained ? "Driving" : "Agility";
  const pool = poolFor(game, driver, skill, trained ? "normal" : "difficult", offersLuck(game, driver, null));
  const roll = rollAction(dice, pool, ownerOf(game, driver));
  const doing = `drive ${vehicle.name} flat out`;
  step.events.push({ kind: "action", name: driver.name, doing, skill, target: null, roll });
  settleLuck(step, driver, roll);
  return roll.success;
}

export function moveAction(
  model: PulpModel,
  { to, reach = [], leave = null }: Journey,
  partway = false,
): ActionOf<"move"> {
  return { kind: "move", model: model.id, target: null, to, reach, leave, partway };
}

/** What a button or a plan gives as its weapon, to break free. */
export const ESCAPE = "escape";

/** Our ruling: a Normal action, with the better of Strength and Agility, that need not wait for the GM. */
export function escapeAction(game: PulpGame, model: PulpModel): ActionOf<"deed"> {
  if (!conditionOf(game, model, "held")) refuse(`${model.name} is not held, so there is nothing to escape.`);
  const { skill } = savePool(model);
  return {
    kind: "deed",
    model: model.id,
    target: null,
    doing: "break free",
    skill,
    luck: offersLuck(game, model, null),
    difficulty: "normal",
  };
}

export function isEscape(game: PulpGame, weapon: string | null | undefined): boolean {
  return fold(weapon ?? "") === ESCAPE && !named(game.weapons, ESCAPE);
}

/** Whether what was typed is this word, and not the name of a model. */
export function says(game: PulpGame, typed: Who, word: string): boolean {
  return typeof typed === "string" && fold(typed) === word && !named(game.models, typed);
}

export function planPulpMove(game: PulpGame, action: ActionOf<"move">, ways?: Wayfinder): MovePlan<PulpModel> {
  const mover = findModel(game, action.model);
  if (conditionOf(game, mover, "held"))
    refuse(`${mover.name} is held, and cannot move. Press Break free, or /act with Strength or Agility.`);
  const vehicle = vehicleOf(game, mover);
  if (movesLeft(game, mover) <= 0) {
    const spent = vehicle ? `${vehicle.name} has had three moves` : `${mover.name} has moved twice`;
    refuse(barToDriving(game, mover) ?? `${spent} this round, which is the most. Fire, /act or end with /done.`);
  }
  const { partway } = action;
  const plan = planMove(game, mover, action, {
    scale: CENTIMETRES,
    limit: strideOf(vehicle ?? mover),
    flies: false,
    atSpeed: speedOf(vehicle ?? mover) !== undefined,
    partway,
    nearestOnFoot: true,
    ways,
  });
  return vehicle && movesMade(game, mover) >= MOVES_A_TURN ? { ...plan, flatOut: true } : plan;
}

/** With no map, a chase is along one road: to close on a foe is to close on all whose range is known, if either has a speed. */
function withChase(game: PulpGame, mover: PulpModel, plan: MovePlan<PulpModel>): MovePlan<PulpModel> {
  const { towards, ranges, length } = plan;
  if (!ranges || !towards || !areFoes(game, towards, mover)) return plan;
  const chased = foesOf(game, mover).filter((foe) => paceOf(game, foe) ?? paceOf(game, mover));
  const gaps = chased.flatMap(({ id }): [number, number][] => {
    const range = ranges.before.get(id);
    return range ? [[id, Math.abs(range - length)]] : [];
  });
  return { ...plan, ranges: { ...ranges, after: new Map([...gaps, ...ranges.after]) } };
}

/** With no map, a move that is longer than a blast gets clear of it. */
function leaveBlasts(game: PulpGame, mover: PulpModel, length: number): void {
  for (const task of sceneOf(game).turn.agenda) {
    const action = task.kind === "action" && task.action;
    if (action && action.kind === "blast" && length > (named(game.weapons, action.weapon)?.blast ?? 0))
      action.named = action.named.filter((id) => id !== mover.id);
  }
}

export function makePulpMove(step: PulpStep, mover: PulpModel, plan: MovePlan<PulpModel>): void {
  const { game } = step;
  const { turn } = sceneOf(game);
  if (!sceneOf(game).free) turn.moves.push((plan.vehicle ?? mover).id);
  if (plan.vehicle && plan.flatOut && !drivesFlatOut(step, mover, plan.vehicle)) return;
  if (game.field) {
    // Brushing past an ally means nothing in this game, so it goes untold.
    const isFoe = (other: PulpModel): boolean => areFoes(game, other, mover);
    makeMove(step, mover, { ...plan, reaches: plan.reaches.filter(isFoe), leaves: plan.leaves.filter(isFoe) }, null);
    return;
  }
  // Nobody can be asked for a range in mid-action, so whoever has declared one against the mover keeps theirs.
  const party = partyOf(game, mover);
  const declared = turn.agenda.flatMap((task) =>
    task.kind === "action" && party.some(({ id }) => id === task.action.target) ? task.action.model : [],
  );
  stateCover(game, mover, plan.kind === "cover");
  for (const model of party) leaveBlasts(game, model, plan.length);
  makeMove(step, mover, withChase(game, mover, plan), null, declared);
}
