import type { IntentOf } from "../../state/intents.ts";
import type { Hardness } from "../../state/questions.ts";
import type { RuleSet } from "../../state/rule-set.ts";
import { readSpeech } from "../../state/step.ts";
import type { ThingRuling } from "../../state/things.ts";
import { fold } from "../../text/names.ts";
import { listed, quoted } from "../../text/refusal.ts";

/** What a ruling on a thing and one on a model have in common. */
type Terms = Omit<ThingRuling, "uncovers">;

/** How something is tried. */
export interface Trial {
  skill: string;
  hardness: Hardness;
}

/** An option that is left out keeps what was there, and `none` clears it. */
export function changed<T>(
  typed: string | null | undefined,
  old: T | null | undefined,
  read: (typed: string) => T,
): T | null {
  if (!typed) return old ?? null;
  return fold(typed) === "none" ? null : read(typed);
}

export function readRuling(rules: RuleSet, old: Terms | null | undefined, given: IntentOf<"object" | "rule">): Terms {
  return {
    skill: changed(given.skill, old?.skill, (typed) => rules.readSkill(typed)),
    hardness: changed(given.difficulty, old?.hardness, (typed) => rules.readHardness(typed)),
    reveals: changed(given.reveals, old?.reveals, readSpeech),
    failure: changed(given.failure, old?.failure, readSpeech),
    damage: (given.damage ?? old?.damage) || null,
  };
}

/** For the GM. `uncovers` is a name. */
export function rulingText(
  tried: string,
  { skill, hardness }: Trial,
  { reveals, uncovers, failure, damage }: Terms & { uncovers: string | null | undefined },
): string {
  const gains = [reveals && quoted(reveals), uncovers].flatMap((gain) => gain || []);
  const costs = [failure && quoted(failure), damage && `a save against ${damage}`].flatMap((cost) => cost || []);
  return [
    `${tried} with ${skill}, ${typeof hardness === "number" ? "TN " : ""}${hardness}.`,
    ...(gains.length > 0 ? [`Success reveals ${listed(gains)}.`] : []),
    ...(costs.length > 0 ? [`Failure brings ${listed(costs)}.`] : []),
  ].join(" ");
}
