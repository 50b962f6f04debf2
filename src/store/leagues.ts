import { type League, leagueSchema } from "../records/league.ts";
import type { Db } from "./schema.ts";

function leagueOf({ body }: { body: string }): League {
  return leagueSchema.parse(JSON.parse(body));
}

export async function leagueIn(db: Db, channelId: string): Promise<League | undefined> {
  const row = await db.selectFrom("leagues").select("body").where("channel_id", "=", channelId).executeTakeFirst();
  return row && leagueOf(row);
}

/** The channels of those that someone organises or plays in. */
export async function leagueChannelsOf(db: Db, userId: string): Promise<string[]> {
  const theirs = db.selectFrom("league_people").select("league_id").where("user_id", "=", userId);
  const rows = await db.selectFrom("leagues").select("channel_id").where("id", "in", theirs).execute();
  return rows.map((row) => row.channel_id);
}

export async function leagueChannelsDue(db: Db, now: number): Promise<string[]> {
  const rows = await db.selectFrom("leagues").select("channel_id").where("due_at", "<=", now).execute();
  return rows.map((row) => row.channel_id);
}

export async function deleteLeague(db: Db, channelId: string): Promise<void> {
  await db.deleteFrom("leagues").where("channel_id", "=", channelId).execute();
}

/** It takes the place of the channel's last league. Call it inside a transaction. */
export async function saveLeague(db: Db, league: League, due: number | null): Promise<void> {
  const { id, guildId, channelId, organiser, entrants } = league;
  await deleteLeague(db, channelId);
  const row = { id, guild_id: guildId, channel_id: channelId, due_at: due, body: JSON.stringify(league) };
  await db.insertInto("leagues").values(row).execute();
  const people = new Set([organiser, ...entrants.map(({ userId }) => userId)].filter((each) => each !== null));
  const rows = [...people].map((user_id) => ({ user_id, league_id: id }));
  if (rows.length > 0) await db.insertInto("league_people").values(rows).execute();
}

/** Something has happened to one of its battles. */
export async function wakeLeague(db: Db, id: string, now: number): Promise<void> {
  await db.updateTable("leagues").set({ due_at: now }).where("id", "=", id).execute();
}

/** Those of the servers that the bot has been away from since then, or longer. */
export async function deleteAbandonedLeagues(db: Db, time: number): Promise<void> {
  const servers = db.selectFrom("absences").select("guild_id").where("since", "<=", time);
  await db.deleteFrom("leagues").where("guild_id", "in", servers).execute();
}

/** Of these games, the ones that are still open. */
export async function openAmong(db: Db, gameIds: readonly string[]): Promise<Set<string>> {
  const open = db.selectFrom("games").select("id").where("id", "in", gameIds).where("status", "!=", "ended");
  return new Set(gameIds.length > 0 ? (await open.execute()).map(({ id }) => id) : []);
}

export async function hasLeague(db: Db, id: string): Promise<boolean> {
  return Boolean(await db.selectFrom("leagues").select("id").where("id", "=", id).executeTakeFirst());
}
