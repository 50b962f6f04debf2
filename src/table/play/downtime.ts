import type { Seat } from "../../records/table.ts";
import { downtimesSince, endDowntime, noteUp } from "../../store/downtimes.ts";
import type { Tables } from "../core/tables.ts";
import type { Update } from "../core/update.ts";
import { HOUR } from "../core/waits.ts";

/** Far longer than any deadline. */
const REMEMBERED = 365 * 24 * HOUR;
const NOTE_EVERY = 60_000;

/** Keeps the record of when the bot could not be played with. */
export class Uptime {
  readonly #tables: Tables;
  #notedAt: number | null = null;

  constructor(tables: Tables) {
    this.#tables = tables;
  }

  /** The time from the last note to the next is downtime. */
  interrupt(): void {
    this.#notedAt = null;
  }

  /** Notes that the bot is up. It writes once a minute, so a crash is dated that much early at most. */
  async note(every: number = NOTE_EVERY): Promise<void> {
    const [last, now] = [this.#notedAt, this.#tables.clock()];
    if (last !== null && now - last < every) return;
    this.#notedAt = now;
    try {
      await this.#tables.transaction((db) =>
        last === null ? endDowntime(db, now, now - REMEMBERED) : noteUp(db, now),
      );
    } catch (error) {
      // A database that takes no note takes no move either.
      this.interrupt();
      throw error;
    }
  }
}

/**
 * Gives these seats back the time that the bot was down. Nobody knows at once that it is up again, so they have an
 * hour from then at least, or as long as it was down.
 */
export async function excuseDowntime({ db, now }: Update, late: readonly Seat[]): Promise<void> {
  for (const { waiting } of late) {
    if (!waiting?.deadlineAt) continue;
    const downtimes = await downtimesSince(db, waiting.excusedTo ?? waiting.since);
    for (const { began, ended } of downtimes)
      waiting.deadlineAt = Math.max(waiting.deadlineAt + ended - began, ended + Math.min(HOUR, ended - began));
    waiting.excusedTo = now;
  }
}
