import { partyAt } from "../../records/notes.ts";
import type { Picture } from "../../records/pictures.ts";
import { PICTURE_LIMITS, picturesIn } from "../../records/pictures.ts";
import type { Table } from "../../records/table.ts";
import type { Adventure } from "../../rules/adventures/format.ts";
import { refuse } from "../../rules/text/refusal.ts";
import { keptAdventure } from "../../store/adventures.ts";
import { notesOf } from "../../store/notes.ts";
import { deletePictures, pictureBytes, picturesOf, savePicture } from "../../store/pictures.ts";
import type { Db } from "../../store/schema.ts";
import type { Tables } from "../core/tables.ts";
import type { Visit } from "../core/update.ts";
import { requirePlayer } from "../core/update.ts";
import type scalePicture from "../workers/picture.ts";
import type { Upload } from "../workers/picture.ts";
import { job } from "../workers/pool.ts";

/** Many times what the largest picture takes. */
const PATIENCE = 60_000;
const MOST_WAITING = 5;

/** One at a time, since the largest takes 100 MB to decode. */
const scaleJob = job<typeof scalePicture>("src/table/workers/picture.ts");

export function scaledPicture(upload: Upload): ReturnType<typeof scalePicture> {
  if (scaleJob.waiting() >= MOST_WAITING) refuse("The bot is busy with other pictures. Try again in half a minute.");
  const signal = AbortSignal.timeout(PATIENCE);
  return scaleJob
    .run(upload, signal)
    .catch((error: unknown) =>
      signal.aborted ? refuse(`${upload.what} took too long to read. Try a smaller one.`) : Promise.reject(error),
    );
}

export function storedPicture({ db }: Tables, id: string | null | undefined): Promise<Buffer | undefined> {
  return pictureBytes(db, id);
}

/** Those that an adventure shows, and that have not been erased. */
export async function storedPictures({ db }: Pick<Tables, "db">, adventure: Adventure): Promise<Picture[]> {
  const pictures: Picture[] = [];
  for (const id of picturesIn(adventure)) {
    const bytes = await pictureBytes(db, id);
    if (bytes) pictures.push({ id, bytes });
  }
  return pictures;
}

/** The pictures that one keeper has in use, or with null that anyone has. The GM's are on maps and handouts too. */
async function inUse(db: Db, { id, game }: Table, keeper: number | "gm" | null): Promise<Set<string>> {
  const notes = (await notesOf(db, id)).filter((note) => keeper === null || note.keeper === keeper);
  return typeof keeper === "number" ? picturesIn(notes) : picturesIn(notes, game, await keptAdventure(db, id));
}

/**
 * Stores pictures with whatever has just been made to name them. They are counted after that, in the same transaction,
 * so that one can take another's place at the limit. A map that is no longer laid is kept, for undo and for replays,
 * until the GM needs its room.
 */
export function keepPictures(visit: Visit, pictures: readonly Picture[]): void {
  if (pictures.length === 0) return;
  requirePlayer(visit, "add pictures");
  const { table, seat, now } = visit;
  const keeper = partyAt(seat);
  visit.writes.push(async (db) => {
    const stored = (await picturesOf(db, table.id)).map(({ id }) => id);
    const own = await inUse(db, table, keeper);
    const most = keeper === "gm" ? PICTURE_LIMITS.gm : PICTURE_LIMITS.player;
    if ([...own].filter((id) => stored.includes(id) || pictures.some((each) => each.id === id)).length > most)
      refuse(
        `${keeper === "gm" ? "The GM" : "A player"} keeps at most ${most} pictures in a game, so nothing was changed. Open one with /notes show, and remove it.`,
      );
    for (const picture of pictures) await savePicture(db, table.id, { ...picture, author: seat.seat, at: now });
    if (keeper !== "gm") return;
    const used = await inUse(db, table, null);
    await deletePictures(db, table.id, stored.filter((id) => !used.has(id)).slice(Math.max(0, most - own.size)));
  });
}

/** Deletes the picture of a note that has just been removed, unless something else shows it. */
export function dropPicture({ table, writes }: Visit, id: string | null | undefined): void {
  if (id) writes.push(async (db) => (await inUse(db, table, null)).has(id) || deletePictures(db, table.id, [id]));
}
