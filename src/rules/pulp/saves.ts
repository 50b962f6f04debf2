import { succeedsOn } from "../dice/action-roll.ts";
import type { Throw } from "../dice/dice.ts";
import { oweSave } from "../play/checks.ts";
import { calledOn } from "../play/gm.ts";
import { damageThing, requireBreakable } from "../play/things/things.ts";
import { answerDamage, askDamage, inflict, ruleDamage, takeDamageQuestion } from "../play/vitality.ts";
import type { IntentOf } from "../state/intents.ts";
import { findModel, modelById, ownerOf } from "../state/lookup.ts";
import type { QuestionOf, Unasked } from "../state/questions.ts";
import { readPhrase } from "../state/step.ts";
import type { Thing } from "../state/things.ts";
import { pick } from "../text/names.ts";
import { refuse } from "../text/refusal.ts";
import { levelOf } from "./sheets/sheet.ts";
import { loseLuck } from "./skill-rolls.ts";
import type { PulpModel, PulpStep } from "./state.ts";

export interface SavePool {
  skill: string;
  level: number;
  luck: number;
  dice: number;
}

/** The better of Agility and Strength unless one is named, plus Luck, and at least one die. */
export function savePool(model: PulpModel, named: string | null = null): SavePool {
  const skill = named ?? (levelOf(model.sheet, "Strength") > levelOf(model.sheet, "Agility") ? "Strength" : "Agility");
  const level = levelOf(model.sheet, skill);
  return { skill, level, luck: model.luck, dice: Math.max(1, level + model.luck) };
}

function test(
  { game, dice }: PulpStep,
  model: PulpModel,
  count: number,
): { name: string; rank: PulpModel["sheet"]["rank"]; thrown: Throw; success: boolean } {
  const { rank } = model.sheet;
  const thrown = dice.roll(count, 6, ownerOf(game, model));
  model.played = true;
  return { name: model.name, rank, thrown, success: thrown.faces.some((face) => face >= succeedsOn(rank)) };
}

function rollLuck(step: PulpStep, model: PulpModel): boolean {
  const result = test(step, model, Math.max(1, model.luck));
  step.events.push({ kind: "luck-roll", ...result });
  return result.success;
}

export function rollSave(step: PulpStep, save: Unasked<"save">): void {
  const { game } = step;
  const model = findModel(game, save.model);
  const { dice, ...pool } = savePool(model, save.skill);
  const result = test(step, model, dice);
  step.events.push({ kind: "saving-throw", ...result, ...pool, reason: save.reason });
  if (result.success) return;
  if (game.settings["save-lowers-luck"] === "yes" && model.luck > 0) loseLuck(step, model);
  const lucky = save.luckRoll && save.damage !== 0 && rollLuck(step, model);
  if (save.damage !== null)
    inflict(step, model, save.damage - Number(lucky), save.source ? modelById(game, save.source) : undefined);
  else askDamage(step, model, save.reason, save.luckRoll ? (lucky ? "lucky" : "unlucky") : "not-made");
}

export function callSaves(step: PulpStep, intent: IntentOf<"call-save">): void {
  if (intent.difficulty) refuse("No difficulty or TN applies to a saving throw in Pulp Action. Leave it out.");
  const skill = intent.with ? pick([{ name: "Agility" }, { name: "Strength" }], intent.with, "way to save").name : null;
  const owed = {
    skill,
    damage: intent.damage ?? null,
    luckRoll: Boolean(intent.luck),
    reason: readPhrase(intent.reason),
  };
  for (const model of calledOn(step.game, intent.who)) oweSave(step, model, owed, Boolean(intent.ask));
}

export function answerDamageOrLuck(step: PulpStep, question: QuestionOf<"damage">, choice: string): void {
  const model = findModel(step.game, question.model);
  if (choice === "luck") askDamage(step, model, question.reason, rollLuck(step, model) ? "lucky" : "unlucky");
  else answerDamage(step, question, choice);
}

export function dealDamage(step: PulpStep, { who, amount, luck }: IntentOf<"damage">): void {
  for (const model of calledOn(step.game, who)) {
    const owed = takeDamageQuestion(step, model);
    const lucky = luck && (owed?.luckRoll ?? "not-made") === "not-made" && rollLuck(step, model);
    ruleDamage(step, model, owed, amount - Number(lucky ?? false));
  }
}

/** Our ruling: a thing that is hit saves as an Extra would, with its Toughness for dice. */
export function batter(step: PulpStep, thing: Thing, damage: number): void {
  const level = requireBreakable(thing).toughness;
  const thrown = step.dice.roll(level, 6, "gm");
  const success = thrown.faces.some((face) => face >= succeedsOn("extra"));
  const save = { rank: "extra", skill: "Toughness", level, luck: 0, reason: null } as const;
  step.events.push({ kind: "saving-throw", name: thing.name, thrown, success, ...save });
  if (!success) damageThing(step, thing, damage);
}
