import type { ColumnDefinitionBuilder, Kysely } from "kysely";

const notNull = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();
const ofGame = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder =>
  column.notNull().references("games.id").onDelete("cascade");

/** Notes and pictures are beside the game, so no move reads or writes them again. */
export async function up(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable("notes")
    .ifNotExists()
    .addColumn("game_id", "text", ofGame)
    .addColumn("id", "text", notNull)
    .addColumn("author", "integer")
    .addColumn("entry", "integer")
    .addColumn("at", "bigint", notNull)
    .addColumn("body", "text", notNull)
    .addPrimaryKeyConstraint("notes_key", ["game_id", "id"])
    .execute();
  await db.schema
    .createTable("pictures")
    .ifNotExists()
    .addColumn("game_id", "text", ofGame)
    .addColumn("id", "text", notNull)
    .addColumn("author", "integer")
    .addColumn("at", "bigint", notNull)
    .addColumn("bytes", "blob", notNull)
    .addPrimaryKeyConstraint("pictures_key", ["game_id", "id"])
    .execute();
  await db.schema.createIndex("pictures_by_id").ifNotExists().on("pictures").column("id").execute();
}
