import type { Db } from "./schema.ts";

export async function isNoted(db: Db, id: string): Promise<boolean> {
  return (await db.selectFrom("interactions").select("id").where("id", "=", id).executeTakeFirst()) !== undefined;
}

/** Notes that an interaction has taken effect. Throws if it had already. */
export async function noteInteraction(db: Db, id: string, at: number): Promise<void> {
  await db.insertInto("interactions").values({ id, at }).execute();
}

export async function forgetInteractions(db: Db, before: number): Promise<void> {
  await db.deleteFrom("interactions").where("at", "<", before).execute();
}
