import type { Game, Model } from "../state/game.ts";
import type { IntentOf } from "../state/intents.ts";
import { ordersOf } from "../state/lookup.ts";
import type { Hardness, Unasked } from "../state/questions.ts";
import type { Step } from "../state/rule-set.ts";
import { ask, readPhrase } from "../state/step.ts";
import { calledOn } from "./gm.ts";

/** What the GM named, or else their standing difficulty, or else the game's usual one. */
export function hardnessCalled({ game, rules }: Step, typed: string | null | undefined): Hardness {
  return typed ? rules.readHardness(typed) : (game.standing ?? rules.usual.hardness);
}

/** The check that the GM has called, for each model that must make it. */
export function checksCalled<G extends Game>(step: Step<G>, intent: IntentOf<"check">): Unasked<"check">[] {
  const call = {
    kind: "check",
    hardness: hardnessCalled(step, intent.difficulty),
    damage: intent.damage ?? null,
    reason: readPhrase(intent.reason),
    holdsTurn: false,
  } as const;
  return calledOn(step.game, intent.who).map((model) => ({
    ...call,
    model: model.id,
    skill: step.rules.readOpposition(model, intent.skill),
  }));
}

const BARE_SAVE = {
  kind: "save",
  skill: null,
  hardness: null,
  damage: null,
  luckRoll: false,
  reason: null,
  source: null,
  holdsTurn: false,
} as const;

/** A saving throw rolls at once, unless the GM or the model's orders give its player the button. */
export function oweSave(step: Step, model: Model, owed: Partial<Unasked<"save">>, asked = false): void {
  const save = { ...BARE_SAVE, ...owed, model: model.id };
  if (asked || ordersOf(step.game, model).saves === "ask") ask(step.game, save);
  else step.rules.rollSave(step, save);
}
