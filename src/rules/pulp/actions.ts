import type { Wayfinder } from "../battlefield/wayfinder.ts";
import { canBeTried, rollAction, successesIn } from "../dice/action-roll.ts";
import { settleAction, targetOf } from "../play/actions.ts";
import { oweSave } from "../play/checks.ts";
import { lift } from "../play/conditions.ts";
import { makeBoarding, planBoarding } from "../play/moving/boarding.ts";
import { checkItemUse, useItem } from "../play/things/items.ts";
import { requireThingInSight, thingAttacked } from "../play/things/things.ts";
import { handle, planHandling } from "../play/things/using.ts";
import type { Attack } from "../state/intents.ts";
import { findModel, ownerOf } from "../state/lookup.ts";
import { requireInPlay } from "../state/pieces.ts";
import { rangeToThing } from "../state/places.ts";
import { requireStanding } from "../state/step.ts";
import type { Thing } from "../state/things.ts";
import { refuse } from "../text/refusal.ts";
import { detonate, planBlast } from "./gear/blasts.ts";
import { spendWeaponUse } from "./gear/uses.ts";
import { makePulpMove, planPulpMove } from "./moving.ts";
import { batter } from "./saves.ts";
import { bestShot, fire, planShot } from "./shots.ts";
import { offersLuck, poolFor, settleLuck } from "./skill-rolls.ts";
import type { Action, ActionOf, PulpGame, PulpModel, PulpStep } from "./state.ts";
import { CENTIMETRES } from "./state.ts";

function slipBonds(step: PulpStep, model: PulpModel, skill: string): void {
  if (skill === "Strength" || skill === "Agility") lift(step, model, "held");
}

/** Our ruling, as the book has no opposed roll: each rolls as for a Normal action, and the target holds a tie. */
function rollContest(
  step: PulpStep,
  model: PulpModel,
  target: PulpModel,
  { doing, skill, luck }: ActionOf<"deed">,
  vs: string,
): void {
  const { game, dice } = step;
  const roll = rollAction(dice, poolFor(game, model, skill, "normal", luck), ownerOf(game, model));
  const against = rollAction(dice, poolFor(game, target, vs, "normal", false), ownerOf(game, target));
  const won = successesIn(roll) > successesIn(against);
  step.events.push({
    kind: "skill-contest",
    name: model.name,
    doing,
    skill,
    target: target.name,
    vs,
    roll,
    against,
    won,
  });
  model.failedAt = won ? null : skill;
  settleLuck(step, model, { ...roll, success: won });
  if (won) slipBonds(step, model, skill);
}

export function rollDeed(step: PulpStep, deed: ActionOf<"deed">): void {
  const { game } = step;
  const model = findModel(game, deed.model);
  const { doing, skill } = deed;
  const target = targetOf(game, deed);
  if (deed.vs && target) {
    rollContest(step, model, target, deed, deed.vs);
    return;
  }
  const roll = rollAction(step.dice, poolFor(game, model, skill, deed.difficulty, deed.luck), ownerOf(game, model));
  step.events.push({
    kind: "action",
    name: model.name,
    doing,
    skill,
    target: target?.name ?? null,
    roll,
  });
  model.failedAt = roll.success ? null : skill;
  if (roll.success) slipBonds(step, model, skill);
  settleLuck(step, model, roll);
  // What could not be tried springs no trap.
  const damage = roll.success || roll.thrown ? settleAction(step, model, deed, roll.success) : null;
  if (damage !== null) oweSave(step, model, { damage, holdsTurn: true });
}

/** Our ruling: a thing is hit as a model is. */
function prepareSmash(game: PulpGame, model: PulpModel, action: ActionOf<"smash">): (step: PulpStep) => void {
  const thing = thingAttacked(game, action.thing) ?? refuse("That thing is no longer there.");
  requireThingInSight(game, model, thing);
  const range = rangeToThing(game, CENTIMETRES, model, thing);
  const { weapon, pool } = bestShot(game, model, range, false, action);
  if (!pool || !canBeTried(pool)) refuse(`${thing.name} is too far for that. Get closer, with /move to:${thing.name}`);
  return (step) => {
    const roll = rollAction(step.dice, pool, ownerOf(game, model));
    const shot = { weapon: weapon.name, skill: weapon.skill, range, cover: false, overruled: false, roll };
    step.events.push({ kind: "shot", name: model.name, target: thing.name, ...shot });
    settleLuck(step, model, roll);
    spendWeaponUse(step, model, weapon);
    if (roll.success) batter(step, thing, weapon.damage);
  };
}

/** Checks an action against the scene as it is now, and gives back the doing of it. Checking changes nothing. */
export function prepare(
  game: PulpGame,
  action: Action,
  interrupted = false,
  ways?: Wayfinder,
): (step: PulpStep) => void {
  const model = findModel(game, action.model);
  requireInPlay(game, model);
  if (action.kind === "deed" && action.vs) requireStanding(findModel(game, action.target ?? 0));
  if (action.kind === "deed") return (step) => rollDeed(step, action);
  if (action.kind === "smash") return prepareSmash(game, model, action);
  if (action.kind === "blast") {
    const shot = planBlast(game, model, action);
    return (step) => detonate(step, model, action, shot);
  }
  if (action.kind === "item") {
    const use = checkItemUse(game, model, { ...action, to: action.target });
    return (step) => useItem(step, model, use);
  }
  if (action.kind === "use") {
    const handling = planHandling(game, model, { ...action, to: action.target });
    return (step) => handle(step, model, handling);
  }
  if (action.kind === "ride") {
    const boarding = planBoarding(game, CENTIMETRES, model, action);
    return (step) => makeBoarding(step, model, boarding);
  }
  if (action.kind === "move") {
    const plan = planPulpMove(game, action, ways);
    return (step) => makePulpMove(step, model, plan);
  }
  const target = findModel(game, action.target);
  const shot = planShot(game, model, target, action);
  if (interrupted && !shot.pool) refuse(`${target.name} is out of reach.`);
  return (step) => fire(step, model, target, shot);
}

export function aimAtThing(game: PulpGame, model: PulpModel, thing: Thing, intent: Attack): Action[] {
  if (intent.approach || intent.range || intent.difficulty)
    refuse(`An attack on a thing takes no approach, range or difficulty. To get closer, /move to:${thing.name}`);
  const aim = { thing: thing.id, weapon: intent.with ?? null, luck: offersLuck(game, model, intent.luck) };
  const action = { kind: "smash", model: model.id, target: null, doing: `break ${thing.name}`, ...aim } as const;
  prepare(game, action);
  return [action];
}
