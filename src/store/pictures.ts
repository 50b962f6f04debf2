import type { Picture } from "../records/pictures.ts";
import type { Db } from "./schema.ts";

/** An id is a digest, so it means the same bytes in any game. Undefined if they have been erased, or given up for room. */
export async function pictureBytes(db: Db, id: string | null | undefined): Promise<Buffer | undefined> {
  if (!id) return undefined;
  return (await db.selectFrom("pictures").select("bytes").where("id", "=", id).limit(1).executeTakeFirst())?.bytes;
}

/** The newest first. */
export function picturesOf(db: Db, gameId: string): Promise<{ id: string; author: number | null }[]> {
  return db
    .selectFrom("pictures")
    .select(["id", "author"])
    .where("game_id", "=", gameId)
    .orderBy("at", "desc")
    .execute();
}

export async function savePicture(
  db: Db,
  gameId: string,
  { id, bytes, author, at }: Picture & { author: number | null; at: number },
): Promise<void> {
  await db
    .insertInto("pictures")
    .values({ game_id: gameId, id, author, at, bytes: Buffer.from(bytes) })
    .onConflict((conflict) => conflict.columns(["game_id", "id"]).doUpdateSet({ at }))
    .execute();
}

export async function deletePictures(db: Db, gameId: string, ids: readonly string[]): Promise<void> {
  await db.deleteFrom("pictures").where("game_id", "=", gameId).where("id", "in", ids).execute();
}
