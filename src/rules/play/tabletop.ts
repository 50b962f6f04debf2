import type { Game, Model } from "../state/game.ts";
import type { Attack, IntentOf, PlayKind } from "../state/intents.ts";
import { findModel, oneOf } from "../state/lookup.ts";
import { sceneOf } from "../state/pieces.ts";
import { thingMeant, thingsOf } from "../state/places.ts";
import type { RulesFor, Step } from "../state/rule-set.ts";
import { note, requireControl } from "../state/step.ts";
import { refuse } from "../text/refusal.ts";
import { EXPLORING, explorers } from "./exploring.ts";
import { closeRound } from "./scene/endings.ts";
import { changeVitality } from "./vitality.ts";

/* People who sit round real figures see to turns and distances themselves. The bot rolls and counts, and forbids neither. */

const MOST_POINTS = 99;

function setPoints({ game, rules }: Step, model: Model, points: number): void {
  for (const sharer of new Set([model, ...rules.sharesPoints(game, model)])) sharer.points = Math.max(0, points);
}

function attack(step: Step, intent: Attack): void {
  const { game, rules } = step;
  if (thingMeant(game, intent.target)) refuse("At a real table only models are attacked. For a thing, /act or /roll.");
  const models = explorers(step, intent);
  sceneOf(game).begun = true;
  // Those who share their points pay once between them.
  const left = models.map(({ points }) => points - rules.actionCost);
  for (const [index, model] of models.entries()) setPoints(step, model, left[index] ?? 0);
  rules.attackAtTable(step, models, intent);
}

function done(step: Step, intent: IntentOf<"done">): void {
  const model = oneOf(explorers(step, intent));
  setPoints(step, model, 0);
  step.events.push({ kind: "turn-ended", names: [model.name] });
}

function noTurns(): never {
  return refuse(
    "At a real table the bot keeps no turn order. /attack at any time, and Next round on the card rolls the next.",
  );
}

/** What takes the place of the rules of a scene without turns. */
export const AT_THE_TABLE: Partial<RulesFor<Game, PlayKind>> = {
  attack,
  done,
  // An adventure's places still have to be gone to.
  move: (step, intent) =>
    thingsOf(step.game).length > 0
      ? EXPLORING.move?.(step, intent)
      : refuse("Move the figure on your table. To count the cost, tap its name on the card, and mark its AP."),
  activate: noTurns,
  volley: noTurns,
  pass: noTurns,
};

function requireTabletop(game: Game): void {
  sceneOf(game);
  if (!game.tabletop) refuse("That is for a game at a real table. /turn shows this one.");
}

export function nextRound(step: Step): void {
  requireTabletop(step.game);
  if (!closeRound(step)) step.rules.roundAtTable(step);
}

/** One more, or one less, of something that a model has. */
export function mark(step: Step, { who, what, by }: IntentOf<"mark">): void {
  const { game } = step;
  requireTabletop(game);
  const model = findModel(game, who);
  requireControl(step, model);
  const { name, most } = {
    vitality: { name: "Vitality", most: model.maxVitality },
    luck: { name: "Luck", most: model.maxLuck },
    points: { name: "AP", most: MOST_POINTS },
  }[what];
  const now = model[what] + by;
  if (now < 0 || now > most) refuse(`${model.name} has ${now < 0 ? "no" : "full"} ${name} already.`);
  if (what === "vitality") {
    changeVitality(step, model, by);
    return;
  }
  if (what === "luck") model.luck = now;
  else setPoints(step, model, now);
  note(step, "turn", `${model.name} has ${now} ${name}.`);
}
