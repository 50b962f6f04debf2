import { stateCover } from "../play/cover.ts";
import type { MovePlan } from "../play/move-plan.ts";
import { makeMove, planMove } from "../play/movement.ts";
import { Planner } from "../play/planner.ts";
import type { Move } from "../state/intents.ts";
import { sceneOf, sideOf } from "../state/pieces.ts";
import { refuse } from "../text/refusal.ts";
import { giveAid } from "./aid.ts";
import { strike } from "./blows.ts";
import { flies } from "./powers.ts";
import { spend } from "./round.ts";
import { holdersOf, INCHES, isHeld, type SuperGame, type SuperModel, type SuperStep } from "./state.ts";

export interface SuperMove extends MovePlan<SuperModel> {
  /** One AP an inch, rounded up. */
  cost: number;
  /** The foes that get a free attack. */
  provokes: SuperModel[];
}

export function planSuperMove(game: SuperGame, mover: SuperModel, move: Move, limit: number = mover.points): SuperMove {
  const [holder] = holdersOf(game, mover);
  if (holder) refuse(`${holder.name} holds ${mover.name}, who cannot move. Break free with /attack with:escape.`);
  const plan = planMove(new Planner(game), mover, move, { scale: INCHES, limit, flies: flies(mover.sheet) });
  const provokes = plan.leaves.filter((other) => sideOf(game, other) !== sideOf(game, mover) && !isHeld(game, other));
  return Object.assign(plan, { cost: Math.max(1, Math.ceil(plan.length - 1e-9)), provokes });
}

/** Free attacks come before the move, and a model that they put out does not make it. */
export function makeSuperMove(step: SuperStep, mover: SuperModel, plan: SuperMove): void {
  const { game } = step;
  const { turn } = sceneOf(game);
  spend(game, mover, plan.cost, "That move");
  for (const foe of plan.provokes) {
    strike(step, foe, mover, "close", 0, { free: true });
    if (mover.vitality === 0) return;
  }
  turn.holds = turn.holds.filter(({ holder }) => holder !== mover.id);
  if (!game.field) stateCover(game, mover, plan.kind === "cover");
  makeMove(step, mover, plan, `${plan.cost} AP`);
  giveAid(step, mover, plan);
}
