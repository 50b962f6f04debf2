import { canOpen } from "../play/moving/doors.ts";
import { needsRoll } from "../play/things/using.ts";
import type { Game, ModelOf } from "../state/game.ts";
import type { Option, Wanted } from "../state/options.ts";
import type { RuleSet } from "../state/rule-set.ts";
import type { Thing } from "../state/things.ts";
import { canForce } from "./moves.ts";
import { likelyOptions } from "./options.ts";

/**
 * The best that a model can do by itself and without a GM's ruling, if anything is better than ending its turn.
 * It leaves things alone unless they are in its way, and never makes for a door that it could not get through.
 */
export function botsOption<G extends Game>(
  rules: RuleSet<G>,
  game: G,
  model: ModelOf<G>,
  wanted: Wanted,
): Option | undefined {
  const passes = (door: Thing): boolean => canOpen(game, model, door) || canForce(rules.footing(game, model), door);
  const fits = ({ kind, intent, handling, through }: Option): boolean =>
    !("all" in intent) &&
    kind !== "done" &&
    kind !== "use" &&
    kind !== "board" &&
    !(handling && needsRoll(game, model, handling)) &&
    (!through || passes(through));
  return likelyOptions(rules, game, model, wanted, fits)[0];
}
