import { setImmediate } from "node:timers/promises";
import type { ChallengeData } from "../../records/challenge.ts";
import type { Entry, TableEvent } from "../../records/journal.ts";
import { hasWords } from "../../records/journal.ts";
import { gms } from "../../records/seats.ts";
import type { Table } from "../../records/table.ts";
import { unlessUnreadable } from "../../records/table.ts";
import { partyTeams } from "../../rules/state/party.ts";
import { namesOf } from "../../rules/text/names.ts";
import { listed } from "../../rules/text/refusal.ts";
import { challengeDataOf, deleteChallengeData } from "../../store/challenges.ts";
import { scrub } from "../../store/connection.ts";
import { deleteEntry, personalEntries, rewriteEntry } from "../../store/journal.ts";
import { discardGame, purgeGame } from "../../store/limbo.ts";
import { deleteWrittenBy, notesOf } from "../../store/notes.ts";
import { picturesOf } from "../../store/pictures.ts";
import { deleteSavedTeams } from "../../store/saved-teams.ts";
import type { Db } from "../../store/schema.ts";
import { type Membership, membershipsOf, vacateSeat } from "../../store/seats.ts";
import { dropSnapshots } from "../../store/snapshots.ts";
import { eraseFromLeagues } from "../club/leagues.ts";
import { closeGame } from "../core/closing.ts";
import { cutShort } from "../core/errors.ts";
import { finish } from "../core/finish.ts";
import type { Tables } from "../core/tables.ts";
import { applyIntents, type Update } from "../core/update.ts";

const ERASED = "(erased)";

/** What one game holds about a user. */
export interface PersonalData extends Membership {
  teams: string[];
  speeches: number;
  labels: number;
  secretRolls: number;
  notes: number;
  /** Those that others have sent to them alone, which are their writers' to erase. */
  notesReceived: number;
  pictures: number;
}

function teamsAt(table: Table | null, { seat }: Membership): string[] {
  return namesOf(table?.game.teams.filter(({ owner }) => owner === seat) ?? []);
}

/** The event without its author's own words. Its dice stay, so that the game can still be verified. */
function wordless(event: TableEvent): TableEvent {
  if (event.kind === "said" || event.kind === "narrated") return hasWords(event) ? { ...event, text: ERASED } : event;
  return event.kind === "rolled" && event.label !== null ? { ...event, label: null } : event;
}

async function noteCounts(
  db: Db,
  { gameId, seat }: Membership,
): Promise<Pick<PersonalData, "notes" | "notesReceived" | "pictures">> {
  const notes = await notesOf(db, gameId);
  return {
    notes: notes.filter(({ author }) => author === seat).length,
    notesReceived: notes.filter(({ readers }) => readers?.includes(seat)).length,
    pictures: (await picturesOf(db, gameId)).filter(({ author }) => author === seat).length,
  };
}

export async function personalDataOf(tables: Tables, userId: string): Promise<PersonalData[]> {
  const { db } = tables;
  const all: PersonalData[] = [];
  for (const membership of await membershipsOf(db, userId)) {
    const table = await tables.byId(membership.gameId).catch(unlessUnreadable);
    const found = {
      ...membership,
      teams: teamsAt(table, membership),
      speeches: 0,
      labels: 0,
      secretRolls: 0,
      ...(await noteCounts(db, membership)),
    };
    for await (const entries of personalEntries(db, membership)) {
      for (const { audience, events } of entries) {
        if (audience) {
          found.speeches += events.filter(({ kind }) => kind === "said" || kind === "narrated").length;
          found.secretRolls += events.filter(({ kind }) => ["rolled", "action", "goal-check"].includes(kind)).length;
        } else for (const { kind } of events.filter(hasWords)) found[kind === "rolled" ? "labels" : "speeches"]++;
      }
    }
    all.push(found);
  }
  return all;
}

export function challengesAbout({ db }: Tables, userId: string): Promise<ChallengeData> {
  return challengeDataOf(db, userId);
}

