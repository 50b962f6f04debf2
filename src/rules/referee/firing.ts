import { seededDice } from "../dice/dice.ts";
import { dueEvent } from "../play/events/triggers.ts";
import type { Deed } from "../state/deeds.ts";
import { deedsOf, takesAway } from "../state/deeds.ts";
import type { Game } from "../state/game.ts";
import { copyOf } from "../state/game.ts";
import type { Intent } from "../state/intents.ts";
import { requireWellFormed } from "../state/intents.ts";
import { idsOf } from "../state/lookup.ts";
import { heroesOf } from "../state/party.ts";
import type { Step } from "../state/rule-set.ts";
import { STORY_DEEDS, THEM } from "../state/scene-events.ts";
import { noteForGm } from "../state/step.ts";
import { attempt, quoted, Refusal } from "../text/refusal.ts";

/** Where no one hero has set an event off, a gift goes to the first who stands, and a danger to them all. */
export function aimed(game: Game, deed: Deed, by: number | undefined): Intent {
  if (deed.kind === "narrate" || deed.kind === "spawn") return { ...deed, scripted: true };
  if (!("who" in deed) || (deed.who !== THEM && deed.who !== "players")) return deed;
  const heroes = heroesOf(game);
  const first = deed.kind === "grant" ? (heroes.find(({ vitality }) => vitality > 0) ?? heroes[0])?.id : undefined;
  // Those who have come over share the party's dangers, but not its rewards.
  const all = deed.kind === "check" || deed.kind === "call-save" ? "players" : idsOf(heroes);
  return { ...deed, who: (deed.who === THEM && (by ?? first)) || all } as Intent;
}

/**
 * Fires the next event that is due, as the GM would `give` its deeds, and says whether there was one. The move that set
 * it off must stand, so each deed is tried on a copy first, and passed over if it can no longer be done.
 */
export function fireEvent(step: Step, give: (step: Step, intent: Intent) => void): boolean {
  const { game } = step;
  const event = dueEvent(game);
  if (!event) return false;
  event.fired = true;
  step.forGm.push({ kind: "fired", index: game.events?.indexOf(event) ?? 0, when: event.words.when });
  const asGm = { ...step, by: { owner: "gm", gm: true } } as const;
  for (const [index, deed] of deedsOf(event).entries()) {
    if (!game.scene && !STORY_DEEDS.some((kind) => kind === deed.kind)) continue;
    const intent = aimed(game, deed, event.by);
    const dice = seededDice(0);
    const trial = {
      ...asGm,
      game: copyOf(game),
      dice,
      events: [],
      hidden: { dice, events: [] },
      forGm: [],
      followUps: [],
    };
    const refusal = attempt(() => {
      requireWellFormed(intent);
      give(trial, intent);
    });
    // What is taken away is for the story to tell of, and may be gone already.
    const takes = takesAway(deed);
    if (!(refusal instanceof Refusal)) give(takes ? { ...asGm, events: [] } : asGm, intent);
    else if (!takes) noteForGm(step, "gm", `It passes over ${quoted(event.words.deeds[index] ?? "")}. ${refusal.why}`);
    if (deed.kind === "award" && game.bookmark) game.bookmark.points = (game.bookmark.points ?? 0) + deed.points;
  }
  return true;
}
