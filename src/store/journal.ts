import { setImmediate } from "node:timers/promises";
import { sql } from "kysely";
import type { TableEvent } from "../records/journal.ts";
import { type Entry, entrySchema } from "../records/journal.ts";
import { type Db, flag, type JournalRow } from "./schema.ts";
import type { Membership } from "./seats.ts";

function entryOf(row: JournalRow): Entry {
  const audience: unknown = row.audience && JSON.parse(row.audience);
  return entrySchema.parse({
    ...row,
    audience,
    undone: row.undone === 1,
    imported: row.imported === 1,
    events: JSON.parse(row.events),
  });
}

function rowOf(gameId: string, entry: Entry): JournalRow {
  const { number, at, seat, audience, events } = entry;
  return {
    game_id: gameId,
    number,
    at,
    seat,
    audience: audience && JSON.stringify(audience),
    undone: flag(entry.undone),
    imported: flag(entry.imported),
    ends_scene: flag(events.some(({ kind }) => kind === "scene-ended")),
    events: JSON.stringify(events),
  };
}

export async function appendEntries(db: Db, gameId: string, entries: readonly Entry[]): Promise<void> {
  const rows = entries.map((entry) => rowOf(gameId, entry));
  if (rows.length > 0) await db.insertInto("journal").values(rows).execute();
}

/** Up to `limit` entries that follow entry `after`, oldest first. */
export async function entriesAfter(db: Db, gameId: string, after: number, limit: number): Promise<Entry[]> {
  const query = db.selectFrom("journal").selectAll().where("game_id", "=", gameId).where("number", ">", after);
  return (await query.orderBy("number").limit(limit).execute()).map(entryOf);
}

/** The entries that ended a scene and still stand, oldest first. */
export async function sceneEndings(db: Db, gameId: string): Promise<Entry[]> {
  // A literal, or SQLite cannot tell that the partial index serves.
  const query = db.selectFrom("journal").selectAll().where("game_id", "=", gameId).where("ends_scene", "=", sql.lit(1));
  return (await query.where("undone", "=", 0).orderBy("number").execute()).map(entryOf);
}

export async function markUndone(db: Db, gameId: string, first: number, last: number): Promise<void> {
  await db
    .updateTable("journal")
    .set({ undone: 1 })
    .where("game_id", "=", gameId)
    .where("number", ">=", first)
    .where("number", "<=", last)
    .execute();
}

/** Small enough that reading one, and putting it into words, holds nobody else up. */
const PAGE = 100;

/** The whole journal up to entry `last`, oldest first. The event loop has a turn between pages. */
export async function* entriesUpTo(db: Db, gameId: string, last: number): AsyncGenerator<Entry> {
  for (let after = 0; after < last; after += PAGE) {
    const query = db.selectFrom("journal").selectAll().where("game_id", "=", gameId).where("number", ">", after);
    const rows = await query
      .where("number", "<=", Math.min(last, after + PAGE))
      .orderBy("number")
      .execute();
    yield* rows.map(entryOf);
    await setImmediate();
  }
}

const STRETCH = 200;

/** A seat's secret entries, and those that may hold its own words. They come a stretch at a time, between which the event loop has a turn. */
export async function* personalEntries(db: Db, { gameId, seat }: Membership): AsyncGenerator<Entry[]> {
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
    if (rows.length > 0) yield rows.map(entryOf);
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
