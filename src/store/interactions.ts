import type { Db } from "./schema.ts";

/** Notes an interaction's id, and says whether it is new. */
export async function noteInteraction(db: Db, id: string, at: number): Promise<boolean> {
  const insert = db.insertInto("interactions").values({ id, at });
  const { numInsertedOrUpdatedRows } = await insert
    .onConflict((conflict) => conflict.doNothing())
    .executeTakeFirstOrThrow();
  return numInsertedOrUpdatedRows === 1n;
}

export async function forgetInteractions(db: Db, before: number): Promise<void> {
  await db.deleteFrom("interactions").where("at", "<", before).execute();
}
