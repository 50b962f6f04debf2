import { loadGame } from "../rules/referee/registry.ts";
import type { Epoch, Held } from "./connection.ts";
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

/** For `catch`. */
export function unlessUnreadable(error: unknown): null {
  if (error instanceof UnreadableGame) return null;
  throw error;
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

function load(db: Held, epoch: Epoch, game: GameRow | undefined): Table | null {
  if (!game) return null;
  const { id } = game;
  const rows = { game, characters: selectCharacters(db, { id }).rows, seats: selectSeats(db, { id }).rows };
  try {
    return tableOf({ rows, game: gameOf(rows), epoch });
  } catch (error) {
    throw new UnreadableGame(game.id, error);
  }
}

export function tableById(db: Held, id: string): Table | null {
  return load(db, db.sqlite.epoch(), selectGame(db, { id }).rows[0]);
}

/** For where one game that cannot be read should be passed over, rather than spoil the rest. */
export function tableIfReadable(db: Held, id: string): Table | null {
  try {
    return tableById(db, id);
  } catch (error) {
    return unlessUnreadable(error);
  }
}

export function tableInChannel(db: Held, channelId: string): Table | null {
  const epoch = db.sqlite.epoch();
  const recent = recall(epoch, channelId);
  return recent ? tableOf(recent) : load(db, epoch, selectCurrent(db, { channelId }).rows[0]);
}

export async function makeCurrent(db: Db, table: Table): Promise<void> {
  await db.updateTable("games").set({ is_current: 0 }).where("channel_id", "=", table.channelId).execute();
  await db.updateTable("games").set({ is_current: 1 }).where("id", "=", table.id).execute();
}

const insertGame = prepared((db, row: GameRow) => db.insertInto("games").values(row));
const insertCharacter = prepared((db, row: CharacterRow) => db.insertInto("characters").values(row));
const insertSeat = prepared((db, row: SeatRow) => db.insertInto("seats").values(row));
const deleteCharacter = prepared((db, { game_id, id }: CharacterRow) =>
  db.deleteFrom("characters").where("game_id", "=", game_id).where("id", "=", id),
);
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
export function saveTable(db: Held, table: Table): void {
  const { stored } = table;
  const valid = table.game === stored?.game ? table.game : loadGame(table.game);
  const old = stored?.rows;
  const rows = rowsOf(table, valid);
  if (old) updateGame(db, rows.game, old.game);
  else insertGame(db, rows.game);

  const unseen = new Map(old?.characters.map((row) => [row.id, row]));
  for (const row of rows.characters) {
    const before = unseen.get(row.id);
    unseen.delete(row.id);
    if (before) updateCharacter(db, row, before);
    else insertCharacter(db, row);
  }
  for (const row of unseen.values()) deleteCharacter(db, row);

  for (const row of rows.seats) {
    const before = old?.seats.find(({ seat }) => seat === row.seat);
    if (before) updateSeat(db, row, before);
    else insertSeat(db, row);
  }
  table.stored = { rows, game: valid, epoch: stored?.epoch ?? null };
  remember(table.stored);
}

export async function deleteGame(db: Db, id: string): Promise<void> {
  await db.deleteFrom("games").where("id", "=", id).execute();
}
