import { setImmediate } from "node:timers/promises";
import { AWAY_DAYS, type ChallengeTable, DAY } from "../../records/challenge.ts";
import { actorAt, INDEFINITELY, isAway, timeAwayUsed } from "../../records/seats.ts";
import type { IntentOf } from "../../rules/state/intents.ts";
import { refuse } from "../../rules/text/refusal.ts";
import { answerFromOrders } from "../../rules/waits/awaited.ts";
import { play, requirePlayer, type Visit, welcomeBack } from "../core/update.ts";
import { HOUR } from "../core/waits.ts";
import type { When } from "./when.ts";

/** Takes time away out of a challenge's allowance, all that is left of it by default, and gives back when that ends. */
function drawOnAllowance({ table, seat, now }: Visit, challenge: ChallengeTable, when: When | null): number {
  if (challenge.decided) refuse("The battle is over, so nothing waits for you.");
  const used = timeAwayUsed(table, seat, now);
  const left = AWAY_DAYS * DAY - used;
  const allowance = `A challenge allows each player ${AWAY_DAYS} days away`;
  const pausing = "/game pause asks your opponent to wait longer.";
  if (left < HOUR) refuse(`${allowance}, and you have had yours. ${pausing}`);
  const until = when?.time ?? now + left;
  if (until > now + left) {
    const rest = left < 2 * DAY ? `${Math.floor(left / HOUR)} h` : `${Math.floor(left / DAY)} days`;
    refuse(`${allowance}, and you have ${rest} left. /away with no time takes it all, and ${pausing}`);
  }
  challenge.away[seat.seat] = used + until - now;
  return until;
}

/**
 * While someone is away they are not reminded, and their standing answers are given for them. In a challenge, their
 * clock stops instead.
 */
export function goAway(visit: Visit, when: When | null): void {
  const { challenge } = visit.table.ledger;
  requirePlayer(visit, "be away");
  const until = challenge ? drawOnAllowance(visit, challenge, when) : (when?.time ?? INDEFINITELY);
  if (visit.seat.awayUntil === until) refuse("You are away already. /away until:back returns.");
  visit.seat.awayUntil = until;
  visit.seat.waiting = null;
  visit.events.push({
    kind: "seat",
    seat: visit.seat.seat,
    change: "away",
    until: until === INDEFINITELY ? null : until,
    ...(challenge && { waitedFor: true }),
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
