import type { Db } from "./schema.ts";
export interface Downtime {
  began: number;
  ended: number;
}

/** A crash gives no notice, so the start of the next downtime is written in advance, and moved on while all is well. */
export async function noteUp(db: Db, now: number): Promise<void> {
  await db.updateTable("downtimes").set({ began: now }).where("ended", "is", null).execute();
}

/** Call it inside a transaction. */
export async function endDowntime(db: Db, now: number, forgetBefore: number): Promise<void> {
  await db.deleteFrom("downtimes").where("ended", "<", forgetBefore).execute();
  await db.updateTable("downtimes").set({ ended: now }).where("ended", "is", null).execute();
  await db.insertInto("downtimes").values({ began: now, ended: null }).execute();
}

/** The downtime after some moment, oldest first. */
export async function downtimesSince(db: Db, since: number): Promise<Downtime[]> {
  const query = db.selectFrom("downtimes").selectAll().where("ended", ">", since).whereRef("ended", ">", "began");
  const rows = await query.orderBy("ended").$narrowType<Downtime>().execute();
  return rows.map(({ began, ended }) => ({ began: Math.max(began, since), ended }));
}
