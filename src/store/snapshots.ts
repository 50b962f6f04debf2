import { z } from "zod";
import type { Seating } from "../records/table.ts";
import { seatingSchema } from "../records/table.ts";
import { loadGame } from "../rules/referee/registry.ts";
import type { Game } from "../rules/state/game.ts";
import type { PlanChange } from "../rules/state/plans.ts";
import { planChangeSchema } from "../rules/state/plans.ts";
import { type Db, flag } from "./schema.ts";

/** Undo reaches back over this many steps. */
export const UNDO_REACH = 30;

/** The game as it was before a step, and the journal entries that the step made. */
export interface Snapshot {
  /** A game's snapshots go round a ring, since writing over the oldest leaves the index as it is. */
  place: number | "secret";
  entry: number;
  lastEntry: number;
  seat: number | null;
  rolled: boolean;
  game: Game;
  /** Has only the roles that the step changed. */
  seating: Seating;
  plans: PlanChange[];
}

const besideSchema = seatingSchema.extend({ plans: z.array(planChangeSchema) });

export async function pushSnapshot(db: Db, gameId: string, snapshot: Snapshot): Promise<void> {
  const { place, entry, lastEntry, seat, rolled, game, seating, plans } = snapshot;
  const step = {
    entry,
    last_entry: lastEntry,
    seat,
    rolled: flag(rolled),
    state: JSON.stringify(game),
    seating: JSON.stringify({ ...seating, plans }),
  };
  await db
    .insertInto("snapshots")
    // A secret step takes no place in the ring, where it would push out one that the players know of.
    .values({ game_id: gameId, place: place === "secret" ? -entry : place, ...step })
    .onConflict((conflict) => conflict.columns(["game_id", "place"]).doUpdateSet(step))
    .execute();
}

/** `except` are the first entries of steps to pass over. */
export async function lastSnapshot(db: Db, gameId: string, except: readonly number[] = []): Promise<Snapshot | null> {
  const ring = db.selectFrom("snapshots").where("game_id", "=", gameId);
  const newest = ring.where("entry", "not in", except).select(({ fn }) => fn.max("entry").as("entry"));
  const row = await ring.selectAll().where("entry", "=", newest).executeTakeFirst();
  if (!row) return null;
  const { plans, ...seating } = besideSchema.parse(JSON.parse(row.seating));
  return {
    place: row.place < 0 ? "secret" : row.place,
    entry: row.entry,
    lastEntry: row.last_entry,
    seat: row.seat,
    rolled: row.rolled === 1,
    game: loadGame(JSON.parse(row.state)),
    seating,
    plans,
  };
}

export async function dropSnapshots(db: Db, gameId: string, fromEntry = 0): Promise<void> {
  await db.deleteFrom("snapshots").where("game_id", "=", gameId).where("entry", ">=", fromEntry).execute();
}

/** The first entry of the oldest step in the ring, or null if there is none. */
export async function oldestInRing(db: Db, gameId: string): Promise<number | null> {
  const ring = db.selectFrom("snapshots").where("game_id", "=", gameId).where("place", ">=", 0);
  return (await ring.select(({ fn }) => fn.min("entry").as("entry")).executeTakeFirstOrThrow()).entry;
}

export async function dropSecretSnapshots(db: Db, gameId: string, beforeEntry: number): Promise<void> {
  const secret = db.deleteFrom("snapshots").where("game_id", "=", gameId).where("place", "<", 0);
  await secret.where("entry", "<", beforeEntry).execute();
}
