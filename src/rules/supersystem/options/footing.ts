import { atLeast, mean } from "../../odds/distribution.ts";
import { goalOdds, winningMargins } from "../../odds/goals.ts";
import type { Footing } from "../../state/options.ts";
import { sceneOf } from "../../state/pieces.ts";
import { ferriesPlayers, paceOf, vehicleOf } from "../../state/riders.ts";
import { walkOf } from "../../tactics/moves.ts";
import { attackKindsOf, isClose, kindOf, LONG_RANGE, type Means, meansName } from "../attack-pools.ts";
import { USUAL_TN } from "../checks.ts";
import { mayDrive } from "../driving.ts";
import { mayMeasure } from "../forecast.ts";
import { planSuperMove } from "../moving.ts";
import { flies } from "../powers/standard.ts";
import { ACTION_COST, isHeld, type SuperGame, type SuperModel } from "../state.ts";
import { attackPowersOf, shoots } from "../worth.ts";

/** Every way that a model has left to attack. */
export function meansOf(game: SuperGame, model: SuperModel): Means[] {
  return [...attackKindsOf(model.sheet), ...attackPowersOf(game, model)];
}

/** The one that is named, if the model can still use it. */
export function meansNamed(game: SuperGame, model: SuperModel, name: string | null | undefined): Means | undefined {
  return name ? meansOf(game, model).find((means) => meansName(means) === name) : undefined;
}

export function superFooting(game: SuperGame, model: SuperModel, using?: string | null): Footing {
  const { attacked } = sceneOf(game).turn;
  const { close, ranged } = model.sheet;
  const points = isHeld(game, model) ? 0 : game.scene?.free ? model.sheet.ap : model.points;
  const speed = paceOf(game, model);
  const drives = speed && mayDrive(game, model) && !ferriesPlayers(game, model);
  const lengthFor = (ap: number): number => (speed ? (drives && ap >= ACTION_COST ? speed : 0) : Math.max(0, ap));
  const named = meansNamed(game, model, using);
  const armed = (named ? [named] : meansOf(game, model)).some((means) => !isClose(kindOf(means)));
  return {
    stride: speed ?? model.sheet.ap,
    left: lengthFor(points),
    spare: attacked ? 0 : lengthFor(points - ACTION_COST),
    attacks: attacked ? 0 : 1,
    flies: flies((vehicleOf(game, model) ?? model).sheet),
    shoots: shoots(model.sheet),
    hasShot: (_, range) => armed && (range <= LONG_RANGE || !mayMeasure(game)),
    dent({ body }) {
      if (!body?.vitality) return 0;
      const losses = [close, ranged ?? close].map((pool) => winningMargins(pool, { dice: body.toughness, rerolls: 0 }));
      return Math.max(...losses.map((odds) => mean(odds, body.vitality))) / body.vitality;
    },
    knack: () => atLeast(goalOdds(model.sheet.mind), USUAL_TN),
    walk(to, ways, limit) {
      const move = planSuperMove(game, model, { to }, limit, ways);
      return walkOf(move, move.cost, move.provokes);
    },
  };
}
