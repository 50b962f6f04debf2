import { askedToPause, INDEFINITELY, isAway, seatsFor } from "../../records/seats.ts";
import type { Seat, Table } from "../../records/table.ts";
import type { Owner } from "../../rules/dice/dice.ts";
import type { Pace } from "../../rules/state/settings.ts";
import { awaited, type Wait } from "../../rules/waits/awaited.ts";

export const HOUR = 3_600_000;
export const MOST_REMINDERS = 3;

/** When an undo goes back to someone who is away, the others have this long to act for them, or to undo further. */
const GRACE = HOUR;

type Times = Pick<NonNullable<Seat["waiting"]>, "remindAt" | "deadlineAt">;

export function hoursAfter(time: number, hours: Pace["remind"]): number | null {
  return hours === "off" ? null : time + hours * HOUR;
}

/** Nobody will answer for this owner: it is the bot, or all its people are away. A challenge waits for the away. */
export function isAbsent(table: Table, owner: Owner, now: number): boolean {
  const seats = seatsFor(table, owner);
  return owner === "bot" || (!table.ledger.challenge && seats.length > 0 && seats.every((seat) => isAway(seat, now)));
}

/** What is owed by the absent alone. Where a side is shared, its turn is left to whoever is here to take it. */
export function unattended(table: Table, now: number): Wait[] {
  const waits = awaited(table.game);
  const covered = new Set(waits.filter(({ owner }) => !isAbsent(table, owner, now)).map(({ key }) => key));
  return waits.filter(({ key }) => !covered.has(key));
}

/** A paused game can still be undone, so consent is asked for even then. */
function owed(table: Table): { key: string; owner: Owner }[] {
  const { game, ledger, status } = table;
  const { undo } = ledger;
  const consents = undo?.needs.map((owner) => ({ key: `u${undo.id}`, owner })) ?? [];
  const asked = askedToPause(table);
  if (asked) consents.push({ key: "pause", owner: asked.seat });
  return [...(status === "playing" ? awaited(game) : []), ...consents];
}

function timesFor(table: Table, seat: Seat, now: number): Times {
  const { remind, deadline } = table.game.settings;
  if (table.status !== "playing") return { remindAt: null, deadlineAt: null };
  if (!isAway(seat, now)) return { remindAt: hoursAfter(now, remind), deadlineAt: hoursAfter(now, deadline) };
  // Somebody who is away is left in peace, and told what they still owe when their time away runs out.
  const back = seat.awayUntil === INDEFINITELY ? null : seat.awayUntil;
  const alone = unattended(table, now).some(({ owner }) => seatsFor(table, owner).includes(seat));
  const graced = alone && isAway(seat, now + GRACE);
  return { remindAt: back, deadlineAt: graced ? now + GRACE : back && hoursAfter(back, deadline) };
}

/**
 * Records who is awaited for what, and returns those who owe something new. Their clock starts again, as does that of
 * `restart`: whoever has just acted, or everyone when the pace has changed.
 */
export function indexWaits(table: Table, now: number, restart: (seat: Seat) => boolean): Seat[] {
  const waits = owed(table);
  const answering = new Map(
    [...new Set(waits.map(({ owner }) => owner))].map((owner) => [owner, seatsFor(table, owner)]),
  );
  const news: Seat[] = [];
  for (const seat of table.seats) {
    const keys = waits.filter(({ owner }) => answering.get(owner)?.includes(seat)).map(({ key }) => key);
    const isNew = keys.some((key) => !seat.waiting?.keys.includes(key));
    const running = table.status === "playing" && !isAway(seat, now);
    if (isNew && !isAway(seat, now)) news.push(seat);
    if (keys.length === 0) seat.waiting = null;
    else if (!seat.waiting || isNew || restart(seat))
      seat.waiting = { keys, since: now, reminders: 0, ...timesFor(table, seat, now) };
    else seat.waiting = { ...seat.waiting, keys, ...(!running && timesFor(table, seat, now)) };
  }
  return news;
}
