import { loadGame } from "../rules/referee/registry.ts";
import type { Game, Model } from "../rules/state/game.ts";
import { ledgerSchema, type Rows, type Seat, type Stored, seatSchema, statusSchema, type Table } from "./records.ts";
import type { CharacterRow, SeatRow } from "./schema.ts";

/** Half an emoji would come back from SQLite as three characters, and could take a name over its limit. */
function storable(name: string): string {
  return name.replace(/\p{Surrogate}/gu, "\ufffd");
}

function characterRow(gameId: string, model: Model): CharacterRow {
  const { id, name, team, vitality, luck, points, sheet, ...details } = model;
  return {
    game_id: gameId,
    id,
    name: storable(name),
    team,
    vitality,
    luck,
    points,
    sheet: JSON.stringify(sheet),
    details: JSON.stringify(details),
  };
}

function seatRow({ id }: Table, sitter: Seat): SeatRow {
  const { seat, userId, name, role, awayUntil, lastEntry, waiting } = sitter;
  const times = [waiting?.remindAt, waiting?.deadlineAt].filter((time) => typeof time === "number");
  return {
    game_id: id,
    seat,
    user_id: userId,
    name,
    role,
    away_until: awayUntil,
    last_entry: lastEntry,
    waiting: waiting && JSON.stringify(waiting),
    due_at: times.length > 0 ? Math.min(...times) : null,
  };
}

/** `game` is the table's, as validation gave it back. */
export function rowsOf(table: Table, game: Game): Rows {
  const { id, name, status, secret, rolls, trouble } = table;
  return {
    game: {
      id,
      channel_id: table.channelId,
      guild_id: table.guildId,
      is_current: table.stored?.rows.game.is_current ?? 1,
      name: storable(name),
      rules: game.rules,
      status,
      secret,
      rolls,
      trouble,
      ledger: JSON.stringify(table.ledger),
      state: JSON.stringify({ ...game, models: undefined }),
    },
    characters: game.models.map((model) => characterRow(id, model)),
    seats: table.seats.map((seat) => seatRow(table, seat)),
  };
}

/** Throws if the rows are not a game. */
export function gameOf({ game, characters }: Rows): Game {
  const models = characters.map(({ game_id: _, sheet, details, ...columns }) => ({
    ...columns,
    ...JSON.parse(details),
    sheet: JSON.parse(sheet),
  }));
  return loadGame({ ...JSON.parse(game.state), models });
}

/** Throws if the rest of the rows are not a table. */
export function tableOf(stored: Stored): Table {
  const { game, seats } = stored.rows;
  const { id, name, secret, rolls, trouble } = game;
  return {
    id,
    channelId: game.channel_id,
    guildId: game.guild_id,
    name,
    status: statusSchema.parse(game.status),
    secret,
    rolls,
    trouble,
    ledger: ledgerSchema.parse(JSON.parse(game.ledger)),
    stored,
    game: stored.game,
    seats: seats.map((row) =>
      seatSchema.parse({
        seat: row.seat,
        userId: row.user_id,
        name: row.name,
        role: row.role,
        awayUntil: row.away_until,
        lastEntry: row.last_entry,
        waiting: row.waiting && JSON.parse(row.waiting),
      }),
    ),
  };
}
