import type { Attachment } from "discord.js";
import type { Person } from "../records/seats.ts";
import { publicView, seatNumbered, seatOf, takeSeat } from "../records/seats.ts";
import type { SeenTable } from "../records/table.ts";
import type { Adventure, AdventureScene } from "../rules/adventures/format.ts";
import { startOf } from "../rules/text/limits.ts";
import { candidates, fold } from "../rules/text/names.ts";
import type { Wording } from "../rules/text/notes.ts";
import { quoted, refuse } from "../rules/text/refusal.ts";
import type { Leftovers } from "../table/adventures/adventures.ts";
import type { ReadNote } from "../table/adventures/handouts.ts";
import {
  adventuresInUse,
  editHandout,
  giveOut,
  handoutsIn,
  keepAsHandout,
  mayBeHandout,
  notesReadBy,
  removeHandout,
} from "../table/adventures/handouts.ts";
import type { Outcome } from "../table/core/finish.ts";
import { requireExpected } from "../table/core/tables.ts";
import type { Visit } from "../table/core/update.ts";
import { notesMissed } from "../table/play/history.ts";
import {
  editNote,
  removeNote,
  requireKeeper,
  requireRemover,
  requireSharer,
  shareNote,
  writeNote,
} from "../table/play/notes.ts";
import { storedPicture } from "../table/play/pictures.ts";
import { buttonRows } from "../views/message/controls.ts";
import { bold } from "../views/message/markdown.ts";
import type { Listing, Passage } from "../views/message/paging.ts";
import { pageOf } from "../views/message/paging.ts";
import type { NotePress } from "../views/message/presses.ts";
import type { Reply } from "../views/message/reply.ts";
import { notesFor } from "../views/pages/adventure.ts";
import type { Reader } from "../views/pages/notes.ts";
import {
  handoutButtons,
  newNotesPassages,
  noteDone,
  noteForm,
  noteReply,
  notesListing,
  pictureFiles,
  readersPing,
  removalQuestion,
  shareChooser,
} from "../views/pages/notes.ts";
import { panelButton } from "../views/pages/panel.ts";
import type { Entries } from "../views/turn/forms.ts";
import { entriesShown, entryBlocks, refusedForm } from "../views/turn/forms.ts";
import type { Call, Response } from "./call.ts";
import { uploadedPicture } from "./files.ts";
import { inPublic } from "./sharing.ts";
import type { Suggester } from "./suggest.ts";

function readerAt({ caller }: Call, table: SeenTable): Reader {
  return { table, seat: seatOf(table, caller.user.id) };
}

/** One that is somebody else's is answered as one that has gone. */
function withId(notes: readonly ReadNote[], id: string): ReadNote {
  return (
    notes.find((note) => note.id === id) ??
    refuse("That note has been removed or given out, or is not one of yours. /notes show lists those that are.")
  );
}

function titled(notes: readonly ReadNote[], typed: string): ReadNote[] {
  const all = notes.map((note) => ({ name: note.title, note }));
  const exact = all.filter(({ name }) => fold(name) === fold(typed));
  return (exact.length > 0 ? exact : candidates(all, typed)).map(({ note }) => note);
}

export const noteTitles: Suggester = async ({ call, table }) => {
  const notes = table ? await notesReadBy(call.tables.db, table, readerAt(call, table).seat) : [];
  return notes.map(({ title }) => startOf(title, 100));
};

/** All of its reader's notes, or those whose title or text has these words. */
export async function listNotes(call: Call, about: string): Promise<Listing> {
  const reader = readerAt(call, await call.tables.readSeen(call.caller));
  const notes = await notesReadBy(call.tables.db, reader.table, reader.seat);
  return notesListing(reader, about ? matching(notes, about) : notes);
}

function matching(notes: readonly ReadNote[], typed: string): ReadNote[] {
  const byTitle = titled(notes, typed);
  return byTitle.length > 0
    ? byTitle
    : notes.filter(({ title, text }) => fold(`${title} ${text}`).includes(fold(typed)));
}

