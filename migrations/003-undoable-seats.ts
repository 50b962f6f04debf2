import type { Kysely } from "kysely";

/** A snapshot notes the roles and the status that its step changed. Those already taken note none. */
export async function up(db: Kysely<unknown>): Promise<void> {
  await db.schema.alterTable("snapshots").addColumn("seating", "text").execute();
}
