import { sql } from "kysely";
import type { Game } from "../rules/game.ts";
import { loadGame } from "../rules/rule-sets.ts";
import { prepared } from "./prepared.ts";
import type { Stored } from "./records.ts";
import { gameText } from "./rows.ts";
import { type Db, flag, type SnapshotRow } from "./schema.ts";

/** Undo reaches back over this many steps. */
export const UNDO_REACH = 30;

/** The game as it was before a step, and the journal entries that the step made. */
export interface Snapshot {
  entry: number;
  lastEntry: number;
  seat: number | null;
  rolled: boolean;
  game: Game;
}

const insertSnapshot = prepared((db, row: SnapshotRow) => db.insertInto("snapshots").values(row));
/** Writing over the oldest dirties fewer pages than adding one and deleting another. */
const replaceOldest = prepared((db, { game_id, ...row }: SnapshotRow) => {
  const newestFirst = db
    .selectFrom("snapshots")
    .select("entry")
    .where("game_id", "=", game_id)
    .orderBy("entry", "desc");
  // SQLite plans a statement afresh each time that its limit is bound, so these are literals.
  const lastInReach = newestFirst.limit(sql.lit(1)).offset(sql.lit(UNDO_REACH - 1));
  return db.updateTable("snapshots").set(row).where("game_id", "=", game_id).where("entry", "=", lastInReach);
});

/** If its game is the one that was `loaded`, the text is ready made. */
export async function pushSnapshot(
  db: Db,
  gameId: string,
  { entry, lastEntry, seat, rolled, game }: Snapshot,
  loaded: Stored | null,
): Promise<void> {
  const row = {
    game_id: gameId,
    entry,
    last_entry: lastEntry,
    seat,
    rolled: flag(rolled),
    state: game === loaded?.game ? gameText(loaded.rows) : JSON.stringify(game),
  };
  if ((await replaceOldest(db, row)).changes === 0) await insertSnapshot(db, row);
}

export async function lastSnapshot(db: Db, gameId: string): Promise<Snapshot | null> {
  const row = await db
    .selectFrom("snapshots")
    .selectAll()
    .where("game_id", "=", gameId)
    .orderBy("entry", "desc")
    .limit(1)
    .executeTakeFirst();
  if (!row) return null;
  return {
    entry: row.entry,
    lastEntry: row.last_entry,
    seat: row.seat,
    rolled: row.rolled === 1,
    game: loadGame(JSON.parse(row.state)),
  };
}

export async function dropSnapshots(db: Db, gameId: string, fromEntry = 0): Promise<void> {
  await db.deleteFrom("snapshots").where("game_id", "=", gameId).where("entry", ">=", fromEntry).execute();
}
