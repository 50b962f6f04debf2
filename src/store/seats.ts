import type { Seat } from "./records.ts";
import { seatSchema } from "./records.ts";
import type { Db, SeatRow } from "./schema.ts";

export function seatRows(db: Db, gameId: string): Promise<SeatRow[]> {
  return db.selectFrom("seats").selectAll().where("game_id", "=", gameId).orderBy("seat").execute();
}

/** Throws if the row is not a seat. */
export function storedSeat(row: SeatRow): Seat {
  return seatSchema.parse({
    ...row,
    userId: row.user_id,
    awayUntil: row.away_until,
    lastEntry: row.last_entry,
    waiting: row.waiting && JSON.parse(row.waiting),
  });
}

export async function saveSeats(db: Db, gameId: string, seats: readonly Seat[]): Promise<void> {
  const rows = seats.map(({ seat, userId, name, role, awayUntil, lastEntry, waiting }) => {
    const times = [waiting?.remindAt, waiting?.deadlineAt].filter((time) => typeof time === "number");
    return {
      game_id: gameId,
      seat,
      user_id: userId,
      name,
      role,
      away_until: awayUntil,
      last_entry: lastEntry,
      waiting: waiting && JSON.stringify(waiting),
      due_at: times.length > 0 ? Math.min(...times) : null,
    };
  });
  await db.deleteFrom("seats").where("game_id", "=", gameId).execute();
  if (rows.length > 0) await db.insertInto("seats").values(rows).execute();
}

/** Every game in which a user has a seat, or only those that wait for them. */
export async function gamesOfUser(db: Db, userId: string, which: "all" | "waiting"): Promise<string[]> {
  const query = db.selectFrom("seats").select("game_id").where("user_id", "=", userId);
  const rows = await (which === "waiting" ? query.where("waiting", "is not", null) : query).execute();
  return rows.map((row) => row.game_id);
}

/** Games in which a reminder or a deadline has fallen due, longest overdue first. */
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
