import { highest } from "../../play/highest.ts";
import { UNSTATED_RANGE } from "../../state/bounds.ts";
import type { Intent } from "../../state/intents.ts";
import { ownerOf } from "../../state/lookup.ts";
import { alliesOf, foesOf, sceneOf } from "../../state/pieces.ts";
import { paceOf } from "../../state/riders.ts";
import type { Lent } from "../../state/rule-set.ts";
import { botsOption } from "../../tactics/bot.ts";
import { isPressing } from "../../tactics/options.ts";
import { healingOf } from "../powers/standard.ts";
import { modelsUp } from "../round.ts";
import type { SuperRules } from "../state.ts";
import { ACTION_COST, isHeld, type SuperGame, type SuperModel } from "../state.ts";
import { AT_SHORT_RANGE, bestBlow, IN_CONTACT, meanLossOf, shoots } from "../worth.ts";
import { moveForGoals } from "./for-goals.ts";
import { moveOnMap } from "./on-map.ts";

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

/** Of a large side, only the first few are considered for the turn. */
const MOST_CANDIDATES = 4;

/** With no map there is no place to search for. A model that cannot shoot is taken to have been closing since the first round. */
function moveAsStated(rules: SuperRules, game: SuperGame, { up, crew }: Lent<SuperGame>): Intent | undefined {
  const { round } = sceneOf(game);
  const options = up.slice(0, MOST_CANDIDATES).flatMap((model) => {
    const assume = shoots(model.sheet) ? UNSTATED_RANGE : Math.max(1, UNSTATED_RANGE - model.sheet.ap * (round - 1));
    return botsOption(rules, game, model, { assume, crew }) ?? [];
  });
  return highest(options, ({ worth }) => worth)?.intent;
}

/** The bot's next intent for models that are up: its own, or those that it has been lent. It is asked again until the turn passes. */
export function sparringMove(rules: SuperRules, game: SuperGame, lent?: Lent<SuperGame>): Intent {
  const up = lent?.up ?? modelsUp(game).filter((model) => ownerOf(game, model) === "bot");
  const [first] = up;
  if (!first) return { kind: "done" };
  const { turn, round, goals } = sceneOf(game);
  if (!lent && !turn.spent && round > LONGEST_BATTLE && isHopeless(game, first))
    return { kind: "concede", team: first.team };
  const { field } = game;
  if (!field) return moveAsStated(rules, game, lent ?? { up }) ?? { kind: "done", character: first.id };
  const [escaping] = isHeld(game, first) ? rules.options(game, first, { kinds: ["escape"], targets: [] }) : [];
  if (escaping && isPressing(escaping)) return escaping.intent;
  // The search for a cell counts in AP, and so is not for those who go at a speed.
  const driver = up.find((model) => paceOf(game, model));
  if (driver)
    return (
      botsOption(rules, game, driver, { crew: lent?.crew, measures: true })?.intent ?? {
        kind: "done",
        character: driver.id,
      }
    );
  return goals.length > 0 ? moveForGoals(rules, game, field, lent ?? { up }) : moveOnMap(rules, game, field, up);
}
