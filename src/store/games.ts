import { sql } from "kysely";
import type { Table } from "../records/table.ts";
import { ledgerSchema, statusSchema, UnreadableGame, unlessUnreadable } from "../records/table.ts";
import { loadGame } from "../rules/referee/registry.ts";
import { characterRows, saveCharacters, storable, storedModel } from "./characters.ts";
import type { Db, GameRow } from "./schema.ts";
import { flag } from "./schema.ts";
import { saveSeats, seatRows, storedSeat } from "./seats.ts";

/** A table is several reads, so `db` must be a transaction. */
async function load(db: Db, row: GameRow | undefined): Promise<Table | null> {
  if (!row) return null;
  const { id, name, secret, rolls, trouble } = row;
  const characters = await characterRows(db, id);
  const seats = await seatRows(db, id);
  try {
    return {
      id,
      channelId: row.channel_id,
      guildId: row.guild_id,
      name,
      status: statusSchema.parse(row.status),
      secret,
      rolls,
      trouble,
      ledger: ledgerSchema.parse(JSON.parse(row.ledger)),
      game: loadGame({ ...JSON.parse(row.state), models: characters.map(storedModel) }),
      seats: seats.map(storedSeat),
    };
  } catch (error) {
    throw new UnreadableGame(id, error);
  }
}

export async function tableById(db: Db, id: string): Promise<Table | null> {
  return load(db, await db.selectFrom("games").selectAll().where("id", "=", id).executeTakeFirst());
}

/** For where one game that cannot be read should be passed over, rather than spoil the rest. */
export function tableIfReadable(db: Db, id: string): Promise<Table | null> {
  return tableById(db, id).catch(unlessUnreadable);
}

export async function tableInChannel(db: Db, channelId: string): Promise<Table | null> {
  const current = db.selectFrom("games").selectAll().where("channel_id", "=", channelId).where("is_current", "=", 1);
  return load(db, await current.executeTakeFirst());
}

/** Throws if the game is not valid, so that a fault in the rules loses one move and not the game. */
export async function saveTable(db: Db, table: Table): Promise<void> {
  const { id, name, status, secret, rolls, ledger } = table;
  const { models, ...state } = loadGame(table.game);
  const changing = {
    name: storable(name),
    status,
    secret,
    rolls,
    ledger: JSON.stringify(ledger),
    state: JSON.stringify(state),
  };
  await db
    .insertInto("games")
    .values({
      id,
      channel_id: table.channelId,
      guild_id: table.guildId,
      is_current: 1,
      is_challenge: flag(ledger.challenge !== undefined),
      rules: state.rules,
      ...changing,
    })
    .onConflict((conflict) => conflict.column("id").doUpdateSet(changing))
    .execute();
  await saveCharacters(db, id, models);
  await saveSeats(db, id, table.seats);
}

export async function channelOf(db: Db, id: string): Promise<string | null> {
  const row = await db.selectFrom("games").select("channel_id").where("id", "=", id).executeTakeFirst();
  return row?.channel_id ?? null;
}

export async function makeCurrent(db: Db, { id, channelId }: Table): Promise<void> {
  await db.updateTable("games").set({ is_current: 0 }).where("channel_id", "=", channelId).execute();
  await db.updateTable("games").set({ is_current: 1, channel_id: channelId }).where("id", "=", id).execute();
}

export async function noteTrouble(db: Db, gameId: string, trouble: string | null): Promise<void> {
  await db.updateTable("games").set({ trouble }).where("id", "=", gameId).execute();
}

/** Gives every game a new id, in each table that names one. Call it inside a transaction. */
export async function renewGameIds(db: Db, newId: () => string): Promise<void> {
  await sql`pragma defer_foreign_keys = on`.execute(db);
  const tables = await db.introspection.getTables();
  const parts = tables.filter(({ columns }) => columns.some(({ name }) => name === "game_id"));
  for (const { id } of await db.selectFrom("games").select("id").execute()) {
    const renewed = newId();
    await db.updateTable("games").set({ id: renewed }).where("id", "=", id).execute();
    for (const { name } of parts)
      await sql`update ${sql.table(name)} set game_id = ${renewed} where game_id = ${id}`.execute(db);
  }
}

/** The games that a channel is playing or has paused. */
export function liveGames(db: Db): Promise<{ id: string; channel_id: string; trouble: string | null }[]> {
  const query = db.selectFrom("games").select(["id", "channel_id", "trouble"]);
  return query.where("is_current", "=", 1).where("status", "!=", "ended").execute();
}

/** The ids of a channel's games under some rules, the current one first. */
export async function gamesInChannel(db: Db, channelId: string, rules: string): Promise<string[]> {
  const query = db.selectFrom("games").select("id").where("channel_id", "=", channelId).where("rules", "=", rules);
  return (await query.orderBy("is_current", "desc").execute()).map(({ id }) => id);
}

/** Once the current game has gone, brings back an ended one that lay behind it, so that commands reach that again. */
export async function uncoverGame(db: Db, channelId: string): Promise<void> {
  const behind = db.selectFrom("games").select("id").where("channel_id", "=", channelId).where("status", "=", "ended");
  await db.updateTable("games").set({ is_current: 1 }).where("id", "=", behind.limit(1)).execute();
}

/** Who runs the game with this id in this channel, read without loading it. Null if there is no such game. */
export async function gmsOf(db: Db, gameId: string, channelId: string): Promise<(string | null)[] | null> {
  const game = db.selectFrom("games").select("id").where("id", "=", gameId).where("channel_id", "=", channelId);
  if (!(await game.executeTakeFirst())) return null;
  const seats = db.selectFrom("seats").select("user_id").where("game_id", "=", gameId).where("role", "=", "gm");
  return (await seats.execute()).map((seat) => seat.user_id);
}

/** Parts a game from its channel and its people, who could no longer erase themselves from it. The rest is kept. */
export async function setGameAside(db: Db, gameId: string): Promise<void> {
  await db.updateTable("games").set({ channel_id: "set aside", is_current: 0 }).where("id", "=", gameId).execute();
  const vacant = { user_id: null, name: null, waiting: null, due_at: null };
  await db.updateTable("seats").set(vacant).where("game_id", "=", gameId).execute();
  await db.deleteFrom("outbox").where("game_id", "=", gameId).execute();
}
