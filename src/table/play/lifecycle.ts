import { randomBytes } from "node:crypto";
import { gms, isAway, seatOf, takesPart } from "../../records/seats.ts";
import type { Table } from "../../records/table.ts";
import { hashOf } from "../../records/table.ts";
import type { Battlefield } from "../../rules/battlefield/field.ts";
import { newGame, rulesOf } from "../../rules/referee/registry.ts";
import type { Game, RulesName } from "../../rules/state/game.ts";
import { readName } from "../../rules/text/names.ts";
import { refuse } from "../../rules/text/refusal.ts";
import {
  gamesInChannel,
  gmsOf,
  makeCurrent,
  setGameAside,
  tableIfReadable,
  tableInChannel,
  uncoverGame,
} from "../../store/games.ts";
import { wakeLeague } from "../../store/leagues.ts";
import { discardGame, purgeGame } from "../../store/limbo.ts";
import type { Db } from "../../store/schema.ts";
import { closeGame, revealSecret } from "../core/closing.ts";
import { cutShort } from "../core/errors.ts";
import type { Outcome } from "../core/finish.ts";
import { type Caller, requireExpected, type Tables } from "../core/tables.ts";
import { markStep, play, requireGm, requirePlayer, type Update, type Visit } from "../core/update.ts";
import { closedWords } from "../core/without-gm.ts";

export interface Opening {
  rules: RulesName;
  name?: string | null;
  /** Left out, a new game has `usualField`, and one that is taken up again keeps its own. */
  field?: Battlefield | null | undefined;
  usualField: Battlefield | null;
  /** With a `field` of null: it is played with real figures. */
  tabletop?: boolean;
  /** Whoever starts it must be its GM. */
  toRun?: boolean;
}

export function newGameId(): string {
  return randomBytes(8).toString("base64url");
}

/** A table that is not stored yet. It counts as ended until it is opened. */
export function blankTable({ channelId, guildId }: Pick<Caller, "channelId" | "guildId">, game: Game): Table {
  return {
    id: newGameId(),
    channelId,
    guildId,
    name: rulesOf(game).title,
    status: "ended",
    secret: "",
    rolls: 0,
    trouble: null,
    ledger: {
      entries: 0,
      announcements: 0,
      revision: 0,
      personRound: 0,
      secretFrom: 0,
      nextPlace: 0,
      undo: null,
      plans: [],
      scenes: 0,
      takenUpBy: null,
      played: [],
      unseen: { count: 0, latest: [] },
      secretSteps: [],
      faces: [],
    },
    game,
    seats: [],
  };
}

export function requireNoGame(current: Table | null): void {
  if (current && current.status !== "ended") {
    const who = current.ledger.challenge ? "Once its battle is over, either player" : "Its GM";
    const ending = current.game.selfRun
      ? "It ends once all its players have used /game leave."
      : `${who} can end it with /game end.`;
    refuse(`${current.name} is already being played here. Use another channel or a thread. ${ending}`);
  }
}

/** A secret's hash is published before the secret is used. */
export function commitSecret({ table, chance, events }: Update): void {
  table.secret = chance.newSecret();
  table.ledger.secretFrom = table.rolls;
  events.push({ kind: "secret-committed", hash: hashOf(table.secret), from: table.rolls });
}

export function retireSecret(visit: Visit): void {
  requireGm(visit, "retire the dice secret");
  revealSecret(visit);
  commitSecret(visit);
}

/** Whoever opens a table is its GM, unless it has one from before: the cast, the secrets and the undo are theirs. */
export function openTable(visit: Visit, how: "new" | "reopened" | "imported"): void {
  const { table, seat } = visit;
  for (const other of table.seats) other.awayUntil = null;
  if (gms(table).length === 0) seat.role = "gm";
  const gm = seat.role === "gm" ? seat : (gms(table)[0] ?? seat);
  table.status = "playing";
  visit.events.push({ kind: "game-started", rules: table.game.rules, name: table.name, gm: gm.seat, how });
  table.ledger.takenUpBy = gm === seat ? null : seat.seat;
  if (gm !== seat) {
    const text =
      "It still has its old GM. They, or someone with Manage Channels, can hand it over with /game gm. If you wanted a game of your own, /game end puts this one back, and a thread can hold yours.";
    visit.events.push({ kind: "noted", topic: "table", text });
  }
  commitSecret(visit);
  visit.writes.push((db) => makeCurrent(db, table));
}

/**
 * An ended game is taken up again only by someone who had a part in it, or who manages the channel; and one with
 * no GM never is. Someone who needs to run it takes up only one of which they are GM.
 */
async function ownEndedTable(db: Db, caller: Caller, { rules, toRun }: Opening): Promise<Table | null> {
  for (const id of await gamesInChannel(db, caller.channelId, rules)) {
    const table = await tableIfReadable(db, id);
    if (!table || closedWords(table)) continue;
    const seat = seatOf(table, caller.user.id);
    if (toRun ? seat?.role === "gm" : caller.manager || (seat && takesPart(table, seat))) return table;
  }
  return null;
}

