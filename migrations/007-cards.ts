import type { Kysely } from "kysely";

/** The turn cards that still have their buttons. */
export async function up(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable("cards")
    .addColumn("game_id", "text", (column) => column.notNull().references("games.id").onDelete("cascade"))
    .addColumn("message_id", "text", (column) => column.notNull())
    .addColumn("number", "integer", (column) => column.notNull())
    .addColumn("revision", "integer", (column) => column.notNull())
    .addColumn("entries", "text", (column) => column.notNull())
    .addColumn("brief", "integer", (column) => column.notNull())
    .addPrimaryKeyConstraint("cards_key", ["game_id", "message_id"])
    .execute();
}
