import type { Wayfinder } from "../battlefield/wayfinder.ts";
import { conditionOf } from "../play/conditions.ts";
import { stateCover } from "../play/moving/cover.ts";
import { barToDriving } from "../play/moving/driving.ts";
import type { Journey, MovePlan, Stride } from "../play/moving/move-plan.ts";
import { makeMove, planMove } from "../play/moving/movement.ts";
import { allTheWay } from "../state/destinations.ts";
import { areFoes, sceneOf } from "../state/pieces.ts";
import { paceOf, vehicleOf } from "../state/riders.ts";
import { attempt, Refusal, refuse } from "../text/refusal.ts";
import { strike } from "./blows.ts";
import { drivesFlatOut, drivesMade, mayDrive } from "./driving.ts";
import { giveAid } from "./powers/aid.ts";
import { flies } from "./powers/standard.ts";
import { spend } from "./round.ts";
import { ACTION_COST, holdersOf, INCHES, isHeld, type SuperGame, type SuperModel, type SuperStep } from "./state.ts";

export interface SuperMove extends MovePlan<SuperModel> {
  /** One AP an inch, rounded up; or at speed, an action. */
  cost: number;
  /** The foes that get a free attack. */
  provokes: SuperModel[];
}

export function strikesFreely(game: SuperGame, model: SuperModel): boolean {
  return !isHeld(game, model) && !conditionOf(game, model, "stunned");
}

function planDrive(
  game: SuperGame,
  mover: SuperModel,
  journey: Journey,
  stride: Stride,
  speed: number,
): MovePlan<SuperModel> {
  const vehicle = vehicleOf(game, mover) ?? mover;
  const why = isHeld(game, vehicle) ? "is held, and cannot move" : "has gone as far as it can this round";
  if (!mayDrive(game, mover))
    refuse(barToDriving(game, mover) ?? `${vehicle.name} ${why}. Attack, or end the turn with /done.`);
  if (stride.limit < Math.min(speed, ACTION_COST) || mover.points < ACTION_COST)
    refuse(`To drive costs ${ACTION_COST} AP, which ${mover.name} cannot spare. End the turn with /done.`);
  const plan = planMove(game, mover, journey, { ...stride, limit: speed, flies: flies(vehicle.sheet), atSpeed: true });
  return drivesMade(game, mover) > 0 ? { ...plan, flatOut: true } : plan;
}

export function planSuperMove(
  game: SuperGame,
  mover: SuperModel,
  journey: Journey,
  limit: number = mover.points,
  ways?: Wayfinder,
): SuperMove {
  const [holder] = holdersOf(game, mover);
  if (holder) refuse(`${holder.name} holds ${mover.name}, who cannot move. Break free with /attack with:escape.`);
  const stride = { scale: INCHES, limit, flies: flies(mover.sheet), ways };
  if (game.scene?.free)
    return { ...planMove(game, mover, journey, { ...stride, limit: mover.sheet.ap }), cost: 0, provokes: [] };
  const speed = paceOf(game, mover);
  const plan = speed ? planDrive(game, mover, journey, stride, speed) : planMove(game, mover, journey, stride);
  const provokes = plan.leaves.filter((other) => areFoes(game, other, mover) && strikesFreely(game, other));
  return Object.assign(plan, { cost: speed ? ACTION_COST : Math.max(1, Math.ceil(plan.length - 1e-9)), provokes });
}

/** Free attacks come before the move, and a model that they put out does not make it. */
export function makeSuperMove(step: SuperStep, mover: SuperModel, plan: SuperMove): void {
  const { game } = step;
  const { turn } = sceneOf(game);
  spend(game, mover, plan.cost, "That move");
  if (paceOf(game, mover) && !sceneOf(game).free) turn.drives = [...(turn.drives ?? []), (plan.vehicle ?? mover).id];
  if (plan.vehicle && plan.flatOut && !drivesFlatOut(step, mover, plan.vehicle)) return;
  for (const foe of plan.provokes) {
    strike(step, foe, mover, "close", 0, { free: true });
    if (mover.vitality === 0) return;
  }
  turn.holds = turn.holds.filter(({ holder }) => holder !== mover.id);
  if (!game.field) stateCover(game, mover, plan.kind === "cover");
  makeMove(step, mover, plan, `${plan.cost} AP`);
  giveAid(step, mover, plan);
}

/** The move into contact that still leaves the AP to attack. */
export function planApproach(game: SuperGame, attacker: SuperModel, target: SuperModel, ways?: Wayfinder): SuperMove {
  const plan = attempt(() =>
    planSuperMove(game, attacker, { to: allTheWay(target) }, attacker.points - ACTION_COST, ways),
  );
  if (!(plan instanceof Refusal)) {
    if (plan.flatOut) refuse(`Another drive takes a roll. /move to:${target.name} first, and then attack.`);
    if (plan.cost <= attacker.points - ACTION_COST || game.scene?.free) return plan;
    refuse(`${attacker.name} cannot drive and keep ${ACTION_COST} AP to attack. Do one or the other.`);
  }
  return refuse(
    `${attacker.name} cannot close with ${target.name} and keep ${ACTION_COST} AP to attack. ${plan.message}`,
  );
}
