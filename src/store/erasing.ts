import { setImmediate } from "node:timers/promises";
import { sql } from "kysely";
import { entryOf } from "./journal.ts";
import { announcementSchema, type Entry, type TableEvent } from "./records.ts";
import type { Db } from "./schema.ts";

/** A user's place in one game. It is read from columns alone, so a game that cannot be loaded has one too. */
export interface Place {
  gameId: string;
  game: string;
  channelId: string;
  guildId: string | null;
  seat: number;
  name: string | null;
  role: string;
  awayUntil: number | null;
  /** Nobody else has a seat in it. */
  alone: boolean;
}

export async function placesOf(db: Db, userId: string): Promise<Place[]> {
  const rows = await db
    .selectFrom("seats")
    .innerJoin("games", "games.id", "seats.game_id")
    .select(["games.id as gameId", "games.name as game", "channel_id as channelId", "guild_id as guildId"])
    .select(["seat", "seats.name", "role", "away_until as awayUntil"])
    .select(({ selectFrom }) =>
      selectFrom("seats as other")
        .select("other.seat")
        .whereRef("other.game_id", "=", "games.id")
        .where("other.user_id", "!=", userId)
        .limit(1)
        .as("company"),
    )
    .where("user_id", "=", userId)
    .orderBy("games.name")
    .execute();
  return rows.map(({ company, ...place }) => ({ ...place, alone: company === null }));
}

const STRETCH = 500;

/** A seat's secret entries, and those that may hold its own words. The event loop has a turn between stretches. */
export async function* personalEntries(db: Db, { gameId, seat }: Place): AsyncGenerator<Entry> {
  const journal = db.selectFrom("journal").where("game_id", "=", gameId);
  const last = await journal.select("number").orderBy("number", "desc").limit(1).executeTakeFirst();
  for (let after = 0; after < (last?.number ?? 0); after += STRETCH) {
    const rows = await journal
      .selectAll()
      .where("number", ">", after)
      .where("number", "<=", after + STRETCH)
      .where("seat", "=", seat)
      .where((is) =>
        is.or([
          is("audience", "is not", null),
          ...['"said"', '"narrated"', '"label":"'].map((mark) => is("events", "like", `%${mark}%`)),
        ]),
      )
      .execute();
    yield* rows.map(entryOf);
    await setImmediate();
  }
}

export async function deleteEntry(db: Db, gameId: string, number: number): Promise<void> {
  await db.deleteFrom("journal").where("game_id", "=", gameId).where("number", "=", number).execute();
}

export async function rewriteEntry(db: Db, gameId: string, number: number, events: TableEvent[]): Promise<void> {
  const update = db.updateTable("journal").set({ events: JSON.stringify(events) });
  await update.where("game_id", "=", gameId).where("number", "=", number).execute();
}

/** Only announcements queued under the first schema hold events. One that is damaged will never be told. */
export async function rewriteOutbox(db: Db, gameId: string, rewrite: (event: TableEvent) => TableEvent): Promise<void> {
  const legible = db
    .selectFrom("outbox")
    .selectAll()
    .where("game_id", "=", gameId)
    .where(sql<boolean>`json_valid(body)`);
  for (const { number, body } of await legible.execute()) {
    const { data } = announcementSchema.safeParse(JSON.parse(body));
    if (!data) continue;
    const update = db
      .updateTable("outbox")
      .set({ body: JSON.stringify({ ...data, events: data.events.map(rewrite) }) });
    await update.where("game_id", "=", gameId).where("number", "=", number).execute();
  }
}

export async function vacateSeat(db: Db, { gameId, seat }: Place): Promise<void> {
  await db
    .updateTable("seats")
    .set({ user_id: null, name: null, role: "left", away_until: null, waiting: null, due_at: null })
    .where("game_id", "=", gameId)
    .where("seat", "=", seat)
    .execute();
}

/** SQLite keeps old rows in its log. False if a reader, such as a backup, or a full disk kept that from being emptied. */
export async function scrub(db: Db): Promise<boolean> {
  const checkpoint = await sql<{ busy: number }>`pragma wal_checkpoint(truncate)`.execute(db).catch(() => null);
  return checkpoint?.rows[0]?.busy === 0;
}
