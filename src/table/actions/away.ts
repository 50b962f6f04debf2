import { setImmediate } from "node:timers/promises";
import { parse } from "chrono-node/en";
import { actorAt, INDEFINITELY, isAway } from "../../records/seats.ts";
import { answerFromOrders } from "../../rules/referee/answers.ts";
import type { IntentOf } from "../../rules/state/intents.ts";
import { fold } from "../../rules/text/names.ts";
import { quoted, refuse } from "../../rules/text/refusal.ts";
import { play, requirePlayer, type Visit, welcomeBack } from "../core/update.ts";
import { HOUR } from "../core/waits.ts";

const YEAR = 366 * 24 * HOUR;

/** `3/4` is March to some and April to others. */
const DATE_IN_FIGURES = /(?<![\d-])\d\d?(?:[/-]\d|\.\d\d?\.)/;

/** Null unless all of it is read. Discord gives no time zone, so a date means noon UTC: that day nearly everywhere. */
function timeOf(typed: string, now: number): number | null {
  const text = fold(typed)
    .replace(/^(?:(?:back|until|till|on|the|this) )+|\.$/g, "")
    .replace(/\b(?:a )?fortnight\b/, "2 weeks")
    .replace(/(?<=\d ?)wks?\b/, "weeks");
  const stamp = /^<t:(\d{1,11})(?::\w)?>$/.exec(text);
  if (stamp) return Number(stamp[1]) * 1000;
  if (DATE_IN_FIGURES.test(text)) return null;
  const [found] = parse(text, { instant: new Date(now), timezone: 0 }, { forwardDate: true });
  return found?.text === text && !found.end ? found.date().getTime() : null;
}

/** A time to come, as people type it. */
export function readWhen(typed: string, now: number): number {
  const time =
    timeOf(typed, now) ??
    refuse(`I cannot read ${quoted(typed)} as a time. Try 3 days, 2 weeks, monday or 14 March; or back, to return.`);
  if (time < now + HOUR || time > now + YEAR)
    refuse("Give a time between an hour and a year from now, or leave until out to be away until you next play.");
  return time;
}

/** While someone is away, their standing answers are given for them and they are not reminded. */
export function goAway(visit: Visit, until: number): void {
  requirePlayer(visit, "be away");
  if (visit.seat.awayUntil === until) refuse("You are away already. /away until:back returns.");
  visit.seat.awayUntil = until;
  visit.seat.waiting = null;
  visit.events.push({
    kind: "seat",
    seat: visit.seat.seat,
    change: "away",
    until: until === INDEFINITELY ? null : until,
  });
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
