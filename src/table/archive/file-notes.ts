import { setImmediate } from "node:timers/promises";
import type { Note } from "../../records/notes.ts";
import { noteId, teamsAt } from "../../records/notes.ts";
import type { Picture } from "../../records/pictures.ts";
import { dataAddress, picturesIn } from "../../records/pictures.ts";
import type { Seat, Table } from "../../records/table.ts";
import { saveNote } from "../../store/notes.ts";
import { pictureBytes, savePicture } from "../../store/pictures.ts";
import type { Db } from "../../store/schema.ts";
import type { Tables } from "../core/tables.ts";
import { notesReadAt } from "../play/notes.ts";
import type { FileNote } from "./game-file.ts";
import { MOST_NOTES } from "./game-file.ts";

/** A file names no person, so a private note is for the teams of those who read it. */
function fileNote(table: Table, { title, text, picture, keeper, readers, teams, at }: Note): FileNote {
  const theirs = [...teams, ...[keeper, ...(readers ?? [])].flatMap((party) => teamsAt(table, party))];
  return { title, text, picture, at, teams: readers && [...new Set(theirs)] };
}

export interface Packed {
  notes: FileNote[];
  /** As data addresses. */
  pictures: string[];
  /** How many notes there was no room for. */
  leftOut: number;
}

/** The pictures that the file's `contents` name, and the notes that its reader may read, in so many bytes. */
export async function packNotes(
  db: Db,
  table: Table,
  reader: Seat | undefined,
  contents: unknown,
  room: number,
): Promise<Packed> {
  const pictures = new Map<string, string>();
  let left = room;
  const pack = async (note: FileNote | null, id: string | null): Promise<boolean> => {
    const bytes = id && !pictures.has(id) ? await pictureBytes(db, id) : undefined;
    const address = bytes ? dataAddress(bytes) : "";
    const size = Buffer.byteLength(`,\n${JSON.stringify(note)},\n""`) + address.length;
    if (size > left) return false;
    left -= size;
    if (id && address) pictures.set(id, address);
    return true;
  };
  for (const id of picturesIn(contents)) await pack(null, id);
  const all = await notesReadAt(db, table, reader);
  const notes: FileNote[] = [];
  for (const note of all.toSorted((a, b) => Number(b.keeper === "gm") - Number(a.keeper === "gm"))) {
    const entry = fileNote(table, note);
    if (notes.length < MOST_NOTES && (await pack(entry, note.picture))) notes.push(entry);
  }
  return { notes, pictures: [...pictures.values()], leftOut: all.length - notes.length };
}

const NOTES_AT_ONCE = 50;

/** For a game in limbo. Whoever imports a file has read all that is in it, so every note becomes the GM's to keep. */
export async function unpackNotes(
  tables: Tables,
  gameId: string,
  notes: readonly FileNote[],
  pictures: readonly Picture[],
): Promise<void> {
  for (const picture of pictures) {
    await setImmediate();
    await savePicture(tables.db, gameId, { ...picture, author: null, at: tables.clock() });
  }
  const all = notes.map(({ teams, ...note }): Note => {
    const audience = { readers: teams && [], teams: teams ?? [] };
    return { ...note, ...audience, id: noteId(note, teams), keeper: "gm", author: null, entry: null, after: 0 };
  });
  while (all.length > 0) {
    await setImmediate();
    const page = all.splice(0, NOTES_AT_ONCE);
    await tables.transaction(async (db) => {
      for (const note of page) await saveNote(db, gameId, note);
    });
  }
}
