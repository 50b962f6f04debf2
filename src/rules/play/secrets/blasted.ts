import type { Cell } from "../../battlefield/cells.ts";
import type { Game, Model } from "../../state/game.ts";
import { sideOf } from "../../state/pieces.ts";
import type { Step } from "../../state/rule-set.ts";
import { isHidden } from "../../state/secrets.ts";
import { withHidden } from "./backstage.ts";
import { hasRoomFor, revealModels } from "./hiding.ts";

/**
 * Our ruling: a blast passes over its own side's hidden models. A plan could not hold its fire for them instead, since
 * that would show where they are.
 */
export function liesLow(game: Game, attacker: Model, model: Model): boolean {
  return isHidden(game, model.id) && sideOf(game, model) === sideOf(game, attacker);
}

/** A blast that lands brings into the open the foes who hide within it, in time to be caught. */
export function driveOut(step: Step, attacker: Model, inBlast: (cell: Cell) => boolean): void {
  const { game, rules } = step;
  const within = game.hidden.filter(
    ({ present, cell, model }) => present && model.vitality > 0 && cell && inBlast(cell),
  );
  if (within.length === 0) return;
  const whole = withHidden(game, rules, within);
  const foes = within.filter(({ model }) => !liesLow(whole, attacker, model));
  if (foes.length > 0 && hasRoomFor(game, foes)) revealModels(step, foes);
}
