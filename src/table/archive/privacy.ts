import type { TableEvent } from "../../records/journal.ts";
import { gms } from "../../records/seats.ts";
import type { Table } from "../../records/table.ts";
import { unlessUnreadable } from "../../records/table.ts";
import { namesOf } from "../../rules/text/names.ts";
import { listed } from "../../rules/text/refusal.ts";
import { scrub } from "../../store/connection.ts";
import { deleteGame, tableIfReadable } from "../../store/games.ts";
import { deleteEntry, personalEntries, rewriteEntry } from "../../store/journal.ts";
import { rewriteOutbox } from "../../store/outbox.ts";
import type { Db } from "../../store/schema.ts";
import { type Membership, membershipsOf, vacateSeat } from "../../store/seats.ts";
import { dropSnapshots } from "../../store/snapshots.ts";
import { cardState, finish } from "../core/finish.ts";
import type { Tables } from "../core/tables.ts";
import { applyIntents, type Update } from "../core/update.ts";

const ERASED = "(erased)";

/** What one game holds about a user. */
export interface PersonalData extends Membership {
  teams: string[];
  speeches: number;
  labels: number;
  secretRolls: number;
}

function teamsAt(table: Table | null, { seat }: Membership): string[] {
  return namesOf(table?.game.teams.filter(({ owner }) => owner === seat) ?? []);
}

/** The event without its author's own words. Its dice stay, so that the game can still be verified. */
function wordless(event: TableEvent): TableEvent {
  if (event.kind === "said" || event.kind === "narrated") return { ...event, text: ERASED };
  return event.kind === "rolled" && event.label !== null ? { ...event, label: null } : event;
}

export async function personalDataOf(tables: Tables, userId: string): Promise<PersonalData[]> {
  const { db } = tables;
  const all: PersonalData[] = [];
  for (const membership of await membershipsOf(db, userId)) {
    const table = await tables.byId(membership.gameId).catch(unlessUnreadable);
    const found = { ...membership, teams: teamsAt(table, membership), speeches: 0, labels: 0, secretRolls: 0 };
    for await (const { audience, events } of personalEntries(db, membership)) {
      for (const event of events) {
        if (audience) found.secretRolls++;
        else if (wordless(event) !== event) found[event.kind === "rolled" ? "labels" : "speeches"]++;
      }
    }
    all.push(found);
  }
  return all;
}

async function eraseWords(db: Db, membership: Membership): Promise<void> {
  const { gameId } = membership;
  // An announcement that names no entry does not say whose it is, so it is known by its events.
  const own = new Set<string>();
  for await (const { number, audience, events } of personalEntries(db, membership)) {
    if (audience) await deleteEntry(db, gameId, number);
    else {
      for (const event of events) if (wordless(event) !== event) own.add(JSON.stringify(event));
      await rewriteEntry(db, gameId, number, events.map(wordless));
    }
  }
  await rewriteOutbox(db, gameId, (event) => (own.has(JSON.stringify(event)) ? wordless(event) : event));
}

/** The game goes on as if they had left it, and the channel is told what there is to take up. */
async function carryOnWithout(update: Update, membership: Membership): Promise<void> {
  const { db, table, events } = update;
  const before = cardState(table);
  const teams = teamsAt(table, membership);
  const say = (text: string): void => {
    if (table.status !== "ended") events.push({ kind: "noted", topic: "table", text });
  };
  if (teams.length > 0) {
    say(`A player has left the game. /game claim takes up ${listed(teams, "or")}.`);
    applyIntents(update, { owner: membership.seat, gm: false }, [{ kind: "retire" }]);
  }
  if (membership.role === "gm" && gms(table).length === 0)
    say("The GM has left. Anyone can name a new one with /game gm.");
  if (table.ledger.undo?.by === membership.seat) table.ledger.undo = null;
  await finish(update, null, before);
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
  const memberships = await tables.transaction(async (db) => {
    const found = await membershipsOf(db, userId);
    for (const membership of found) {
      if (membership.alone) {
        await deleteGame(db, membership.gameId);
        continue;
      }
      await eraseWords(db, membership);
      await vacateSeat(db, membership);
      const table = await tableIfReadable(db, membership.gameId);
      if (table) await carryOnWithout(tables.beginUpdate(db, table), membership);
    }
    return found;
  });
  const deleted = memberships.filter(({ alone }) => alone).length;
  return {
    left: memberships.length - deleted,
    deleted,
    scrubbed: memberships.length === 0 || (await scrub(tables.db)),
  };
}
