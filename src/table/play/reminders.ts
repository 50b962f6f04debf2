import { SILENCE_DAYS } from "../../records/challenge.ts";
import { concedesAtDeadline, INDEFINITELY, isAway, seatsFor } from "../../records/seats.ts";
import type { Seat, Table } from "../../records/table.ts";
import { refuse } from "../../rules/text/refusal.ts";
import { awaited } from "../../rules/waits/awaited.ts";
import { forgetInteractions } from "../../store/interactions.ts";
import { hasBacklog } from "../../store/outbox.ts";
import { gamesDue, postponeDue } from "../../store/seats.ts";
import { playFor } from "../core/autoplay.ts";
import { finish, post } from "../core/finish.ts";
import type { Tables } from "../core/tables.ts";
import type { Update, Visit } from "../core/update.ts";
import { applyIntents } from "../core/update.ts";
import { HOUR, hoursAfter, MOST_REMINDERS } from "../core/waits.ts";
import { excuseDowntime } from "./downtime.ts";
import { dropPause } from "./pausing.ts";
import { refuseUndo } from "./undo.ts";

/** Seats seen to in one sweep, so that the backlog after a long downtime goes out gently. */
const BATCH = 100;

function isDue(time: number | null | undefined, now: number): boolean {
  return typeof time === "number" && time <= now;
}

/** No GM can move a challenge on, and ending one turn a week would take a year. */
function concedeForSilence(update: Update, { seat }: Seat): void {
  update.events.push({ kind: "noted", topic: "waiting", text: `The turn has waited ${SILENCE_DAYS} days.` });
  applyIntents(update, { owner: seat, gm: false }, [{ kind: "concede" }]);
}

/** With no GM to chase them, a silent player is away until they next act, or a party would wait two days for each turn. */
function takenForAway({ table, events, now }: Update, seat: Seat): boolean {
  if (!table.game.selfRun || isAway(seat, now) || !awaited(table.game).some(({ owner }) => owner === seat.seat))
    return false;
  seat.awayUntil = INDEFINITELY;
  events.push({ kind: "seat", seat: seat.seat, change: "away", until: null, silent: true });
  return true;
}

/** Gives the standing answer to all that a late seat owed. What that brings up gets a deadline of its own. */
async function enforceDeadline(update: Update, seat: Seat): Promise<void> {
  const { table, now } = update;
  const keys = seat.waiting?.keys ?? [];
  if (keys.includes(`u${table.ledger.undo?.id}`)) await refuseUndo(update, null);
  if (keys.includes("pause")) dropPause(update, "No consent came in time, so there is no pause.");
  if (concedesAtDeadline(table, seat)) concedeForSilence(update, seat);
  for (const key of takenForAway(update, seat) ? [] : keys) {
    const wait = awaited(table.game).find((owed) => owed.key === key && seatsFor(table, owed.owner).includes(seat));
    if (wait && table.status === "playing") await playFor(update, wait, isAway(seat, now) ? "away" : "deadline");
  }
  seat.waiting = null;
}

/** Counts the reminders that are due. The next is timed from now, so a long downtime brings one and not a burst. */
function takeReminders({ table, now }: Update): Seat[] {
  const due = table.seats.filter(({ waiting }) => isDue(waiting?.remindAt, now));
  for (const { waiting } of due) {
    if (waiting)
      waiting.remindAt = ++waiting.reminders < MOST_REMINDERS ? hoursAfter(now, table.game.settings.remind) : null;
  }
  return due;
}

function lateSeats({ seats }: Table, now: number): Seat[] {
  return seats.filter(({ waiting }) => isDue(waiting?.deadlineAt, now));
}

/** Where nobody can play, or the bot cannot post, nobody loses a turn: their time starts again. */
function holdDeadlines({ table, now }: Update): void {
  for (const { waiting } of lateSeats(table, now))
    if (waiting) waiting.deadlineAt = hoursAfter(now, table.game.settings.deadline);
}

async function attend(update: Update, shut: boolean): Promise<void> {
  const { db, table, now } = update;
  const stuck = await hasBacklog(db, table.id);
  await excuseDowntime(update, lateSeats(table, now));
  if (shut || stuck) holdDeadlines(update);
  const late = lateSeats(table, now);
  for (const seat of late) await enforceDeadline(update, seat);
  if (late.length > 0) await finish(update, null);

  const pings = takeReminders(update).map(({ seat }) => seat);
  // No reminders pile up behind a message that is stuck.
  if (pings.length > 0 && !stuck) post(update, { events: [], pings, prompt: table.ledger.revision, reminder: true });
}

/** Queues the reminders, and applies the deadlines, that have fallen due. A game that fails is put off for an hour. */
export async function sweep(
  tables: Tables,
  onFault: (gameId: string, error: unknown) => void,
  isOpen: (table: Table) => Promise<boolean> = async () => true,
): Promise<void> {
  const now = tables.clock();
  for (const gameId of await gamesDue(tables.db, now, BATCH)) {
    try {
      const table = await tables.byId(gameId);
      const shut = table !== null && lateSeats(table, now).length > 0 && !(await isOpen(table));
      await tables.attend(gameId, (update) => attend(update, shut));
    } catch (error) {
      onFault(gameId, error);
      await postponeDue(tables.db, gameId, now + HOUR);
    }
  }
}

/** An interaction's token lasts 15 minutes, so none comes again a day later. */
export function forgetOldInteractions(tables: Tables): Promise<void> {
  return forgetInteractions(tables.db, tables.clock() - 24 * HOUR);
}

/** Skips one reminder. The deadline, if there is one, stays where it is. */
export function snooze({ table, seat, now }: Visit): void {
  const { waiting } = seat;
  const { remind } = table.game.settings;
  if (!waiting) refuse("The game is not waiting for you, so there is nothing to snooze.");
  if (waiting.remindAt !== null) waiting.remindAt = hoursAfter(now, remind === "off" ? remind : 2 * remind);
}