export type Opened = [adventure: Adventure, scene: AdventureScene, leftovers?: Leftovers | undefined];

/** The GM's notes on a scene, with a button for each of its handouts that is still to be given out. */
export async function sceneNotes(call: Call, ...[adventure, scene, leftovers]: Opened): Promise<Reply> {
  const { table, seat } = readerAt(call, await call.tables.readSeen(call.caller));
  const waiting = handoutsIn(await notesReadBy(call.tables.db, table, seat), { adventure, scene });
  return {
    ...notesFor(adventure, scene, leftovers),
    rows: buttonRows([...handoutButtons(table.id, waiting), panelButton(table.id)]),
  };
}

async function opened(call: Call, reader: Reader, note: ReadNote): Promise<Reply> {
  const { prepared } = note;
  if (prepared && !prepared.handout) return sceneNotes(call, prepared.adventure, prepared.scene);
  return noteReply(reader, note, await storedPicture(call.tables, note.picture));
}

export async function showNotes(call: Call, typed: string): Promise<Reply> {
  const reader = readerAt(call, await call.tables.readSeen(call.caller));
  const notes = await notesReadBy(call.tables.db, reader.table, reader.seat);
  const about = fold(typed);
  const [first, ...others] = about ? matching(notes, about) : notes;
  if (about && !first) refuse(`None of your notes speaks of ${quoted(typed)}. /notes show alone lists them all.`);
  if (about && first && others.length === 0) return opened(call, reader, first);
  return pageOf(notesListing(reader, first ? [first, ...others] : []), { listing: "notes", page: 0, about });
}

/** Changes the game, and gives back the note that came of it. */
async function change(
  { tables, caller }: Call,
  gameId: string | null,
  work: (visit: Visit) => Promise<ReadNote>,
): Promise<[Outcome, ReadNote]> {
  let note: ReadNote | undefined;
  const keep = async (visit: Visit): Promise<void> => {
    note = await work(visit);
  };
  const outcome = await tables.visit(caller, keep, gameId ? { gameId } : undefined);
  if (!note) throw new Error("The visit made no note");
  return [outcome, note];
}

/** The same, for the note that a button names, as it is by the time that the visit has its turn. */
function changePressed(
  call: Call,
  { gameId, id }: NotePress,
  work: (visit: Visit, note: ReadNote) => Promise<ReadNote> | ReadNote,
): Promise<[Outcome, ReadNote]> {
  return change(call, gameId, async (visit) =>
    work(visit, withId(await notesReadBy(visit.db, visit.table, visit.seat), id)),
  );
}

function shown(call: Call, [{ table }, note]: [Outcome, ReadNote]): Promise<Reply> {
  return opened(call, readerAt(call, publicView(table)), note);
}

/** Anyone can read the options of a command that is answered in public, so only a note for everyone is. */
async function written(call: Call, made: [Outcome, ReadNote]): Promise<Response> {
  const [outcome, note] = made;
  if (note.readers) return { ...outcome, first: await shown(call, made) };
  return { ...outcome, aside: await inPublic(call, () => shown(call, made)) };
}

export async function addNote(
  call: Call,
  typed: Wording,
  to: Person | null,
  upload: Attachment | null,
): Promise<Response> {
  // Asked again as the note is stored. This only spares the download.
  if (upload) await call.tables.readHere(call.caller);
  const picture = upload ? await uploadedPicture(upload) : undefined;
  const write = (visit: Visit): Promise<ReadNote> => writeNote(visit, typed, to && takeSeat(visit.table, to), picture);
  return written(call, await change(call, null, write));
}

export async function submitNote(call: Call, press: NotePress, entries: Entries): Promise<Response> {
  const { title = "", text = "" } = entries;
  const secret = entries.secret === "yes";
  try {
    if (!press.id)
      return await written(
        call,
        await change(call, press.gameId, (visit) => writeNote(visit, { title, text }, secret ? visit.seat : null)),
      );
    const made = await changePressed(call, press, (visit, note) =>
      note.prepared ? editHandout(visit, note.prepared, { title, text }) : editNote(visit, note, { title, text }),
    );
    return { ...made[0], first: await shown(call, made) };
  } catch (error) {
    return refusedForm(error, entryBlocks(entries), { ...press, act: "retry" });
  }
}

