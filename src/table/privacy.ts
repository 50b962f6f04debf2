import type { TableEvent } from "../records/journal.ts";
import { gms } from "../records/seats.ts";
import type { Table } from "../records/table.ts";
import { namesOf } from "../rules/text/names.ts";
import { listed } from "../rules/text/refusal.ts";
import { holding, inTransaction, scrub } from "../store/connection.ts";
import { type Place, placesOf } from "../store/erasing.ts";
import { deleteGame, tableIfReadable } from "../store/games.ts";
import { deleteEntry, personalEntries, rewriteEntry } from "../store/journal.ts";
import { rewriteOutbox } from "../store/outbox.ts";
import type { Db } from "../store/schema.ts";
import { vacateSeat } from "../store/seats.ts";
import { dropSnapshots } from "../store/snapshots.ts";
import { close, viewpoint } from "./closing.ts";
import type { Tables } from "./core/tables.ts";
import { applyIntents } from "./core/update.ts";
import type { Sitting } from "./sitting.ts";

const ERASED = "(erased)";

/** What one game holds about a user. */
export interface Holding extends Place {
  teams: string[];
  speeches: number;
  labels: number;
  secretRolls: number;
}

function teamsAt(table: Table | null, { seat }: Place): string[] {
  return namesOf(table?.game.teams.filter(({ owner }) => owner === seat) ?? []);
}

/** The event without its author's own words. Its dice stay, so that the game can still be verified. */
function wordless(event: TableEvent): TableEvent {
  if (event.kind === "said" || event.kind === "narrated") return { ...event, text: ERASED };
  return event.kind === "rolled" && event.label !== null ? { ...event, label: null } : event;
}

export async function holdingsOf({ db }: Tables, userId: string): Promise<Holding[]> {
  const holdings: Holding[] = [];
  for (const place of await placesOf(db, userId)) {
    const table = await holding(db, (held) => tableIfReadable(held, place.gameId));
    const found = { ...place, teams: teamsAt(table, place), speeches: 0, labels: 0, secretRolls: 0 };
    for await (const { audience, events } of personalEntries(db, place)) {
      for (const event of events) {
        if (audience) found.secretRolls++;
        else if (wordless(event) !== event) found[event.kind === "rolled" ? "labels" : "speeches"]++;
      }
    }
    holdings.push(found);
  }
  return holdings;
}

async function eraseWords(db: Db, place: Place): Promise<void> {
  const { gameId } = place;
  // An announcement that names no entry does not say whose it is, so it is known by its events.
  const own = new Set<string>();
  for await (const { number, audience, events } of personalEntries(db, place)) {
    if (audience) await deleteEntry(db, gameId, number);
    else {
      for (const event of events) if (wordless(event) !== event) own.add(JSON.stringify(event));
      await rewriteEntry(db, gameId, number, events.map(wordless));
    }
  }
  await rewriteOutbox(db, gameId, (event) => (own.has(JSON.stringify(event)) ? wordless(event) : event));
}

/** The game goes on as if they had left it, and the channel is told what there is to take up. */
async function carryOnWithout(sitting: Sitting, place: Place): Promise<void> {
  const { db, table, events } = sitting;
  const before = viewpoint(table);
  const teams = teamsAt(table, place);
  const say = (text: string): void => {
    if (table.status !== "ended") events.push({ kind: "noted", topic: "table", text });
  };
  if (teams.length > 0) {
    say(`A player has left the game. /game claim takes up ${listed(teams, "or")}.`);
    applyIntents(sitting, { owner: place.seat, gm: false }, [{ kind: "retire" }]);
  }
  if (place.role === "gm" && gms(table).length === 0) say("The GM has left. Anyone can name a new one with /game gm.");
  if (table.ledger.undo?.by === place.seat) table.ledger.undo = null;
  close(sitting, null, before);
  // Undo would put their teams back into the scene.
  if (teams.length > 0) await dropSnapshots(db, table.id);
}

export interface Erasure {
  left: number;
  deleted: number;
  /** No old copy is left in the database's files. */
  scrubbed: boolean;
}

/** Erases a user from every game, or from none. */
export async function eraseUser(tables: Tables, userId: string): Promise<Erasure> {
  const places = await inTransaction(tables.db, async (db) => {
    const found = await placesOf(db, userId);
    for (const place of found) {
      if (place.alone) {
        await deleteGame(db, place.gameId);
        continue;
      }
      await eraseWords(db, place);
      await vacateSeat(db, place);
      const table = tableIfReadable(db, place.gameId);
      if (table) await carryOnWithout(tables.sitting(db, table), place);
    }
    return found;
  });
  const deleted = places.filter(({ alone }) => alone).length;
  return { left: places.length - deleted, deleted, scrubbed: places.length === 0 || (await scrub(tables.db)) };
}
