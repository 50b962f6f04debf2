import { loadGame } from "../rules/rule-sets.ts";
import { directly, type Epoch } from "./connection.ts";
import { prepared, preparedUpdate } from "./prepared.ts";
import { recall, remember } from "./recent.ts";
import type { Table } from "./records.ts";
import { gameOf, rowsOf, tableOf } from "./rows.ts";
import type { CharacterRow, Db, GameRow, SeatRow } from "./schema.ts";

/** A stored game that does not validate. Other games are not affected. */
export class UnreadableGame extends Error {
  readonly gameId: string;

  constructor(gameId: string, cause: unknown) {
    super(`Game ${gameId} cannot be read`, { cause });
    this.gameId = gameId;
  }
}

const selectGame = prepared((db, { id }: { id: string }) => db.selectFrom("games").selectAll().where("id", "=", id));
const selectCurrent = prepared((db, { channelId }: { channelId: string }) =>
  db.selectFrom("games").selectAll().where("channel_id", "=", channelId).where("is_current", "=", 1),
);
const selectCharacters = prepared((db, { id }: { id: string }) =>
  db.selectFrom("characters").selectAll().where("game_id", "=", id).orderBy("id"),
);
const selectSeats = prepared((db, { id }: { id: string }) =>
  db.selectFrom("seats").selectAll().where("game_id", "=", id).orderBy("seat"),
);

function epochOf(db: Db): Promise<Epoch> {
  return directly(db, (connection) => connection.epoch());
}

async function load(db: Db, epoch: Epoch, game: GameRow | undefined): Promise<Table | null> {
  if (!game) return null;
  const { id } = game;
  const rows = {
    game,
    characters: (await selectCharacters(db, { id })).rows,
    seats: (await selectSeats(db, { id })).rows,
  };
  try {
    return tableOf({ rows, game: gameOf(rows), epoch });
  } catch (error) {
    throw new UnreadableGame(game.id, error);
  }
}

export async function tableById(db: Db, id: string): Promise<Table | null> {
  return load(db, await epochOf(db), (await selectGame(db, { id })).rows[0]);
}

export async function tableInChannel(db: Db, channelId: string): Promise<Table | null> {
  const epoch = await epochOf(db);
  const recent = recall(epoch, channelId);
  return recent ? tableOf(recent) : load(db, epoch, (await selectCurrent(db, { channelId })).rows[0]);
}

export async function makeCurrent(db: Db, table: Table): Promise<void> {
  await db.updateTable("games").set({ is_current: 0 }).where("channel_id", "=", table.channelId).execute();
  await db.updateTable("games").set({ is_current: 1 }).where("id", "=", table.id).execute();
}

const updateGame = preparedUpdate<GameRow>((db, changed, { id }) =>
  db.updateTable("games").set(changed).where("id", "=", id),
);
const updateCharacter = preparedUpdate<CharacterRow>((db, changed, { game_id, id }) =>
  db.updateTable("characters").set(changed).where("game_id", "=", game_id).where("id", "=", id),
);
const updateSeat = preparedUpdate<SeatRow>((db, changed, { game_id, seat }) =>
  db.updateTable("seats").set(changed).where("game_id", "=", game_id).where("seat", "=", seat),
);

/** Throws if the game is not valid, so that a fault in the rules loses one move and not the game. */
export async function saveTable(db: Db, table: Table, now: number): Promise<void> {
  const { stored } = table;
  const valid = table.game === stored?.game ? table.game : loadGame(table.game);
  const old = stored?.rows;
  const rows = rowsOf(table, valid, now);
  await (old ? updateGame(db, rows.game, old.game) : db.insertInto("games").values(rows.game).execute());

  const unseen = new Map(old?.characters.map((row) => [row.id, row]));
  for (const row of rows.characters) {
    const before = unseen.get(row.id);
    unseen.delete(row.id);
    await (before ? updateCharacter(db, row, before) : db.insertInto("characters").values(row).execute());
  }
  if (unseen.size > 0)
    await db
      .deleteFrom("characters")
      .where("game_id", "=", table.id)
      .where("id", "in", [...unseen.keys()])
      .execute();

  for (const row of rows.seats) {
    const before = old?.seats.find(({ seat }) => seat === row.seat);
    await (before ? updateSeat(db, row, before) : db.insertInto("seats").values(row).execute());
  }
  table.stored = { rows, game: valid, epoch: stored?.epoch ?? null };
  remember(table.stored);
}

export async function deleteGame(db: Db, id: string): Promise<void> {
  await db.deleteFrom("games").where("id", "=", id).execute();
}
