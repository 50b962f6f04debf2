import type { Entry } from "../../records/journal.ts";
import type { Audience, Note } from "../../records/notes.ts";
import { EVERYONE, KEEPER_ALONE, noteId, teamsAt } from "../../records/notes.ts";
import type { Table } from "../../records/table.ts";
import { publicNumber } from "../../records/table.ts";
import type { EventOf } from "../../rules/state/events.ts";
import { fold } from "../../rules/text/names.ts";
import { deleteNote, notesOf, saveNote } from "../../store/notes.ts";
import type { Db } from "../../store/schema.ts";
import type { Snapshot } from "../../store/snapshots.ts";
import type { Update } from "./update.ts";

/** Those who were shown the entry, and whomever the event names. */
function audienceOf(table: Table, { audience }: Entry, { to }: EventOf<"learned">): Audience {
  if (audience === null) return EVERYONE;
  const readers = table.seats.flatMap(({ seat, role }) =>
    role !== "gm" && (seat === to || audience.includes(seat)) ? seat : [],
  );
  return { readers, teams: readers.flatMap((seat) => teamsAt(table, seat)) };
}

/** A second Desk is Desk 2, unless it says the same. Only notes that its players read count, or it would tell of others. */
async function keep(db: Db, gameId: string, note: Note): Promise<void> {
  const known = (await notesOf(db, gameId)).filter(
    ({ readers }) => readers === null || note.readers?.every((reader) => readers.includes(reader)),
  );
  for (let copy = 1; ; copy++) {
    const title = copy === 1 ? note.title : `${note.title} ${copy}`;
    const namesakes = known.filter((other) => fold(other.title) === fold(title));
    if (namesakes.length === 0) return saveNote(db, gameId, { ...note, title });
    if (namesakes.some(({ text, picture }) => text === note.text && picture === note.picture)) return;
  }
}

/** Whatever is learned in these entries becomes a note, in the transaction that stores them. */
export function keepLearned({ table, writes, now }: Update, entries: readonly Entry[]): void {
  const learned = entries.flatMap((entry) =>
    entry.events.flatMap((event) => (event.kind === "learned" ? { entry, event } : [])),
  );
  for (const [index, { entry, event }] of learned.entries()) {
    const { title, text, picture = null } = event;
    const note: Note = {
      id: noteId(now, index, title, event.to),
      title,
      text,
      picture,
      keeper: "gm",
      ...audienceOf(table, entry, event),
      author: null,
      entry: entry.number,
      at: now,
      after: publicNumber(table.ledger, entry.number) - 1,
    };
    writes.push((db) => keep(db, table.id, note));
  }
}

/** An undone step takes its notes back. One that the GM has since rewritten is kept, for the GM alone. */
export async function takeNotesBack(db: Db, gameId: string, { entry, lastEntry }: Snapshot): Promise<void> {
  for (const note of await notesOf(db, gameId, [entry, lastEntry])) {
    if (note.author === null) await deleteNote(db, gameId, note.id);
    else await saveNote(db, gameId, { ...note, ...KEEPER_ALONE, entry: null });
  }
}
