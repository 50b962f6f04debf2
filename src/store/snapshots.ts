import type { Seating } from "../records/table.ts";
import { seatingSchema } from "../records/table.ts";
import { loadGame } from "../rules/referee/registry.ts";
import type { Game } from "../rules/state/game.ts";
import { type Db, flag } from "./schema.ts";

/** Undo reaches back over this many steps. */
export const UNDO_REACH = 30;

/** The game as it was before a step, and the journal entries that the step made. */
export interface Snapshot {
  /** A game's snapshots go round a ring, since writing over the oldest leaves the index as it is. */
  place: number;
  entry: number;
  lastEntry: number;
  seat: number | null;
  rolled: boolean;
  game: Game;
  /** Has only the roles that the step changed. */
  seating: Seating | null;
}

export async function pushSnapshot(db: Db, gameId: string, snapshot: Snapshot): Promise<void> {
  const { place, entry, lastEntry, seat, rolled, game, seating } = snapshot;
  const step = {
    entry,
    last_entry: lastEntry,
    seat,
    rolled: flag(rolled),
    state: JSON.stringify(game),
    seating: seating && JSON.stringify(seating),
  };
  await db
    .insertInto("snapshots")
    .values({ game_id: gameId, place, ...step })
    .onConflict((conflict) => conflict.columns(["game_id", "place"]).doUpdateSet(step))
    .execute();
}

/** `except` are the first entries of steps to pass over. */
export async function lastSnapshot(db: Db, gameId: string, except: readonly number[] = []): Promise<Snapshot | null> {
  const ring = db.selectFrom("snapshots").where("game_id", "=", gameId);
  const newest = ring.where("entry", "not in", except).select(({ fn }) => fn.max("entry").as("entry"));
  const row = await ring.selectAll().where("entry", "=", newest).executeTakeFirst();
  if (!row) return null;
  return {
    place: row.place,
    entry: row.entry,
    lastEntry: row.last_entry,
    seat: row.seat,
    rolled: row.rolled === 1,
    game: loadGame(JSON.parse(row.state)),
    seating: row.seating === null ? null : seatingSchema.parse(JSON.parse(row.seating)),
  };
}

export async function dropSnapshots(db: Db, gameId: string, fromEntry = 0): Promise<void> {
  await db.deleteFrom("snapshots").where("game_id", "=", gameId).where("entry", ">=", fromEntry).execute();
}
