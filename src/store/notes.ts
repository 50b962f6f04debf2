import type { Note } from "../records/notes.ts";
import { noteSchema } from "../records/notes.ts";
import type { Db } from "./schema.ts";
import type { Membership } from "./seats.ts";

/** Every note of a game, whoever may read it, the newest first. `between` keeps to those that some entries gave. */
export async function notesOf(db: Db, gameId: string, between?: [first: number, last: number]): Promise<Note[]> {
  const all = db.selectFrom("notes").selectAll().where("game_id", "=", gameId).orderBy("at", "desc").orderBy("id");
  const rows = await (between ? all.where("entry", ">=", between[0]).where("entry", "<=", between[1]) : all).execute();
  return rows.map((row) => noteSchema.parse({ ...JSON.parse(row.body), ...row }));
}

export async function saveNote(db: Db, gameId: string, { id, author, entry, at, ...rest }: Note): Promise<void> {
  const changing = { author, entry, at, body: JSON.stringify(rest) };
  await db
    .insertInto("notes")
    .values({ game_id: gameId, id, ...changing })
    .onConflict((conflict) => conflict.columns(["game_id", "id"]).doUpdateSet(changing))
    .execute();
}

export async function deleteNote(db: Db, gameId: string, id: string): Promise<void> {
  await db.deleteFrom("notes").where("game_id", "=", gameId).where("id", "=", id).execute();
}

/** A seat's notes and pictures. */
export async function deleteWrittenBy(db: Db, { gameId, seat }: Membership): Promise<void> {
  for (const part of ["notes", "pictures"] as const)
    await db.deleteFrom(part).where("game_id", "=", gameId).where("author", "=", seat).execute();
}
