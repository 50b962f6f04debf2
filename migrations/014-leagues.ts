import type { ColumnDefinitionBuilder, Kysely } from "kysely";

const notNull = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();

/** A league is one document. Its people are listed beside it, so that an erasure can find them. */
export async function up(db: Kysely<unknown>): Promise<void> {
  await db.schema.alterTable("results").addColumn("origin", "text").execute();

  await db.schema
    .createTable("leagues")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("guild_id", "text", notNull)
    .addColumn("channel_id", "text", (column) => column.notNull().unique())
    .addColumn("due_at", "bigint")
    .addColumn("body", "text", notNull)
    .execute();
  await db.schema.createIndex("leagues_due").on("leagues").column("due_at").execute();

  await db.schema
    .createTable("league_people")
    .addColumn("user_id", "text", notNull)
    .addColumn("league_id", "text", (column) => column.notNull().references("leagues.id").onDelete("cascade"))
    .addPrimaryKeyConstraint("league_people_key", ["user_id", "league_id"])
    .execute();
}
