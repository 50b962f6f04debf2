import { cellName } from "../../rules/battlefield/cells.ts";
import { distanceText } from "../../rules/battlefield/distances.ts";
import { secretGoals } from "../../rules/play/goals/goals.ts";
import { goalText } from "../../rules/play/goals/words.ts";
import { thingText } from "../../rules/play/things/editing.ts";
import { rulesOf } from "../../rules/referee/registry.ts";
import type { Hidden } from "../../rules/state/game.ts";
import { findModel } from "../../rules/state/lookup.ts";
import type { Seen } from "../../rules/state/secrets.ts";
import { thingsOnStage } from "../../rules/state/secrets.ts";
import { listed } from "../../rules/text/refusal.ts";
import { plain } from "../message/markdown.ts";

function hidingPlace(game: Seen, { present, cell, range }: Hidden): string {
  if (!present) return " (in no scene)";
  return cell ? ` at ${cellName(cell)}` : range === null ? "" : ` at ${distanceText(rulesOf(game).scale, range)}`;
}

/** What this viewer knows to be hidden from the others. For most, that is nothing. */
export function secretLines(game: Seen): string[] {
  const models = game.hidden.map((each) => findModel(game, each.model.id).name + hidingPlace(game, each));
  const things = thingsOnStage(game)
    .filter(({ hidden }) => hidden)
    .map((thing) => `${thing.name} (${thingText(game, rulesOf(game).scale, thing)})`);
  const all = [...things, ...models].map(plain);
  return [
    ...(all.length > 0 ? [`🔒 Hidden: ${listed(all, "and", 20)}.`] : []),
    ...(game.shelved ? ["🔒 The scene that you were setting is kept until this one is over."] : []),
  ];
}

/** The goals that only this viewer knows of. For the channel, there are none. */
export function secretGoalLines(game: Seen): string[] {
  const goals = secretGoals(game).map((goal) => plain(goalText(game, goal, 2)));
  return goals.length > 0 ? [`🔒 Still open, in secret: ${goals.join(" · ")}.`] : [];
}
