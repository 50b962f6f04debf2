import type { Kysely } from "kysely";

/** The adventure that a game's GM has uploaded or is preparing. It is beside the game, so no move reads it. */
export async function up(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable("adventures")
    .addColumn("game_id", "text", (column) => column.primaryKey().references("games.id").onDelete("cascade"))
    .addColumn("file", "text", (column) => column.notNull())
    .execute();
}
