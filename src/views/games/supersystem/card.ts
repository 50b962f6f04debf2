import { distanceText } from "../../../rules/battlefield/distances.ts";
import { foesTouching, rangeBetween, sceneOf } from "../../../rules/state/pieces.ts";
import { strikesFreely } from "../../../rules/supersystem/moving.ts";
import {
  ACTION_COST,
  holdersOf,
  INCHES,
  isHeld,
  type SuperGame,
  type SuperModel,
} from "../../../rules/supersystem/state.ts";
import { foesInView } from "../../../rules/tactics/outlook.ts";
import { namesOf } from "../../../rules/text/names.ts";
import { bold, plain } from "../../message/markdown.ts";
import { nameList } from "../../message/telling.ts";

function warnings(game: SuperGame, model: SuperModel): string[] {
  const holders = holdersOf(game, model);
  if (holders.length > 0) return [`✊ Held by ${nameList(namesOf(holders))}, and cannot move.`];
  if (isHeld(game, model)) return ["✊ Held, and cannot move."];
  const foes = foesTouching(game, model).filter((foe) => strikesFreely(game, foe));
  return foes.length > 0 ? [`⚠️ Moving away gives ${nameList(namesOf(foes))} a free attack.`] : [];
}

/** Where measuring is free, the card does it. With no map, stated ranges are on every card. */
export function measured(game: SuperGame, model: SuperModel): string[] {
  if (game.settings.measuring !== "free" || !game.field) return [];
  const ranges = foesInView(game, INCHES, model).map(
    (foe) => `${plain(foe.name)} ${distanceText(INCHES, rangeBetween(game, INCHES, model, foe) ?? 0)}`,
  );
  return [`📏 ${ranges.join(" · ")}`];
}

function headline(game: SuperGame, model: SuperModel): string {
  const attack = sceneOf(game).turn.attacked
    ? ", attack made"
    : model.points >= ACTION_COST
      ? ""
      : ", too little to attack";
  // The map, or the line-up, shows its Vitality.
  return `▶️ ${bold(model.name)} is up: **${model.points} AP**${attack}`;
}

export function turnLines(game: SuperGame, [model]: readonly SuperModel[]): string[] {
  const { turn, sides } = sceneOf(game);
  if (!model) return [`▶️ ${bold(sides[turn.up ?? 0] ?? "")} to play: pick a model.`];
  return [headline(game, model), ...warnings(game, model)];
}
