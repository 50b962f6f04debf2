import type { Held } from "./connection.ts";
import { prepared } from "./prepared.ts";
import type { Db, Schema } from "./schema.ts";

const insertNew = prepared((db, row: Schema["interactions"]) =>
  db
    .insertInto("interactions")
    .values(row)
    .onConflict((conflict) => conflict.doNothing()),
);

/** Notes an interaction's id, and says whether it is new. */
export function noteInteraction(db: Held, id: string, at: number): boolean {
  return insertNew(db, { id, at }).changes === 1;
}

export async function forgetInteractions(db: Db, before: number): Promise<void> {
  await db.deleteFrom("interactions").where("at", "<", before).execute();
}
