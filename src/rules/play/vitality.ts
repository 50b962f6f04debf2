import type { Model } from "../state/game.ts";
import { findModel } from "../state/lookup.ts";
import { pieceOf, sceneOf } from "../state/pieces.ts";
import type { QuestionOf } from "../state/questions.ts";
import type { Step } from "../state/rule-set.ts";
import { ask, dropQuestions, note } from "../state/step.ts";
import { standUp } from "./moving/placing.ts";

/** Changes Vitality, within 0 and the model's maximum. `source` is credited with a wound. */
export function changeVitality(step: Step, model: Model, by: number, source?: Model): void {
  const { game } = step;
  const before = model.vitality;
  model.vitality = Math.min(model.maxVitality, Math.max(0, before + by));
  const change = model.vitality - before;
  step.events.push({ kind: "vitality", name: model.name, change, vitality: model.vitality, max: model.maxVitality });

  if (before === 0 && change > 0) standUp(game, model);
  if (change >= 0) return;
  model.played = true;
  const [own, theirs] = [pieceOf(game, model), source && pieceOf(game, source)];
  if (own) own.record.taken -= change;
  if (own && model.vitality < (own.lowest ?? before)) {
    own.lowest = model.vitality;
    sceneOf(game).lastLow = sceneOf(game).round;
    dropQuestions(game, ({ kind }) => kind === "draw");
  }
  if (theirs) theirs.record.dealt -= change;
  if (model.vitality > 0) return;
  model.points = 0;
  if (theirs) theirs.record.downed++;
}

export const DAMAGE_CHOICES = ["0", "1", "2", "3", "out"];

export function inflict(step: Step, model: Model, damage: number, source?: Model): void {
  if (damage > 0) changeVitality(step, model, -damage, source);
  else note(step, "gm", `${model.name} comes to no harm.`);
}

export function askDamage(
  step: Step,
  model: Model,
  reason: string | null,
  luckRoll: QuestionOf<"damage">["luckRoll"] = "not-made",
): void {
  ask(step.game, { kind: "damage", model: model.id, luckRoll, reason, holdsTurn: false });
}

/** A successful Luck roll takes 1 off what the GM then names. */
export function ruleDamage(
  step: Step,
  model: Model,
  question: QuestionOf<"damage"> | undefined,
  amount: number | "out",
): void {
  const spared = question?.luckRoll === "lucky" ? 1 : 0;
  inflict(step, model, (amount === "out" ? model.vitality : amount) - spared);
}

/** `/gm damage` also settles the ruling that a failed saving throw left open. */
export function takeDamageQuestion({ game }: Step, model: Model): QuestionOf<"damage"> | undefined {
  const owed = game.questions.find((question) => question.kind === "damage" && question.model === model.id);
  dropQuestions(game, (question) => question === owed);
  return owed?.kind === "damage" ? owed : undefined;
}

export function answerDamage(step: Step, question: QuestionOf<"damage">, choice: string): void {
  ruleDamage(step, findModel(step.game, question.model), question, choice === "out" ? choice : Number(choice));
}
