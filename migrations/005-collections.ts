import type { Kysely } from "kysely";

/** Each user's own teams, as roster documents that belong to no game. */
export async function up(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable("saved_teams")
    .addColumn("user_id", "text", (column) => column.notNull())
    .addColumn("id", "integer", (column) => column.notNull())
    .addColumn("rules", "text", (column) => column.notNull())
    .addColumn("favourite", "text")
    .addColumn("roster", "text", (column) => column.notNull())
    .addPrimaryKeyConstraint("saved_teams_key", ["user_id", "id"])
    .execute();
}
