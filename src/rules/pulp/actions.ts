import { rollAction } from "../dice/action-roll.ts";
import { targetOf } from "../play/actions.ts";
import type { Planner } from "../play/planner.ts";
import { findModel, ownerOf } from "../state/lookup.ts";
import { requireInPlay } from "../state/pieces.ts";
import { refuse } from "../text/refusal.ts";
import { makePulpMove, planPulpMove } from "./moving.ts";
import { fire, planShot } from "./shots.ts";
import { poolFor, settleLuck } from "./skill-rolls.ts";
import type { Action, ActionOf, PulpGame, PulpStep } from "./state.ts";

export function rollDeed(step: PulpStep, deed: ActionOf<"deed">): void {
  const { game } = step;
  const model = findModel(game, deed.model);
  const { doing, skill } = deed;
  const roll = rollAction(step.dice, poolFor(game, model, skill, deed.difficulty, deed.luck), ownerOf(game, model));
  step.events.push({
    kind: "action",
    name: model.name,
    doing,
    skill,
    target: targetOf(game, deed)?.name ?? null,
    roll,
  });
  model.failedAt = roll.success ? null : skill;
  settleLuck(step, model, roll);
}

/** Checks an action against the scene as it is now, and gives back the doing of it. Checking changes nothing. */
export function prepare(
  game: PulpGame,
  action: Action,
  interrupted = false,
  planner?: Planner<PulpGame>,
): (step: PulpStep) => void {
  const model = findModel(game, action.model);
  requireInPlay(game, model);
  if (action.kind === "deed") return (step) => rollDeed(step, action);
  if (action.kind === "move") {
    const plan = planPulpMove(game, action, planner);
    return (step) => makePulpMove(step, model, plan);
  }
  const target = findModel(game, action.target);
  const shot = planShot(game, model, target, action);
  if (interrupted && !shot.pool) refuse(`${target.name} is out of reach.`);
  return (step) => fire(step, model, target, shot);
}
