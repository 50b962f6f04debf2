import { setImmediate } from "node:timers/promises";
import type { Db } from "./schema.ts";

/**
 * A long journal cannot be written or deleted in one transaction without holding everyone up. Meanwhile its game is in
 * this channel, where no command reaches it. So to players, an import and a deletion are each one step.
 */
export const LIMBO = "limbo";

const ENTRIES_AT_ONCE = 500;

/** Takes a game from its channel and its people for good. `db` must be a transaction, and `purgeGame` follows it. */
export async function discardGame(db: Db, id: string): Promise<void> {
  await db.updateTable("games").set({ channel_id: LIMBO, is_current: 0 }).where("id", "=", id).execute();
  for (const part of ["seats", "outbox"] as const) await db.deleteFrom(part).where("game_id", "=", id).execute();
}

/** Deletes a game that is in limbo. `db` must not be a transaction. */
export async function purgeGame(db: Db, id: string): Promise<void> {
  const oldest = db.selectFrom("journal").select("number").where("game_id", "=", id).orderBy("number");
  const stretch = db
    .deleteFrom("journal")
    .where("game_id", "=", id)
    .where("number", "in", oldest.limit(ENTRIES_AT_ONCE));
  while ((await stretch.executeTakeFirstOrThrow()).numDeletedRows > 0n) await setImmediate();
  await db.deleteFrom("games").where("id", "=", id).execute();
}

/** Deletes what a crash or a fault left there. Only for when no import can be under way. */
export async function emptyLimbo(db: Db): Promise<void> {
  await db.deleteFrom("games").where("channel_id", "=", LIMBO).execute();
}
