import type { ModalBuilder } from "@discordjs/builders";
import type { Note } from "../../records/notes.ts";
import { keeps, mayRemove, mayShare, partyAt, reads } from "../../records/notes.ts";
import { isVacant, seatNumbered, takesPart } from "../../records/seats.ts";
import type { Seat, SeenTable } from "../../records/table.ts";
import type { Adventure } from "../../rules/adventures/format.ts";
import type { Owner } from "../../rules/dice/dice.ts";
import { oneLine } from "../../rules/text/names.ts";
import { NOTE_LIMITS } from "../../rules/text/notes.ts";
import { listed } from "../../rules/text/refusal.ts";
import type { ReadNote } from "../../table/adventures/handouts.ts";
import { sceneId } from "../../table/adventures/handouts.ts";
import type { Control } from "../message/controls.ts";
import { buttonRows, menuRows } from "../message/controls.ts";
import { bold, capitalised, clipped, displayNames, plain, subtext } from "../message/markdown.ts";
import type { Listing, Passage } from "../message/paging.ts";
import type { NotePress, Press } from "../message/presses.ts";
import type { Reply } from "../message/reply.ts";
import { COLOURS } from "../message/reply.ts";
import { quotedSpeech } from "../story/speech.ts";
import { type Entries, formOf } from "../turn/forms.ts";

/** Somebody at a table, who may have no seat. */
export interface Reader {
  table: SeenTable;
  seat: Seat | undefined;
}

const NOTES_A_MENU = 15;

/** Opens its presser's own list. */
const ALL_NOTES: Press = { kind: "page", listing: "notes", page: 0, about: "" };
const TO_ALL_NOTES: Control = { label: "All notes", press: ALL_NOTES };

function pressOn(gameId: string, id: string, act: NotePress["act"], to = ""): NotePress {
  return { kind: "note", gameId, act, id, to };
}

/** Everyone but its keeper who reads a private note, in words. */
function readerNames(table: SeenTable, { readers, teams }: Note): string[] {
  const seated: Owner[] = (readers ?? []).filter((party) => party === "gm" || !isVacant(seatNumbered(table, party)));
  const heirs = table.game.teams.filter(({ id, owner }) => teams.includes(id) && !seated.includes(owner));
  return [...seated.map(displayNames(table)), ...heirs.map(({ name }) => `whoever plays ${plain(name)}`)];
}

function audienceText(table: SeenTable, note: ReadNote): string {
  const { prepared, readers, keeper } = note;
  if (prepared?.handout) return `a handout for ${plain(prepared.scene.name)}`;
  if (prepared) return `the GM's notes on scene ${prepared.adventure.scenes.indexOf(prepared.scene) + 1}`;
  const writer = displayNames(table)(keeper);
  if (readers === null) return keeper === "gm" ? "for everyone" : `for everyone, by ${writer}`;
  const others = readerNames(table, note);
  return others.length > 0 ? `from ${writer} to ${listed(others, "and", 4)}` : `for ${writer} alone`;
}

function iconOf({ readers, picture }: Note): string {
  return readers ? "🔒" : picture ? "🖼️" : "📝";
}

/** A menu shows no spoiler as one, so what it covers is left out. */
function optionFor({ id: gameId }: SeenTable, note: Note): Control {
  const detail = oneLine(note.text).replace(/\|\|.*?\|\|/g, "…");
  return {
    label: note.title,
    detail: detail || (note.picture ? "A picture" : ""),
    press: pressOn(gameId, note.id, "open"),
  };
}

export function notesListing({ table }: Reader, notes: readonly ReadNote[]): Listing {
  const groups = Array.from({ length: Math.ceil(notes.length / NOTES_A_MENU) }, (_, at) =>
    notes.slice(at * NOTES_A_MENU, (at + 1) * NOTES_A_MENU),
  );
  const write = buttonRows([{ label: "Write a note…", press: pressOn(table.id, "", "edit") }]);
  const passages = groups.map((group, at) => ({
    lines: group.map((note) => `${iconOf(note)} ${bold(note.title)} · ${audienceText(table, note)}`),
    rows: [
      ...menuRows(
        `notes-${at}`,
        "Read a note…",
        group.map((note) => optionFor(table, note)),
      ),
      ...(at === 0 ? write : []),
    ],
  }));
  const none = "You have no notes here yet. Clues that are found are kept here, and `/notes add` keeps anything else.";
  return { title: "Notes", passages: notes.length > 0 ? passages : [{ lines: [none], rows: write }] };
}

/** For a recap. */
export function newNotesPassages(table: SeenTable, notes: readonly Note[]): Passage[] {
  const titles = notes.map((note) => `${note.readers ? "🔒 " : ""}${bold(note.title)}`);
  const rows = menuRows(
    "notes",
    "Read a note…",
    notes.map((note) => optionFor(table, note)),
  );
  return notes.length > 0 ? [{ lines: [`📝 New in \`/notes show\`: ${listed(titles, "and", 6)}.`], rows }] : [];
}

/** One tap each. */
export function handoutButtons(gameId: string, handouts: readonly Note[]): Control[] {
  const gifts = handouts.map(({ id, title }) => ({ label: `Give out: ${title}`, press: pressOn(gameId, id, "give") }));
  return gifts.length > 0 ? [...gifts, TO_ALL_NOTES] : [];
}

