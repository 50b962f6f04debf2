import { setImmediate } from "node:timers/promises";
import { actorAt, INDEFINITELY, isAway } from "../../records/seats.ts";
import { answerFromOrders } from "../../rules/referee/answers.ts";
import type { IntentOf } from "../../rules/state/intents.ts";
import { refuse } from "../../rules/text/refusal.ts";
import { play, requirePlayer, type Visit, welcomeBack } from "../core/update.ts";
import type { When } from "./when.ts";

/** While someone is away, their standing answers are given for them and they are not reminded. */
export function goAway(visit: Visit, when: When | null): void {
  const until = when?.time ?? INDEFINITELY;
  requirePlayer(visit, "be away");
  if (visit.seat.awayUntil === until) refuse("You are away already. /away until:back returns.");
  visit.seat.awayUntil = until;
  visit.seat.waiting = null;
  visit.events.push({
    kind: "seat",
    seat: visit.seat.seat,
    change: "away",
    until: when?.time ?? null,
  });
  if (when?.zone) {
    const text = `That time was taken as ${when.zone}. For another zone, name it, as in 6pm CET or 6pm UTC-5.`;
    visit.events.push({ kind: "noted", topic: "waiting", text });
  }
}

export function comeBack(visit: Visit): void {
  if (!isAway(visit.seat, visit.now))
    refuse("You are not marked as away here. /away holds for one game, in its own channel.");
  welcomeBack(visit, visit.seat);
}

/** New orders answer what is open too: whoever gives them believes that they have answered. */
export async function giveOrders(visit: Visit, intent: IntentOf<"orders">): Promise<void> {
  const { table, seat } = visit;
  play(visit, intent);
  while (table.status === "playing") {
    const answer = answerFromOrders(table.game, actorAt(seat), intent);
    if (!answer) return;
    await setImmediate();
    play(visit, answer);
  }
}
