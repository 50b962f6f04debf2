import { z } from "zod";
import { loadGame } from "../rules/referee/registry.ts";
import type { Game, Model } from "../rules/state/game.ts";
import { ledgerSchema, type Rows, type Seat, type Stored, seatSchema, statusSchema, type Table } from "./records.ts";
import type { CharacterRow, SeatRow } from "./schema.ts";

/** Every move reads these. */
const compiledLedger = z.compile(ledgerSchema);
const compiledSeat = z.compile(seatSchema);

/** Half an emoji would come back from SQLite as three characters, and could take a name over its limit. */
function storable(name: string): string {
  return name.replace(/\p{Surrogate}/gu, "\ufffd");
}

function characterRow(gameId: string, model: Model, sheetText: string): CharacterRow {
  const { id, name, team, vitality, luck, points, sheet: _, ...details } = model;
  return {
    game_id: gameId,
    id,
    name: storable(name),
    team,
    vitality,
    luck,
    points,
    sheet: sheetText,
    details: JSON.stringify(details),
  };
}

/** A sheet is never changed in place, so one that is still where it was has the text that it had. */
function characterRows({ id, game, stored }: Table, valid: Game): CharacterRow[] {
  return valid.models.map((model, place) => {
    const same = stored && stored.game.models[place]?.sheet === game.models[place]?.sheet;
    return characterRow(id, model, (same && stored.rows.characters[place]?.sheet) || JSON.stringify(model.sheet));
  });
}

/** Every command in a turn puts the reminder off. The index is spared that: the sweep looks early, and sets it right. */
function dueAt({ seat, waiting }: Seat, stored: Stored | null, now: number): number | null {
  const due = Math.min(waiting?.remindAt ?? Infinity, waiting?.deadlineAt ?? Infinity);
  if (due === Infinity) return null;
  const indexed = stored?.rows.seats.find((row) => row.seat === seat)?.due_at;
  return indexed && indexed > now ? Math.min(indexed, due) : due;
}

function seatRow({ id, stored }: Table, sitter: Seat, now: number): SeatRow {
  const { seat, userId, name, role, awayUntil, lastEntry, waiting } = sitter;
  return {
    game_id: id,
    seat,
    user_id: userId,
    name,
    role,
    away_until: awayUntil,
    last_entry: lastEntry,
    waiting: waiting && JSON.stringify(waiting),
    due_at: dueAt(sitter, stored, now),
  };
}

/** `game` is the table's, as validation gave it back. */
export function rowsOf(table: Table, game: Game, now: number): Rows {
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
    characters: characterRows(table, game),
    seats: table.seats.map((seat) => seatRow(table, seat, now)),
  };
}

/** A host who mends a game by hand may leave space before it. */
function afterBrace(object: string): string {
  return object.trimStart().slice(1);
}

/** The whole game as one JSON object, joined from the text that its rows hold. */
export function gameText({ game, characters }: Rows): string {
  const models = characters.map(
    ({ id, name, team, vitality, luck, points, sheet, details }) =>
      `{"id":${id},"name":${JSON.stringify(name)},"team":${team},"vitality":${vitality},"luck":${luck},"points":${points},"sheet":${sheet},${afterBrace(details)}`,
  );
  return `{"models":[${models.join()}],${afterBrace(game.state)}`;
}

/** Throws if the rows are not a game. */
export function gameOf(rows: Rows): Game {
  return loadGame(JSON.parse(gameText(rows)));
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
    ledger: compiledLedger.parse(JSON.parse(game.ledger)),
    stored,
    game: stored.game,
    seats: seats.map((row) =>
      compiledSeat.parse({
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
