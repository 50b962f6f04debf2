import { askedToPause, INDEFINITELY, isAway, seatsFor, takesPart } from "../../records/seats.ts";
import type { Seat, Table } from "../../records/table.ts";
import type { Owner } from "../../rules/dice/dice.ts";
import { partyTeams } from "../../rules/state/party.ts";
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

/** The players of an adventure with no GM who have neither left nor gone away. */
function present(table: Table, now: number): Seat[] {
  return table.seats.filter((seat) => takesPart(table, seat) && !isAway(seat, now));
}

/**
 * Nobody will answer for this owner: it is the bot, or all its people are away. A challenge waits for the away, and so
 * does an adventure with no GM when there is nobody else to play it for.
 */
export function isAbsent(table: Table, owner: Owner, now: number): boolean {
  const seats = seatsFor(table, owner);
  if (table.game.selfRun) {
    const party = present(table, now);
    return typeof owner === "string" || (party.length > 0 && !party.some((seat) => seats.includes(seat)));
  }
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
  // With no GM to nudge them, the party is awaited between fights too.
  const story = game.selfRun && (!game.scene || game.scene.free) ? partyTeams(game) : [];
  return status === "playing"
    ? [...awaited(game), ...consents, ...story.map(({ owner }) => ({ key: "story", owner }))]
    : consents;
}

/** In an adventure with no GM, only somebody who holds up another player has a deadline. */
function hasDeadline(table: Table, seat: Seat, keys: readonly string[], now: number): boolean {
  if (!table.game.selfRun) return true;
  return keys.some((key) => key !== "story") && present(table, now).some((other) => other !== seat);
}

function timesFor(table: Table, seat: Seat, keys: readonly string[], now: number): Times {
  const { remind } = table.game.settings;
  const deadline = hasDeadline(table, seat, keys, now) ? table.game.settings.deadline : "off";
  if (table.status !== "playing") return { remindAt: null, deadlineAt: null };
  if (!isAway(seat, now)) return { remindAt: hoursAfter(now, remind), deadlineAt: hoursAfter(now, deadline) };
  // Somebody who is away is left in peace, and told what they still owe when their time away runs out.
  const back = seat.awayUntil === INDEFINITELY ? null : seat.awayUntil;
  const alone = unattended(table, now).some(({ owner }) => seatsFor(table, owner).includes(seat));
  const graced = alone && hasDeadline(table, seat, keys, now) && isAway(seat, now + GRACE);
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
    // Somebody has come, or gone.
    const retimed = table.game.selfRun && hasDeadline(table, seat, keys, now) !== Boolean(seat.waiting?.deadlineAt);
    if (keys.length === 0) seat.waiting = null;
    else if (!seat.waiting || isNew || restart(seat))
      seat.waiting = { keys, since: now, reminders: 0, ...timesFor(table, seat, keys, now) };
    else seat.waiting = { ...seat.waiting, keys, ...((!running || retimed) && timesFor(table, seat, keys, now)) };
  }
  return news;
}
