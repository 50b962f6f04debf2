import { rollPlan } from "../dice/free-roll.ts";
import type { Game } from "../state/game.ts";
import type { IntentOf } from "../state/intents.ts";
import { namedOrOwn, ownerOf } from "../state/lookup.ts";
import type { Step } from "../state/rule-set.ts";
import { actFor, readSpeech } from "../state/step.ts";
import { LIMITS } from "../text/limits.ts";
import { candidates, named, readName } from "../text/names.ts";

/** A `/roll` is part of the story, but spends neither points nor Luck. */
export function roll(step: Step, { plan, secret }: IntentOf<"roll">): void {
  const { dice, events } = secret ? step.hidden : step;
  events.push(rollPlan(plan, dice, step.by.owner));
}

/** A name that is no character's. Quotation marks keep “Guard” from being taken as short for Guard Captain. */
function walkOnPart({ models }: Game, typed: string): { name: string; portrait: null } | null {
  const exactly = /^["“](.+)["”]$/.exec(typed.trim())?.[1];
  const taken = exactly ? named(models, exactly) : candidates(models, typed)[0];
  return taken || typed === "" ? null : { name: readName(exactly ?? typed), portrait: null };
}

export function say(step: Step, intent: IntentOf<"say">): void {
  const { game, by } = step;
  const text = readSpeech(intent.text, LIMITS.say);
  if (by.gm && !intent.character && !game.models.some((model) => ownerOf(game, model) === by.owner)) {
    step.events.push({ kind: "narrated", text });
    return;
  }
  const walkOn = by.gm && typeof intent.character === "string" ? walkOnPart(game, intent.character) : null;
  const { name, portrait } = walkOn ?? actFor(step, namedOrOwn(game, by, intent.character));
  step.events.push({ kind: "said", name, portrait, text });
}
