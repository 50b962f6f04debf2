import { gap } from "../battlefield/cells.ts";
import { routeToContact } from "../battlefield/paths.ts";
import { type MovePlan, makeMove, planMove } from "../play/movement.ts";
import { findModel } from "../state/lookup.ts";
import { byRange, cellOf, foesOf, groundFor, rangeBetween, sceneOf, stateRange } from "../state/pieces.ts";
import { fold, named } from "../text/names.ts";
import { refuse } from "../text/refusal.ts";
import { levelOf } from "./sheets/sheet.ts";
import { stateCover } from "./shots.ts";
import { type ActionOf, CENTIMETRES, type PulpGame, type PulpModel, type PulpStep } from "./state.ts";

const MOVES_A_TURN = 2;
/** The way is measured to this many foes at most, as each may take a search of the whole field. */
const WAYS_TRIED = 6;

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

/** The foe with the shortest walk to it, which behind a wall is not always the closest. */
function nearestOnFoot(game: PulpGame, mover: PulpModel): PulpModel | undefined {
  const from = cellOf(game, mover);
  if (!game.field || !from) return undefined;
  const ground = groundFor(game, game.field, mover, false);
  let nearest: PulpModel | undefined;
  let least = Infinity;
  for (const foe of byRange(game, CENTIMETRES, mover, foesOf(game, mover)).slice(0, WAYS_TRIED)) {
    const at = cellOf(game, foe);
    if (!at || gap(from, at) >= least) break;
    const length = routeToContact(ground, from, at)?.length ?? Infinity;
    if (length < least) [nearest, least] = [foe, length];
  }
  return nearest;
}

export function planPulpMove(game: PulpGame, action: ActionOf<"move">): MovePlan<PulpModel> {
  const mover = findModel(game, action.model);
  if (movesLeft(game, mover) <= 0)
    refuse(`${mover.name} has moved twice this turn, which is the most. Fire, /act or end with /done.`);
  const quarry = says(game, action.to, "nearest") ? nearestOnFoot(game, mover) : undefined;
  const stride = { scale: CENTIMETRES, limit: strideOf(mover), flies: false, partway: action.partway };
  return planMove(game, mover, quarry ? { ...action, to: towards(quarry) } : action, stride);
}

export function makePulpMove(step: PulpStep, { model, to }: ActionOf<"move">, plan: MovePlan<PulpModel>): void {
  const { game } = step;
  const mover = findModel(game, model);
  const foes = foesOf(game, mover);
  sceneOf(game).turn.moves.push(mover.id);
  if (game.field) {
    // Brushing past an ally means nothing in this game, so it goes untold.
    const isFoe = (other: PulpModel): boolean => foes.includes(other);
    makeMove(step, mover, { ...plan, reaches: plan.reaches.filter(isFoe), leaves: plan.leaves.filter(isFoe) }, null);
    return;
  }
  for (const foe of says(game, to, "away") ? foes : []) {
    const range = rangeBetween(game, CENTIMETRES, mover, foe);
    if (range) stateRange(game, mover, foe, range + plan.length);
  }
  stateCover(game, mover, says(game, to, "cover"));
  makeMove(step, mover, plan, null);
}
