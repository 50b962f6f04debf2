import type { Seat } from "../records/table.ts";
import { seatSchema } from "../records/table.ts";
import { isWithinReach } from "./absences.ts";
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
  const rows = await (which === "waiting"
    ? query.where("waiting", "is not", null).where(isWithinReach)
    : query
  ).execute();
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

/** A user's place in one game. It is read from columns alone, so a game that cannot be loaded has one too. */
export interface Membership {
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

/** In every game, or in the one named. */
export async function membershipsOf(db: Db, userId: string, gameId?: string): Promise<Membership[]> {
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
    .$if(gameId !== undefined, (query) => query.where("games.id", "=", gameId ?? ""))
    .orderBy("games.name")
    .execute();
  return rows.map(({ company, ...membership }) => ({ ...membership, alone: company === null }));
}

export async function vacateSeat(db: Db, { gameId, seat }: Membership): Promise<void> {
  await db
    .updateTable("seats")
    .set({ user_id: null, name: null, role: "left", away_until: null, waiting: null, due_at: null })
    .where("game_id", "=", gameId)
    .where("seat", "=", seat)
    .execute();
}
