import type { Announcement } from "../../records/journal.ts";
import { publicView } from "../../records/seats.ts";
import type { PublicTable, Table } from "../../records/table.ts";
import { noteChannelDeleted } from "../../store/absences.ts";
import { noteTrouble, tableIfReadable } from "../../store/games.ts";
import {
  announcementOf,
  dequeue,
  forgetReplyToken,
  makeDue,
  type OutboxKey,
  oldestDue,
  queuedBefore,
  retryAt,
} from "../../store/outbox.ts";
import type { Db } from "../../store/schema.ts";
import { HOUR } from "./waits.ts";

export interface Delivery {
  key: OutboxKey;
  attempts: number;
  table: PublicTable;
  /** Set if a reply may have carried it already. */
  replyToken: string | null;
  /** Throws if what was stored cannot be read. */
  announcement(): Announcement;
}

/** A channel that bars the bot is tried once a day, this many times. */
const DAILY_TRIES = 14;

/** Before the next try: 5 seconds, and twice as long each time up to an hour. */
export function pauseAfter(attempts: number): number {
  return Math.min(HOUR, 5000 * 2 ** attempts);
}

/** Unique to one announcement, and short enough to be Discord's nonce. */
export function nonceOf({ gameId, number }: OutboxKey): string {
  return `${gameId}.${number}`;
}

/** What is stored and not yet announced. A reply has first claim on its own announcement; the courier takes the rest. */
export class Outbox {
  readonly #db: Db;
  readonly #clock: () => number;
  readonly #claimed = new Set<string>();
  /** Delivered, and not yet struck off. They stay claimed, so that they are not sent again. */
  readonly #unstruck: OutboxKey[] = [];

  constructor(db: Db, clock: () => number) {
    this.#db = db;
    this.#clock = clock;
  }

  claim(key: OutboxKey): void {
    this.#claimed.add(nonceOf(key));
  }

  /** It did not arrive, and is the courier's to try. */
  release(key: OutboxKey): void {
    this.#claimed.delete(nonceOf(key));
  }

  /** Makes whatever is stuck ahead of this announcement due at once, and says whether there was anything. */
  async hurryOlder(key: OutboxKey): Promise<boolean> {
    const older = await queuedBefore(this.#db, key);
    if (older.every((number) => this.#claimed.has(nonceOf({ ...key, number })))) return false;
    await makeDue(this.#db, key.gameId).catch(() => {});
    return true;
  }

  /** Discord has said that no reply carried it. Losing this write only means asking again, so it never throws. */
  async notCarried(key: OutboxKey): Promise<void> {
    await forgetReplyToken(this.#db, key).catch(() => {});
  }

  /** The courier's next round strikes it off. After a crash before that, the reply's token or the nonce stops a repeat. */
  delivered(key: OutboxKey): void {
    this.#unstruck.push(key);
  }

  /** For the courier, whose next round may be long in coming: it waits for every map and request of this one. */
  deliveredNow(key: OutboxKey): Promise<void> {
    this.delivered(key);
    return this.#strikeOff();
  }

  /** Claims the announcements that are due and first in their line, `most` of them at most. */
  async next(most: number): Promise<Delivery[]> {
    await this.#strikeOff();
    const deliveries: Delivery[] = [];
    try {
      await this.#db.transaction().execute(async (db) => {
        for (const row of await oldestDue(db, this.#clock())) {
          const { game_id: gameId, number, attempts, reply_token: replyToken } = row;
          const key = { gameId, number };
          if (deliveries.length === most) break;
          const table = this.#claimed.has(nonceOf(key)) ? null : await this.#tableFor(db, key, attempts);
          if (!table) continue;
          this.claim(key);
          deliveries.push({
            key,
            attempts,
            table: publicView(table),
            replyToken,
            announcement: () => announcementOf(row),
          });
        }
      });
    } catch (error) {
      for (const { key } of deliveries) this.release(key);
      throw error;
    }
    return deliveries;
  }

  retry({ key, attempts }: Delivery): Promise<void> {
    const at = this.#clock() + pauseAfter(attempts);
    return this.#settle(key, null, (db) => retryAt(db, key, attempts + 1, at));
  }

  /** Waits until somebody next plays in the channel, who is then told why. */
  park({ key, attempts }: Delivery, trouble: string, meanwhile: "daily" | "never"): Promise<void> {
    const at = meanwhile === "daily" && attempts < DAILY_TRIES ? this.#clock() + 24 * HOUR : null;
    return this.#settle(key, trouble, (db) => retryAt(db, key, attempts + 1, at));
  }

  /** Parks it for good, and takes the channel's games out of the inbox. */
  channelDeleted({ key, attempts, table }: Delivery, trouble: string): Promise<void> {
    return this.#settle(key, trouble, async (db) => {
      await retryAt(db, key, attempts + 1, null);
      await noteChannelDeleted(db, table.channelId);
    });
  }

  /** Gives up, so that the game's later announcements can go. The journal still has the move. */
  abandon({ key }: Delivery, trouble: string): Promise<void> {
    return this.#settle(key, trouble, (db) => dequeue(db, key));
  }

  /** If the disk will not take the news, it is kept for the next round. */
  async #strikeOff(): Promise<void> {
    const keys = this.#unstruck.splice(0);
    if (keys.length === 0) return;
    try {
      await this.#db.transaction().execute(async (db) => {
        for (const key of keys) await dequeue(db, key);
      });
      for (const key of keys) this.release(key);
    } catch {
      this.#unstruck.push(...keys);
    }
  }

  async #settle(key: OutboxKey, trouble: string | null, write: (db: Db) => Promise<void>): Promise<void> {
    await this.#db
      .transaction()
      .execute(async (db) => {
        await write(db);
        if (trouble) await noteTrouble(db, key.gameId, trouble);
      })
      .finally(() => this.release(key));
  }

  /** A game that cannot be read is looked at again each hour, in case the host has mended it. */
  async #tableFor(db: Db, key: OutboxKey, attempts: number): Promise<Table | null> {
    const table = await tableIfReadable(db, key.gameId);
    if (!table) await retryAt(db, key, attempts, this.#clock() + HOUR);
    return table;
  }
}
