import type { Note, Party } from "../../records/notes.ts";
import {
  EVERYONE,
  KEEPER_ALONE,
  keeps,
  mayRemove,
  mayShare,
  noteId,
  partyAt,
  reads,
  withReader,
} from "../../records/notes.ts";
import type { Picture } from "../../records/pictures.ts";
import type { Seat, Table } from "../../records/table.ts";
import { publicNumber } from "../../records/table.ts";
import { fold } from "../../rules/text/names.ts";
import type { Wording } from "../../rules/text/notes.ts";
import { NOTE_LIMITS, readWording } from "../../rules/text/notes.ts";
import { quoted, refuse } from "../../rules/text/refusal.ts";
import { deleteNote, notesOf, saveNote } from "../../store/notes.ts";
import type { Db } from "../../store/schema.ts";
import type { Visit } from "../core/update.ts";
import { requirePlayer } from "../core/update.ts";
import { admitsGm } from "../core/without-gm.ts";
import { dropPicture, keepPictures } from "./pictures.ts";

/*
 * A written note is no step of play: it is not in the journal, and no undo touches it.
 */

/** The only way to a game's notes for anything that is shown. */
export async function notesReadAt(db: Db, table: Table, seat: Seat | undefined): Promise<Note[]> {
  return (await notesOf(db, table.id)).filter((note) => reads(table, seat, note));
}

function store({ table, writes, now }: Visit, note: Omit<Note, "at" | "after">): Note {
  const stamped = { ...note, at: now, after: publicNumber(table.ledger) };
  writes.push((db) => saveNote(db, table.id, stamped));
  return stamped;
}

function requireFreeTitle(known: readonly Note[], title: string): void {
  if (known.some((note) => fold(note.title) === fold(title)))
    refuse(`There is a note called ${quoted(title)} already, which /notes show opens. Give this one another title.`);
}

export function requireRoomForNote(known: readonly Note[], keeper: Party): void {
  const most = keeper === "gm" ? NOTE_LIMITS.gm : NOTE_LIMITS.player;
  if (known.filter((note) => note.keeper === keeper).length >= most)
    refuse(`You keep ${most} notes here, which is the limit. Open one with /notes show, and remove it.`);
}

/**
 * For everyone, unless it is `to` a seat, which may be its writer's own. A picture that comes with nothing but the title
 * of one of their notes is added to that, if it has none.
 */
export async function writeNote(visit: Visit, typed: Wording, to: Seat | null, picture?: Picture): Promise<Note> {
  const { db, table, seat, now } = visit;
  // Nobody could remove an onlooker's.
  if (!admitsGm(table)) requirePlayer(visit, "write notes");
  const { title, text } = readWording(typed);
  const keeper = partyAt(seat);
  const known = await notesReadAt(db, table, seat);
  const bare = known.find((note) => fold(note.title) === fold(title) && keeps(seat, note) && !note.picture);
  const old = picture && !text && !to ? bare : undefined;
  if (!old) {
    requireFreeTitle(known, title);
    requireRoomForNote(known, keeper);
  }
  const audience = to ? withReader(table, { ...KEEPER_ALONE, keeper }, partyAt(to)) : EVERYONE;
  const fresh = { id: noteId(now, seat.seat, title), title, text, keeper, ...audience, author: seat.seat, entry: null };
  const note = store(visit, { ...(old ?? fresh), picture: picture?.id ?? null });
  keepPictures(visit, picture ? [picture] : []);
  return note;
}

export function requireKeeper(seat: Seat | undefined, note: Note): void {
  if (!keeps(seat, note))
    refuse(`Only ${note.keeper === "gm" ? "the GM" : "its writer"} can edit that note. /notes add writes your own.`);
}

export async function editNote(visit: Visit, note: Note, typed: Wording): Promise<Note> {
  const { db, table, seat } = visit;
  requireKeeper(seat, note);
  const { title, text } = readWording(typed);
  if (title === note.title && text === note.text) return note;
  if (fold(title) !== fold(note.title)) requireFreeTitle(await notesReadAt(db, table, seat), title);
  return store(visit, { ...note, title, text, author: seat.seat });
}

export function requireSharer(seat: Seat | undefined, note: Note): void {
  if (!mayShare(seat, note)) refuse("Only its writer can share that note. /notes add writes your own.");
}

/** With one more person, or with null everyone. */
export function shareNote(visit: Visit, note: Note, to: Seat | null): Note {
  requireSharer(visit.seat, note);
  if (note.readers === null) return note;
  return store(visit, { ...note, ...(to ? withReader(visit.table, note, partyAt(to)) : EVERYONE) });
}

export function requireRemover(table: Table, seat: Seat | undefined, note: Note): void {
  if (mayRemove(seat, note)) return;
  const who = note.keeper === "gm" ? "the GM" : admitsGm(table) ? "its writer or the GM" : "its writer";
  refuse(`Only ${who} can remove that note, so it stays.`);
}

export function removeNote(visit: Visit, note: Note): void {
  const { table, seat, writes } = visit;
  requireRemover(table, seat, note);
  writes.push((db) => deleteNote(db, table.id, note.id));
  dropPicture(visit, note.picture);
}
