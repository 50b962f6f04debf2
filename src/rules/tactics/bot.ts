import { needsRoll } from "../play/things/using.ts";
import type { Game, ModelOf } from "../state/game.ts";
import type { Option, Wanted } from "../state/options.ts";
import type { RuleSet } from "../state/rule-set.ts";
import { likelyOptions } from "./options.ts";

/** The best that a model can do without a GM's ruling, if anything is better than ending its turn. It leaves things alone
 * unless they are in its way or its goal's. */
export function botsOption<G extends Game>(
  rules: RuleSet<G>,
  game: G,
  model: ModelOf<G>,
  wanted: Wanted,
): Option | undefined {
  const fits = ({ kind, handling }: Option): boolean =>
    kind !== "done" && kind !== "use" && !(handling && needsRoll(game, model, handling));
  return likelyOptions(rules, game, model, wanted, fits)[0];
}
