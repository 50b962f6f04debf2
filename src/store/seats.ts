import type { Db } from "./schema.ts";

/** Every game in which a user has a seat, or only those that wait for them. */
export async function gamesOfUser(db: Db, userId: string, which: "all" | "waiting"): Promise<string[]> {
  const query = db.selectFrom("seats").select("game_id").where("user_id", "=", userId);
  const rows = await (which === "waiting" ? query.where("waiting", "is not", null) : query).execute();
  return rows.map((row) => row.game_id);
}

/** Games in which a reminder or a deadline may have fallen due, longest overdue first. */
export async function gamesDue(db: Db, now: number, limit: number): Promise<string[]> {
  const rows = await db
    .selectFrom("seats")
    .select("game_id")
    .where("due_at", "<=", now)
    .orderBy("due_at")
    .limit(limit)
    .execute();
  return [...new Set(rows.map((row) => row.game_id))];
}

/** Puts a game's reminders and deadlines off, without reading it. */
export async function postponeDue(db: Db, gameId: string, until: number): Promise<void> {
  await db
    .updateTable("seats")
    .set({ due_at: until })
    .where("game_id", "=", gameId)
    .where("due_at", "<", until)
    .execute();
}
