import type { Intent } from "../../state/intents.ts";
import { ownerOf, teamOf } from "../../state/lookup.ts";
import { alliesOf, foesOf, sceneOf } from "../../state/pieces.ts";
import { healingOf } from "../powers/standard.ts";
import { modelsUp } from "../round.ts";
import { ACTION_COST, holdersOf, type SuperGame, type SuperModel } from "../state.ts";
import { moveAsStated } from "./as-stated.ts";
import { moveForGoals } from "./for-goals.ts";
import { moveOnMap } from "./on-map.ts";
import { AT_SHORT_RANGE, bestBlow, IN_CONTACT, meanLossOf } from "./worth.ts";

/** After this many rounds the bot concedes a battle that it cannot expect to win, rather than drag it out. */
export const LONGEST_BATTLE = 30;

/** Whether a side does a model more harm in a round than it heals. */
function wearsDown(side: readonly SuperModel[], { sheet }: SuperModel): boolean {
  let harm = 0;
  return side.some((model) => {
    if (model.sheet.ap < ACTION_COST) return false;
    harm += Math.max(...[IN_CONTACT, AT_SHORT_RANGE].map((from) => meanLossOf(bestBlow(model.sheet, sheet, from))));
    return harm > healingOf(sheet) + 0.05;
  });
}

function isHopeless(game: SuperGame, model: SuperModel): boolean {
  const side = [model, ...alliesOf(game, model)];
  return !foesOf(game, model).some((foe) => wearsDown(side, foe));
}

/** The bot's next intent for the models that are up and are its own. It is asked again until the turn passes. */
export function sparringMove(game: SuperGame): Intent {
  const up = modelsUp(game).filter((model) => ownerOf(game, model) === "bot");
  const [first] = up;
  if (!first) return { kind: "done" };
  const { turn, round, goals } = sceneOf(game);
  if (!turn.spent) {
    if (round > LONGEST_BATTLE && isHopeless(game, first)) return { kind: "concede", team: teamOf(game, first).name };
    // A held model has no other use for the AP that its attack leaves over.
    const [holder] = first.points >= 2 * ACTION_COST ? holdersOf(game, first) : [];
    if (holder) return { kind: "attack", character: first.id, target: holder.id, with: "escape" };
  }
  if (game.field && goals.length > 0) return moveForGoals(game, game.field, up);
  return game.field ? moveOnMap(game, game.field, up) : moveAsStated(game, up);
}
