import { isAway, seatsFor } from "../../records/seats.ts";
import type { Seat } from "../../records/table.ts";
import { awaited } from "../../rules/referee/answers.ts";
import { refuse } from "../../rules/text/refusal.ts";
import { forgetInteractions } from "../../store/interactions.ts";
import { hasBacklog } from "../../store/outbox.ts";
import { gamesDue, postponeDue } from "../../store/seats.ts";
import { playFor } from "../core/autoplay.ts";
import { finish, post } from "../core/finish.ts";
import type { Tables } from "../core/tables.ts";
import type { Update, Visit } from "../core/update.ts";
import { HOUR, hoursAfter, MOST_REMINDERS } from "../core/waits.ts";
import { refuseUndo } from "./undo.ts";

/** Seats seen to in one sweep, so that the backlog after a long downtime goes out gently. */
const BATCH = 50;

function isDue(time: number | null | undefined, now: number): boolean {
  return typeof time === "number" && time <= now;
}

/** Gives the standing answer to all that a late seat owed. What that brings up gets a deadline of its own. */
async function enforceDeadline(update: Update, seat: Seat): Promise<void> {
  const { table, now } = update;
  const keys = seat.waiting?.keys ?? [];
  if (keys.includes(`u${table.ledger.undo?.id}`)) await refuseUndo(update, null);
  for (const key of keys) {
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

/** Where the bot cannot post, as in a locked thread, nobody loses a turn and no reminders pile up. */
function holdBack(update: Update, late: readonly Seat[]): void {
  const { table, now } = update;
  for (const { waiting } of late) if (waiting) waiting.deadlineAt = hoursAfter(now, table.game.settings.deadline);
  takeReminders(update);
}

async function attend(update: Update): Promise<void> {
  const { db, table, now } = update;
  const late = table.seats.filter(({ waiting }) => isDue(waiting?.deadlineAt, now));
  if (await hasBacklog(db, table.id)) return holdBack(update, late);
  for (const seat of late) await enforceDeadline(update, seat);
  if (late.length > 0) await finish(update, null);

  const pings = takeReminders(update).map(({ seat }) => seat);
  if (pings.length > 0) post(update, { events: [], pings, prompt: table.ledger.revision, reminder: true });
}

/** Queues the reminders, and applies the deadlines, that have fallen due. A game that fails is put off for an hour. */
export async function sweep(tables: Tables, onFault: (gameId: string, error: unknown) => void): Promise<void> {
  const now = tables.clock();
  for (const gameId of await gamesDue(tables.db, now, BATCH)) {
    try {
      await tables.attend(gameId, attend);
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
