import { setImmediate } from "node:timers/promises";
import { type SelectQueryBuilder, sql } from "kysely";
import type { TableEvent } from "../records/journal.ts";
import { type Entry, entrySchema, hasWords } from "../records/journal.ts";
import type { Schema } from "./schema.ts";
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
    has_words: flag(events.some(hasWords)),
    events: JSON.stringify(events),
  };
}

export async function appendEntries(db: Db, gameId: string, entries: readonly Entry[]): Promise<void> {
  const rows = entries.map((entry) => rowOf(gameId, entry));
  if (rows.length > 0) await db.insertInto("journal").values(rows).execute();
}

const PAGE = 100;
/** Reading this much JSON, and putting it into words, holds nobody else up. One large battle's entry can be more. */
const CHARACTERS_AT_ONCE = 50_000;

type Rows = SelectQueryBuilder<Schema, "journal", JournalRow>;

function rowsOf(db: Db, gameId: string): Rows {
  return db.selectFrom("journal").selectAll().where("game_id", "=", gameId).orderBy("number");
}

/** Those of the rows that follow entry `after`, oldest first. The event loop has a turn every so often. */
async function* read(rows: Rows, after: number): AsyncGenerator<Entry> {
  let [last, characters] = [after, 0];
  for (let more = true; more; ) {
    const page = await rows.where("number", ">", last).limit(PAGE).execute();
    more = page.length === PAGE;
    for (const row of page) {
      if (characters > CHARACTERS_AT_ONCE) {
        characters = 0;
        await setImmediate();
      }
      characters += row.events.length;
      last = row.number;
      yield entryOf(row);
    }
  }
}

/** The journal up to entry `last`: all of it, or what follows entry `after`. */
export function entriesUpTo(db: Db, gameId: string, last: number, after = 0): AsyncGenerator<Entry> {
  return read(rowsOf(db, gameId).where("number", "<=", last), after);
}

/** The latest entries that everyone can read and that still stand, the newest first. */
export async function latestPublicEntries(db: Db, gameId: string, most: number): Promise<Entry[]> {
  const rows = rowsOf(db, gameId).where("audience", "is", null).where("undone", "=", 0);
  return (await rows.clearOrderBy().orderBy("number", "desc").limit(most).execute()).map(entryOf);
}

export async function entryNumbered(db: Db, gameId: string, number: number): Promise<Entry | undefined> {
  const row = await rowsOf(db, gameId).where("number", "=", number).executeTakeFirst();
  return row && entryOf(row);
}

/** The number of the public entry that lies so many such entries before entry `last`. */
export async function publicEntryBack(db: Db, gameId: string, last: number, back: number): Promise<number | undefined> {
  const query = db.selectFrom("journal").select("number").where("game_id", "=", gameId).where("number", "<=", last);
  const row = await query
    .where("audience", "is", null)
    .orderBy("number", "desc")
    .limit(1)
    .offset(back)
    .executeTakeFirst();
  return row?.number;
}

/** The entries that ended a scene and still stand. */
export function sceneEndings(db: Db, gameId: string): AsyncGenerator<Entry> {
  // A literal, or SQLite cannot tell that the partial index serves.
  return read(rowsOf(db, gameId).where("ends_scene", "=", sql.lit(1)).where("undone", "=", 0), 0);
}

/** How many entries one query searches. */
const STRETCH = 2000;

/** A seat's secret entries, and those that hold its own words: a page at a time, with a turn for the event loop between. */
export async function* personalEntries(db: Db, { gameId, seat }: Membership): AsyncGenerator<Entry[]> {
  const found = rowsOf(db, gameId)
    .where("seat", "=", seat)
    .where((is) => is.or([is("audience", "is not", null), is("has_words", "=", 1)]));
  const newest = db.selectFrom("journal").select("number").where("game_id", "=", gameId).orderBy("number", "desc");
  const last = (await newest.limit(1).executeTakeFirst())?.number ?? 0;
  for (let after = 0; after < last; ) {
    const rows = await found
      .where("number", ">", after)
      .where("number", "<=", after + STRETCH)
      .limit(PAGE)
      .execute();
    after = rows[PAGE - 1]?.number ?? after + STRETCH;
    if (rows.length > 0) yield rows.map(entryOf);
    await setImmediate();
  }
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

export async function deleteEntry(db: Db, gameId: string, number: number): Promise<void> {
  await db.deleteFrom("journal").where("game_id", "=", gameId).where("number", "=", number).execute();
}

export async function rewriteEntry(db: Db, gameId: string, number: number, events: TableEvent[]): Promise<void> {
  const update = db.updateTable("journal").set({ events: JSON.stringify(events) });
  await update.where("game_id", "=", gameId).where("number", "=", number).execute();
}
