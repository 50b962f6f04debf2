import { rollAction } from "../dice/action-roll.ts";
import { checksCalled, oweSave } from "../play/checks.ts";
import type { IntentOf } from "../state/intents.ts";
import { findModel, ordersOf, ownerOf } from "../state/lookup.ts";
import type { Unasked } from "../state/questions.ts";
import { ask, note } from "../state/step.ts";
import { asDifficulty, poolFor, settleLuck } from "./skill-rolls.ts";
import type { PulpGame, PulpModel, PulpStep } from "./state.ts";

export function luckWouldHelp(game: PulpGame, check: Unasked<"check">): boolean {
  return poolFor(game, findModel(game, check.model), check.skill, asDifficulty(check.hardness), true).luck > 0;
}

export function rollCheck(step: PulpStep, check: Unasked<"check">, withLuck: boolean, secret = false): void {
  const { game } = step;
  const { dice, events } = secret ? step.hidden : step;
  const model = findModel(game, check.model);
  const roll = rollAction(
    dice,
    poolFor(game, model, check.skill, asDifficulty(check.hardness), withLuck),
    ownerOf(game, model),
  );
  events.push({ kind: "action", name: model.name, doing: check.reason, skill: check.skill, target: null, roll });
  if (!secret) settleLuck(step, model, roll);
  if (roll.success || check.damage === null) return;
  if (!roll.thrown && !secret)
    note(step, "setback", `A check that cannot be tried is failed, so ${model.name} must save.`);
  oweSave(step, model, { damage: check.damage, reason: secret ? null : check.reason });
}

/** A check waits for its player only where they have a choice to make, which is whether to risk Luck. */
export function callChecks(step: PulpStep, intent: IntentOf<"check">): void {
  const { game } = step;
  for (const check of checksCalled(step, intent)) {
    const { luck } = ordersOf(game, findModel(game, check.model));
    // Lost Luck would give a secret check away, so none is risked.
    if (intent.secret) rollCheck(step, check, false, true);
    else if (intent.ask ?? (luck === "ask" && luckWouldHelp(game, check))) ask(game, check);
    else rollCheck(step, check, luck === "always");
  }
}

/** Our ruling: what is hidden is Difficult to notice. */
export function notices({ game, hidden }: PulpStep, model: PulpModel): boolean {
  const roll = rollAction(hidden.dice, poolFor(game, model, "Intuition", "difficult", false), ownerOf(game, model));
  hidden.events.push({ kind: "action", name: model.name, doing: null, skill: "Intuition", target: null, roll });
  return roll.success;
}
