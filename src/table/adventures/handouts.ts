import type { Note } from "../../records/notes.ts";
import { KEEPER_ALONE, noteId } from "../../records/notes.ts";
import type { Seat, Table } from "../../records/table.ts";
import { sceneReached } from "../../rules/adventures/branches.ts";
import { writeAdventure } from "../../rules/adventures/file.ts";
import type { Adventure, AdventureScene, Handout } from "../../rules/adventures/format.ts";
import { ADVENTURE_LIMITS } from "../../rules/adventures/format.ts";
import { fold, oneLine } from "../../rules/text/names.ts";
import type { Wording } from "../../rules/text/notes.ts";
import { readWording } from "../../rules/text/notes.ts";
import { quoted, refuse } from "../../rules/text/refusal.ts";
import { keptAdventure } from "../../store/adventures.ts";
import type { Db } from "../../store/schema.ts";
import type { Visit } from "../core/update.ts";
import { play } from "../core/update.ts";
import { notesReadAt, removeNote, requireRoomForNote } from "../play/notes.ts";
import { dropPicture } from "../play/pictures.ts";
import { keepWith } from "./adventures.ts";
import { readyAdventures } from "./ready-made.ts";

/** Where an adventure holds a note: as a scene's notes for the GM, or as one of its handouts. */
interface Source {
  adventure: Adventure;
  scene: AdventureScene;
  handout?: Handout;
}

/** A note as it is read: one that is stored, or for the GM one that an adventure has `prepared`. */
export interface ReadNote extends Note {
  prepared?: Source;
}

/** It follows the scene's name and not its place, so an old button never means a scene that has taken that place. */
export function sceneId({ adventure, scene }: Source): string {
  const namesakes = adventure.scenes.filter(({ name }) => name === scene.name);
  return noteId(adventure.name, scene.name, namesakes.indexOf(scene));
}

function noteFrom(prepared: Source): ReadNote {
  const { scene, handout } = prepared;
  return {
    id: noteId(sceneId(prepared), handout?.title),
    title: oneLine(handout?.title ?? scene.name).normalize("NFC"),
    text: handout ? (handout.text ?? "") : scene.notes.join("\n\n"),
    picture: handout?.picture ?? null,
    keeper: "gm",
    ...KEEPER_ALONE,
    author: null,
    entry: null,
    at: 0,
    after: -1,
    prepared,
  };
}

/** The adventure that is being played, and the game's own. The first is the one that takes new handouts. */
export async function adventuresInUse(db: Db, { id, game }: Table): Promise<Adventure[]> {
  const own = await keptAdventure(db, id);
  const ready = readyAdventures().filter((each) => each.name !== own?.name && sceneReached(game, each));
  return own ? [own, ...ready] : ready;
}

/** It may have been given a number after its title. */
function isCopyOf(handout: Note, { title, text, picture }: Note): boolean {
  return title.startsWith(handout.title) && text === handout.text && picture === handout.picture;
}

/**
 * All that someone may read, the newest first. For the GM, the present scene's notes and handouts lead, and the other
 * scenes' follow. A handout that everyone has is there once, as theirs.
 */
export async function notesReadBy(db: Db, table: Table, seat: Seat | undefined): Promise<ReadNote[]> {
  const stored = await notesReadAt(db, table, seat);
  if (seat?.role !== "gm") return stored;
  const waits = (handout: Note): boolean => !stored.some((note) => note.readers === null && isCopyOf(handout, note));
  const prepared = (await adventuresInUse(db, table)).flatMap((adventure) =>
    adventure.scenes.flatMap((scene) => [
      ...(scene.notes.length > 0 ? [noteFrom({ adventure, scene })] : []),
      ...(scene.handouts ?? []).map((handout) => noteFrom({ adventure, scene, handout })).filter(waits),
    ]),
  );
  const present = prepared.filter(
    ({ prepared: from }) => from && from.scene === sceneReached(table.game, from.adventure),
  );
  return [...present, ...stored, ...prepared.filter((note) => !present.includes(note))];
}

export function handoutsIn(notes: readonly ReadNote[], scene: Source): ReadNote[] {
  return notes.filter(({ prepared }) => prepared?.handout && sceneId(prepared) === sceneId(scene));
}

/** Giving one out is a step, so undo takes it back. With no seat, it is for everyone. */
export async function giveOut(visit: Visit, { title, text, picture }: ReadNote, to: Seat | null): Promise<void> {
  requireRoomForNote(await notesReadAt(visit.db, visit.table, visit.seat), "gm");
  play(visit, { kind: "give-note", title, text, picture, to: to?.seat });
}

/** A ready-made adventure that is changed becomes the game's own. */
async function setHandouts(visit: Visit, { adventure, scene }: Source, handouts: Handout[]): Promise<Source> {
  const own = await keptAdventure(visit.db, visit.table.id);
  if (own && own.name !== adventure.name)
    refuse(`A game can change only one adventure, and here that is ${own.name}. /notes add writes a note of your own.`);
  if (handouts.length > ADVENTURE_LIMITS.handouts)
    refuse(`A scene has at most ${ADVENTURE_LIMITS.handouts} handouts. Remove one, or choose another scene.`);
  const twin = handouts.find(({ title }, at) =>
    handouts.slice(0, at).some((other) => fold(other.title) === fold(title)),
  );
  if (twin) refuse(`${scene.name} has a handout called ${quoted(twin.title)} already. Give this one another title.`);
  const changed = { ...scene, handouts };
  const whole = { ...adventure, scenes: adventure.scenes.map((each) => (each === scene ? changed : each)) };
  writeAdventure(whole);
  keepWith(visit, whole);
  return { adventure: whole, scene: changed };
}

function handoutOf({ title, text }: Wording, picture: string | null | undefined): Handout {
  return { title, text: text || undefined, picture: picture ?? undefined };
}

export async function editHandout(visit: Visit, from: Source, typed: Wording): Promise<ReadNote> {
  const handout = handoutOf(readWording(typed), from.handout?.picture);
  const handouts = (from.scene.handouts ?? []).map((each) => (each === from.handout ? handout : each));
  return noteFrom({ ...(await setHandouts(visit, from, handouts)), handout });
}

export async function removeHandout(visit: Visit, from: Source): Promise<void> {
  await setHandouts(visit, from, from.scene.handouts?.filter((each) => each !== from.handout) ?? []);
  dropPicture(visit, from.handout?.picture);
}

/** Whether a note could move into the adventure: it is the GM's, and nobody else has read it. */
export function mayBeHandout({ prepared, keeper, readers, teams }: ReadNote): boolean {
  return !prepared && keeper === "gm" && readers?.length === 0 && teams.length === 0;
}

/** Moves a note into the scene with this `sceneId`, so that the adventure's file holds it. */
export async function keepAsHandout(visit: Visit, note: ReadNote, id: string): Promise<ReadNote> {
  if (!mayBeHandout(note)) refuse("Only a note that the GM alone reads can become a handout. /notes add writes one.");
  const [adventure] = await adventuresInUse(visit.db, visit.table);
  const scene = adventure?.scenes.find((scene) => sceneId({ adventure, scene }) === id);
  if (!adventure || !scene) refuse("The adventure no longer has that scene. Press Share… again.");
  const handout = handoutOf(readWording(note), note.picture);
  const from = await setHandouts(visit, { adventure, scene }, [...(scene.handouts ?? []), handout]);
  removeNote(visit, note);
  return noteFrom({ ...from, handout });
}
