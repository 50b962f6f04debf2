import { type ColumnDefinitionBuilder, type Kysely, sql } from "kysely";

const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();

/** Snapshots are keyed by their place in a ring of 30. The next goes to place 0, so the newest takes the last. */
async function ringOfSnapshots(db: Kysely<unknown>): Promise<void> {
  await db.schema.alterTable("snapshots").renameTo("old_snapshots").execute();
  await db.schema
    .createTable("snapshots")
    .addColumn("game_id", "text", (column) => column.notNull().references("games.id").onDelete("cascade"))
    .addColumn("place", "integer", required)
    .addColumn("entry", "integer", required)
    .addColumn("last_entry", "integer", required)
    .addColumn("seat", "integer")
    .addColumn("rolled", "integer", required)
    .addColumn("state", "text", required)
    .addPrimaryKeyConstraint("snapshots_key", ["game_id", "place"])
    .execute();
  // One game at a time, so that each takes the pages that the last gave up, and the file does not double.
  for (const { id } of (await sql<{ id: string }>`select id from games`.execute(db)).rows) {
    await sql`
      insert into snapshots
      select game_id, 29 - (select count(*) from old_snapshots where game_id = step.game_id and entry > step.entry),
        entry, last_entry, seat, rolled, state
      from old_snapshots as step where game_id = ${id}`.execute(db);
    await sql`delete from old_snapshots where game_id = ${id}`.execute(db);
  }
  await db.schema.dropTable("old_snapshots").execute();
}

/** Each move writes fewer pages, and so waits less for the disk. */
export async function up(db: Kysely<unknown>): Promise<void> {
  await ringOfSnapshots(db);
  // A new announcement names its journal entry. Those already waiting keep the events that they hold.
  await db.schema.alterTable("outbox").addColumn("entry", "integer").execute();
}
