import { rollPlan } from "../dice/free-roll.ts";
import { planRoll, type RollPlan, type RollRequest } from "../dice/roll-plan.ts";
import type { Game } from "../state/game.ts";
import type { IntentOf } from "../state/intents.ts";
import { findModel, likelyModels, namedOrOwn, obvious, oneOf, ownerOf } from "../state/lookup.ts";
import type { Actor, Step } from "../state/rule-set.ts";
import { actFor, readSpeech } from "../state/step.ts";
import { candidates, named, readName } from "../text/names.ts";
import { refuse } from "../text/refusal.ts";
import { rulesOf } from "./registry.ts";

/** Reads a roll in a game, where it may name something on a character's sheet. */
export function planRollIn(game: Game, by: Actor, request: RollRequest): RollPlan {
  const own = likelyModels(game, by);
  const model = request.character ? findModel(game, request.character) : (obvious(own) ?? null);
  const rollable = rulesOf(game).rollable(game, model);
  // With no obvious character, `oneOf` refuses and says how to choose one.
  const read = model ? rollable.read : (): never => refuse(`Name a character, such as ${oneOf(own).name}.`);
  const plan = planRoll(request, { ...rollable, read });
  return { ...plan, name: model && (plan.fromSheet || request.character) ? model.name : null };
}

/** A `/roll` is part of the story, but spends neither points nor Luck. */
export function roll(step: Step, { request, secret }: IntentOf<"roll">): void {
  const { dice, events } = secret ? step.hidden : step;
  events.push(rollPlan(planRollIn(step.game, step.by, request), dice, step.by.owner));
}

/** A name that is no character's. Quotation marks keep “Guard” from being taken as short for Guard Captain. */
function walkOnPart({ models }: Game, typed: string): { name: string; portrait: null } | null {
  const exactly = /^["“](.+)["”]$/.exec(typed.trim())?.[1];
  const taken = exactly ? named(models, exactly) : candidates(models, typed)[0];
  return taken || typed === "" ? null : { name: readName(exactly ?? typed), portrait: null };
}

export function say(step: Step, intent: IntentOf<"say">): void {
  const { game, by } = step;
  const text = readSpeech(intent.text);
  if (by.gm && !intent.character && !game.models.some((model) => ownerOf(game, model) === by.owner)) {
    step.events.push({ kind: "narrated", text });
    return;
  }
  const walkOn = by.gm && typeof intent.character === "string" ? walkOnPart(game, intent.character) : null;
  const { name, portrait } = walkOn ?? actFor(step, namedOrOwn(game, by, intent.character));
  step.events.push({ kind: "said", name, portrait, text });
}