/** The people, other than this one, who read a private note. */
function othersReading({ table, seat }: Reader, note: Note): Seat[] {
  if (note.readers === null) return [];
  return table.seats.filter(
    (other) => other !== seat && !isVacant(other) && reads(table, other, note) && !keeps(other, note),
  );
}

function buttonsOn(reader: Reader, note: ReadNote): Control[] {
  const { table, seat } = reader;
  const button = (shown: boolean, label: string, act: NotePress["act"]): Control[] =>
    shown ? [{ label, press: pressOn(table.id, note.id, act) }] : [];
  const handout = Boolean(note.prepared);
  return [
    ...button(handout, "Give it out", "give"),
    ...button(keeps(seat, note), "Edit…", "edit"),
    ...button(mayShare(seat, note) && note.readers !== null, "Share…", "share"),
    ...button(mayShare(seat, note) && note.readers === null, "Show the channel", "give"),
    ...button(mayShare(seat, note) && othersReading(reader, note).length > 0, "Ping its readers", "ping"),
    ...button(mayRemove(seat, note), "Remove…", "remove"),
    TO_ALL_NOTES,
  ];
}

/** `picture` is the note's own, if it is still stored. */
export function noteReply(reader: Reader, note: ReadNote, picture?: Buffer): Reply {
  const about = `${capitalised(audienceText(reader.table, note))}.`;
  const lines = [
    `### ${iconOf(note)} ${plain(note.title)}`,
    ...(note.text ? quotedSpeech(note.text) : []),
    subtext(about),
  ];
  return {
    panels: [{ lines, runsOn: true, colour: note.readers ? COLOURS.quiet : COLOURS.story }],
    files: pictureFiles(note, picture),
    rows: buttonRows(buttonsOn(reader, note)),
  };
}

export function pictureFiles({ title }: Note, bytes: Buffer | undefined): NonNullable<Reply["files"]> {
  return bytes ? [{ name: "picture.webp", bytes, alt: title }] : [];
}

export function noteForm(press: NotePress, { title, text, secret }: Entries): ModalBuilder {
  const own = {
    id: "secret",
    label: "Keep it to myself",
    hint: "You can share it later",
    checkbox: true,
    value: secret,
  };
  return formOf({ ...press, act: "edit" }, press.id ? "Edit the note" : "A new note", [
    { id: "title", label: "Title", hint: "The torn letter", required: true, value: title },
    { id: "text", label: "Text", hint: "Who, where, or what it says", value: text, long: NOTE_LIMITS.text },
    ...(press.id ? [] : [own]),
  ]);
}

/** `adventure` is the one that it could become a handout of. */
export function shareChooser({ table, seat }: Reader, note: ReadNote, adventure: Adventure | undefined): Reply {
  const press = (act: NotePress["act"], to = ""): Press => pressOn(table.id, note.id, act, to);
  const people = table.seats
    .filter((other) => other !== seat && other.userId && takesPart(table, other) && !reads(table, other, note))
    .map((other) => ({
      label: partyAt(other) === "gm" ? "The GM" : (other.name ?? `The player in seat ${other.seat}`),
      press: press("give", String(other.seat)),
    }));
  const places =
    adventure?.scenes.map((scene) => ({ label: scene.name, press: press("prepare", sceneId({ adventure, scene })) })) ??
    [];
  const undo = note.prepared ? "`/game undo` takes it back." : "That cannot be taken back.";
  return {
    content: `Who else is to read ${bold(note.title)}? ${undo}`,
    rows: [
      ...buttonRows([
        { label: "Nobody", press: press("open") },
        { label: "Everyone", style: "main", press: press("give") },
      ]),
      ...menuRows("reader", "One person…", people),
      ...menuRows("scene", "Keep it as a handout for…", places),
    ],
  };
}

/** The safe button comes first, where a double tap would land. */
export function removalQuestion({ table }: Reader, note: ReadNote): Reply {
  const press = (act: NotePress["act"]): Press => pressOn(table.id, note.id, act);
  const start = note.text ? [`> ${plain(clipped(oneLine(note.text), 200))}`] : [];
  return {
    content: [`Remove ${bold(note.title)}, ${audienceText(table, note)}? This cannot be undone.`, ...start].join("\n"),
    rows: buttonRows([
      { label: "Keep it", press: press("open") },
      { label: "Remove it for good", style: "risky", press: press("erase") },
    ]),
  };
}

/** One line, and the way back to the list. */
export function noteDone(content: string): Reply {
  return { content, rows: buttonRows([TO_ALL_NOTES]) };
}

/** For the channel, which learns only that there is a note. */
export function readersPing(reader: Reader, note: Note): Reply {
  const pings = othersReading(reader, note)
    .flatMap(({ userId }) => userId ?? [])
    .slice(0, 20);
  const from = displayNames(reader.table)(reader.seat?.seat ?? null);
  return {
    ...noteDone(`${pings.map((id) => `<@${id}>`).join(" ")} 📝 ${capitalised(from)} has a note for you.`.trim()),
    pings,
  };
}