/** A handout is announced as any step is. A note that was written is shown by the reply. */
async function give(call: Call, press: NotePress): Promise<Response> {
  const made = await changePressed(call, press, async (visit, note) => {
    const to = press.to ? seatNumbered(visit.table, Number(press.to)) : null;
    if (to !== null && !to?.userId) refuse("That person is no longer in the game. Press Share… again.");
    if (!note.prepared) return shareNote(visit, note, to);
    await giveOut(visit, note, to);
    return note;
  });
  const [outcome, note] = made;
  const reader = readerAt(call, publicView(outcome.table));
  if (press.to) {
    const notes = await notesReadBy(call.tables.db, reader.table, reader.seat);
    const theirs = notes.find((each) => !each.prepared && each.text === note.text && each.readers?.includes(+press.to));
    return { ...outcome, forGm: [], first: await opened(call, reader, note.prepared ? (theirs ?? note) : note) };
  }
  const { prepared } = note;
  const done = `Everyone can read ${bold(note.title)}.`;
  // The GM is left with the scene's notes, and the rest of its handouts.
  const first = prepared
    ? { ...(await sceneNotes(call, prepared.adventure, prepared.scene)), content: done }
    : noteDone(done);
  if (!prepared) return { ...outcome, first, aside: await inPublic(call, () => shown(call, made)) };
  const files = pictureFiles(note, await storedPicture(call.tables, note.picture));
  const picture = files.length > 0 ? await inPublic(call, () => ({ content: `🖼️ ${bold(note.title)}`, files })) : null;
  return { ...outcome, first, aside: picture };
}

async function erase(call: Call, press: NotePress): Promise<Response> {
  const [outcome, { title }] = await changePressed(call, press, async (visit, note) => {
    if (note.prepared) await removeHandout(visit, note.prepared);
    else removeNote(visit, note);
    return note;
  });
  return { ...outcome, first: noteDone(`${bold(title)} has been removed from the notes.`) };
}

/** `text` is that of the message which the button is on. */
export async function pressedNote(call: Call, press: NotePress, text: string): Promise<Response> {
  const { tables, caller } = call;
  const { act, gameId, id } = press;
  if (act === "give") return give(call, press);
  if (act === "erase") return erase(call, press);
  if (act === "prepare") {
    const made = await changePressed(call, press, (visit, note) => keepAsHandout(visit, note, press.to));
    return { ...made[0], first: await shown(call, made) };
  }
  // A form would be filled in for nothing in a side thread.
  const table = await (act === "open" ? tables.readSeen(caller) : tables.readSeenHere(caller));
  requireExpected(table, { gameId });
  if (act === "retry") return { form: noteForm(press, entriesShown(text)) };
  if (!id) return { form: noteForm(press, {}) };
  const reader = readerAt(call, table);
  const note = withId(await notesReadBy(tables.db, table, reader.seat), id);
  switch (act) {
    case "open":
      return { replace: await opened(call, reader, note) };
    case "edit":
      requireKeeper(reader.seat, note);
      return { form: noteForm(press, { title: note.title, text: note.text }) };
    case "share": {
      requireSharer(reader.seat, note);
      const [adventure] = mayBeHandout(note) ? await adventuresInUse(tables.db, table) : [];
      return { replace: shareChooser(reader, note, adventure) };
    }
    case "ping":
      requireSharer(reader.seat, note);
      return inPublic(call, () => readersPing(reader, note));
    case "remove":
      requireRemover(table, reader.seat, note);
      return { replace: removalQuestion(reader, note) };
  }
}

/** What has been added, changed or shared since someone last acted, by anyone else. */
export async function newNotes(call: Call, table: SeenTable): Promise<Passage[]> {
  const { seat } = readerAt(call, table);
  return newNotesPassages(table, await notesMissed(call.tables, table, seat));
}
