import { type Kysely, sql } from "kysely";

/** When the bot was down, which servers it is not in, and which channels have been deleted. */
export async function up(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable("downtimes")
    .addColumn("began", "bigint", (column) => column.notNull())
    .addColumn("ended", "bigint")
    .execute();
  // Until now, the latest move is all that shows when the bot was last running.
  await sql`insert into downtimes (began) select at from interactions order by at desc limit 1`.execute(db);

  await db.schema
    .createTable("absences")
    .addColumn("guild_id", "text", (column) => column.primaryKey().notNull())
    .addColumn("since", "bigint", (column) => column.notNull())
    .addColumn("has_commands", "integer", (column) => column.notNull())
    .execute();
  await db.schema.createIndex("games_by_guild").on("games").column("guild_id").execute();

  await db.schema
    .createTable("deleted_channels")
    .addColumn("game_id", "text", (column) => column.primaryKey().notNull().references("games.id").onDelete("cascade"))
    .execute();
}
