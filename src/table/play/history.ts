import { setImmediate } from "node:timers/promises";
import type { Entry, TableEvent } from "../../records/journal.ts";
import { keeps, type Note } from "../../records/notes.ts";
import { seatOf } from "../../records/seats.ts";
import type { Seat, Table } from "../../records/table.ts";
import { publicNumber, unlessUnreadable } from "../../records/table.ts";
import { refuse } from "../../rules/text/refusal.ts";
import { entriesUpTo, entryNumbered, publicEntryBack } from "../../store/journal.ts";
import { gamesOfUser } from "../../store/seats.ts";
import type { Tables } from "../core/tables.ts";
import { HOUR } from "../core/waits.ts";
import { notesReadAt } from "./notes.ts";

/** A recap reads no further back than this, so that its cost does not grow with the journal. */
const RECAP_REACH = 200;
/** Nor does it tell more events than this, of which one entry in a large battle has hundreds. */
const RECAP_EVENTS = 1000;

function maySee(table: Table, userId: string, { audience }: Entry): boolean {
  const seat = seatOf(table, userId);
  return audience === null || (seat !== undefined && audience.includes(seat.seat));
}

/** All of the journal that someone may see, oldest first. */
export async function* journalFor({ db }: Tables, table: Table, userId: string): AsyncGenerator<Entry> {
  for await (const entry of entriesUpTo(db, table.id, table.ledger.entries))
    if (maySee(table, userId, entry)) yield entry;
}

export interface Missed {
  entries: Entry[];
  /** Entries since their last move that lie beyond a recap's reach. */
  earlier: number;
}

/** Nothing else tells a GM of a secret roll, or anyone of a whisper, so it stays in their recap this long, even if they have acted. */
const SECRETS_LINGER = 7 * 24 * HOUR;

/** What has happened since someone last acted, as far as they may see it. */
export async function missedBy(tables: Tables, table: Table, userId: string): Promise<Missed> {
  const seat = seatOf(table, userId);
  const since = seat?.lastEntry ?? 0;
  // Only public entries are counted, or the GM's secrets would cut a player's recap short.
  const from = (await publicEntryBack(tables.db, table.id, table.ledger.entries, RECAP_REACH)) ?? 0;
  const lingers = (entry: Entry): boolean =>
    entry.audience !== null && entry.seat !== seat?.seat && entry.at > tables.clock() - SECRETS_LINGER;
  const missed: Entry[] = [];
  const after = Math.max(
    from,
    Math.min(since, ...table.ledger.unseen.latest.map((number) => number - 1), seat?.role === "gm" ? from : since),
  );
  for await (const entry of entriesUpTo(tables.db, table.id, table.ledger.entries, after))
    if ((entry.number > since || lingers(entry)) && !entry.undone && maySee(table, userId, entry)) missed.push(entry);

  const entries: Entry[] = [];
  let told = 0;
  for (const entry of missed.toReversed()) {
    if (told < RECAP_EVENTS || entry.audience) entries.unshift(entry);
    told += entry.events.length;
  }
  return { entries, earlier: Math.max(0, from - since) + missed.length - entries.length };
}

/** The notes that others have written, changed or shared since then. Nothing else tells of a private one, so it lingers too. */
export async function notesMissed(tables: Tables, table: Table, seat: Seat | undefined): Promise<Note[]> {
  const since = publicNumber(table.ledger, seat?.lastEntry ?? 0);
  const isNew = (note: Note): boolean =>
    note.after >= since || (note.readers !== null && note.at > tables.clock() - SECRETS_LINGER);
  const isOwn = (note: Note): boolean => (note.readers ? keeps(seat, note) : note.author === seat?.seat);
  return (await notesReadAt(tables.db, table, seat)).filter((note) => isNew(note) && !isOwn(note));
}

/** Someone's games, in any channel. One that cannot be read is left out rather than spoil the rest. */
export async function tablesOf(tables: Tables, userId: string, which: "all" | "waiting"): Promise<Table[]> {
  const found: Table[] = [];
  for (const id of await gamesOfUser(tables.db, userId, which)) {
    const table = await tables.byId(id).catch(unlessUnreadable);
    if (table) found.push(table);
    await setImmediate();
  }
  return found;
}

/** The entry that a button names by its public number, or 0 if there is none. */
export async function entryShownAs({ db }: Tables, { id, ledger }: Table, shown: number): Promise<number> {
  const back = publicNumber(ledger) - shown;
  return (Number.isSafeInteger(back) && back >= 0 && (await publicEntryBack(db, id, ledger.entries, back))) || 0;
}

/** The words of a whisper, for the two whom they are between. */
export async function whisperIn(tables: Tables, table: Table, userId: string, shown: number): Promise<TableEvent[]> {
  const number = await entryShownAs(tables, table, shown);
  const told = (await entryNumbered(tables.db, table.id, number))?.events.find((event) => event.kind === "whispered");
  if (!told) refuse("That whisper is not in this game's story. /game log has all that is.");
  if (![told.from, told.to].includes(seatOf(table, userId)?.seat ?? 0)) refuse("That whisper is for somebody else.");
  const words = await entryNumbered(tables.db, table.id, number - 1);
  return words?.audience && maySee(table, userId, words) ? words.events : refuse("Those words have been erased.");
}

/** The events of a card's entries, from `first` to `last`. A card tells no secret roll, and so nor does this. */
export async function eventsIn(tables: Tables, table: Table, from: number, to: number): Promise<TableEvent[]> {
  const { db } = tables;
  const [first, last] = [await entryShownAs(tables, table, from), await entryShownAs(tables, table, to)];
  const events: TableEvent[] = [];
  for await (const entry of entriesUpTo(db, table.id, last, first - 1))
    if (entry.audience === null) events.push(...entry.events);
  return events.length > 0 ? events : refuse("Those dice are not in this game's story. /game log has all that is.");
}
