import { type Announcement, announcementSchema } from "../records/journal.ts";
import type { Db, OutboxRow } from "./schema.ts";

export interface OutboxKey {
  gameId: string;
  number: number;
}

/** Its events are stored once, in the journal's `entry`. So a move writes less, and an erasure reaches them there. */
export async function enqueue(
  db: Db,
  { gameId, number }: OutboxKey,
  { pings, prompt, reminder, home, entry }: Announcement,
  replyToken: string | null,
): Promise<void> {
  await db
    .insertInto("outbox")
    .values({
      game_id: gameId,
      number,
      attempts: 0,
      next_at: 0,
      entry,
      home: home ?? null,
      body: JSON.stringify({ pings, prompt, reminder }),
      reply_token: replyToken,
    })
    .execute();
}

type DueRow = OutboxRow & { events: string | null };

/** Throws if what was stored cannot be read. */
export function announcementOf({ entry, home, body, events }: DueRow): Announcement {
  return announcementSchema.parse({
    events: entry === null ? [] : events && JSON.parse(events),
    entry,
    home: home ?? undefined,
    ...JSON.parse(body),
  });
}

/** Each game's oldest announcement for each channel, if its time has come. The rest wait, so that a channel reads in order. */
export function oldestDue(db: Db, now: number): Promise<DueRow[]> {
  return db
    .selectFrom("outbox")
    .leftJoin("journal", (join) =>
      join.onRef("journal.game_id", "=", "outbox.game_id").onRef("journal.number", "=", "outbox.entry"),
    )
    .selectAll("outbox")
    .select("journal.events")
    .where("next_at", "<=", now)
    .where(({ not, exists, selectFrom }) =>
      not(
        exists(
          selectFrom("outbox as older")
            .select("older.number")
            .whereRef("older.game_id", "=", "outbox.game_id")
            .whereRef("older.home", "is", "outbox.home")
            .whereRef("older.number", "<", "outbox.number"),
        ),
      ),
    )
    .execute();
}

export async function dequeue(db: Db, { gameId, number }: OutboxKey): Promise<void> {
  await db.deleteFrom("outbox").where("game_id", "=", gameId).where("number", "=", number).execute();
}

export async function forgetReplyToken(db: Db, { gameId, number }: OutboxKey): Promise<void> {
  const update = db.updateTable("outbox").set({ reply_token: null });
  await update.where("game_id", "=", gameId).where("number", "=", number).execute();
}

export async function retryAt(
  db: Db,
  { gameId, number }: OutboxKey,
  attempts: number,
  at: number | null,
): Promise<void> {
  await db
    .updateTable("outbox")
    .set({ attempts, next_at: at })
    .where("game_id", "=", gameId)
    .where("number", "=", number)
    .execute();
}

/** Somebody has played in the channel, so whatever Discord last said of it no longer holds. */
export async function unpark(db: Db, gameId: string): Promise<void> {
  await db.deleteFrom("deleted_channels").where("game_id", "=", gameId).execute();
  await db.updateTable("outbox").set({ attempts: 0, next_at: 0 }).where("game_id", "=", gameId).execute();
}

/** The numbers of those ahead of it for the same channel. */
export async function queuedBefore(db: Db, { gameId, number }: OutboxKey): Promise<number[]> {
  const own = db.selectFrom("outbox").select("number").where("game_id", "=", gameId).where("home", "is", null);
  return (await own.where("number", "<", number).execute()).map((row) => row.number);
}

export async function makeDue(db: Db, gameId: string): Promise<void> {
  await db.updateTable("outbox").set({ next_at: 0 }).where("game_id", "=", gameId).execute();
}

/** Whether an announcement for this game's own channel has been tried, and still waits to be delivered. */
export async function hasBacklog(db: Db, gameId: string): Promise<boolean> {
  const failed = db.selectFrom("outbox").select("number").where("game_id", "=", gameId).where("attempts", ">", 0);
  return (await failed.where("home", "is", null).limit(1).executeTakeFirst()) !== undefined;
}
