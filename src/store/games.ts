import { loadGame } from "../rules/referee/registry.ts";
import { characterRows, saveCharacters, storable, storedModel } from "./characters.ts";
import type { Table } from "./records.ts";
import { ledgerSchema, statusSchema, UnreadableGame, unlessUnreadable } from "./records.ts";
import type { Db, GameRow } from "./schema.ts";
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
  const { id, name, status, secret, rolls, trouble, ledger } = table;
  const { models, ...state } = loadGame(table.game);
  const changing = {
    name: storable(name),
    status,
    secret,
    rolls,
    trouble,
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
      rules: state.rules,
      ...changing,
    })
    .onConflict((conflict) => conflict.column("id").doUpdateSet(changing))
    .execute();
  await saveCharacters(db, id, models);
  await saveSeats(db, id, table.seats);
}

export async function makeCurrent(db: Db, table: Table): Promise<void> {
  await db.updateTable("games").set({ is_current: 0 }).where("channel_id", "=", table.channelId).execute();
  await db.updateTable("games").set({ is_current: 1 }).where("id", "=", table.id).execute();
}

export async function deleteGame(db: Db, id: string): Promise<void> {
  await db.deleteFrom("games").where("id", "=", id).execute();
}
