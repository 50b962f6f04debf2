import { needsRoll } from "../play/things/using.ts";
import type { Game, ModelOf } from "../state/game.ts";
import type { Option, OptionKind, Wanted } from "../state/options.ts";
import type { RuleSet } from "../state/rule-set.ts";
import { likelyOptions } from "./options.ts";

/** The bot leaves things alone unless they are in its way or its goal's, and makes its own batches. */
const KINDS: OptionKind[] = [
  "errand",
  "attack",
  "blast",
  "charge",
  "aid",
  "escape",
  "teleport",
  "vantage",
  "advance",
  "cover",
];

/** The best that a model can do without a GM's ruling, if anything is better than ending its turn. */
export function botsOption<G extends Game>(
  rules: RuleSet<G>,
  game: G,
  model: ModelOf<G>,
  wanted: Wanted,
): Option | undefined {
  const fits = ({ handling }: Option): boolean => !handling || !needsRoll(game, model, handling);
  return likelyOptions(rules, game, model, { ...wanted, kinds: KINDS }, fits)[0];
}
