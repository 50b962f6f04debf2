import { stateCover } from "../play/cover.ts";
import type { MovePlan } from "../play/move-plan.ts";
import { makeMove, planMove } from "../play/movement.ts";
import { Planner } from "../play/planner.ts";
import { findModel } from "../state/lookup.ts";
import { sceneOf, sideOf } from "../state/pieces.ts";
import { fold, named } from "../text/names.ts";
import { refuse } from "../text/refusal.ts";
import { levelOf } from "./sheets/sheet.ts";
import { type ActionOf, CENTIMETRES, type PulpGame, type PulpModel, type PulpStep } from "./state.ts";

const MOVES_A_TURN = 2;

/** One move, in cm. */
export function strideOf(model: PulpModel): number {
  return 7 + levelOf(model.sheet, "Agility");
}

export function movesLeft(game: PulpGame, model: PulpModel): number {
  return MOVES_A_TURN - sceneOf(game).turn.moves.filter((id) => id === model.id).length;
}

export function moveAction(model: PulpModel, to: string | number, partway = false): ActionOf<"move"> {
  return { kind: "move", model: model.id, target: null, to, reach: null, leave: null, partway };
}

/** The destination that goes as far towards a model as one move allows. */
export function towards(model: PulpModel): string {
  return `towards model ${model.name}`;
}

/** Whether what was typed is this word, and not the name of a model. */
export function says(game: PulpGame, typed: string | number, word: string): boolean {
  return typeof typed === "string" && fold(typed) === word && !named(game.models, typed);
}

export function planPulpMove(
  game: PulpGame,
  action: ActionOf<"move">,
  planner: Planner<PulpGame> = new Planner(game),
): MovePlan<PulpModel> {
  const mover = findModel(game, action.model);
  if (movesLeft(game, mover) <= 0)
    refuse(`${mover.name} has moved twice this turn, which is the most. Fire, /act or end with /done.`);
  const { partway } = action;
  return planMove(planner, mover, action, {
    scale: CENTIMETRES,
    limit: strideOf(mover),
    flies: false,
    partway,
    nearestOnFoot: true,
  });
}

export function makePulpMove(step: PulpStep, mover: PulpModel, plan: MovePlan<PulpModel>): void {
  const { game } = step;
  const { turn } = sceneOf(game);
  turn.moves.push(mover.id);
  if (game.field) {
    // Brushing past an ally means nothing in this game, so it goes untold.
    const isFoe = (other: PulpModel): boolean => sideOf(game, other) !== sideOf(game, mover);
    makeMove(step, mover, { ...plan, reaches: plan.reaches.filter(isFoe), leaves: plan.leaves.filter(isFoe) }, null);
    return;
  }
  // Nobody can be asked for a range in mid-action, so whoever has declared one against the mover keeps theirs.
  const declared = turn.agenda.flatMap((task) =>
    task.kind === "action" && task.action.target === mover.id ? task.action.model : [],
  );
  stateCover(game, mover, plan.kind === "cover");
  makeMove(step, mover, plan, null, declared);
}
