import type { Expression, ExpressionBuilder, SqlBool } from "kysely";
import type { Db, Schema } from "./schema.ts";
import { flag } from "./schema.ts";

export function absences(db: Db): Promise<Schema["absences"][]> {
  return db.selectFrom("absences").selectAll().execute();
}

export async function serversWithGames(db: Db): Promise<string[]> {
  const rows = await db
    .selectFrom("games")
    .select("guild_id")
    .union(db.selectFrom("leagues").select("guild_id"))
    .execute();
  return rows.flatMap((row) => row.guild_id ?? []);
}

export async function saveAbsence(db: Db, guildId: string, since: number, hasCommands: boolean): Promise<void> {
  const absence = { since, has_commands: flag(hasCommands) };
  await db
    .insertInto("absences")
    .values({ guild_id: guildId, ...absence })
    .onConflict((conflict) => conflict.column("guild_id").doUpdateSet(absence))
    .execute();
}

/** Says whether there was one. */
export async function endAbsence(db: Db, guildId: string): Promise<boolean> {
  const { numDeletedRows } = await db.deleteFrom("absences").where("guild_id", "=", guildId).executeTakeFirst();
  return numDeletedRows > 0;
}

/** One of the games of a server that the bot has been away from since then, or longer. */
export function gameAbandonedBy(db: Db, time: number): Promise<{ id: string; channel_id: string } | undefined> {
  const servers = db.selectFrom("absences").select("guild_id").where("since", "<=", time);
  const games = db.selectFrom("games").select(["id", "channel_id"]).where("guild_id", "in", servers);
  return games.limit(1).executeTakeFirst();
}

export async function noteChannelDeleted(db: Db, channelId: string): Promise<void> {
  await db
    .insertInto("deleted_channels")
    .columns(["game_id"])
    .expression(db.selectFrom("games").select("id").where("channel_id", "=", channelId))
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** Of a seat: its game's channel is still there, and the bot's commands have not left its server. */
export function isWithinReach({
  not,
  or,
  exists,
  selectFrom,
}: ExpressionBuilder<Schema, "seats">): Expression<SqlBool> {
  const deleted = selectFrom("deleted_channels")
    .select("game_id")
    .whereRef("deleted_channels.game_id", "=", "seats.game_id");
  const removed = selectFrom("games")
    .innerJoin("absences", "absences.guild_id", "games.guild_id")
    .select("id")
    .whereRef("games.id", "=", "seats.game_id")
    .where("has_commands", "=", 0);
  return not(or([exists(deleted), exists(removed)]));
}

/** The channels of a server whose games are in somebody's inbox, or are challenges that have been paused. */
export async function awaitedChannels(db: Db, guildId: string): Promise<string[]> {
  const seats = db.selectFrom("seats").select("game_id").where("waiting", "is not", null).where(isWithinReach);
  const rows = await db
    .selectFrom("games as game")
    .select("channel_id")
    .where("guild_id", "=", guildId)
    .where((is) =>
      is.or([
        is.exists(seats.where("game_id", "=", is.ref("game.id"))),
        is.and([is("status", "=", "paused"), is("is_challenge", "=", 1)]),
      ]),
    )
    .execute();
  return rows.map((row) => row.channel_id);
}

/** The challenges that are still open in channels that have been deleted. */
export async function challengesWithoutThread(db: Db): Promise<string[]> {
  const rows = await db
    .selectFrom("games")
    .select("id")
    .where("id", "in", db.selectFrom("deleted_channels").select("game_id"))
    .where("status", "!=", "ended")
    .where("is_challenge", "=", 1)
    .execute();
  return rows.map(({ id }) => id);
}

/** Drops what a game has yet to announce: all of it, or what is for its `own` channel. */
export async function dropAnnouncements(db: Db, gameId: string, which: "all" | "own"): Promise<void> {
  const all = db.deleteFrom("outbox").where("game_id", "=", gameId);
  await (which === "all" ? all : all.where("home", "is", null)).execute();
}