async function eraseWords(db: Db, gameId: string, entries: readonly Entry[]): Promise<void> {
  for (const { number, audience, events } of entries) {
    if (audience) await deleteEntry(db, gameId, number);
    else await rewriteEntry(db, gameId, number, events.map(wordless));
  }
}

/** The game goes on as if they had left it, and the channel is told what there is to take up. */
async function carryOnWithout(update: Update, membership: Membership): Promise<void> {
  const { table, events, writes } = update;
  const vacant = { userId: null, name: null, role: "left", awayUntil: null, waiting: null } as const;
  table.seats = table.seats.map((seat) => (seat.seat === membership.seat ? { ...seat, ...vacant } : seat));
  const teams = teamsAt(table, membership);
  const say = (text: string): void => {
    if (table.status !== "ended") events.push({ kind: "noted", topic: "table", text });
  };
  if (teams.length > 0) {
    const { challenge } = table.ledger;
    say(`A player has left the game.${challenge ? "" : ` /game claim takes up ${listed(teams, "or")}.`}`);
    // Nobody can take their place in a challenge.
    if (challenge && table.game.scene) {
      applyIntents(update, { owner: membership.seat, gm: false }, [{ kind: "concede" }]);
      table.status = "playing";
    }
    applyIntents(update, { owner: membership.seat, gm: false }, [{ kind: "retire" }]);
  }
  if (table.game.selfRun && teams.length > 0 && table.status !== "ended" && partyTeams(table.game).length === 0)
    closeGame(update, `${table.name} is left unfinished.`);
  if (membership.role === "gm" && gms(table).length === 0)
    say("The GM has left. Anyone can name a new one with /game gm.");
  if (table.ledger.undo?.by === membership.seat) table.ledger.undo = null;
  await finish(update, null);
  // Undo would put their teams back into the scene.
  if (teams.length > 0) writes.push((db) => dropSnapshots(db, table.id));
}

export interface Erasure {
  left: number;
  deleted: number;
  /** Teams in their collection. */
  saved: number;
  /** No old copy is left in the database's files. */
  scrubbed: boolean;
}

/** The seat goes last: it is how their words are found, so an erasure that is cut short can be finished. */
async function eraseFromGame(tables: Tables, userId: string, gameId: string): Promise<"left" | "deleted" | null> {
  // Read again now that it is our turn, since somebody may have joined.
  const [membership] = await membershipsOf(tables.db, userId, gameId);
  if (!membership) return null;
  if (membership.alone) {
    await tables.transaction((db) => discardGame(db, gameId));
    await purgeGame(tables.db, gameId);
    return "deleted";
  }
  for await (const entries of personalEntries(tables.db, membership))
    await tables.transaction((db) => eraseWords(db, gameId, entries));
  await tables.transaction((db) => deleteWrittenBy(db, membership));
  const table = await tables.byId(gameId).catch(unlessUnreadable);
  if (table) {
    const update = tables.beginUpdate(table);
    await carryOnWithout(update, membership);
    await tables.commit(update);
  } else await vacateSeat(tables.db, membership);
  return "left";
}

/** Erases a user from every game, one after another, and then their collection. */
export async function eraseUser(tables: Tables, userId: string): Promise<Erasure> {
  const games = { left: 0, deleted: 0 };
  // First, so that none is accepted, and seats them again, meanwhile.
  const challenges = await tables.transaction((db) => deleteChallengeData(db, userId)).catch(cutShort);
  const leagues = await eraseFromLeagues(tables, userId).catch(cutShort);
  for (const { gameId, channelId } of await membershipsOf(tables.db, userId)) {
    const fate = await tables.inTurn(channelId, () => eraseFromGame(tables, userId, gameId)).catch(cutShort);
    if (fate) games[fate]++;
    await setImmediate();
  }
  const saved = await deleteSavedTeams(tables.db, userId).catch(cutShort);
  return {
    ...games,
    saved,
    scrubbed: (games.left + games.deleted + saved === 0 && !challenges && !leagues) || (await scrub(tables.db)),
  };
}