/** Starts a game, or takes up one that ended here under the same rules, with its rosters and its journal. */
export function startGame(
  tables: Tables,
  caller: Caller,
  opening: Opening,
  then?: (visit: Visit) => unknown,
): Promise<Outcome> {
  const { rules, name, field, usualField, tabletop = false } = opening;
  const open = async (db: Db): Promise<Table> => {
    requireNoGame(await tableInChannel(db, caller.channelId));
    const ended = await ownEndedTable(db, caller, opening);
    const game = newGame(rules, field === undefined ? usualField : field);
    return ended ?? blankTable(caller, tabletop ? { ...game, tabletop } : game);
  };
  return tables.visitAt(caller, open, (visit) => {
    const { table, seat } = visit;
    const again = table.ledger.entries > 0;
    if ((name || field !== undefined) && seat.role !== "gm" && gms(table).length > 0)
      refuse(
        `${table.name} ended here, and only its GM can change its name or its map. Leave those out to take it up again, or start your own game in another channel or a thread.`,
      );
    if (name) table.name = readName(name);
    openTable(visit, again ? "reopened" : "new");
    if (again && field !== undefined) play(visit, { kind: "field", field, tabletop });
    return then?.(visit);
  });
}

export function closeChallenge(update: Update): void {
  closeGame(update, `${update.table.name} is closed, and its result stands.`);
}

/** Nobody ends an adventure that another is still playing, unless they manage the channel. */
function abandonAdventure(visit: Visit): void {
  const { table, seat, manager, now } = visit;
  const party = table.seats.filter((each) => takesPart(table, each));
  if (!manager && party.length > 0) requirePlayer(visit, "end the adventure");
  if (!manager && party.some((other) => other !== seat && !isAway(other, now)))
    refuse(
      "Others are playing this adventure. /game leave takes you out of it, and it ends when the last player has left.",
    );
  closeGame(
    visit,
    `${table.name} is left unfinished. /spar ${table.ledger.lesson ? "lesson" : "adventure"}: begins another.`,
  );
}

export function endGame(visit: Visit): void {
  const { table } = visit;
  if (table.game.selfRun) {
    abandonAdventure(visit);
    return;
  }
  if (table.ledger.challenge?.decided) {
    requirePlayer(visit, "end the game");
    closeChallenge(visit);
    return;
  }
  if (table.ledger.takenUpBy !== visit.seat.seat || table.game.scene) requireGm(visit, "end the game");
  markStep(visit);
  if (table.game.scene) play(visit, { kind: "end-scene" });
  table.game = { ...table.game, questions: [] };
  table.status = "ended";
  visit.events.push({ kind: "status", change: "ended" });
  revealSecret(visit);
}

export function requireMayDelete(table: Table, caller: Caller): void {
  if (table.channelId !== caller.channelId)
    refuse("This thread has no game of its own. Delete a game from its own channel.");
  const players = table.seats.filter((seat) => takesPart(table, seat)).map(({ userId }) => userId);
  // Deleting it would take a defeat out of the standings.
  if (table.ledger.challenge && (!caller.manager || (players.length > 1 && players.includes(caller.user.id))))
    refuse(
      "Only someone with Manage Channels who is not playing in it can delete a challenge. /privacy erases what is stored about you.",
    );
  if (table.game.selfRun) {
    if (caller.manager || players.every((player) => player === caller.user.id)) return;
    refuse(
      "Only its one player, or someone with Manage Channels, can delete an adventure. /privacy erases what is stored about you.",
    );
  }
  if (!caller.manager && seatOf(table, caller.user.id)?.role !== "gm") {
    refuse(
      "Only the GM, or someone with Manage Channels, can delete the game. /privacy erases what is stored about you.",
    );
  }
}

/** Erases a game with its rosters and its journal, and gives back its name. */
export async function eraseGame(tables: Tables, caller: Caller, gameId: string): Promise<string> {
  const discard = async (db: Db): Promise<string> => {
    const table = (await tableInChannel(db, caller.channelId)) ?? refuse("That game has already been deleted.");
    requireExpected(table, { gameId });
    requireMayDelete(table, caller);
    await discardGame(db, gameId);
    await uncoverGame(db, table.channelId);
    if (table.ledger.challenge?.league) await wakeLeague(db, table.ledger.challenge.league, tables.clock());
    return table.name;
  };
  const name = await tables.inTurn(caller.channelId, () => tables.transaction(discard));
  await purgeGame(tables.db, gameId).catch(cutShort);
  return name;
}

/** Frees a channel whose game cannot be loaded. */
export function setUnreadableAside(tables: Tables, caller: Caller, gameId: string): Promise<void> {
  return tables.transaction(async (db) => {
    const gms = await gmsOf(db, gameId, caller.channelId);
    if (!gms) refuse("That game is not in this channel. It has been set aside already, or is played elsewhere.");
    if (!caller.manager && !gms.includes(caller.user.id))
      refuse("Only the GM, or someone with Manage Channels, can set the game aside.");
    if (await tableIfReadable(db, gameId)) refuse("The game can be read again, so it stays. /turn shows who is up.");
    await setGameAside(db, gameId);
  });
}
