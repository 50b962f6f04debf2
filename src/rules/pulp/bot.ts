import type { Intent } from "../state/intents.ts";
import { ownerOf } from "../state/lookup.ts";
import type { RuleSet } from "../state/rule-set.ts";
import { botsOption } from "../tactics/bot.ts";
import { scoutFor } from "../tactics/outlook.ts";
import { together } from "./options/batches.ts";
import type { PulpGame } from "./state.ts";
import { modelsUp } from "./turn-order.ts";

/** Each of the bot's models that is up spends a point on its best option. They are done when none has any. */
export function castsMove(rules: RuleSet<PulpGame>, game: PulpGame): Intent {
  const up = modelsUp(game).filter((model) => ownerOf(game, model) === "bot");
  const scout = scoutFor(game);
  const options = up.flatMap((model) => botsOption(rules, game, model, { scout }) ?? []);
  return together(game, options)[0] ?? rules.forfeit(up);
}
